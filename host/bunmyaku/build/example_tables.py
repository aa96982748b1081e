"""Joining the shipped labels to Tatoeba's sentences."""

from pathlib import Path

from sqlite_utils import Database

from bunmyaku.examples import tables
from bunmyaku.examples.stand_off import read_tatoeba, shipped_labels, shipped_shown

TABLES = ("example_sentences", "example_labels", "shown_examples")


def add_examples(db: Database, sentences: Path) -> None:
    """The tables number senses as the pinned JMdict does, so they fit any later dictionary unchanged."""
    pairs = read_tatoeba(sentences)
    db.executescript(tables.SCHEMA)
    with db.conn:
        tables.insert_sentences(db.conn, ((number, *pairs[number]) for number in sorted(pairs)))
        tables.insert_labels(db.conn, (label for label in shipped_labels() if label.sentence in pairs))
        tables.insert_shown(db.conn, (shown for shown in shipped_shown() if shown[0].sentence in pairs))
