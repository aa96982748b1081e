"""Labelled sentences as the bi-encoder learns from them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from tokenizers import Tokenizer

from bunmyaku.examples.words import Headword, WordFinder, headword_of
from bunmyaku.lexicon.candidates import Candidate
from bunmyaku.lexicon.store import Lexicon
from bunmyaku.text.sentence import Sentence
from bunmyaku.training.labels import Label, query_of
from bunmyaku.wsd.combined.encoder import Pieces

Span = tuple[int, int]
SenseId = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Choice:
    """Senses that compete, each with the pieces of its word. The right ones come first, the best of them in front."""

    options: list[tuple[Span, SenseId]]
    right: int


@dataclass(slots=True)
class Lesson:
    ids: list[int]
    choices: list[Choice] = field(default_factory=list)
    names: list[tuple[Span, bool]] = field(default_factory=list)
    plain_words: list[tuple[Span, SenseId]] = field(default_factory=list)
    """Words with one sense. They need no label, and teach the towers words that the labels never reach."""


class LessonMaker:
    def __init__(self, lexicon: Lexicon, tokenizer: Tokenizer) -> None:
        self._lexicon = lexicon
        self._tokenizer = tokenizer
        self._finder = WordFinder(lexicon)
        self._only_sense = cache(self._find_only_sense)

    def lessons(self, labels: Iterable[Label]) -> list[Lesson]:
        by_text = defaultdict(list)
        for label in labels:
            by_text[label.text].append(label)
        lessons: dict[str, Lesson] = {}
        for label in (label for group in by_text.values() for label in group):
            query = query_of(self._lexicon, label)
            sentence = query.sentence
            pieces = Pieces(self._tokenizer, sentence.text)
            if sentence.text not in lessons:
                lessons[sentence.text] = Lesson(pieces.ids, plain_words=self._plain_words(sentence, pieces))
            lesson = lessons[sentence.text]
            lesson.choices += _choices(label, query.candidates, pieces)
            if label.name is not None:
                lesson.names.append((pieces.covering(query.position, query.position + 1), label.name))
        return list(lessons.values())

    def _plain_words(self, sentence: Sentence, pieces: Pieces) -> list[tuple[Span, SenseId]]:
        return [
            (pieces.covering(token.start, token.end), sense)
            for token in sentence.tokens
            if token.is_content_word and not token.is_proper_noun and (sense := self._only_sense(headword_of(token)))
        ]

    def _find_only_sense(self, word: Headword) -> SenseId | None:
        senses = self._finder.senses(word)
        return senses[0].key if len(senses) == 1 else None


def _choices(label: Label, candidates: tuple[Candidate, ...], pieces: Pieces) -> list[Choice]:
    """One for each accepted entry, so that a compound and the word inside it do not compete."""
    options = {c.key: (pieces.covering(c.match.start, c.match.stem_end), c.key) for c in candidates}
    accepted = [key for key in label.accept if key in options]
    entries = dict.fromkeys(entry for entry, _ in accepted)
    choices = []
    for entry in entries:
        right = [key for key in accepted if key[0] == entry]
        wrong = [key for key in options if key not in right and (key[0] == entry or key[0] not in entries)]
        choices.append(Choice([options[key] for key in right + wrong], len(right)))
    return choices
