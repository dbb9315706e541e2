"""Connections and transactions, whichever database holds the campaign."""

import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

from sqlalchemy import ClauseElement, Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler
from sqlmodel import Session as Session

from tracker.core.errors import DamagedLog, Refused
from tracker.core.remedy import SALVAGE, Action, Advice, Draft, Give, Run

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

# By kind of database, so that opening another campaign compiles nothing again.
_COMPILED: dict[type, WeakKeyDictionary[ClauseElement, tuple[str, list[tuple[str, Any]]]]] = (
    defaultdict(WeakKeyDictionary)
)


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
        self._compiled = _COMPILED[type(self)]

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

    def fetch_leniently(self, query: ClauseElement, **values: Any) -> list[Any]:
        """As `fetch`, but text that is no longer UTF-8 is read, so that its row can be named."""
        return self.fetch(query, **values)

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

    def fetch(self, query: ClauseElement, **values: Any) -> list[Any]:
        """The rows of a query that is kept and run often, as tuples of text and whole numbers.

        It is compiled once and handed straight to the driver. A command reads some thirty
        subjects, and SQLAlchemy's execution takes several times as long as each look-up.
        """
        sql, parameters = self._compile(query)
        bound = [values.get(name, fixed) for name, fixed in parameters]
        if connection := self._thread.connection or self._thread.held:
            return list(driver_of(connection).execute(sql, bound))
        with self._connected() as connection:
            return list(driver_of(connection).execute(sql, bound))

    def execute(self, statement: ClauseElement) -> None:
        """Run a statement that is kept, and has no parameters."""
        self.execute_many(statement, [()])

    def execute_many(self, statement: ClauseElement, rows: Sequence[Sequence[Any]]) -> None:
        """Run a statement that is kept, once for each row of its parameters in their order."""
        if rows:
            with self.writing() as connection:
                driver_of(connection).cursor().executemany(self._compile(statement)[0], rows)

    def close(self) -> None:
        self.engine.dispose()

    def _compile(self, statement: ClauseElement) -> tuple[str, list[tuple[str, Any]]]:
        if statement not in self._compiled:
            compiled = statement.compile(self.engine)
            assert isinstance(compiled, SQLCompiler)
            fixed = compiled.params
            parameters = [(name, fixed[name]) for name in compiled.positiontup or ()]
            self._compiled[statement] = str(compiled), parameters
        return self._compiled[statement]

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        """A connection of its own, on which any trouble becomes a refusal."""
        try:
            with self.engine.connect() as connection:
                try:
                    yield connection
                except self._driver_error as error:
                    # SQLAlchemy has not seen this error, so it cannot know that the line is dead.
                    if getattr(driver_of(connection), "closed", False):
                        connection.invalidate()
                    raise self._refusal(error) from None
        except DBAPIError as error:
            # While one database is copied into another, each explains only its own errors.
            if not isinstance(error.orig, self._driver_error):
                raise
            raise self._refusal(error.orig) from None

    def _refusal(self, error: BaseException | None) -> Refused:
        trouble = Advice(self._explain(error))
        return DamagedLog(trouble) if SALVAGE in trouble.remedies else Refused(trouble)


def driver_of(connection: Connection) -> Any:
    return connection.connection.dbapi_connection
