"""Giving a campaign's file the contents of another."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tracker.core.errors import Refused
from tracker.store.database import BUSY_SECONDS, LOCKED
from tracker.store.sqlite import SQLiteDatabase, new_file

_UNREADABLE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def replace_contents(database: SQLiteDatabase, source: Path, previous: Path | None) -> None:
    """What the file holds now goes to `previous`, which is None if there is no such file."""
    if previous:
        try:
            _in_place(database.path, source, previous)
        except sqlite3.Error as error:
            code = error.sqlite_errorcode & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise Refused(LOCKED.format(database.name)) from None
            if code not in _UNREADABLE:
                raise Refused(
                    f"{database.name} could not be written ({error}), and is as it was",
                    "check that the disk has room",
                ) from None
            database.path.replace(previous)
        else:
            return
    with (
        new_file(database.path, database.name) as draft,
        closing(sqlite3.connect(source)) as old,
        closing(sqlite3.connect(draft)) as new,
    ):
        old.backup(new)


def _in_place(path: Path, source: Path, previous: Path) -> None:
    """It stays the same file, so a program that has it open sees the change as any other."""
    with closing(sqlite3.connect(path, BUSY_SECONDS, isolation_level=None)) as present:
        # The lock is then kept until the end, so no command falls between the two copies.
        present.executescript(
            "PRAGMA synchronous=EXTRA; PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
        )
        with new_file(previous, str(previous)) as draft, closing(sqlite3.connect(draft)) as kept:
            present.backup(kept)
        with closing(sqlite3.connect(source)) as restored:
            restored.backup(present)
