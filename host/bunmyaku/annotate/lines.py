"""Annotating a text of any length, a line at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bunmyaku.annotate.words import words_in
from bunmyaku.fields import Json
from bunmyaku.library import Library
from bunmyaku.reply.words import annotated_word


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    start: int
    """Where it starts in the whole text, from which its words' offsets count too."""
    words: Iterator[Json]
    """Ranked as they are asked for, since a line may be a whole book."""


def annotated_lines(library: Library, lines: Iterable[str]) -> Iterator[Line]:
    start = 0
    for number, text in enumerate(lines, 1):
        yield Line(text, start, _words(library, text, number, start))
        start += len(text)


def _words(library: Library, text: str, number: int, start: int) -> Iterator[Json]:
    for found in words_in(library, text):
        word = annotated_word(library.lexicon, found)
        yield {"line": number, **word, "start": start + word["start"], "end": start + word["end"]}
