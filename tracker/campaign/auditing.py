"""Verifying a campaign: its log, and everything that the database stores beside it."""

from collections.abc import Iterator, Sequence
from itertools import chain, starmap

from msgspec import DecodeError
from msgspec.json import decode

from tracker.audit.chain import ChainedEvent
from tracker.audit.verdict import Fault, Verdict
from tracker.audit.verify import Progress, Storage, verify
from tracker.campaign.campaign import Campaign
from tracker.core.dice.receipt import Receipt
from tracker.core.dice.seal import Seal
from tracker.core.errors import DamagedLog
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.remedy import REBUILD, SALVAGE, Advice
from tracker.core.state import SUBJECTS, Change, State
from tracker.store import events, private, projections
from tracker.store.database import Database
from tracker.store.read_tables import upkeep
from tracker.store.read_tables.rows import affected


def verify_campaign(
    campaign: Campaign,
    checkpoints: Sequence[Checkpoint | Receipt] = (),
    progress: Progress | None = None,
) -> Verdict:
    """Check the campaign as it stands when the call begins. Play may go on meanwhile."""
    try:
        stored = Stored(campaign.database)
    except DamagedLog:
        # An outdated campaign is read through a rebuilt copy, which a damaged log cannot give.
        return verify(campaign.lines, checkpoints, progress=progress)
    return verify(stored.lines, checkpoints, storage=stored, progress=progress)


def with_way_out(verdict: Verdict) -> str:
    """A campaign's verdict in words, which offer to rebuild or salvage it if it is damaged."""
    if verdict.fault is None or verdict.fault.check in ("checkpoint", "receipt"):
        return verdict.words
    if verdict.fault.is_misjudged:
        return f"{verdict.words} It is stored as it was written, so play can go on."
    return Advice(verdict.words, REBUILD if verdict.fault.check == "projections" else SALVAGE)


class Stored(Storage):
    """The events `first` to `last` of a database, with all that it stores beside them.

    A wrong row is reported only if the log is sound, since a rebuild then puts it right.
    """

    def __init__(
        self, database: Database, last: int | None = None, *, after: "Stored | None" = None
    ) -> None:
        self._database = database
        # Read before the head, so that it names nothing that a later command creates.
        self._listed = projections.listed(database) if last is None else None
        self._first = after.last + 1 if after else 0
        self.last: int = events.head(database).seq if last is None else last
        self._columns = events.rows(database, self._first, self.last)
        self._saved = projections.saved(database, self.last, self._first)
        self._ahead = next(self._saved, None)
        # Each subject that the log has, with the command that first changed it.
        self._met: dict[tuple[str, int], int] = dict(after._met) if after else {}
        self._fault: Fault | None = after._fault if after else None
        self._state: State = after._state if after else State()

    def lines(self) -> Iterator[str]:
        for body in events.bodies(self._database, self._first, self.last):
            yield body if isinstance(body, str) else repr(body)

    def holds_secret(self, commitment: str) -> bool:
        return private.secret(self._database, commitment) is not None

    def check(self, command: list[ChainedEvent], changes: list[Change], state: State) -> None:
        for link in command:
            row, entry = next(self._columns), link.entry
            due = (entry.seq, entry.command, type(entry.event).__name__, link.hash)
            for column, value in zip(("seq", "command", "type", "hash"), due, strict=True):
                if getattr(row, column) != value:
                    raise link.unsound("columns", f"the {column} stored beside it is not its own.")
        self._state = state
        if self._fault is None:
            self._compare(command, changes, state)

    def finish(self) -> Fault | None:
        seal = self._state.get(Seal)
        if private.lost_its_secret(self._database, seal.commitment):
            problem = "the dice's secret that is stored for this seal is damaged."
            return Fault(seal.seq, None, "dice", problem)
        if self._fault:
            return self._fault
        for _, row in projections.strays(self._database):
            return _wrong(self.last, row.kind, row.id)
        listed = self._listed or set()
        unlisted = self._met.keys() - listed
        unlisted -= projections.listed(self._database) if unlisted else set()
        missing = sorted((self._met[key], *key) for key in unlisted)
        planted = ((self.last, *key) for key in listed - self._met.keys())
        return next(starmap(_wrong, chain(missing, planted)), None) or self._wrong_table()

    def _wrong_table(self) -> Fault | None:
        """Play may have gone on meanwhile, so the rows that it has touched are passed over."""
        differing = upkeep.differing(self._database, self._state)
        # Asked last, so that it covers every command whose rows were read.
        moved_on = affected(self._state, projections.changed_after(self._database, self._state.seq))
        for projection, id in differing:
            if id not in moved_on[projection.subject]:
                stored = f"the table “{projection.table}” holds"
                return _wrong(self.last, projection.subject.kind, id, stored)
        return None

    def _compare(self, command: list[ChainedEvent], changes: list[Change], state: State) -> None:
        first, last = command[0].entry.seq, command[-1].entry.seq
        stored = {(change.kind, change.id): change.before for change in changes}
        due = {(change.kind, change.id): change.after for change in changes}
        while self._ahead and self._ahead[0] <= last:
            (seq, row), self._ahead = self._ahead, next(self._saved, None)
            if seq != first or row.kind not in SUBJECTS or not isinstance(row.id, int):
                self._fault = _wrong(first, row.kind, row.id)
                return
            stored[row.kind, row.id] = row.state
        for key, text in stored.items():
            if not _same(key[0], text, due[key] if key in due else state.load(*key)):
                self._fault = _wrong(first, *key)
            self._met.setdefault(key, first)


def _same(kind: str, one: str | None, other: str | None) -> bool:
    """Equal subjects can be spelled differently, as when one spells out a default."""
    if one is None or other is None or one == other:
        return one == other
    try:
        return decode(one, type=SUBJECTS[kind]) == decode(other, type=SUBJECTS[kind])
    except (DecodeError, TypeError, RecursionError):
        return False


def _wrong(seq: int, kind: str, id: int, stored: str = "is stored there") -> Fault:
    problem = f"what {stored} for {kind} #{id} is not what the log gives. The log itself is sound."
    return Fault(seq, None, "projections", problem)
