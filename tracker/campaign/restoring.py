"""Putting a backup in a campaign's place, and keeping what was there."""

import glob
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from tracker.audit.log_file import is_a_database
from tracker.audit.verify import Progress
from tracker.campaign import outbox
from tracker.campaign.auditing import verify_campaign
from tracker.campaign.backups import FOLDER
from tracker.campaign.campaign import Campaign
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.phrasing import counted
from tracker.store import private
from tracker.store.database import Database
from tracker.store.location import database_at
from tracker.store.replacing import replace_contents
from tracker.store.sqlite import SQLiteDatabase
from tracker.store.tables import WebToken


class Restored(Struct, frozen=True):
    """The campaign now ends at `head`. As it was before, it is in the file `previous`."""

    head: Checkpoint
    previous: str | None

    @property
    def words(self) -> str:
        kept = f" The campaign as it was is in {self.previous}." if self.previous else ""
        return f"Restored {counted(self.head.seq, 'event')}.{kept}"


def restore_backup(
    backup: str | Path, location: str | Path, *, progress: Progress | None = None
) -> Restored:
    """Verify a backup, and make the campaign's file hold it.

    The links, the webhook and the folder for backups stay as they are now.
    """
    with (
        closing(database_at(location)) as present,
        tempfile.TemporaryDirectory(prefix="tracker-") as folder,
    ):
        if not isinstance(present, SQLiteDatabase):
            raise Refused(
                "A log on a server is never taken back, so a backup needs a new database",
                "salvage it into one",
            )
        if present.path.is_dir():
            present.check_exists()
        if "://" not in str(backup) and not Path(backup).exists():
            raise Refused(f"There is no backup at {database_at(backup).name}", "choose another")
        if Path(backup).is_file() and not is_a_database(Path(backup)):
            raise Refused(
                f"{backup} is not a backup, or its beginning is damaged",
                "choose another",
                "salvage it and restore what that makes",
            )
        with Campaign.open(backup, upgrade=False) as stored:
            stored.backup(draft := Path(folder) / "campaign.db")
        with Campaign.open(draft, progress=progress) as copy:
            if (verdict := verify_campaign(copy, progress=progress)).fault:
                raise Refused(f"{verdict.words} Nothing was restored.", "choose another backup")
            with suppress(Refused):
                _carry_over(present, copy.database)
        present.close()
        places = (present.backup_path(f"before-restore.{number}") for number in count(1))
        previous = next(p for p in places if not p.exists()) if present.path.exists() else None
        replace_contents(present, draft, previous)
    return Restored(verdict.head, str(previous) if previous else None)


def copies_beside(campaign: Campaign) -> list[Path]:
    """The files that a restore, a salvage or a fork has left beside the campaign's own."""
    if not isinstance(database := campaign.stored, SQLiteDatabase):
        return []
    stem, labels = glob.escape(database.path.stem), ("before-restore.", "replaced.", "salvaged")
    return sorted(p for label in labels for p in database.path.parent.glob(f"{stem}.{label}*db"))


def _carry_over(present: Database, restored: Database) -> None:
    """Going back must not shut a player out, revive a revoked link or webhook, or post twice."""
    links, webhook = private.tokens(present), private.setting(present, outbox.SETTING)
    settings = {key: private.setting(present, key) for key in (FOLDER, private.WEB_ADDRESS)}
    for link in private.tokens(restored):
        private.drop_token(restored, link.token)
    for link in links:
        private.keep_token(restored, WebToken(**link.model_dump()))
    for key, value in settings.items():
        private.set_setting(restored, key, value)
    outbox.hand_over(webhook, restored)
