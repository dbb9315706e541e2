"""Keeping the read tables in step with the state, and checking that they are."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ClauseElement, bindparam, delete, insert, select
from sqlmodel import SQLModel

from tracker.core.state import State, Subject
from tracker.store import queries
from tracker.store.database import Database
from tracker.store.rows import PROJECTIONS, Projection, affected
from tracker.store.tables import metadata


class Mismatch(NamedTuple):
    """A table whose rows for one subject are not what the state gives."""

    table: str
    kind: str
    id: int


class _Statements(NamedTuple):
    columns: list[str]
    select: ClauseElement
    insert: ClauseElement
    delete: ClauseElement
    empty: ClauseElement


@cache
def _statements(model: type[SQLModel]) -> _Statements:
    table = metadata.tables[str(model.__tablename__)]
    return _Statements(
        columns=table.columns.keys(),
        select=select(table).order_by(*table.primary_key),
        insert=insert(table),
        delete=delete(table).where(table.columns[0] == bindparam("id")),
        empty=delete(table),
    )


def refresh(database: Database, state: State, changed: Collection[tuple[str, int]]) -> None:
    """Write again the rows that depend on the subjects of these kinds and ids."""
    stale = affected(state, changed)
    for projection in PROJECTIONS:
        if ids := sorted(stale[projection.subject]):
            statements = _statements(projection.table)
            subjects = filter(None, (state.find(projection.subject, id) for id in ids))
            database.execute_many(statements.delete, [(id,) for id in ids])
            database.execute_many(statements.insert, list(_rows(projection, state, subjects)))


def refill(database: Database, state: State) -> None:
    subjects = cache(state.all)
    with database.writing():
        for projection in PROJECTIONS:
            statements = _statements(projection.table)
            rows = _rows(projection, state, subjects(projection.subject))
            database.execute(statements.empty)
            database.execute_many(statements.insert, list(rows))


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
    stored = _by_subject(database.fetch(_statements(projection.table).select))
    due = _by_subject(_rows(projection, state, state.all(projection.subject)))
    return [id for id in due | stored if stored.get(id) != due.get(id)]


def _by_subject(rows: Iterable[tuple[Any, ...]]) -> dict[int, set[tuple[Any, ...]]]:
    return {id: set(group) for id, group in groupby(rows, itemgetter(0))}


def _rows(
    projection: Projection, state: State, subjects: Iterable[Subject]
) -> Iterator[tuple[Any, ...]]:
    in_order = itemgetter(*_statements(projection.table).columns)
    for subject in subjects:
        yield from map(in_order, projection.rows(state, subject))
