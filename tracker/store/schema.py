"""The schema's revision, and Alembic for when it differs."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, column, inspect, select, table

from tracker.core.errors import UPGRADE, Refused
from tracker.store.database import FOREIGN, Database

if TYPE_CHECKING:
    from alembic.config import Config

# Every revision, oldest first. Knowing them here saves importing Alembic on every start.
REVISIONS = ("0001", "0002", "0003")

NEWER = f"{{}} was written by a newer tracker: {UPGRADE}."
STAMP = select(table("alembic_version", column("version_num")))

_one_at_a_time = threading.Lock()


def revision_of(database: Database) -> str:
    """Refuses what is no campaign, or one from a later version of the tool."""
    with database.reading() as connection:
        tables = inspect(connection).get_table_names()
        revision = stamp_of(connection) if {"alembic_version", "events"} <= {*tables} else ""
    if not (revision.isdigit() and len(revision) == len(REVISIONS[0])):
        raise Refused(FOREIGN.format(database.name))
    if revision not in REVISIONS:
        raise Refused(NEWER.format(database.name))
    return revision


def stamp_of(connection: Connection) -> str:
    return str(connection.execute(STAMP).scalar())


def is_current(database: Database) -> bool:
    return revision_of(database) == REVISIONS[-1]


def migrate(database: Database, revision: str = "head") -> None:
    from alembic import command

    config = alembic_config()
    # Alembic keeps the migration that it is running in globals.
    with database.writing() as connection, _one_at_a_time:
        config.attributes["connection"] = connection
        command.upgrade(config, revision)


def alembic_config() -> "Config":
    from alembic.config import Config

    package = Path(__file__).parent.parent
    # A wheel carries the migrations inside the package, and a checkout beside it.
    shipped = package / "_migrations"
    folder = shipped if shipped.is_dir() else package.parent / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
