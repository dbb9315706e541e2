"""The backups that are made at the end of each sortie, and thinned out as they age."""

import os
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tracker.campaign import clock
from tracker.campaign.campaign import Campaign
from tracker.campaign.detached import run_detached
from tracker.core.campaign_info import CampaignInfo
from tracker.core.errors import DamagedLog, Refused
from tracker.store import private, soundness
from tracker.store.database import Database
from tracker.store.sqlite import SQLiteDatabase

# Unset, it means the usual folder. Empty, it means that there are no backups.
FOLDER = "backup-folder"
_TROUBLE = "backup-trouble"
# A longer campaign is copied by another process, so that the table need not wait.
_FEW_EVENTS = 5_000
_LATEST, _DAYS = 5, 7
# The end of a name is the start of the first event's hash, so campaigns can share a folder.
_MARK = 8
_NAME = re.compile(r"(\d{4}-\d\d-\d\d)\.(\d\d)(\d\d)(\d\d)\.sortie-(\d+)\.([0-9a-f]{8})\.db")


class Backup(Struct, frozen=True, order=True):
    """An automatic backup. `at` is when it was made, in UTC, after so many `sorties`."""

    at: str
    sorties: int
    path: str


class Backups(Struct, frozen=True):
    """The automatic backups, newest first. Without a `folder` they are off.

    `trouble` says why the latest attempt failed, if it did.
    """

    folder: str | None
    kept: list[Backup]
    trouble: str | None

    @property
    def words(self) -> str:
        if self.folder is None:
            return "No backups are made by themselves."
        failed = f" The last one failed. {self.trouble}" if self.trouble else ""
        return f"A backup is made in {self.folder} at the end of each sortie.{failed}"


def list_backups(campaign: Campaign) -> Backups:
    """Where this campaign's automatic backups go, and those that are there."""
    folder, trouble = _folder_of(campaign), private.setting(campaign.stored, _TROUBLE)
    return backups_in(folder, campaign.checkpoint(1).hash, trouble)


def backups_in(folder: Path | None, first_hash: str | None, trouble: str | None = None) -> Backups:
    """Those of the campaign whose first event has this hash, or without one, of any campaign."""
    kept = []
    for path in folder.glob(f"*.{(first_hash or '*')[:_MARK]}.db") if folder else ():
        if name := _NAME.fullmatch(path.name):
            day, hour, minute, second, sorties, _ = name.groups()
            kept.append(Backup(f"{day}T{hour}:{minute}:{second}Z", int(sorties), str(path)))
    return Backups(str(folder) if folder else None, sorted(kept, reverse=True), trouble)


def set_backup_folder(campaign: Campaign, folder: str | Path | None) -> None:
    """Have automatic backups made in this folder. None turns them off."""
    if folder is not None:
        _make(folder := Path(folder).absolute())
    with campaign.transaction():
        private.set_setting(campaign.database, FOLDER, str(folder or ""))
        private.set_setting(campaign.database, _TROUBLE, None)


def after_a_sortie(campaign: Campaign) -> list[str]:
    """Make a backup or set one going, and return any notice. It never raises."""
    try:
        if _folder_of(campaign) is None:
            return []
        if campaign.checkpoint().seq <= _FEW_EVENTS:
            trouble = back_up(campaign)
            return [f"No backup was made. {trouble}"] if trouble else []
        earlier = private.setting(campaign.stored, _TROUBLE)
        run_detached("tracker.campaign.backups", campaign.location)
    except (Refused, OSError) as error:
        return [f"No backup was made. {error}"]
    return [f"The backup before this one failed. {earlier}"] if earlier else []


def back_up(campaign: Campaign) -> str | None:
    """Make one now, and only then drop older ones. Returns what went wrong, which is also kept."""
    trouble = None
    try:
        if folder := _folder_of(campaign):
            _make(folder)
            when = clock.now().replace("T", ".").replace(":", "").removesuffix("Z")
            sorties = campaign.state().get(CampaignInfo).sorties
            mark = campaign.checkpoint(1).hash[:_MARK]
            if not (path := folder / f"{when}.sortie-{sorties}.{mark}.db").exists():
                campaign.backup(path)
            for old in outdated(list_backups(campaign).kept):
                Path(old.path).unlink(missing_ok=True)
    except (Refused, OSError) as error:
        trouble = str(error)
        if isinstance(error, DamagedLog):
            # Made in the background, it has no other way to warn before the next sortie ends.
            with suppress(Refused):
                soundness.mark_damage(campaign.stored)
    with suppress(Refused):
        if trouble != private.setting(campaign.stored, _TROUBLE):
            private.set_setting(campaign.stored, _TROUBLE, trouble)
    return trouble


def outdated(backups: list[Backup]) -> list[Backup]:
    """All but the latest few, the last of each recent day of play, and the last of each month."""
    in_order = sorted(backups)
    of_days = {each.at[: len("1940-07-10")]: each for each in in_order}
    of_months = {each.at[: len("1940-07")]: each for each in in_order}
    kept = {*in_order[-_LATEST:], *list(of_days.values())[-_DAYS:], *of_months.values()}
    return [each for each in in_order if each not in kept]


def _folder_of(campaign: Campaign) -> Path | None:
    return folder_for(campaign.stored, private.setting(campaign.stored, FOLDER))


def folder_for(database: Database, chosen: str | None) -> Path | None:
    """Where the backups go, if the setting `FOLDER` is `chosen`."""
    if chosen is not None:
        return Path(chosen) if chosen else None
    if isinstance(database, SQLiteDatabase):
        return database.path.with_name(f"{database.path.name}.backups")
    return None


def _make(folder: Path) -> None:
    """Its parent must exist: a missing one is usually a drive that is not plugged in."""
    try:
        folder.mkdir(exist_ok=True)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise Refused(f"{folder} cannot be made ({cause})", "choose another folder") from None


if __name__ == "__main__":
    with Campaign.open(os.environ["TRACKER_CAMPAIGN"]) as opened:
        back_up(opened)
