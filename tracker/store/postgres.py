"""A campaign as a database on a PostgreSQL server."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from psycopg import conninfo, errors, sql
from sqlalchemy import Connection, MetaData, inspect
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from tracker.core.errors import Refused
from tracker.core.remedy import VERIFY, Action, Advice
from tracker.store import schema
from tracker.store.database import BUSY_SECONDS, COPY_TO_PLAY_ON, FULL, LOCKED, MISSING, Database
from tracker.store.events import BATCH
from tracker.store.location import FORM, own_folder
from tracker.store.sqlite import SQLiteDatabase, without_triggers

# Advisory locks belong to one database, so campaigns on one server never wait for each other.
LOCK = int.from_bytes(b"tracker")

# Unless the address says otherwise: give up on a silent server within a minute.
_PATIENCE = {"keepalives_idle": "20", "keepalives_interval": "5", "keepalives_count": "4"}
# The server likewise frees the lock of a machine that has gone silent. Settings are made for each
# transaction, since a pooler may run the next one in another session. At a stricter isolation,
# which a server may default to, the snapshot would predate the lock.
_BEGIN = f"""
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = '{BUSY_SECONDS}s';
    SET LOCAL tcp_keepalives_idle = 10;
    SET LOCAL tcp_keepalives_interval = 3;
    SET LOCAL tcp_keepalives_count = 3;
    SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_WRITABLE = """
    SELECT current_setting('transaction_read_only') = 'off'
    AND has_table_privilege('events', 'INSERT')
"""
_TROUBLES: dict[type[BaseException], str] = {
    errors.LockNotAvailable: LOCKED,
    errors.DiskFull: FULL,
    errors.ReadOnlySqlTransaction: Advice("{} is read-only", COPY_TO_PLAY_ON),
    errors.InsufficientPrivilege: "This user lacks a right that it needs in {}: ask its owner.",
}

# Or the driver would print a remark of its own about a lost connection, beside our sentence.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class PostgresDatabase(Database):
    READ_ONLY = "BEGIN READ ONLY"

    def __init__(self, url: str) -> None:
        self._address = address = _parsed(url)
        engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            paramstyle="format",
            max_overflow=-1,
            pool_pre_ping=True,
            use_native_hstore=False,
        )
        user = f"{address['user']}@" if "user" in address else ""
        port = f":{address['port']}" if "port" in address else ""
        name = f"postgresql://{user}{address.get('host', '')}{port}/{address['dbname']}"
        super().__init__(engine, name)

    def _connect(self, **other: str) -> "psycopg.Connection[Any]":
        timeout = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", "10")}
        settings = _PATIENCE | timeout | self._address | other | {"client_encoding": "utf8"}
        try:
            # In autocommit the driver begins no transaction, which leaves that to us.
            # Prepared statements belong to a session, which a pooler shares out.
            address = conninfo.make_conninfo("", **settings)
            return psycopg.connect(address, autocommit=True, prepare_threshold=None)
        except (psycopg.Error, UnicodeError) as error:
            raise Refused(
                f"{self.name} cannot be opened ({_gist(error)}): check the address, the password"
                " and that the server is running."
            ) from None

    def check_exists(self) -> None:
        if self._is_missing() or not self._tables():
            raise Refused(MISSING.format(self.name))

    @contextmanager
    def being_created(self) -> Iterator[Database]:
        with closing(self):
            if self._is_missing():
                self._create()
            with self.writing():
                self._check_fit_to_fill()
                yield self

    def copy_to(self, path: Path) -> None:
        copy = SQLiteDatabase(path, f"the copy of {self.name}")
        with closing(copy), self._connected() as source:
            source.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            # The tables are those of the campaign's own revision, which may be older than ours.
            schema.migrate(copy, schema.stamp_of(source))
            tables = MetaData()
            with copy.reading() as target:
                tables.reflect(target, only=lambda name, _: name != "alembic_version")
            with copy.writing() as target, without_triggers(target):
                for table in tables.sorted_tables:
                    query = table.select().order_by(*table.primary_key)
                    with source.execute(query.execution_options(yield_per=BATCH)) as rows:
                        for batch in rows.partitions():
                            copy.insert_in_bulk(table, list(map(tuple, batch)))

    def backup_path(self, label: str) -> Path:
        return Path(f"{self._stem}.{label}.db").absolute()

    @property
    def usual_backup_folder(self) -> Path:
        return own_folder() / f"{self._stem}.backups"

    @property
    def _stem(self) -> str:
        return re.sub(r"[^\w-]", "_", self._address["dbname"])

    def is_writable(self) -> bool:
        with self.reading() as connection:
            return bool(connection.exec_driver_sql(_WRITABLE).scalar())

    @contextmanager
    def _locked(self, connection: Connection) -> Iterator[None]:
        connection.exec_driver_sql(_BEGIN)
        lock = f"SELECT txid_current(), pg_advisory_xact_lock({LOCK})"
        transaction = connection.exec_driver_sql(lock).scalar_one()
        yield
        try:
            connection.commit()
        except DBAPIError as error:
            if not (error.connection_invalidated and self._was_committed(transaction)):
                raise

    def _was_committed(self, transaction: int) -> bool:
        """When the line drops during a commit, only the server knows whether that arrived."""
        with suppress(Refused, psycopg.Error), self._connect() as connection:
            connection.execute(_BEGIN)
            # The lock is free once the old transaction has ended, one way or the other.
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK])
            status = connection.execute("SELECT txid_status(%s)", [transaction]).fetchone()
            return status == ("committed",)
        raise Refused(
            f"The connection to {self.name} was lost while saving, so the command is there whole"
            " or not at all",
            Action("before you repeat it, look at the log", "log"),
        )

    def _explain(self, error: BaseException | None) -> str:
        for kind, trouble in _TROUBLES.items():
            if isinstance(error, kind):
                return trouble.format(self.name)
        state = getattr(error, "sqlstate", None) or "08"
        if isinstance(error, psycopg.OperationalError) and state.startswith(("08", "57P")):
            return f"The connection to {self.name} was lost, so nothing was written: try again."
        return Advice(
            f"{self.name} could not be read or written ({_gist(error)}), so nothing has changed",
            VERIFY,
        )

    def _tables(self) -> list[str]:
        with self.reading() as connection:
            return inspect(connection).get_table_names()

    def _is_missing(self) -> bool:
        """Whether the server lacks the database. Any other failure to connect is refused."""
        try:
            with self.reading():
                return False
        except Refused:
            # A failed connection has no error code, and its message is in the server's language.
            with suppress(Refused, psycopg.Error), self._connect(dbname="postgres") as server:
                query = "SELECT 1 FROM pg_database WHERE datname = %s"
                if not server.execute(query, [self._address["dbname"]]).fetchone():
                    return True
            raise

    def _create(self) -> None:
        create = sql.SQL("CREATE DATABASE {} ENCODING 'UTF8' TEMPLATE template0")
        try:
            with (
                suppress(errors.DuplicateDatabase, errors.UniqueViolation),
                self._connect(dbname="postgres") as server,
            ):
                server.execute(create.format(sql.Identifier(self._address["dbname"])))
        except psycopg.Error as error:
            raise Refused(
                f"{self.name} cannot be created ({_gist(error)}): ask the server's owner for an"
                " empty database."
            ) from None

    def _check_fit_to_fill(self) -> None:
        if self._tables():
            raise Refused(
                f"{self.name} already exists, and is never overwritten: name a new or empty"
                " database."
            )
        with self.reading() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise Refused(f"{self.name} is encoded in {encoding}: name a database that is UTF8.")


def _parsed(url: str) -> dict[str, str]:
    """The address's parts, unless a piece of the password could be taken for another part."""
    malformed = Refused(
        f"The campaign's address is not of the form {FORM}: in the password write @ as %40, / as"
        " %2F, ? as %3F, & as %26 and % as %25."
    )
    if not re.fullmatch(r"postgresql://([^/?@]*@)?[^@]*", url):
        raise malformed
    try:
        address = {key: str(value) for key, value in conninfo.conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        raise malformed from None
    if not re.fullmatch(r"[0-9,]*", address.get("port", "")) or "dbname" not in address:
        raise malformed
    if any("=" in address.get(part, "") for part in ("user", "host", "dbname")):
        raise malformed
    return address


def _gist(error: BaseException | None) -> str:
    """The end of the first line, which is where the driver puts the cause."""
    return str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
