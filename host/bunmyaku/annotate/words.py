"""Walking through a text word by word, each ranked once."""

from collections.abc import Iterator
from functools import partial

from bunmyaku.lexicon.matches import Match
from bunmyaku.lexicon.names import Name
from bunmyaku.library import Library
from bunmyaku.lookup import WORD_CHARACTER, Lookup, lookup
from bunmyaku.place import Place, pointer_in


def words_in(library: Library, text: str) -> Iterator[Lookup]:
    """In order and without overlap. Each is a name, or has its one best answer."""
    done = offset = 0
    while character := WORD_CHARACTER.search(text, offset):
        place = pointer_in(text, character.start())
        found = lookup(library, place, allows=partial(_follows, place, done))
        found = Lookup(place, name=found.name) if found.name else Lookup(place, found.answers[:1])
        if found.span:
            yield found
            done = place.offsets(*found.span)[1]
        offset = max(done, character.end())


def _follows(place: Place, done: int, word: Match | Name) -> bool:
    """An expression with a word of its own inside, as in 手を大きく振る, would hide that word."""
    if isinstance(word, Match) and word.gap and word.gap[1] - word.gap[0] > 1:
        return False
    return place.offsets(word.start, word.end)[0] >= done
