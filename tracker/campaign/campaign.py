"""A campaign: its log, and everything that is derived from it."""

import datetime
import threading
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Self

from tracker.campaign.transaction import SEED, Outcome, Transaction
from tracker.campaign.upkeep import Upkeep
from tracker.core.command import Command
from tracker.core.commands.beginning import BeginCampaign, preset
from tracker.core.dice.faces import Faces, SealedFaces
from tracker.core.dice.seal import Seal
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import DamagedLog, Refused, Stale
from tracker.core.event import Entry, Event, evolve, read_entries, read_entry
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.log.line import FORMAT, hash_of, read_line
from tracker.core.remedy import SALVAGE
from tracker.core.state import State
from tracker.core.step import Waiting, waiting_in
from tracker.squadron.model.aircraft import AircraftDelivered
from tracker.store import copies, events, opening, private, projections, schema
from tracker.store.database import Database, Session
from tracker.store.location import database_at
from tracker.store.projections import Progress

# Up to so many, reading events one by one is quicker than preparing to read them in bulk.
_FEW_EVENTS = 5_000


class Campaign:
    """Close it when done, or use it in a `with`. It may be shared between threads."""

    def __init__(self, opened: opening.Opened) -> None:
        self._opened = opened
        self._thread = threading.local()
        self._upkeep = Upkeep(opened)

    @property
    def database(self) -> Database:
        """Where to read. Inside a transaction, even the read tables show its commands."""
        if transaction := getattr(self._thread, "transaction", None):
            transaction.update_tables()
        return self._opened.readable

    @property
    def name(self) -> str:
        """Its path or its address, without any password."""
        return self._opened.stored.name

    @property
    def backup_before_upgrade(self) -> Path | None:
        """Where the older campaign was saved, if opening it upgraded it."""
        return self._opened.backup

    @property
    def location(self) -> str:
        """What opens it again. Unlike `name`, it may hold a password."""
        return self._opened.location

    @property
    def stored(self) -> Database:
        """The database itself, even where it is read through a temporary copy."""
        return self._opened.stored

    @classmethod
    def create(
        cls,
        location: str | Path,
        name: str,
        date: datetime.date,
        *,
        rules: str = "campaign",
        switches: Mapping[str, str] | None = None,
        seed: str | None = None,
    ) -> Self:
        """Begin a campaign. With a `seed` its dice repeat, and so prove nothing."""
        chosen = {**preset(rules), **(switches or {})}
        begin = BeginCampaign(FORMAT, str(uuid.uuid4()), name, str(date), seed is not None, chosen)
        with (place := database_at(location)).being_created() as database:
            fill_from_lines(database, (), None)
            copies.make_live(database, place)
            private.set_setting(database, SEED, seed and seed.encode(errors="replace").decode())
            transaction = Transaction(database)
            transaction.execute(begin)
            transaction.reveal()
        return cls.open(location)

    @classmethod
    def from_lines(
        cls, location: str | Path, lines: Iterable[str], progress: Progress | None = None
    ) -> Self:
        """Make a campaign that holds these lines byte for byte. Verify them first."""
        with (place := database_at(location)).being_created() as database:
            fill_from_lines(database, lines, progress)
            copies.make_live(database, place)
            copies.give_own_backups(database)
        return cls.open(location)

    @classmethod
    def open(
        cls, location: str | Path, *, upgrade: bool = True, progress: Progress | None = None
    ) -> Self:
        """An older campaign is backed up and upgraded.

        Without `upgrade`, or if it cannot be written, it is read through a temporary copy.
        """
        return cls(opening.Opened(location, upgrade=upgrade, progress=progress))

    def close(self) -> None:
        self._opened.close()

    def on_close(self, callback: Callable[[], None]) -> None:
        """Have something called when the campaign is closed."""
        self._opened.closing.callback(callback)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def execute(
        self,
        command: Command,
        *,
        dice: Iterable[TypedDice] = (),
        mods: Iterable[TypedModifier] = (),
        by: str = "gm",
        reroll: str | None = None,
        wait: bool = False,
        await_phrase: bool = False,
        expect: int | None = None,
    ) -> Outcome:
        """Carry out one command in a transaction of its own. See `Transaction.execute`."""
        with self.transaction(expect) as transaction:
            return transaction.execute(
                command,
                dice=dice,
                mods=mods,
                by=by,
                reroll=reroll,
                wait=wait,
                await_phrase=await_phrase,
            )

    @contextmanager
    def transaction(self, expect: int | None = None) -> Iterator[Transaction]:
        """With `expect`, it raises Stale unless that is the `seq` of the last event.

        Every write comes through here, and so does all that follows a commit.
        """
        if getattr(self._thread, "transaction", None):
            raise RuntimeError("A transaction is under way: execute commands through that one.")
        database = self._opened.writable
        with database.writing():
            opening.check_still_ours(database)
            copies.settle(database)
            transaction = Transaction(database)
            if expect not in (None, transaction.head.seq):
                raise Stale(f"The campaign has moved on since #{expect}: look again first.")
            self._thread.transaction = transaction
            try:
                yield transaction
                transaction.check_whole()
                transaction.update_tables()
                self._upkeep.before_commit(transaction)
            finally:
                self._thread.transaction = None
                transaction.close()
        self._upkeep.after_commit(transaction)

    def state(self, at: int | None = None) -> State:
        """The state now, or as it stood after event `at`. Later commands do not change it."""
        if at is None:
            return projections.state_after(self.database)
        if at == 0:
            return State()
        entries = self.command_at(at)
        # An aircraft has no figures until the event after its delivery.
        at += isinstance(entries[at - entries[0].seq].event, AircraftDelivered)
        start = at if at == entries[-1].seq else entries[0].seq - 1
        state = projections.state_after(self.database, start)
        for entry in entries:
            if start < entry.seq <= at:
                evolve(state, entry.event)
        return state

    def session(self) -> AbstractContextManager[Session]:
        """A SQLModel session for querying the read tables, as committed. It cannot write."""
        return self.database.reading_session()

    def events(
        self,
        first: int = 1,
        last: int | None = None,
        *,
        types: Collection[type[Event]] | None = None,
        reverse: bool = False,
    ) -> Iterator[Entry]:
        """The events from `first` to `last`, undone ones included."""
        names = None if types is None else [each.__name__ for each in types]
        last = self.checkpoint().seq if last is None else last
        bodies = events.intact_bodies(self._opened.log, first, last, names, reverse=reverse)
        return chain(map(read_entry, islice(bodies, _FEW_EVENTS)), _read_many(bodies))

    def states_around(self, command: int) -> tuple[State, State]:
        """The state before the command that begins at this event, and the state after it.

        Unlike `state`, it reads none of the command's other events, however many they are.
        """
        last = events.end_of_command(self.database, command)
        before = projections.state_after(self.database, command - 1)
        return before, projections.state_after(self.database, last)

    def command_at(self, seq: int) -> list[Entry]:
        """All the events of the command that event `seq` belongs to."""
        self._check_exists(seq)
        return projections.command_at(self.database, seq)

    def lines(self, last: int | None = None) -> Iterator[str]:
        """The log exactly as stored, without line endings."""
        return events.bodies(self._opened.log, 1, self.checkpoint().seq if last is None else last)

    def checkpoint(self, at: int | None = None) -> Checkpoint:
        if at is None:
            return events.head(self._opened.log)
        self._check_exists(at)
        if (digest := events.hash_at(self._opened.log, at)) is None:
            raise DamagedLog(f"Event #{at} is missing from the log", SALVAGE)
        return Checkpoint(at, digest)

    def waiting(self, state: State | None = None) -> Waiting | None:
        """The declared orders that wait for dice, if any."""
        state = state or self.state()
        secret = private.secret(self.database, state.get(Seal).commitment)
        return waiting_in(state, SealedFaces(secret) if secret else Faces())

    def replay(self) -> State:
        """The state now, folded in memory from the first event and not read from projections."""
        return projections.replayed(self._opened.log)

    def rebuild(self, progress: Progress | None = None) -> int:
        """Rebuild the projections from the log, and return how many events it has."""
        database = self._opened.writable
        with database.writing():
            opening.check_still_ours(database)
            return projections.rebuild(database, progress, checking=True)

    def backup(self, path: str | Path) -> None:
        """Copy the campaign as it is stored, with its secrets, to a new file.

        It raises DamagedLog, and writes nothing, if an event has been changed or lost.
        """
        opening.copy(self._opened.stored, Path(path), checked=True)

    def _check_exists(self, seq: int) -> None:
        last = self.checkpoint().seq
        if not 1 <= seq <= last:
            raise Refused(f"There is no event #{seq}: the log runs from #1 to #{last}.")


def fill_from_lines(database: Database, lines: Iterable[str], progress: Progress | None) -> None:
    """Give an empty database its tables, these lines and their projections."""
    schema.migrate(database)
    rows = map(_stored, lines)
    while batch := list(islice(rows, events.BATCH)):
        events.append_in_bulk(database, batch)
    projections.rebuild(database, progress)


def _read_many(bodies: Iterator[str]) -> Iterator[Entry]:
    for first in bodies:
        yield from read_entries(chain([first], bodies))


def _stored(body: str) -> events.StoredEvent:
    line = read_line(body)
    return events.StoredEvent(line.seq, line.command, line.type, hash_of(body), body)
