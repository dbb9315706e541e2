"""Keeping the read tables in step with the state, and checking that they are."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from tracker.core.state import State, Subject
from tracker.store.database import Database
from tracker.store.read_tables import queries
from tracker.store.read_tables.rows import PROJECTIONS, Projection, affected
from tracker.store.tables import table_of


class Mismatch(NamedTuple):
    """A table whose rows for one subject are not what the state gives."""

    table: str
    kind: str
    id: int


def refresh(database: Database, state: State, changed: Collection[tuple[str, int]]) -> None:
    """Write again the rows that depend on the subjects of these kinds and ids."""
    stale = affected(state, changed)
    for projection in PROJECTIONS:
        if ids := sorted(stale[projection.subject]):
            table = table_of(projection.table)
            subjects = filter(None, (state.find(projection.subject, id) for id in ids))
            of_one = delete(table).where(table.columns[0] == bindparam("subject"))
            database.execute(of_one, [{"subject": id} for id in ids])
            rows = [row for subject in subjects for row in projection.rows(state, subject)]
            database.execute(insert(table), rows)


def refill(database: Database, state: State) -> None:
    subjects = cache(state.all)
    with database.writing():
        for projection in PROJECTIONS:
            table = table_of(projection.table)
            database.execute(delete(table))
            rows = _rows(projection, state, subjects(projection.subject))
            database.insert_in_bulk(table, list(rows))


def first_mismatch(database: Database, state: State) -> Mismatch | None:
    """Play may have gone on since `state`, so the rows that it has touched are passed over."""
    differing = [(each, _differing(database, each, state)) for each in PROJECTIONS]
    # Asked last, so that it covers every command whose rows were read.
    moved_on = affected(state, queries.changed_after(database, state.seq))
    for projection, ids in differing:
        for id in ids:
            if id not in moved_on[projection.subject]:
                return Mismatch(str(projection.table.__tablename__), projection.subject.kind, id)
    return None


def _differing(database: Database, projection: Projection, state: State) -> list[int]:
    table = table_of(projection.table)
    stored = _by_subject(map(tuple, database.fetch(select(table).order_by(*table.primary_key))))
    due = _by_subject(_rows(projection, state, state.all(projection.subject)))
    return [id for id in due | stored if stored.get(id) != due.get(id)]


def _by_subject(rows: Iterable[tuple[Any, ...]]) -> dict[int, set[tuple[Any, ...]]]:
    return {id: set(group) for id, group in groupby(rows, itemgetter(0))}


def _rows(
    projection: Projection, state: State, subjects: Iterable[Subject]
) -> Iterator[tuple[Any, ...]]:
    in_order = itemgetter(*table_of(projection.table).columns.keys())
    for subject in subjects:
        yield from map(in_order, projection.rows(state, subject))
