"""Sense labels: our stand-off files, and the JSON Lines format that carries its own text."""

import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bunmyaku.build.files import open_source
from bunmyaku.errors import BunmyakuError
from bunmyaku.lexicon.candidates import candidates_at
from bunmyaku.lexicon.store import Lexicon
from bunmyaku.text.sentence import sentence_at
from bunmyaku.training.corpora import Corpora
from bunmyaku.wsd.classifier import Query
from bunmyaku.wsd.combined.dictionary_features import is_on_helper

_COLUMNS = ("source", "id", "offset", "accept", "name")
_NAME_MARKS = {True: "yes", False: "no", None: ""}


@dataclass(frozen=True, slots=True)
class Label:
    source: str
    id: str
    text: str
    offset: int
    accept: tuple[tuple[int, int], ...] = ()
    """The right (entry, sense) answers, best first. None fits a name or a fragment."""
    name: bool | None = None
    """Whether the offset is in a proper name, where the labeller was asked."""


def query_of(lexicon: Lexicon, label: Label) -> Query:
    """What a classifier is asked when the reader points at the label's offset."""
    sentence, start = sentence_at(label.text, label.offset)
    position = sentence.position_of(label.offset - start)
    return Query(sentence, position, tuple(candidates_at(lexicon, sentence, position)))


def favouring_helpers(label: Label, query: Query) -> Label:
    """Pointing at もらう in 書いてもらう asks about もらう. The main verb is no answer to that."""
    main_words = {c.key for c in query.candidates if is_on_helper(c.match, query.token)}
    return replace(label, accept=tuple(key for key in label.accept if key not in main_words) or label.accept)


def read_standoff(path: Path, corpora: Corpora) -> Iterator[Label]:
    names = {mark: value for value, mark in _NAME_MARKS.items()}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            pairs = (answer.split(".") for answer in row["accept"].split())
            accept = tuple((int(entry), int(sense)) for entry, sense in pairs)
            text = corpora.text(row["source"], row["id"])
            yield Label(row["source"], row["id"], text, int(row["offset"]), accept, names[row["name"]])


def write_standoff(path: Path, labels: Iterable[Label]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(_COLUMNS)
        for label in sorted(labels, key=lambda label: (label.source, label.id, label.offset)):
            accept = " ".join(f"{entry}.{sense}" for entry, sense in label.accept)
            writer.writerow((label.source, label.id, label.offset, accept, _NAME_MARKS[label.name]))


def read_labelled(path: Path) -> Iterator[Label]:
    """One object a line, with `text`, `offset` and `accept`, a list of `{"entry": …, "sense": …}`."""
    with open_source(path) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                row = json.loads(line)
                text, offset = row["text"], int(row["offset"])
                if not isinstance(text, str) or not 0 <= offset < len(text):
                    raise ValueError("the offset is outside the text")
                accept = tuple((int(answer["entry"]), int(answer["sense"])) for answer in row["accept"])
            except (KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
                cause = f"it has no {error}" if isinstance(error, KeyError) else error
                raise BunmyakuError("bad-file", f"{path.name}, line {number}, is not a label: {cause}") from error
            yield Label(str(row.get("source", "")), str(row.get("id", "")), text, offset, accept, row.get("name"))
