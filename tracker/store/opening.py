"""Opening a campaign that may be older than the tool, and backing one up."""

import tempfile
import threading
from contextlib import ExitStack, closing
from pathlib import Path

from tracker.core.errors import Refused
from tracker.store import copies, events, private, projections, schema, soundness
from tracker.store.database import COPY_TO_PLAY_ON, FOREIGN, Database
from tracker.store.location import database_at
from tracker.store.projections import Progress
from tracker.store.sqlite import SQLiteDatabase, keep_to_owner, new_file


class Opened:
    """A campaign's database as it is `stored`, and the way to read it.

    One that is not of the tool's version, and is left so, is read through a temporary copy.
    `backup` is where it was saved before an upgrade, if opening it made one.
    """

    def __init__(self, location: str | Path, *, upgrade: bool, progress: Progress | None) -> None:
        self.stored = database_at(location)
        self.location = str(getattr(self.stored, "path", location))
        self.backup: Path | None = None
        self._progress = progress
        self._copying = threading.Lock()
        self._readable: Database | None = None
        self.closing = ExitStack()
        try:
            self.stored.check_exists()
            _check_not_empty(self.stored)
            self._migrated = schema.is_current(self.stored)
            age = projections.age(self.stored) if self._migrated else 1
            self._newer = age < 0
            if age > 0 and upgrade and self.stored.is_writable():
                self.backup = _upgrade(self.stored, progress)
                age = 0
        except BaseException:
            self.stored.close()
            raise
        if age == 0:
            self._readable = self.stored

    @property
    def readable(self) -> Database:
        with self._copying:
            if self._readable is None:
                self._readable = self._stand_in()
            return self._readable

    @property
    def log(self) -> Database:
        """Where to read the log alone, which can be done whatever the projections' version."""
        return self._readable or (self.stored if self._migrated else self.readable)

    @property
    def writable(self) -> Database:
        if self._readable is self.stored:
            return self.stored
        if self._newer:
            raise Refused(schema.NEWER.format(self.stored.name))
        raise Refused(f"{self.stored.name} needs an upgrade and is open read-only", COPY_TO_PLAY_ON)

    def close(self) -> None:
        self.stored.close()
        self.closing.close()

    def _stand_in(self) -> Database:
        folder = self.closing.enter_context(tempfile.TemporaryDirectory(prefix="tracker-"))
        stand_in = SQLiteDatabase(Path(folder) / "campaign.db", self.stored.name)
        self.closing.callback(stand_in.close)
        stand_in.path.touch()
        self.stored.copy_to(stand_in.path)
        with stand_in.writing():
            if not self._migrated:
                _migrate(stand_in)
            projections.rebuild(stand_in, self._progress)
        stand_in.forbid_writing()
        return stand_in


def _check_not_empty(database: Database) -> None:
    """A power cut or a sync client can leave nothing of a file but its name."""
    if isinstance(database, SQLiteDatabase) and not database.path.stat().st_size:
        reason = f"{database.name} is not a campaign, but an empty file"
        raise Refused(reason, "restore a backup", *FOREIGN.ways)


def check_still_ours(database: Database) -> None:
    """Under the lock: a tracker on another machine may have upgraded it since it was opened."""
    if database.fetch(schema.STAMP) != [schema.REVISIONS[-1:]] or projections.age(database) < 0:
        raise Refused(schema.NEWER.format(database.name))


def copy(database: Database, path: Path, *, checked: bool = False, last: int | None = None) -> None:
    """Write a backup, which never overwrites a file. A `checked` one has a sound chain.

    With `last`, it is of the campaign as it stood after that event.
    """
    with new_file(path.absolute(), str(path)) as draft:
        database.copy_to(draft)
        if checked:
            with closing(SQLiteDatabase(draft, database.name)) as backup:
                soundness.check_log(backup)
                backup.check_pages()
        with closing(SQLiteDatabase(draft, str(path))) as backup:
            # The original may play on, and show its secret and the digits that witnesses pledged.
            with backup.writing():
                private.set_setting(backup, private.PLEDGES, None)
                if private.setting(backup, private.RESTORED) != copies.SALVAGED:
                    private.set_setting(backup, private.RESTORED, "yes")
            if last is not None:
                _cut_back_to(backup, last)


def _cut_back_to(backup: SQLiteDatabase, last: int) -> None:
    with backup.writing():
        if not schema.is_current(backup):
            _migrate(backup)
        events.cut(backup, last)
        projections.rebuild(backup)
        private.loosen_notes(backup, last)
        private.set_setting(backup, private.ACTIONS, None)
    backup.compact()


def _upgrade(database: Database, progress: Progress | None) -> Path | None:
    """All under one lock, so that the backup misses nothing and only one opener does the work."""
    backup = None
    with database.writing():
        if (revision := schema.revision_of(database)) != schema.REVISIONS[-1]:
            head = events.head(database)
            if progress:
                progress(0, head.seq)
            # Named after what it holds, so that attempts which keep failing share one backup.
            label = f"before-upgrade.{revision}.{head.hash[:8]}"
            if not (backup := database.backup_path(label)).exists():
                copy(database, backup)
            _migrate(database)
            _shut_others_out(database)
            if not copies.is_copy(database) and not private.setting(database, copies.HOME):
                copies.make_live(database, database)
        if backup or projections.age(database) > 0:
            projections.rebuild(database, progress)
    return backup


def _shut_others_out(database: Database) -> None:
    """An older tracker left the campaign, and the copies beside it, readable by every user."""
    if isinstance(database, SQLiteDatabase):
        beside = database.copies_beside("before-", "replaced.", "salvaged")
        keep_to_owner([database.path, database.usual_backup_folder, *beside])


def _migrate(database: Database) -> None:
    try:
        schema.migrate(database)
    except Exception as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise Refused(
            f"{database.name} could not be upgraded ({cause}), and is as it was: the tracker that"
            " wrote it still opens it."
        ) from error
