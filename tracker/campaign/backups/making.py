"""Making a backup at each take-off and landing: at once, or in a process of its own."""

import os
import sys
from contextlib import closing, suppress
from pathlib import Path

from tracker.campaign.actions import action_began
from tracker.campaign.backups.folder import (
    TROUBLE,
    backups_of,
    folder_of,
    make_folder,
    name_for,
    outdated,
)
from tracker.campaign.detached import OneAtATime
from tracker.core.errors import DamagedLog, Refused
from tracker.core.event import Entry
from tracker.squadron.model.sortie_events import SortieBegan
from tracker.store import events, opening, private, soundness
from tracker.store.database import Database
from tracker.store.sqlite import keep_to_owner

# A longer campaign is copied by another process, so that the table need not wait.
_FEW_EVENTS = 5_000


def follow(database: Database, milestone: Entry, background: OneAtATime) -> list[str]:
    """Back up after a take-off or a landing, or set that going. Returns any notice."""
    take_off = [milestone.seq] if isinstance(milestone.event, SortieBegan) else []
    try:
        if folder_of(database) is None:
            return []
        if milestone.seq <= _FEW_EVENTS:
            trouble = back_up(database, *take_off)
            return [f"No backup was made. {trouble}"] if trouble else []
        earlier = private.setting(database, TROUBLE)
        background.run(*map(str, take_off))
    except (Refused, OSError) as error:
        return [f"No backup was made. {error}"]
    return [f"The backup before this one failed. {earlier}"] if earlier else []


def back_up(database: Database, take_off: int | None = None) -> str | None:
    """Make one, and only then drop older ones. Returns what went wrong, which is also kept.

    With a `take_off`, which is a sortie's id, it is of the campaign as it stood just before that.
    """
    trouble = None
    try:
        if folder := folder_of(database):
            make_folder(folder, parents=folder == database.usual_backup_folder)
            last = before_take_off(database, take_off) if take_off else None
            path = folder / name_for(database, take_off)
            opening.copy(database, path, checked=True, last=last)
            kept = backups_of(database).kept
            keep_to_owner(Path(each.path) for each in kept)
            for old in outdated(kept, lambda each: Path(each.path).stat().st_size):
                Path(old.path).unlink(missing_ok=True)
    except (Refused, OSError) as error:
        trouble = str(error)
        if isinstance(error, DamagedLog):
            # Made in the background, it has no other way to warn before the next sortie ends.
            with suppress(Refused):
                soundness.mark_damage(database)
    with suppress(Refused):
        if trouble != private.setting(database, TROUBLE):
            private.set_setting(database, TROUBLE, trouble)
    return trouble


def before_take_off(database: Database, sortie: int) -> int:
    """The last event before the action that began the sortie with this id."""
    return action_began(database, next(events.rows(database, sortie, sortie)).command) - 1


if __name__ == "__main__":
    location = os.environ["TRACKER_CAMPAIGN"]
    with closing(opening.Opened(location, upgrade=False, progress=None)) as opened:
        back_up(opened.writable, *map(int, sys.argv[1:]))
