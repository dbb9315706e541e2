"""Putting a backup in a campaign's place, and keeping what was there."""

import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from tracker.audit.log_file import is_a_database
from tracker.audit.playable import playable_head
from tracker.audit.verify import Progress
from tracker.campaign import outbox
from tracker.campaign.auditing import verify_campaign
from tracker.campaign.backups.later_play import play_after
from tracker.campaign.backups.making import before_take_off
from tracker.campaign.campaign import Campaign
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.phrasing import counted
from tracker.squadron.model.sortie import numbered_sortie
from tracker.store import copies, events, opening, private
from tracker.store.database import Database
from tracker.store.location import database_at
from tracker.store.replacing import replace_contents
from tracker.store.sqlite import SQLiteDatabase
from tracker.store.tables import PrivateNote


class Restored(Struct, frozen=True):
    """The campaign now ends at `head`. As it was before, it is in the file `previous`.

    `dropped` names the play that it held after that. `misjudged` is what `verify` will say, if the
    rules deny one of the backup's commands.
    """

    head: Checkpoint
    previous: str | None
    dropped: str | None = None
    misjudged: str | None = None

    @property
    def words(self) -> str:
        sentences = (
            f"Restored {counted(self.head.seq, 'event')}.",
            self.dropped and f"That dropped {self.dropped}.",
            self.previous and f"The campaign as it was is in {self.previous}.",
            self.misjudged and f"{self.misjudged} That play is kept.",
        )
        return " ".join(filter(None, sentences))


def restore_backup(
    backup: str | Path,
    location: str | Path,
    *,
    before_sortie: int | None = None,
    confirm: Callable[[str], None] | None = None,
    progress: Progress | None = None,
) -> Restored:
    """Verify a backup, and make the campaign's file hold it.

    With `before_sortie`, it holds only what came before that sortie's take-off. If play would be
    dropped, `confirm` is first given that in a sentence, and may raise to leave all as it is.

    The private notes, the links, the webhook and the folder for backups stay as they are now.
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
        _copy_to_draft(backup, draft := Path(folder) / "campaign.db", before_sortie)
        with Campaign.open(draft, progress=progress) as copy:
            dropped = _dropped(present, copy.database)
            if dropped and confirm:
                confirm(f"Going back to event #{copy.checkpoint().seq} drops {dropped}.")
            misjudged, head = _check(copy, progress), copy.checkpoint()
            with copy.database.writing():
                _carry_settings_over(present, copy.database)
        present.close()
        places = (present.backup_path(f"before-restore.{number}") for number in count(1))
        previous = next(p for p in places if not p.exists()) if present.path.exists() else None
        replace_contents(present, draft, previous)
    return Restored(head, str(previous) if previous else None, dropped, misjudged)


def copies_beside(campaign: Campaign) -> list[Path]:
    """The files that a restore, a salvage or a fork has left beside the campaign's own."""
    if not isinstance(database := campaign.stored, SQLiteDatabase):
        return []
    return database.copies_beside("before-restore.", "replaced.", "salvaged")


def _copy_to_draft(backup: str | Path, draft: Path, before_sortie: int | None) -> None:
    if "://" not in str(backup) and not Path(backup).exists():
        raise Refused(f"There is no backup at {database_at(backup).name}", "choose another")
    try:
        stored = Campaign.open(backup, upgrade=False)
    except Refused:
        if Path(backup).is_file() and not is_a_database(Path(backup)):
            raise Refused(
                f"{backup} is not a backup, or its beginning is damaged",
                "choose another",
                "salvage it and restore what that makes",
            ) from None
        raise
    with stored:
        last = None
        if before_sortie is not None:
            sortie = numbered_sortie(stored.state(), before_sortie)
            last = before_take_off(stored.database, sortie.id)
        opening.copy(stored.stored, draft, checked=True, last=last)


def _dropped(present: Database, restored: Database) -> str | None:
    """Nothing can be said of a campaign that is gone, or too damaged to read."""
    with suppress(Refused):
        shared = events.shared_by(present, restored)
        if later := play_after(present, shared):
            return later if shared else f"another campaign, with {later}"
    return None


def _check(copy: Campaign, progress: Progress | None) -> str | None:
    """Refuse a damaged backup. Returns the verdict on one that only has a misjudged command."""
    verdict = verify_campaign(copy, progress=progress)
    if not verdict.fault:
        return None
    is_whole = playable_head(copy.lines, verdict, end_is_proved=True) == copy.checkpoint()
    if not (verdict.fault.check == "projections" or (verdict.fault.is_misjudged and is_whole)):
        raise Refused(f"{verdict.words} Nothing was restored.", "choose another backup")
    copy.rebuild(progress)
    return verdict.words if verdict.fault.is_misjudged else None


def _carry_settings_over(present: Database, restored: Database) -> None:
    """Going back must not shut a player out, revive a revoked link or webhook, or post twice."""
    copies.make_live(restored, present)
    private.take_word(restored)
    webhook = private.setting(restored, private.WEBHOOK)
    with suppress(Refused):
        _keep_notes(present, restored)
    with suppress(Refused):
        links, webhook = private.tokens(present), private.setting(present, private.WEBHOOK)
        settings = {key: private.setting(present, key) for key in private.OF_THE_PRESENT}
        if copies.is_copy(present):
            # It stays a copy, or it would post and back up as its original does.
            settings[copies.HOME] = private.setting(present, copies.HOME)
        for link in private.tokens(restored):
            private.drop_token(restored, link.token)
        for link in links:
            private.keep(restored, link)
        for key, value in settings.items():
            private.set_setting(restored, key, value)
    outbox.hand_over(webhook, restored)


def _keep_notes(present: Database, restored: Database) -> None:
    """A note about something that is dropped becomes one about the campaign."""
    known = {(note.at, note.text) for note in private.notes(restored)}
    shared = events.shared_by(present, restored)
    for note in private.notes(present) if shared else ():
        if (note.at, note.text) not in known:
            about = note.about if note.about <= shared else 0
            private.keep(restored, PrivateNote(about=about, at=note.at, text=note.text))
