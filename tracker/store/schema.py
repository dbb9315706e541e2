"""The schema's revision, and Alembic for when it differs."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import inspect

from tracker.errors import Refused
from tracker.store.database import Database

if TYPE_CHECKING:
    from alembic.config import Config

# Every revision, oldest first. Knowing them here saves importing Alembic on every start.
REVISIONS = ("0001",)


def is_current(database: Database) -> bool:
    """Refuses what is no campaign, or one from a later version of the tool."""
    with database.reading() as connection:
        if not {"alembic_version", "events"} <= set(inspect(connection).get_table_names()):
            raise Refused(f"{database.name} is not a campaign: choose another with --campaign.")
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in REVISIONS:
        raise Refused(
            f"{database.name} was written by a newer tracker: upgrade tracker to open it."
        )
    return bool(revision == REVISIONS[-1])


def migrate(database: Database) -> None:
    from alembic import command

    config = alembic_config()
    with database.writing() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def alembic_config() -> "Config":
    from alembic.config import Config

    package = Path(__file__).parent.parent
    # A wheel carries the migrations inside the package, and a checkout beside it.
    shipped = package / "_migrations"
    folder = shipped if shipped.is_dir() else package.parent / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
