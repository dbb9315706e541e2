"""Opening a campaign that may be older than the tool, and backing one up."""

import shutil
import tempfile
import weakref
from pathlib import Path

from tracker.store import private, projections, schema
from tracker.store.database import Database, database_at
from tracker.store.sqlite import SQLiteDatabase, new_file

# Set in a backup. The original may have played on and revealed the secret that both hold.
RESTORED = "restored"


def open_database(location: str | Path, *, upgrade: bool) -> tuple[Database, Database]:
    """The database, and the one to read it through: itself, or an upgraded temporary copy."""
    database = database_at(location)
    database.check_exists()
    migrated = schema.is_current(database)
    if migrated and projections.are_current(database):
        return database, database
    if upgrade and database.is_writable():
        if not migrated:
            copy(database, database.backup_path("before-upgrade"))
        _upgrade(database)
        return database, database
    folder = Path(tempfile.mkdtemp(prefix="tracker-"))
    stand_in = SQLiteDatabase(folder / "campaign.db", database.name)
    weakref.finalize(stand_in, shutil.rmtree, folder, ignore_errors=True)
    database.copy_to(stand_in.path)
    _upgrade(stand_in)
    return database, stand_in


def copy(database: Database, path: Path) -> None:
    """Write a backup, which never overwrites a file."""
    with new_file(path.absolute(), str(path)) as draft:
        database.copy_to(draft)
        backup = SQLiteDatabase(draft, str(path))
        try:
            private.set_setting(backup, RESTORED, "yes")
        finally:
            backup.close()


def _upgrade(database: Database) -> None:
    with database.writing():
        if not schema.is_current(database):
            schema.migrate(database)
        projections.rebuild(database)
