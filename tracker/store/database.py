"""Connections and transactions, whichever database holds the campaign."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, ClassVar

from sqlalchemy import Connection, Engine, Executable, TableClause, insert
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session as Session

from tracker.core.command import Run
from tracker.core.errors import DamagedLog, Refused
from tracker.core.remedy import SALVAGE, Action, Advice, Draft, Give

# How long a command waits for another writer.
BUSY_SECONDS = 30

MISSING = Advice(
    "There is no campaign at {}",
    Run("begin one", Draft("init")),
    Give("campaign", words="name one with {}"),
)
FOREIGN = Advice("{} is not a campaign", Give("campaign", words="choose another with {}"))
DAMAGED = Advice("{} is damaged", SALVAGE)
COPY_TO_PLAY_ON = Action("make a copy to play on", "backup")
LOCKED = "Another program is keeping {} locked: try again when it has finished."
FULL = "The disk that holds {} is full, so nothing was written: free some space."


class _Thread(threading.local):
    """The connection that this thread is writing on, and the one that it holds for reading."""

    connection: Connection | None = None
    held: Connection | None = None


class Database(ABC):
    """May be shared between threads. Inside `writing`, a thread's reads see its own writes.

    `name` is what messages call it, and never holds a password.
    """

    # The statement after which a connection refuses to write.
    READ_ONLY: ClassVar[str]

    def __init__(self, engine: Engine, name: str) -> None:
        self.engine = engine
        self.name = name
        self._thread = _Thread()
        self._driver_error: type[Exception] = engine.dialect.loaded_dbapi.Error

    @abstractmethod
    def check_exists(self) -> None: ...

    @abstractmethod
    def being_created(self) -> "AbstractContextManager[Database]":
        """A database to fill in one transaction, which then becomes this one. Never overwrites."""

    @abstractmethod
    def copy_to(self, path: Path) -> None:
        """Write what is committed, as of one moment, into an empty SQLite file."""

    @abstractmethod
    def backup_path(self, label: str) -> Path:
        """The place for a copy that is made before the campaign is changed as a whole."""

    @property
    @abstractmethod
    def usual_backup_folder(self) -> Path:
        """Where the automatic backups go, unless the GM has chosen a place."""

    @abstractmethod
    def is_writable(self) -> bool: ...

    @abstractmethod
    def _locked(self, connection: Connection) -> AbstractContextManager[None]:
        """A transaction that no other writer can run beside, committed if all goes well."""

    @abstractmethod
    def _explain(self, error: BaseException | None) -> str:
        """The driver's error as a sentence with the way out."""

    def check_pages(self) -> None:  # noqa: B027
        """Raise DamagedLog if the tables' own structure is unsound, where that is ours to check."""

    def fetch_stored(self, query: Executable, **values: Any) -> Sequence[Any]:
        """Rows as the driver gives them: quick in bulk, and read even if their text is damaged."""
        with self.reading() as connection, connection.execute(query, values) as result:
            try:
                return result.cursor.fetchall()
            except self._driver_error as error:
                raise self._refusal(error) from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        if connection := self._thread.connection or self._thread.held:
            yield connection
        else:
            with self._connected() as connection:
                yield connection

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep one connection for many reads, since getting one costs more than a look-up.

        No transaction is begun, so it holds no lock.
        """
        before = self._thread.held
        with self.reading() as self._thread.held:
            try:
                yield
            finally:
                self._thread.held = before

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing. Within another `writing` it is part of that one."""
        if connection := self._thread.connection:
            yield connection
            return
        with self._connected() as connection, self._locked(connection):
            self._thread.connection = connection
            try:
                yield connection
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

    @contextmanager
    def reading_session(self) -> Iterator[Session]:
        """For others' queries: any write fails, and errors are left in SQLAlchemy's words."""
        with self.engine.connect() as connection:
            try:
                connection.exec_driver_sql(self.READ_ONLY)
                with Session(connection) as session:
                    yield session
            finally:
                # It must not go back to the pool as it is.
                connection.invalidate()

    def fetch(self, query: Executable, **values: Any) -> Sequence[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).all()

    def execute(self, statement: Executable, rows: Sequence[Mapping[str, Any]] = ({},)) -> None:
        """Run a statement once for each row of its parameters."""
        if rows:
            with self.writing() as connection:
                connection.execute(statement, rows)

    def insert_in_bulk(self, table: TableClause, rows: Sequence[Sequence[Any]]) -> None:
        """For whole logs: each row has every column in order, and goes straight to the driver."""
        if rows:
            with self.writing() as connection:
                connection.exec_driver_sql(str(insert(table).compile(connection)), rows)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        """A connection of its own, on which any trouble becomes a refusal."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            # While one database is copied into another, each explains only its own errors.
            if not isinstance(error.orig, self._driver_error):
                raise
            raise self._refusal(error.orig) from None

    def _refusal(self, error: BaseException | None) -> Refused:
        trouble = Advice(self._explain(error))
        return DamagedLog(trouble) if SALVAGE in trouble.remedies else Refused(trouble)
