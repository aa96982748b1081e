"""A free thesaurus with Bunrui Goi Hyo's shape, by clustering the words' JMdict glosses again and again."""

import json
import lzma
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from bunmyaku.examples.words import Headword, WordFinder, headword_of
from bunmyaku.lexicon.store import Lexicon
from bunmyaku.lexicon.thesaurus import THESAURUS_FILE
from bunmyaku.text.linear import stable_hash
from bunmyaku.text.sentence import analyse

Vectors = NDArray[np.float32]

# The first digit is the word class, as in Bunrui Goi Hyo. Each later digit splits its group this many ways.
_CLASSES = {
    "名詞": 1,
    "代名詞": 1,
    "接尾辞": 1,
    "動詞": 2,
    "形容詞": 3,
    "形状詞": 3,
    "副詞": 3,
    "連体詞": 3,
    "接続詞": 4,
}
_BRANCHES = (5, 4, 4, 4, 4, 4)


def train_thesaurus(corpora: Path, lexicon: Lexicon, embed: Callable[[list[str]], Vectors]) -> int:
    """`embed` gives a sentence vector for each English text. Returns the number of words."""
    with lzma.open(corpora / "running-text.jsonl.xz") as lines:
        words = define((json.loads(line)["text"] for line in lines), lexicon)
    definitions = sorted({definition for _, definition in words.values()})
    row_of = {definition: row for row, definition in enumerate(definitions)}
    vectors = embed(definitions)[[row_of[definition] for _, definition in words.values()]]
    codes = np.array([word_class for word_class, _ in words.values()], np.int32)
    for word_class in set(codes.tolist()):
        members = codes == word_class
        codes[members] = cluster(normalize(vectors[members] - vectors[members].mean(axis=0)), word_class, _BRANCHES)
    hashes = np.array([stable_hash(lemma) for lemma in words], np.uint32)
    order = np.argsort(codes, kind="stable")
    np.savez_compressed(THESAURUS_FILE, words=hashes[order], codes=codes[order])
    return len(words)


def define(texts: Iterable[str], lexicon: Lexicon) -> dict[str, tuple[int, str]]:
    """The word class and definition of each lemma of the texts, in its commonest use."""
    uses: Counter[tuple[Headword, str]] = Counter()
    for text in texts:
        uses.update((headword_of(t), _kind_of_name(t.pos)) for t in analyse(text).tokens if t.pos[0] in _CLASSES)
    finder = WordFinder(lexicon)
    words: dict[str, tuple[int, str]] = {}
    for (word, kind_of_name), _ in uses.most_common():
        if word.lemma not in words:
            senses = sorted(finder.senses(word), key=lambda candidate: not candidate.match.form.is_common)
            if definition := kind_of_name or (", ".join(senses[0].sense.glosses[:3]) if senses else ""):
                words[word.lemma] = _CLASSES[word.pos], definition
    return words


def _kind_of_name(pos: tuple[str, ...]) -> str:
    """Names and numerals have no glosses worth comparing, so each kind gets one definition."""
    kinds = {"人名": "man, woman, person", "地名": "city, country, region", "数詞": "number"}
    return kinds.get(pos[2]) or kinds.get(pos[1], "")


def cluster(vectors: Vectors, prefix: int, branches: tuple[int, ...]) -> NDArray[np.int32]:
    """A code for each vector: `prefix`, then a digit for each level of k-means."""
    codes = np.full(len(vectors), prefix, np.int32)
    if not branches:
        return codes
    distinct, row = np.unique(vectors, axis=0, return_inverse=True)
    if len(distinct) > branches[0]:
        groups = KMeans(branches[0], n_init=3, random_state=0).fit_predict(distinct)[row.ravel()]
    else:
        groups = np.zeros(len(vectors), int)
    for group in set(groups.tolist()):
        codes[groups == group] = cluster(vectors[groups == group], prefix * 10 + group, branches[1:])
    return codes
