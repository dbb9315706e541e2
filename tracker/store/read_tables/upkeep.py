"""Keeping the read tables in step with the state, and checking that they are."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

from sqlalchemy import TableClause, column, insert, table, text

from tracker.core.state import State, Subject
from tracker.store.database import Database
from tracker.store.read_tables.rows import PROJECTIONS, Projection, Values, affected


def refresh(database: Database, state: State, changed: Collection[tuple[str, int]]) -> None:
    """Write again the rows that depend on the subjects of these kinds and ids."""
    stale = affected(state, changed)
    for projection in PROJECTIONS:
        ids = sorted(stale[projection.subject])
        of_one = text(f"DELETE FROM {projection.table} WHERE {projection.key} = :id")
        database.execute(of_one, [{"id": id} for id in ids])
        subjects = filter(None, (state.find(projection.subject, id) for id in ids))
        if rows := _rows(projection, state, subjects):
            database.execute(insert(_table(projection.table, *rows[0])), rows)


def refill(database: Database, state: State) -> None:
    subjects = cache(state.all)
    for projection in PROJECTIONS:
        database.execute(text(f"DELETE FROM {projection.table}"))
        if rows := _rows(projection, state, subjects(projection.subject)):
            values = [tuple(row.values()) for row in rows]
            database.insert_in_bulk(_table(projection.table, *rows[0]), values)


def differing(database: Database, state: State) -> list[tuple[Projection, int]]:
    """Each table with the id of each subject whose rows there are not what the state gives."""
    found: list[tuple[Projection, int]] = []
    subjects = cache(state.all)
    for projection in PROJECTIONS:
        query = text(f"SELECT * FROM {projection.table} ORDER BY {projection.key}")
        stored = _by_subject(projection, (row._mapping for row in database.fetch(query)))
        due = _by_subject(projection, _rows(projection, state, subjects(projection.subject)))
        found += [(projection, id) for id in due | stored if stored.get(id) != due.get(id)]
    return found


def _by_subject(projection: Projection, rows: Iterable[Mapping[str, Any]]) -> dict[int, set[Any]]:
    grouped: dict[int, set[Any]] = {}
    for row in rows:
        grouped.setdefault(row[projection.key], set()).add(frozenset(row.items()))
    return grouped


def _rows(projection: Projection, state: State, subjects: Iterable[Subject]) -> list[Values]:
    return [row for subject in subjects for row in projection.rows(state, subject)]


@cache
def _table(name: str, *columns: str) -> TableClause:
    return table(name, *map(column, columns))
