"""The two kana scripts, and telling scripts apart."""

import re

_HIRAGANA = range(ord("ぁ"), ord("ゖ") + 1)
_TO_KATAKANA = {code: code + 0x60 for code in _HIRAGANA}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}

KANJI = re.compile("[々〆\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
KATAKANA = re.compile("[ァ-ヺ]")
JAPANESE = re.compile(f"[ぁ-ゖゝゞァ-ヺー-ヾ]|{KANJI.pattern}")


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def has_kanji(text: str) -> bool:
    return KANJI.search(text) is not None
