"""The projections: a row for each subject that a command changes. They can always be rebuilt."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any
from zlib import crc32

from sqlalchemy import Executable, bindparam, delete, insert, text
from sqlmodel import col, func, select

from tracker.core.errors import DamagedLog, Refused
from tracker.core.event import Entry, read_entries, read_entry
from tracker.core.orders import CommandGiven
from tracker.core.remedy import SALVAGE
from tracker.core.replay import VOIDING, Replay, by_command, undone_in
from tracker.core.state import PROJECTION_VERSION, Change, Past, Revisited, Row, State
from tracker.store import events, private, schema
from tracker.store.database import COPY_TO_PLAY_ON, Database
from tracker.store.read_tables import upkeep
from tracker.store.tables import EventRow, StateRow, SubjectRow, table_of

Progress = Callable[[int, int], None]
Changed = tuple[int, Sequence[Change]]
_VERSION = "projection-version"
_COMMANDS_AT_ONCE = 500

# Each subject that is asked for, with its row as of `seq` if it has one, and its latest change.
# For max(seq), PostgreSQL may read the whole history of a subject.
_WITH_STATES = """
    SELECT asked.kind, asked.id, stored.seq, stored.state, stored.checksum, listed.last
    FROM ({}) AS asked
    LEFT JOIN subjects AS listed ON listed.kind = asked.kind AND listed.id = asked.id
    LEFT JOIN subject_states AS stored ON stored.kind = asked.kind AND stored.id = asked.id
    AND stored.seq = (
        SELECT seq FROM subject_states
        WHERE kind = asked.kind AND id = asked.id AND seq <= :seq ORDER BY seq DESC LIMIT 1
    )
"""
_ONE = text(_WITH_STATES.format("SELECT CAST(:kind AS TEXT) AS kind, CAST(:id AS BIGINT) AS id"))
_OF_A_KIND = text(_WITH_STATES.format("SELECT kind, id FROM subjects WHERE kind = :kind"))
_CHANGED_BY = text(_WITH_STATES.format("SELECT kind, id FROM subject_states WHERE seq = :command"))
# Counted from the rows alone. It steps from one id to the next, and so reads no history.
_COUNT_OF_A_KIND = text("""
    WITH RECURSIVE ids (id) AS (
        SELECT min(id) FROM subject_states WHERE kind = :kind AND seq <= :seq
        UNION ALL
        SELECT (
            SELECT min(id) FROM subject_states WHERE kind = :kind AND seq <= :seq AND id > ids.id
        ) FROM ids WHERE ids.id IS NOT NULL
    )
    SELECT count(id) FROM ids
""")
_SEQ = col(StateRow.seq)
_ROWS = select(StateRow.seq, StateRow.kind, StateRow.id, StateRow.state).order_by(_SEQ)
_SAVED = _ROWS.where(_SEQ.between(bindparam("first"), bindparam("last")))
_INSERT = insert(StateRow)
_LIST = text(
    "INSERT INTO subjects (kind, id, last) VALUES (:kind, :id, :seq)"
    " ON CONFLICT (kind, id) DO UPDATE SET last = excluded.last"
)
_LIST_ALL = text(
    "INSERT INTO subjects (kind, id, last)"
    " SELECT kind, id, max(seq) FROM subject_states GROUP BY kind, id"
)


def state_after(database: Database, seq: int | None = None) -> State:
    """The state after the command that ends at `seq`, or else after the latest one."""
    seq = events.head(database).seq if seq is None else seq
    return State(Projections(database, seq), seq)


class Projections:
    """The source of a state as it stood after the command that ends at `seq`.

    Rows are only ever added, so what it reads does not depend on when it reads it. If one has
    been changed or lost, all are rebuilt from the log before anything is made of it.
    """

    def __init__(self, database: Database, seq: int) -> None:
        self._database = database
        self._seq = seq
        # The latest command is asked for again by each pilot who has Luck.
        self._recalled: dict[int, Past] = {}

    def load(self, kind: str, id: int) -> str | None:
        return self._read(_ONE, self._seq, kind=kind, id=id)[0].state

    def load_all(self, kind: str) -> Iterable[Row]:
        rows = self._read(_OF_A_KIND, self._seq, kind=kind)
        ((count,),) = self._database.fetch(_COUNT_OF_A_KIND, kind=kind, seq=self._seq)
        if count > len(rows):
            self._mend(f"the list of each {kind}")
            return self._read(_OF_A_KIND, self._seq, kind=kind)
        return rows

    def recall(self, command: int) -> Past:
        if command not in self._recalled:
            before = self._read(_CHANGED_BY, command - 1, command=command)
            self._recalled = {command: Past(command_at(self._database, command), before)}
        return self._recalled[command]

    def revisit(self, seq: int) -> Revisited:
        entries = command_at(self._database, seq)
        return Revisited(entries, state_after(self._database, entries[0].seq - 1))

    def _read(self, query: Executable, seq: int, **values: Any) -> list[Row]:
        found = self._database.fetch_stored(query, seq=seq, **values)
        if damaged := next((row for row in found if not _is_sound(seq, *row)), None):
            self._mend(f"{damaged[0]} #{damaged[1]}".encode(errors="replace").decode())
            found = self._database.fetch(query, seq=seq, **values)
        return [Row(kind, id, state) for kind, id, _, state, *_ in found]

    def _mend(self, subject: str) -> None:
        if not self._database.is_writable():
            raise Refused(f"What is stored for {subject} is damaged", COPY_TO_PLAY_ON)
        with self._database.writing():
            if age(self._database) < 0:
                raise Refused(schema.NEWER.format(self._database.name))
            rebuild(self._database, checking=True)
            mended = f"What was stored for {subject} was damaged, and is mended from the log."
            private.leave_word(self._database, f"{mended} If that recurs, suspect the disk.")


def _is_sound(at: int, kind: str, id: int, seq: Any, state: Any, stored: Any, last: Any) -> bool:
    """Whether a subject's row as of event `at` is unchanged, and is the latest up to then."""
    is_latest = last == seq or (isinstance(last, int) and last > at)
    return is_latest and (seq is None or stored == checksum(kind, id, seq, state))


def checksum(kind: str, id: int, seq: int, state: str | None) -> int:
    return crc32(f"{kind} {id} {seq} {state}".encode(errors="replace"))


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
    columns = table_of(StateRow).columns.keys()
    rows = [dict(zip(columns, row, strict=True)) for row in _rows([(command, changes)])]
    database.execute(_INSERT, rows)
    database.execute(_LIST, rows)


def _rows(commands: Iterable[Changed]) -> list[tuple[str, int, int, str | None, int]]:
    return [
        (each.kind, each.id, seq, each.after, checksum(each.kind, each.id, seq, each.after))
        for seq, changes in commands
        for each in changes
    ]


def saved(database: Database, last: int, start: int = 0) -> Iterator[tuple[int, Row]]:
    """Every row with its command, in the order of the log, for checking against a replay."""
    for batch in stored_batches(database, start, last):
        yield from ((row[0], Row(*row[1:])) for row in batch)


def stored_batches(database: Database, first: int, last: int) -> Iterator[Sequence[Any]]:
    """The rows of the commands from `first` to `last`."""
    for start in range(first, last + 1, events.BATCH):
        end = min(start + events.BATCH - 1, last)
        yield database.fetch_stored(_SAVED, first=start, last=end)


def strays(database: Database) -> list[tuple[int, Row]]:
    """The rows that `saved` cannot reach, because their command lies outside the log."""
    outside = _ROWS.where(~_SEQ.between(0, select(func.max(EventRow.seq)).scalar_subquery()))
    return [(row[0], Row(*row[1:])) for row in database.fetch(outside)]


def listed(database: Database) -> set[tuple[str, int]]:
    """The kind and id of every subject that has a row."""
    return {(kind, id) for kind, id in database.fetch(select(SubjectRow.kind, SubjectRow.id))}


def changed_after(database: Database, seq: int) -> set[tuple[str, int]]:
    """The kind and id of every subject that a later command has changed."""
    query = select(StateRow.kind, StateRow.id).where(seq < _SEQ).distinct()
    return {(kind, id) for kind, id in database.fetch(query)}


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
        database.execute(delete(StateRow))
        database.execute(delete(SubjectRow))
        last = events.head(database).seq
        replay, entries = _replay(database, last, checking=checking)
        changed = ((command[0].seq, replay.fold(command)) for command in by_command(entries))
        while batch := list(islice(changed, _COMMANDS_AT_ONCE)):
            database.insert_in_bulk(table_of(StateRow), _rows(batch))
            if progress:
                progress(replay.state.seq, last)
        database.execute(_LIST_ALL)
        upkeep.refill(database, replay.state)
        if age(database):
            private.set_setting(database, _VERSION, str(PROJECTION_VERSION))
    return last


def _replay(
    database: Database, last: int, *, checking: bool = False
) -> tuple[Replay, Iterator[Entry]]:
    undone = undone_in(events.bodies(database, 1, last, [each.__name__ for each in VOIDING]))
    read = events.chained_bodies if checking else events.bodies
    return Replay(undone), read_entries(read(database, 1, last))
