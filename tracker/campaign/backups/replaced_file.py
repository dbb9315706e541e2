"""Following an open campaign's file when another program, such as a sync client, replaces it."""

import sys
import threading
from bisect import bisect_left
from collections import deque
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tracker.campaign.backups.later_play import play_after
from tracker.campaign.backups.restoring import copies_beside
from tracker.campaign.campaign import Campaign
from tracker.core.dice.roll import GM
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.log.line import read_line
from tracker.store import events, opening, private
from tracker.store.database import Database
from tracker.store.sqlite import SQLiteDatabase
from tracker.store.tables import WebToken

# A copy that is written over the file destroys it, so its latest events are kept in memory.
REMEMBERED = 20_000
# On Windows, SQLite opens a file without FILE_SHARE_DELETE, so nothing can take its name meanwhile.
OPEN_FILES_ARE_PINNED = sys.platform == "win32"


class Fork(NamedTuple):
    """The new file lacks events that the old one had, up to `head`.

    The old one is `saved`, unless too little of it was left.
    """

    words: str
    saved: Path | None
    head: Checkpoint


def follower_of(campaign: Campaign) -> "Follower | None":
    """A campaign on a server has no file to follow."""
    if not isinstance(campaign.stored, SQLiteDatabase):
        return None
    follower = Follower(campaign, campaign.stored)
    campaign.on_close(follower.close)
    return follower


class Follower:
    """It keeps the file open, so that it can still be read once its name is another's.

    Where that would keep the new file out, it lets go, and has only its memory of the old one.
    """

    def __init__(self, campaign: Campaign, database: SQLiteDatabase) -> None:
        self._campaign, self._database = campaign, database
        self._lock = threading.Lock()
        self._identity = self._identify()
        self._modified = 0
        self._held = None if OPEN_FILES_ARE_PINNED else self._hold()
        if not self._held:
            database.keep_no_connection()
        self._gms_links: list[WebToken] = []
        self._fork: Fork | None = None
        self._latest: deque[events.StoredEvent] = deque(maxlen=REMEMBERED)
        with suppress(Refused):
            self._remember()

    @property
    def fork(self) -> Fork | None:
        """The latest fork, until its saved file is restored, moved or deleted."""
        if fork := self._fork:
            restored = _holds(self._database, fork.head)
            return None if restored or (fork.saved and not fork.saved.exists()) else fork
        return None

    def follow(self) -> None:
        """While the new file cannot be read, or the old one saved, nothing changes."""
        with self._lock, suppress(OSError, Refused):
            if (identity := self._identify()) == self._identity or not self._held:
                self._follow_in_place(identity)
                return
            old, new = self._held, self._hold()
            if _last_seq(old):
                self._fork = self._save_if_forked(old, new) or self._fork
            self._database.close()
            with suppress(Refused):
                self._keep_the_gms_link(_gms_links(old))
            old.close()
            self._identity, self._held = identity, new
            self._latest.clear()
            self._remember()

    def close(self) -> None:
        if self._held:
            self._held.close()

    def _follow_in_place(self, identity: tuple[int, int]) -> None:
        modified = self._database.path.stat().st_mtime_ns
        if (identity, modified) == (self._identity, self._modified):
            return
        # SQLite trusts its cache if a copy that was written over the file has as many commits.
        self._database.close()
        if self._latest and not _holds(self._database, last := self._latest[-1]):
            if not any(_is_held_at(path, last) for path in copies_beside(self._campaign)):
                self._fork = self._save_from_memory()
            self._latest.clear()
        if identity != self._identity:
            self._keep_the_gms_link(self._gms_links)
        self._remember()
        self._identity, self._modified = identity, modified

    def _keep_the_gms_link(self, links: list[WebToken]) -> None:
        """A copy that was never served has none, and would shut the GM out."""
        for link in [] if _gms_links(self._database) else links:
            private.keep(self._database, link)

    def _remember(self) -> None:
        self._gms_links = _gms_links(self._database)
        last, known = events.head(self._database).seq, self._latest[-1].seq if self._latest else 0
        self._latest.extend(events.rows(self._database, max(known, last - REMEMBERED) + 1, last))

    def _save_from_memory(self) -> Fork:
        """The events that the two share come from the new file, and the rest from memory."""
        new, latest = self._database, list(self._latest)
        head = Checkpoint(latest[-1].seq, latest[-1].hash)
        lost = latest[bisect_left(latest, True, key=lambda event: not _holds(new, event)) :]
        shared = lost[0].seq - 1
        if shared and events.hash_at(new, shared) != read_line(lost[0].body).prev:
            words = (
                f"Another program has written over {new.name}. The old file ended at #{head.seq},"
                f" and the two part before #{shared + 1}. To go back to it, restore a backup."
            )
            return Fork(words, None, head)
        lines = chain(events.bodies(new, 1, shared), (event.body for event in lost))
        with Campaign.from_lines(saved := self._place_for(head), lines) as old:
            lacks = ", without its dice secret and private notes"
            return Fork(_told(old.stored, new, shared, f"{saved}{lacks}"), saved, head)

    def _place_for(self, head: Checkpoint) -> Path:
        return self._database.backup_path(f"replaced.{head.hash[:8]}")

    def _identify(self) -> tuple[int, int]:
        status = self._database.path.stat()
        return status.st_dev, status.st_ino

    def _hold(self) -> SQLiteDatabase:
        held = SQLiteDatabase(self._database.path, self._database.name)
        held.forbid_writing()
        try:
            events.head(held)
        except Refused:
            held.close()
            raise
        return held

    def _save_if_forked(self, old: Database, new: Database) -> Fork | None:
        head, shared = events.head(old), events.shared_by(old, new)
        if shared == head.seq:
            return None
        if not (saved := self._place_for(head)).exists():
            opening.copy(old, saved)
        return Fork(_told(old, new, shared, str(saved)), saved, head)


def _told(old: Database, new: Database, shared: int, saved: str) -> str:
    parting = f"The two agree up to #{shared}" if shared else "The two share no event"
    in_new, in_old = (play_after(each, shared) or "nothing" for each in (new, old))
    return (
        f"Another program has replaced {new.name}. {parting}. After that the new file, which"
        f" is shown here, holds {in_new}. The old one holds {in_old},"
        f" and is saved as {saved}. Restore that, or delete it to go on with the new one."
    )


def _holds(database: Database, event: events.StoredEvent | Checkpoint) -> bool:
    return events.hash_at(database, event.seq) == event.hash


def _is_held_at(path: Path, event: events.StoredEvent) -> bool:
    """A restore also writes over the file, but keeps what was there beside it."""
    with suppress(Refused), closing(SQLiteDatabase(path)) as copy:
        return _holds(copy, event)
    return False


def _last_seq(database: Database) -> int:
    try:
        return events.head(database).seq
    except Refused:
        return 0


def _gms_links(database: Database) -> list[WebToken]:
    return [link for link in private.tokens(database) if link.role == GM]
