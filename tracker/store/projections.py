"""The projections: a row for each subject that a command changes. They can always be rebuilt."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import bindparam, delete, insert, literal, text, union
from sqlalchemy.orm import aliased
from sqlmodel import col, func, select

from tracker.core.errors import DamagedLog
from tracker.core.event import Entry, read_entries, read_entry
from tracker.core.orders import CommandGiven
from tracker.core.remedy import SALVAGE
from tracker.core.replay import VOIDING, Replay, by_command, undone_in
from tracker.core.state import PROJECTION_VERSION, Change, Past, Row, State
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.present import PRESENT_AIRCRAFT, PRESENT_PILOTS
from tracker.store import events, private, read_tables, tabling
from tracker.store.database import Database
from tracker.store.tables import EventRow, StateRow, SubjectRow

Progress = Callable[[int, int], None]
Changed = tuple[int, Sequence[Change]]
_VERSION = "projection-version"
_COMMANDS_AT_ONCE = 500


def _latest(kind: Any, id: Any) -> Any:
    """A subject's state as of the bound `seq`."""
    return (
        select(StateRow.state)
        .where(StateRow.kind == kind, StateRow.id == id, col(StateRow.seq) <= bindparam("seq"))
        .order_by(col(StateRow.seq).desc())
        .limit(1)
    )


def _with_states(subject: Any) -> Any:
    return select(subject.kind, subject.id, _latest(subject.kind, subject.id).scalar_subquery())


def _shortlist(kind: str, table: Any, statuses: Sequence[str]) -> Any:
    """The read table is as of the last command, so whatever has changed since `seq` is added."""
    present = select(table.id).where(table.status.in_([literal(each) for each in statuses]))
    # Joining nothing to the kind keeps the planner from reading all its rows by the primary key.
    changed = (_CHANGED.seq > bindparam("seq"), col(_CHANGED.kind).concat("") == kind)
    ids = union(
        present.where(table.stock_seen.is_(None)),
        present.where(table.stock_seen >= bindparam("since")),
        select(_CHANGED.id).where(*changed),
    ).subquery()
    return select(ids.c.id, _latest(kind, ids.c.id).scalar_subquery())


_CHANGED = aliased(StateRow)
_SHORTLISTS = {
    Pilot.kind: _shortlist(Pilot.kind, read_tables.Pilot, PRESENT_PILOTS),
    Aircraft.kind: _shortlist(Aircraft.kind, read_tables.Aircraft, PRESENT_AIRCRAFT),
}
_ONE = _latest(bindparam("kind"), bindparam("id"))
_OF_A_KIND = _with_states(SubjectRow).where(SubjectRow.kind == bindparam("kind"))
_CHANGED_BY = _with_states(_CHANGED).where(_CHANGED.seq == bindparam("command"))
_SEQ = col(StateRow.seq)
_ROWS = select(StateRow.seq, StateRow.kind, StateRow.id, StateRow.state).order_by(_SEQ)
_SAVED = _ROWS.where(_SEQ.between(bindparam("first"), bindparam("last")))
_LAST = select(func.max(EventRow.seq)).scalar_subquery()
_STRAYS = _ROWS.where(~_SEQ.between(0, _LAST))
_LISTED = select(SubjectRow.kind, SubjectRow.id)
_EMPTY = (delete(StateRow), delete(SubjectRow))
_INSERT = insert(StateRow)
_LIST = text("INSERT INTO subjects (kind, id) VALUES (:kind, :id) ON CONFLICT DO NOTHING")
_LIST_ALL = text("INSERT INTO subjects (kind, id) SELECT DISTINCT kind, id FROM subject_states")


class Projections:
    """The source of a state as it stood after the command that ends at `seq`.

    Rows are only ever added, so what it reads does not depend on when it reads it.
    """

    def __init__(self, database: Database, seq: int) -> None:
        self._database = database
        self._seq = seq

    def load(self, kind: str, id: int) -> str | None:
        found = self._database.fetch(_ONE, kind=kind, id=id, seq=self._seq)
        return found[0][0] if found else None

    def load_all(self, kind: str) -> Iterable[Row]:
        return map(Row._make, self._database.fetch(_OF_A_KIND, kind=kind, seq=self._seq))

    def load_shortlist(self, kind: str, since: int) -> Iterable[Row]:
        found = self._database.fetch(_SHORTLISTS[kind], since=since, seq=self._seq)
        return [Row(kind, id, state) for id, state in found]

    def recall(self, command: int) -> Past:
        before = self._database.fetch(_CHANGED_BY, command=command, seq=command - 1)
        return Past(command_at(self._database, command), list(map(Row._make, before)))


def command_at(database: Database, seq: int) -> list[Entry]:
    """All the events of the command that event `seq` belongs to."""
    body = next(events.intact_bodies(database, seq, seq), None)
    if body is None:
        raise DamagedLog(f"Event #{seq} is missing from the log", SALVAGE)
    entry = read_entry(body)
    if not isinstance(entry.event, CommandGiven):
        return command_at(database, entry.command) if entry.command < seq else [entry]
    rest = events.intact_bodies(database, seq + 1, seq + entry.event.events - 1)
    return [entry, *map(read_entry, rest)]


def save(database: Database, command: int, changes: Sequence[Change]) -> None:
    _save_states(database, [(command, changes)])
    database.execute_many(_LIST, [(c.kind, c.id) for c in changes if c.before is None])


def _save_states(database: Database, commands: Iterable[Changed]) -> None:
    states = [(c.kind, c.id, seq, c.after) for seq, changes in commands for c in changes]
    database.execute_many(_INSERT, states)


def saved(database: Database, last: int, start: int = 0) -> Iterator[tuple[int, Row]]:
    """Every row with its command, in the order of the log, for checking against a replay."""
    for batch in stored_batches(database, start, last):
        yield from ((row[0], Row(*row[1:])) for row in batch)


def stored_batches(database: Database, first: int, last: int) -> Iterator[list[Any]]:
    """The rows of the commands from `first` to `last`, as the driver gives them."""
    for start in range(first, last + 1, events.BATCH):
        yield database.fetch(_SAVED, first=start, last=min(start + events.BATCH - 1, last))


def strays(database: Database) -> list[tuple[int, Row]]:
    """The rows that `saved` cannot reach, because their command lies outside the log."""
    return [(row[0], Row(*row[1:])) for row in database.fetch(_STRAYS)]


def listed(database: Database) -> set[tuple[str, int]]:
    """The kind and id of every subject that has a row."""
    return set(database.fetch(_LISTED))


def age(database: Database) -> int:
    """How many versions the projections are behind the tool. Below 0 they are ahead of it."""
    version = private.setting(database, _VERSION) or ""
    return PROJECTION_VERSION - (int(version) if version.isdecimal() else 0)


def replayed(database: Database) -> State:
    """The state that the log alone gives, without a look at the projections."""
    with database.held():
        replay, entries = _replay(database, events.head(database).seq)
        replay.run(entries)
    return replay.state


def rebuild(database: Database, progress: Progress | None = None, *, checking: bool = False) -> int:
    """Throw the projections away and fold the log into new ones. Returns how many events.

    With `checking`, each line's hashes are checked as it is read.
    """
    with database.writing():
        for emptying in _EMPTY:
            database.execute(emptying)
        last = events.head(database).seq
        replay, entries = _replay(database, last, checking=checking)
        changed = ((command[0].seq, replay.fold(command)) for command in by_command(entries))
        while batch := list(islice(changed, _COMMANDS_AT_ONCE)):
            _save_states(database, batch)
            if progress:
                progress(replay.state.seq, last)
        database.execute(_LIST_ALL)
        tabling.refill(database, replay.state)
        if age(database):
            private.set_setting(database, _VERSION, str(PROJECTION_VERSION))
    return last


def _replay(
    database: Database, last: int, *, checking: bool = False
) -> tuple[Replay, Iterator[Entry]]:
    undone = undone_in(events.bodies(database, 1, last, [each.__name__ for each in VOIDING]))
    read = events.chained_bodies if checking else events.bodies
    return Replay(undone), read_entries(read(database, 1, last))
