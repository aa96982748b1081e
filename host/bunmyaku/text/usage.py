"""How a word is used in a sentence, as the thesis compares it. Hashes only, so it can be stored without the text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bunmyaku.text.dependencies import Parser, parse
from bunmyaku.text.linear import stable_hash
from bunmyaku.text.relations import relations_of
from bunmyaku.text.sentence import Sentence

# A 6-gram that holds the target reaches five words to one side.
WINDOW = 5


class Link(NamedTuple):
    """A relation, seen from the word at one end."""

    role: int
    """Hash of the relation's label and of which end the word is."""
    word: int
    """Hash of the lemma at the other end."""


@dataclass(frozen=True, slots=True)
class Usage:
    before: tuple[int, ...]
    """Hashes of up to WINDOW words as written, nearest first; so is `after`."""
    after: tuple[int, ...]
    links: tuple[Link, ...]


def target_tokens(sentence: Sentence, start: int, end: int) -> range:
    """The word's own tokens, without the endings that a span may take in: 勉強 of 勉強している."""
    span = sentence.token_range(start, end)
    for index in span:
        token = sentence.tokens[index]
        if token.conjugation:
            is_ending = index > span.start and (token.pos[0] == "助動詞" or token.lemma == "為る")
            return range(span.start, index if is_ending else index + 1)
    return span


def linked_tokens(sentence: Sentence, start: int, end: int, parser: Parser = parse) -> Iterator[tuple[Link, int]]:
    """Each relation between the span and a word outside it, with that word's token index."""
    span = sentence.token_range(start, end)
    for relation in relations_of(sentence, parser):
        modifies = relation.modifier in span
        if modifies != (relation.head in span):
            other = relation.head if modifies else relation.modifier
            role = stable_hash(relation.label + (">" if modifies else "<"))
            yield Link(role, stable_hash(sentence.tokens[other].lemma)), other


def links_at(sentence: Sentence, start: int, end: int, parser: Parser = parse) -> tuple[Link, ...]:
    return tuple(link for link, _ in linked_tokens(sentence, start, end, parser))


def usage_at(sentence: Sentence, start: int, end: int, parser: Parser = parse) -> Usage:
    target = target_tokens(sentence, start, end)
    before = sentence.tokens[max(target.start - WINDOW, 0) : target.start][::-1]
    after = sentence.tokens[target.stop : target.stop + WINDOW]
    return Usage(
        tuple([stable_hash(token.surface) for token in before]),
        tuple([stable_hash(token.surface) for token in after]),
        links_at(sentence, start, end, parser),
    )
