"""The folder of automatic backups: their names, listing them, and which to drop as they age."""

import datetime
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tracker.campaign import clock
from tracker.core.campaign_info import CampaignInfo
from tracker.core.errors import Refused
from tracker.squadron.model.sortie import Sortie
from tracker.store import copies, events, private
from tracker.store.database import Database
from tracker.store.projections import state_after

TROUBLE = "backup-trouble"
# Together they take at most so many times the room of the largest, and the latest always stay.
_ROOM, _LATEST = 8, 3
_HOUR = 3600
# A name ends with its campaign's mark, so that campaigns can share a folder.
_MARK = 8
_NAME = re.compile(
    r"(\d{4}-\d\d-\d\d)\.(\d\d)(\d\d)(\d\d)\.(before-)?sortie-(\d+)\.([0-9a-f]{8})\.db"
)


class Backup(Struct, frozen=True, order=True):
    """An automatic backup. `at` is when it was made, in UTC, after so many `sorties`.

    One from just before a take-off has that sortie's number as `before_sortie`.
    """

    at: str
    sorties: int
    path: str
    before_sortie: int | None = None

    @property
    def words(self) -> str:
        if self.before_sortie:
            return f"Before sortie {self.before_sortie} took off"
        return f"As sortie {self.sorties} ended"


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
        return f"A backup is made in {self.folder} at each take-off and landing.{failed}"


def backups_of(database: Database) -> Backups:
    if copies.is_copy(database):
        return Backups(str(database.usual_backup_folder), [], None)
    trouble = private.setting(database, TROUBLE)
    return backups_in(folder_of(database), _mark_of(database), trouble)


def backups_in(folder: Path | None, mark: str | None, trouble: str | None = None) -> Backups:
    """Those of the campaign whose mark begins so, or without one, of any campaign."""
    kept = []
    for path in folder.glob(f"*.{(mark or '*')[:_MARK]}.db") if folder else ():
        if name := _NAME.fullmatch(path.name):
            day, hour, minute, second, before, number, _ = name.groups()
            at, sorties = f"{day}T{hour}:{minute}:{second}Z", int(number) - bool(before)
            kept.append(Backup(at, sorties, str(path), int(number) if before else None))
    return Backups(str(folder) if folder else None, sorted(kept, reverse=True), trouble)


def outdated(backups: list[Backup], size_of: Callable[[Backup], int]) -> list[Backup]:
    """Those to drop, so that the rest fit their room and lie further apart the older they are."""
    kept, dropped = sorted(backups), []
    sizes = {each: size_of(each) for each in kept}
    # With an hour added, those of one evening are near each other in age.
    ages = {each: _seconds(kept[-1]) - _seconds(each) + _HOUR for each in kept}
    while sum(map(sizes.__getitem__, kept)) > _ROOM * max(sizes.values(), default=0):
        between = range(1, len(kept) - _LATEST)
        dropped.append(kept.pop(min(between, key=lambda n: ages[kept[n - 1]] / ages[kept[n + 1]])))
    return sorted(dropped)


def _seconds(backup: Backup) -> float:
    with suppress(ValueError):
        return datetime.datetime.fromisoformat(backup.at).timestamp()
    return 0


def name_for(database: Database, take_off: int | None) -> str:
    """No two have the same second, so their names give their order."""
    state = state_after(database)
    occasion = f"sortie-{state.get(CampaignInfo).sorties}"
    if sortie := take_off and state.find(Sortie, take_off):
        occasion = f"before-sortie-{sortie.number}"
    taken, now = {_seconds(each) for each in backups_of(database).kept}, int(clock.seconds())
    latest = max((each for each in taken if now <= each < now + _HOUR), default=now - 1)
    when = datetime.datetime.fromtimestamp(latest + 1, datetime.UTC)
    return f"{when:%Y-%m-%d.%H%M%S}.{occasion}.{_mark_of(database)}.db"


def _mark_of(database: Database) -> str:
    own = private.setting(database, private.BACKUP_MARK) or ""
    return own if re.fullmatch("[0-9a-f]{8}", own) else (events.hash_at(database, 1) or "")[:_MARK]


def folder_of(database: Database) -> Path | None:
    return folder_for(database, private.setting(database, private.BACKUP_FOLDER))


def folder_for(database: Database, chosen: str | None) -> Path | None:
    """Where the backups go, if the setting `BACKUP_FOLDER` is `chosen`."""
    if chosen is None:
        return database.usual_backup_folder
    return Path(chosen) if chosen else None


def make_folder(folder: Path, *, parents: bool = False) -> None:
    """A chosen one's parent must exist: a missing one is usually a drive that is not plugged in."""
    try:
        folder.mkdir(0o700, parents=parents, exist_ok=True)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise Refused(f"{folder} cannot be made ({cause})", "choose another folder") from None
