"""Labelling Tatoeba by the thesis's chapter 4, once, so that set-up has only to join the result to the sentences."""

from collections.abc import Mapping
from pathlib import Path

from bunmyaku.examples.example import Label
from bunmyaku.examples.labeller import AlignedCorpus
from bunmyaku.examples.stand_off import read_tatoeba, write_labels
from bunmyaku.lexicon.store import Lexicon


def label_tatoeba(corpus: AlignedCorpus, pairs: Mapping[int, tuple[str, str]]) -> list[Label]:
    """The labels of a corpus made from `pairs.values()`, under the sentences' own ids."""
    return [label._replace(sentence=number) for index, number in enumerate(pairs) for label in corpus.labels(index)]


def train_example_labels(sentences: Path, lexicon: Lexicon) -> list[Label]:
    """Writes the shipped labels. `sentences` is Tatoeba's file, and the lexicon must be the pinned JMdict."""
    pairs = read_tatoeba(sentences)
    labels = label_tatoeba(AlignedCorpus(lexicon, pairs.values()), pairs)
    write_labels(labels)
    return labels
