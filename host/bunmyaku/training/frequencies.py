"""Ranking JMdict's entries by how often running text uses them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from bunmyaku.lexicon.headwords import entry_for, entry_of_token
from bunmyaku.lexicon.levels import BANDS, FREQUENT_ENTRIES
from bunmyaku.lexicon.store import Lexicon
from bunmyaku.text.kana import JAPANESE, has_kanji
from bunmyaku.text.normalise import normalise
from bunmyaku.text.tokens import Token, tokenise

_LONGEST_COMPOUND = 3
_COMPOUNDING = ("名詞", "接頭辞", "接尾辞", "代名詞", "形状詞")
_LEAST_COUNT = 3


def train_frequencies(lexicon: Lexicon, sentences: Iterable[str]) -> None:
    """A compound noun counts for itself and for its parts, since a reader meets them all."""
    words: Counter[tuple[str, str, str, str]] = Counter()
    a_token_of: dict[tuple[str, str, str, str], Token] = {}
    counts: Counter[int] = Counter()

    @cache
    def compound_entry(written: str) -> int | None:
        return entry.id if (entry := entry_for(lexicon, written)) else None

    for sentence in sentences:
        tokens = tokenise(normalise(sentence).text)
        for token in tokens:
            if JAPANESE.search(token.surface) and token.pos[2] != "人名":
                word = (token.base, token.base_reading, token.lemma, token.pos[0])
                words[word] += 1
                a_token_of.setdefault(word, token)
        counts.update(filter(None, map(compound_entry, _compounds(tokens))))
    for word, count in words.items():
        if entry := entry_of_token(lexicon, a_token_of[word]):
            counts[entry.id] += count
    ranked = [entry for entry, count in counts.most_common(BANDS[-1]) if count >= _LEAST_COUNT]
    FREQUENT_ENTRIES.write_text("".join(f"{entry}\n" for entry in ranked), encoding="ascii")


def _compounds(tokens: tuple[Token, ...]) -> Iterator[str]:
    for first in range(len(tokens)):
        written = ""
        for length, token in enumerate(tokens[first : first + _LONGEST_COMPOUND], 1):
            if token.pos[0] not in _COMPOUNDING:
                break
            written += token.surface
            if length > 1 and has_kanji(written):
                yield written
