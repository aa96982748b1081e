"""The format of the learner's file. Never change a released migration: add one, and raise FORMAT_VERSION."""

import sqlite3

from sqlite_utils import Database, Migrations

migrations = Migrations("learner")


def migrate(connection: sqlite3.Connection) -> None:
    """All or nothing, under the write lock, since two hosts may find the same file out of date."""
    db = Database(connection, execute_plugins=False)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        migrations.apply(db)
        connection.execute(f"PRAGMA user_version = {len(migrations.applied(db))}")


@migrations()
def words_and_corrections(db: Database) -> None:
    """A sense is named by its entry and glosses, which outlast its number. Ids are never used twice."""
    for statement in (
        """CREATE TABLE words (
            id INTEGER PRIMARY KEY AUTOINCREMENT, entry INTEGER NOT NULL, glosses TEXT NOT NULL,
            headword TEXT NOT NULL, reading TEXT NOT NULL, example TEXT NOT NULL, translation TEXT NOT NULL,
            date TEXT NOT NULL, in_anki INTEGER NOT NULL, UNIQUE (entry, glosses))""",
        """CREATE TABLE encounters (
            id INTEGER PRIMARY KEY AUTOINCREMENT, word INTEGER NOT NULL REFERENCES words ON DELETE CASCADE,
            sentence TEXT NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL,
            title TEXT NOT NULL, url TEXT NOT NULL, date TEXT NOT NULL, UNIQUE (word, sentence, start))""",
        """CREATE TABLE corrections (
            id INTEGER PRIMARY KEY AUTOINCREMENT, entry INTEGER NOT NULL, glosses TEXT NOT NULL,
            headword TEXT NOT NULL, sentence TEXT NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL,
            date TEXT NOT NULL, normalised TEXT NOT NULL)""",
        """CREATE TABLE vectors (
            correction INTEGER PRIMARY KEY REFERENCES corrections ON DELETE CASCADE,
            stamp TEXT NOT NULL, vector BLOB NOT NULL)""",
        "CREATE INDEX corrections_by_entry ON corrections (entry)",
        "CREATE INDEX corrections_by_sentence ON corrections (normalised)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ):
        db.execute(statement)
