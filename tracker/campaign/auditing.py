"""Verifying a campaign: its log, and everything that the database stores beside it."""

from collections import deque
from collections.abc import Iterator, Sequence

from tracker.audit.chain import Link
from tracker.audit.verdict import Fault, Verdict
from tracker.audit.verify import Progress, Storage, verify
from tracker.campaign.campaign import Campaign
from tracker.errors import DamagedLog
from tracker.log.checkpoint import Checkpoint
from tracker.model.state import Change
from tracker.store import events, private, projections
from tracker.store.database import Database


def verify_campaign(
    campaign: Campaign, checkpoints: Sequence[Checkpoint] = (), progress: Progress | None = None
) -> Verdict:
    """Check the campaign as it stands when the call begins. Play may go on meanwhile."""
    try:
        stored = _Stored(campaign.database)
    except DamagedLog:
        # An outdated campaign is read through a rebuilt copy, which a damaged log cannot give.
        return verify(campaign.lines, checkpoints, progress=progress)
    return verify(stored.lines, checkpoints, storage=stored, progress=progress)


class _Stored(Storage):
    """A wrong row is reported only if the log is sound, since a rebuild then puts it right."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Read before the head, so that it names nothing that a later command creates.
        self._listed = projections.listed(database)
        self._last = events.head(database).seq
        self._columns = events.rows(database, 1, self._last)
        self._saved = projections.saved(database, self._last)
        self._ahead = deque(self._next_saved())
        self._unlisted: dict[tuple[str, int], int] = {}
        self._seen: set[tuple[str, int]] = set()
        self._fault: Fault | None = None

    def lines(self) -> Iterator[str]:
        for body in events.bodies(self._database, 1, self._last):
            yield body if isinstance(body, str) else repr(body)

    def holds_secret(self, commitment: str) -> bool:
        return private.secret(self._database, commitment) is not None

    def check(self, command: list[Link], changes: list[Change]) -> None:
        for link in command:
            row, entry = next(self._columns), link.entry
            due = (entry.seq, entry.command, type(entry.event).__name__, link.hash)
            for column, value in zip(("seq", "command", "type", "hash"), due, strict=True):
                if getattr(row, column) != value:
                    raise link.unsound("columns", f"the {column} stored beside it is not its own.")
        if self._fault is None:
            self._compare(command, changes)

    def finish(self) -> Fault | None:
        if self._fault:
            return self._fault
        for _, row in projections.strays(self._database):
            return _wrong(self._last, row.kind, row.id)
        now = projections.listed(self._database) if self._unlisted else self._listed
        for key, seq in self._unlisted.items():
            if key not in now:
                return _wrong(seq, *key)
        for key in self._listed - self._seen:
            return _wrong(self._last, *key)
        return None

    def _compare(self, command: list[Link], changes: list[Change]) -> None:
        first, last = command[0].entry.seq, command[-1].entry.seq
        due = {(first, change.kind, change.id, change.after) for change in changes}
        found = set()
        while self._ahead and self._ahead[0][0] <= last:
            found.add(self._ahead.pop())
            self._ahead.extend(self._next_saved())
        if wrong := due ^ found:
            self._fault = _wrong(first, *min(wrong, key=repr)[1:3])
        for change in changes:
            key = (change.kind, change.id)
            if key not in self._seen:
                self._seen.add(key)
                if key not in self._listed:
                    self._unlisted[key] = first

    def _next_saved(self) -> list[tuple[int, str, int, str | None]]:
        following = next(self._saved, None)
        return [(following[0], *following[1])] if following else []


def _wrong(seq: int, kind: str, id: int) -> Fault:
    problem = (
        f"what is stored there for {kind} #{id} is not what the log gives. The log itself is"
        " sound: run `tracker rebuild`."
    )
    return Fault(seq, None, "projections", problem)
