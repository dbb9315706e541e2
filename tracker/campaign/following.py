"""Following an open campaign's file when another program, such as a sync client, replaces it."""

import threading
from bisect import bisect_left
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.campaign.campaign import Campaign
from tracker.core.errors import Refused
from tracker.core.event import read_entry
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.orders import CommandGiven
from tracker.core.phrasing import counted, some
from tracker.core.roll import GM
from tracker.squadron.order_names import order_name
from tracker.store import events, opening, private
from tracker.store.database import Database
from tracker.store.sqlite import SQLiteDatabase
from tracker.store.tables import WebToken


class Fork(NamedTuple):
    """The new file lacks events that the old one had. The old one, up to `head`, is `saved`."""

    words: str
    saved: Path
    head: Checkpoint


def follower_of(campaign: Campaign) -> "Follower | None":
    """A campaign on a server has no file to follow."""
    if not isinstance(campaign.stored, SQLiteDatabase):
        return None
    follower = Follower(campaign.stored)
    campaign.on_close(follower.close)
    return follower


class Follower:
    """It keeps the file open, so that it can still be read once its name is another's."""

    def __init__(self, database: SQLiteDatabase) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._identity = self._identify()
        self._modified = 0
        self._held = self._hold()
        self._fork: Fork | None = None

    @property
    def fork(self) -> Fork | None:
        """The latest fork, until its saved file is restored, moved or deleted."""
        if fork := self._fork:
            restored = _hash(self._database, fork.head.seq) == fork.head.hash
            return fork if fork.saved.exists() and not restored else None
        return None

    def follow(self) -> None:
        """While the new file cannot be read, or the old one saved, nothing changes."""
        with self._lock, suppress(OSError, Refused):
            if (identity := self._identify()) == self._identity:
                self._forget_pages()
                return
            old, new = self._held, self._hold()
            if _last_seq(old):
                self._fork = self._save_if_forked(old, new) or self._fork
            self._database.close()
            with suppress(Refused):
                _keep_the_gms_link(old, self._database)
            old.close()
            self._identity, self._held = identity, new

    def close(self) -> None:
        self._held.close()

    def _forget_pages(self) -> None:
        """SQLite trusts its cache if a copy that was written over the file has as many commits."""
        if (modified := self._database.path.stat().st_mtime_ns) != self._modified:
            self._modified = modified
            self._database.close()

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
        head = events.head(old)
        every = range(1, head.seq + 1)
        shared = bisect_left(every, True, key=lambda seq: _hash(old, seq) != _hash(new, seq))
        if shared == head.seq:
            return None
        if not (saved := self._database.backup_path(f"replaced.{head.hash[:8]}")).exists():
            opening.copy(old, saved)
        parting = f"The two agree up to #{shared}" if shared else "The two share no event"
        words = (
            f"Another program has replaced {old.name}. {parting}. After that the new file, which"
            f" is shown here, holds {_since(new, shared)}. The old one holds {_since(old, shared)},"
            f" and is saved as {saved}. Restore that, or delete it to go on with the new one."
        )
        return Fork(words, saved, head)


def _last_seq(database: Database) -> int:
    try:
        return events.head(database).seq
    except Refused:
        return 0


def _hash(database: Database, seq: int) -> str | None:
    return next((row.hash for row in events.rows(database, seq, seq)), None)


def _since(database: Database, seq: int) -> str:
    bodies = events.bodies(database, seq + 1, _last_seq(database), [CommandGiven.__name__])
    given = (read_entry(body).event for body in bodies)
    verbs = [each.name for each in given if isinstance(each, CommandGiven)]
    if not verbs:
        return "nothing"
    named = some(f"“{order_name(verb)}”" for verb in verbs)
    return f"{counted(len(verbs), 'command')} ({named})"


def _keep_the_gms_link(old: Database, new: Database) -> None:
    """A copy that was never served has none, and would shut the GM out."""
    if not any(link.role == GM for link in private.tokens(new)):
        for link in private.tokens(old):
            if link.role == GM:
                private.keep_token(new, WebToken(**link.model_dump()))
