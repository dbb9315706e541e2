"""Telling the live campaign from a copy of it, by the place that its file calls home."""

import secrets
from contextlib import suppress
from pathlib import Path

from tracker.store import private
from tracker.store.database import Database
from tracker.store.sqlite import SQLiteDatabase

HOME = "home"
# The values of the setting `RESTORED`, besides "yes" in a backup.
SALVAGED, COPIED = "salvaged", "copied"


def make_live(database: Database, place: Database) -> None:
    """`database` is the live campaign once it lies at `place`. One on a server always is."""
    private.set_setting(database, HOME, path_of(place))


def give_own_backups(database: Database) -> None:
    """Even in a folder that it shares with another of the same log, it touches only its own."""
    private.set_setting(database, private.BACKUP_MARK, secrets.token_hex(4))


def is_copy(database: Database) -> bool:
    """Whether it is a backup, or its original is still at home. If that is gone, it has moved."""
    here, home = path_of(database), private.setting(database, HOME)
    if here in (None, home):
        return False
    if private.setting(database, private.RESTORED) == "yes":
        return True
    with suppress(OSError, ValueError):
        return home is not None and not Path(home).samefile(str(here))
    return False


def settle(database: Database) -> None:
    """Before any write: a file that is away from home makes its home where it is.

    A copy becomes a campaign of its own, with nothing that could touch its original's.
    """
    home = private.setting(database, HOME)
    if home == path_of(database):
        return
    if is_copy(database):
        private.set_setting(database, private.WEBHOOK, None)
        if private.setting(database, private.BACKUP_FOLDER):
            private.set_setting(database, private.BACKUP_FOLDER, None)
        give_own_backups(database)
        private.leave_word(
            database,
            f"{database.name} is a copy{f' of {home}' if home else ''}, and is now a campaign of"
            " its own: it has new dice and its own backups, and posts nowhere. To make it the live"
            " one instead, restore it.",
        )
    if home and not private.setting(database, private.RESTORED):
        private.set_setting(database, private.RESTORED, COPIED)
    make_live(database, database)


def path_of(database: Database) -> str | None:
    if not isinstance(database, SQLiteDatabase):
        return None
    return str(database.path.resolve()).encode(errors="replace").decode()
