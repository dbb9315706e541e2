"""A campaign as one SQLite file."""

import glob
import os
import secrets
import sqlite3
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

from sqlalchemy import Connection, Executable, NullPool, QueuePool
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from tracker.core.errors import DamagedLog, Refused
from tracker.core.remedy import SALVAGE, VERIFY, Advice
from tracker.store.database import (
    BUSY_SECONDS,
    DAMAGED,
    FOREIGN,
    FULL,
    LOCKED,
    MISSING,
    Database,
)

_TROUBLES = {
    "SQLITE_NOTADB": Advice(
        "{} is not a campaign, or its beginning is damaged", *FOREIGN.ways, SALVAGE
    ),
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_READONLY": "{} or its folder is read-only: copy it to where you can write.",
    "SQLITE_CANTOPEN": "{} cannot be opened: check that you may write to it and to its folder.",
    "SQLITE_FULL": FULL,
    "SQLITE_IOERR": "The disk failed to read or write {}: check that it is there and has room.",
    "SQLITE_BUSY": LOCKED,
}
_OWNER_ONLY = 0o600
_PRINT_FILE = "import shutil, sys; shutil.copyfileobj(open(sys.argv[1], 'rb'), sys.stdout.buffer)"


class SQLiteDatabase(Database):
    READ_ONLY = "PRAGMA query_only=ON"

    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path = path.absolute()
        self._mode = "rw"
        engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1
        )
        super().__init__(engine, name or str(path))

    def _connect(self) -> sqlite3.Connection:
        # With isolation_level=None the driver begins no transaction, which leaves that to us.
        connection = sqlite3.connect(
            f"{file_uri(self.path)}?mode={self._mode}",
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        # The rollback journal, not WAL: GMs copy and sync the one file.
        # Only EXTRA syncs the folder once the journal is gone, without which a commit may not last.
        connection.execute("PRAGMA synchronous=EXTRA")
        return connection

    def forbid_writing(self) -> None:
        """For a temporary copy, where a write would seem to work and then be lost."""
        self._mode = "ro"
        self.close()

    def keep_no_connection(self) -> None:
        """From now on the file is open only while it is in use."""
        self.close()
        self.engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)

    def check_exists(self) -> None:
        if self.path.is_dir():
            raise Refused(f"{self.name} is a folder: name the campaign file in it.")
        if not self.path.exists():
            raise Refused(MISSING.format(self.name))

    def check_pages(self) -> None:
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise DamagedLog(DAMAGED.format(self.name))

    def fetch_stored(self, query: Executable, **values: Any) -> Sequence[Any]:
        with suppress(DamagedLog):
            return super().fetch_stored(query, **values)
        with self.held(), self.reading() as connection:
            driver: Any = connection.connection.dbapi_connection
            before = driver.text_factory
            driver.text_factory = lambda data: data.decode(errors="surrogateescape")
            try:
                return super().fetch_stored(query, **values)
            finally:
                driver.text_factory = before

    @contextmanager
    def being_created(self) -> Iterator[Database]:
        with (
            new_file(self.path, self.name) as draft,
            closing(SQLiteDatabase(draft, self.name)) as database,
            database.writing(),
        ):
            yield database

    def copy_to(self, path: Path) -> None:
        with self._connected() as connection:
            try:
                connection.exec_driver_sql("VACUUM INTO ?", (str(path),))
            except DBAPIError as error:
                if _code(error.orig) not in ("SQLITE_FULL", "SQLITE_IOERR"):
                    raise
                raise Refused(
                    f"A copy of {self.name} could not be written in {path.parent} ({error.orig}):"
                    " check that the disk has room."
                ) from None

    def raw_bytes(self) -> bytes:
        """Another process reads them: closing the file in this one would drop SQLite's locks."""
        line = [sys.executable, "-I", "-S", "-c", _PRINT_FILE, str(self.path)]
        read = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True)
        if read.returncode:
            raise Refused(f"{self.name} cannot be read: check that you may, and check the disk.")
        return read.stdout

    def compact(self) -> None:
        """Leave no trace of deleted rows, which a salvage would find."""
        with self.reading() as connection:
            connection.exec_driver_sql("VACUUM")

    def backup_path(self, label: str) -> Path:
        return self.path.with_name(f"{self.path.stem}.{label}.db")

    @property
    def usual_backup_folder(self) -> Path:
        return self.path.with_name(f"{self.path.name}.backups")

    def copies_beside(self, *labels: str) -> list[Path]:
        """The files at any `backup_path` whose label begins with one of these."""
        stem = glob.escape(self.path.stem)
        return sorted(p for label in labels for p in self.path.parent.glob(f"{stem}.{label}*db"))

    def is_writable(self) -> bool:
        # The journal is made beside the file itself, not beside a link to it.
        return os.access(self.path, os.W_OK) and os.access(self.path.resolve().parent, os.W_OK)

    @contextmanager
    def _locked(self, connection: Connection) -> Iterator[None]:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield
        try:
            connection.commit()
        except DBAPIError:
            # A commit that a reader has held up stays open, and would keep the file locked.
            connection.rollback()
            connection.connection.rollback()
            raise

    def _explain(self, error: BaseException | None) -> str:
        if trouble := _TROUBLES.get(_code(error)):
            return trouble.format(self.name)
        # The driver raises this itself, without a code.
        if str(error).startswith("Could not decode"):
            return DAMAGED.format(self.name)
        return Advice(
            f"{self.name} could not be read or written ({error}), so nothing has changed", VERIFY
        )


def file_uri(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so a network share's goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _code(error: BaseException | None) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


@contextmanager
def new_file(path: Path, name: str) -> Iterator[Path]:
    """An empty draft beside `path`, which takes that name only when it is whole.

    It will hold secrets, so only its owner may read it.
    """
    taken = Refused(f"{name} already exists, and is never overwritten: choose another place.")
    try:
        if os.path.lexists(path):
            raise taken
        if _journal_of(path).exists():
            # SQLite would roll the old file's pages back into the new one.
            raise Refused(
                f"{name}-journal belongs to an earlier file of that name: keep it with that file,"
                " or choose another place."
            )
        draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
        draft.touch(_OWNER_ONLY, exist_ok=False)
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
        _journal_of(draft).unlink(missing_ok=True)
    _make_names_last(path.parent)


@contextmanager
def without_triggers(sqlite: Connection) -> Iterator[None]:
    """For making a backup, which may have a gap in its log or be cut short."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
    triggers = sqlite.exec_driver_sql(query).all()
    for name, _ in triggers:
        sqlite.exec_driver_sql(f"DROP TRIGGER {name}")
    yield
    for _, definition in triggers:
        sqlite.exec_driver_sql(definition)


def keep_to_owner(paths: Iterable[Path]) -> None:
    """Take away others' right to read these files or folders, where that is ours to do."""
    for path in paths:
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)


def _journal_of(path: Path) -> Path:
    return Path(f"{path}-journal")


def _make_names_last(folder: Path) -> None:
    """A new name outlives a power cut only once its folder is synced, where that can be done."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
