"""A campaign as one SQLite file."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, QueuePool
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from tracker.errors import Refused
from tracker.store.database import Database

BUSY_SECONDS = 30

_TROUBLES = {
    "SQLITE_NOTADB": "{} is not a campaign: choose another with --campaign.",
    "SQLITE_CORRUPT": "{} is damaged: go back to a backup, or import an exported log.",
    "SQLITE_READONLY": "{} or its folder is read-only: copy it to where you can write.",
    "SQLITE_CANTOPEN": "{} cannot be opened: check that you may write to it and to its folder.",
    "SQLITE_FULL": "The disk that holds {} is full, so nothing was written: free some space.",
    "SQLITE_BUSY": "Another program is keeping {} locked: try again when it has finished.",
}


class SQLiteDatabase(Database):
    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path = path.absolute()
        engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        super().__init__(engine, name or str(path))

    def _connect(self) -> sqlite3.Connection:
        # With isolation_level=None the driver begins no transaction, which leaves that to _lock.
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        # The rollback journal, not WAL: GMs copy and sync the one file.
        connection.execute("PRAGMA synchronous=FULL")
        return connection

    def check_exists(self) -> None:
        if self.path.is_dir():
            raise Refused(f"{self.name} is a folder: name the campaign file in it.")
        if not self.path.exists():
            raise Refused(
                f"There is no campaign at {self.name}: begin one with `tracker init`, or name"
                " another with --campaign."
            )

    @contextmanager
    def being_created(self) -> Iterator[Database]:
        with new_file(self.path, self.name) as draft:
            database = SQLiteDatabase(draft, self.name)
            try:
                yield database
            finally:
                database.close()

    def copy_to(self, path: Path) -> None:
        with self.reading() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

    def backup_path(self, label: str) -> Path:
        paths = (self.path.with_name(f"{self.path.stem}.{label}.{n}.db") for n in count(1))
        return next(path for path in paths if not path.exists())

    def is_writable(self) -> bool:
        return os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)

    def _lock(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _explain(self, error: DBAPIError) -> str:
        code = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
        if code in _TROUBLES:
            return _TROUBLES[code].format(self.name)
        return f"{self.name} could not be read or written ({error.orig}), so nothing has changed."


@contextmanager
def new_file(path: Path, name: str) -> Iterator[Path]:
    """An empty draft beside `path`, which takes that name only when it is whole."""
    taken = Refused(f"{name} already exists, and is never overwritten: choose another place.")
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        if path.exists():
            raise taken
        draft.touch(exist_ok=False)
    except OSError as error:
        raise Refused(
            f"{name} cannot be created ({error.strerror}): choose another folder."
        ) from None
    try:
        yield draft
        try:
            os.link(draft, path)
        except FileExistsError:
            raise taken from None
        except OSError:
            # Some file systems have no links.
            if path.exists():
                raise taken from None
            draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
