"""Connections and transactions, whichever database holds the campaign."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from tracker.errors import Refused


class Database:
    """May be shared between threads. Inside `writing`, a thread's reads see its own writes."""

    def __init__(self, engine: Engine, name: str) -> None:
        self.engine = engine
        self.name = name
        self._thread = threading.local()

    def check_exists(self) -> None:
        raise NotImplementedError

    def being_created(self) -> "AbstractContextManager[Database]":
        """A database to fill, which becomes this one only if all goes well. Never overwrites."""
        raise NotImplementedError

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy as a new SQLite file."""
        raise NotImplementedError

    def backup_path(self, label: str) -> Path:
        """A free place for an automatic backup."""
        raise NotImplementedError

    def is_writable(self) -> bool:
        raise NotImplementedError

    def _lock(self, connection: Connection) -> None:
        """Begin a transaction that no other writer can run beside."""
        raise NotImplementedError

    def _explain(self, error: DBAPIError) -> str:
        raise NotImplementedError

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        if connection := getattr(self._thread, "connection", None):
            yield connection
            return
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise Refused(self._explain(error)) from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing. Within another `writing` it is part of that one."""
        if connection := getattr(self._thread, "connection", None):
            yield connection
            return
        with self.reading() as connection:
            self._lock(connection)
            self._thread.connection = connection
            try:
                yield connection
                connection.commit()
            finally:
                self._thread.connection = None

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator[Session]:
        with (
            self.writing() if write else self.reading() as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            yield session
            session.commit()

    def close(self) -> None:
        self.engine.dispose()


def database_at(location: str | Path) -> Database:
    from tracker.store.sqlite import SQLiteDatabase

    if "://" in str(location):
        raise Refused("A campaign is a file: give its path, not a URL.")
    return SQLiteDatabase(Path(location))
