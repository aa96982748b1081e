"""Everyday readings of the words for which UniDic prefers a formal one, or does not look at the next word."""

from collections.abc import Sequence

from bunmyaku.text.tokens import Token

_EVERYDAY = {("私", "わたくし"): "わたし", ("明日", "あす"): "あした", ("日本", "にっぽん"): "にほん"}
# 何 is なに before these, and なん before the copula, の, と and counters.
_AFTER_NANI = ("を", "が", "も", "か", "に", "から", "より", "へ", "や", "?", "。", "、")


def spoken_reading(tokens: Sequence[Token], index: int) -> str:
    token = tokens[index]
    following = tokens[index + 1] if index + 1 < len(tokens) else None
    if token.surface == "何":
        is_nani = following is None or following.surface in _AFTER_NANI or following.pos[0] == "動詞"
        return "なに" if is_nani else token.reading
    return _EVERYDAY.get((token.surface, token.reading), token.reading)
