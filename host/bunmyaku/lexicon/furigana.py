"""Setting a word's reading over its kanji."""

import re
from functools import lru_cache
from typing import NamedTuple

from bunmyaku.text.kana import to_hiragana

# ヶ counts as a kanji: in 一ヶ月 it is read か.
_NEEDS_READING = re.compile("(?:[^ぁ-ゖァ-ヴー・、。!?！？ ]|(?<=[^ぁ-ヶー])ケ(?=[月所国条]))+")


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str


@lru_cache(maxsize=8192)
def furigana(written: str, reading: str) -> tuple[Ruby, ...]:
    """Kana in the word anchor the reading: 取り消す gets と and け. Where they do not fit, it goes over the whole."""
    runs = [run.span() for run in _NEEDS_READING.finditer(written)]
    if not runs or not reading or written == reading:
        return ()
    anchors = [re.escape(to_hiragana(kana)) for kana in _NEEDS_READING.split(written)]
    # Every character is read as one kana at least, which settles 物の怪 as もの・の・け.
    groups = [f"(.{{{min(end - start, 2)},}}?)" for start, end in runs]
    pattern = anchors[0] + "".join(group + anchor for group, anchor in zip(groups, anchors[1:], strict=True))
    fit = re.fullmatch(pattern, to_hiragana(reading))
    if fit is None:
        return (Ruby(0, len(written), reading),)
    return tuple(Ruby(*run, reading[slice(*fit.span(group))]) for group, run in enumerate(runs, 1))


def shifted(rubies: tuple[Ruby, ...], by: int) -> list[Ruby]:
    return [Ruby(start + by, end + by, reading) for start, end, reading in rubies]
