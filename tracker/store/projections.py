"""The projections: a row for each subject that a command changes. They can always be rebuilt."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, insert, text
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from tracker.model.event import Entry, read_entry
from tracker.model.orders import CommandGiven
from tracker.model.replay import Replay, by_command, undone_in
from tracker.model.state import PROJECTION_VERSION, Change, Past, Row
from tracker.model.undo import CommandUndone
from tracker.store import events, private
from tracker.store.database import Database
from tracker.store.tables import StateRow, SubjectRow

Progress = Callable[[int, int], None]
Changed = tuple[int, Sequence[Change]]
_VERSION = "projection-version"


def _latest(kind: Any, id: Any) -> Any:
    """A subject's state as of the bound `seq`."""
    return (
        select(StateRow.state)
        .where(StateRow.kind == kind, StateRow.id == id, col(StateRow.seq) <= bindparam("seq"))
        .order_by(col(StateRow.seq).desc())
        .limit(1)
    )


_ONE = _latest(bindparam("kind"), bindparam("id"))
_INSERT = insert(StateRow)
_NOTE = text("INSERT INTO subjects (kind, id) VALUES (:kind, :id) ON CONFLICT DO NOTHING")


class Projections:
    """The source of a state as it stood after the command that ends at `seq`.

    Rows are only ever added, so what it reads does not depend on when it reads it.
    """

    def __init__(self, database: Database, seq: int) -> None:
        self._database = database
        self._seq = seq

    def load(self, kind: str, id: int) -> str | None:
        with self._database.reading() as connection:
            found = connection.execute(_ONE, {"kind": kind, "id": id, "seq": self._seq})
            state: str | None = found.scalar()
        return state

    def load_all(self, kind: str) -> Iterable[Row]:
        state = _latest(SubjectRow.kind, SubjectRow.id).scalar_subquery()
        query = select(SubjectRow.kind, SubjectRow.id, state).where(SubjectRow.kind == kind)
        return self._rows(query, self._seq)

    def recall(self, command: int) -> Past:
        changed = aliased(StateRow)
        state = _latest(changed.kind, changed.id).scalar_subquery()
        query = select(changed.kind, changed.id, state).where(changed.seq == command)
        return Past(command_at(self._database, command), self._rows(query, command - 1))

    def _rows(self, query: Any, seq: int) -> list[Row]:
        with self._database.reading() as connection:
            return list(map(Row._make, connection.execute(query, {"seq": seq})))


def command_at(database: Database, seq: int) -> list[Entry]:
    """All the events of the command that event `seq` belongs to."""
    entry = read_entry(next(events.bodies(database, seq, seq)))
    if not isinstance(entry.event, CommandGiven):
        return command_at(database, entry.command) if entry.command < seq else [entry]
    return list(map(read_entry, events.bodies(database, seq, seq + entry.event.events - 1)))


def save(database: Database, commands: Iterable[Changed]) -> None:
    states, subjects = [], []
    for seq, changes in commands:
        for change in changes:
            states.append({"kind": change.kind, "id": change.id, "seq": seq, "state": change.after})
            if change.before is None:
                subjects.append({"kind": change.kind, "id": change.id})
    with database.writing() as connection:
        if states:
            connection.execute(_INSERT, states)
        if subjects:
            connection.execute(_NOTE, subjects)


def saved(database: Database, last: int) -> Iterator[tuple[int, Row]]:
    """Every row with its command, in the order of the log, for checking against a replay."""
    seq = col(StateRow.seq)
    query = select(StateRow.seq, StateRow.kind, StateRow.id, StateRow.state).order_by(seq)
    for first in range(0, last + 1, events.BATCH):
        with database.reading() as connection:
            window = seq.between(first, min(first + events.BATCH - 1, last))
            batch = connection.execute(query.where(window)).all()
        yield from ((row[0], Row(*row[1:])) for row in batch)


def listed(database: Database) -> set[tuple[str, int]]:
    """The kind and id of every subject that has a row."""
    with database.reading() as connection:
        return {
            (kind, id) for kind, id in connection.execute(select(SubjectRow.kind, SubjectRow.id))
        }


def are_current(database: Database) -> bool:
    return private.setting(database, _VERSION) == str(PROJECTION_VERSION)


def rebuild(database: Database, progress: Progress | None = None) -> int:
    """Throw the projections away and fold the log into new ones. Returns how many events."""
    with database.writing() as connection:
        connection.execute(delete(StateRow))
        connection.execute(delete(SubjectRow))
        last = events.head(database).seq
        replay = Replay(undone_in(events.bodies(database, 1, last, [CommandUndone.__name__])))
        unsaved: list[Changed] = []
        for entries in by_command(map(read_entry, events.bodies(database, 1, last))):
            unsaved.append((entries[0].seq, replay.fold(entries)))
            if len(unsaved) == events.BATCH or entries[-1].seq == last:
                save(database, unsaved)
                unsaved.clear()
                if progress:
                    progress(entries[-1].seq, last)
        private.set_setting(database, _VERSION, str(PROJECTION_VERSION))
    return last
