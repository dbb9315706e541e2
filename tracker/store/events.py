"""Reading and appending the log."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import insert
from sqlmodel import col, select

from tracker.limits import LARGEST_ID
from tracker.log.checkpoint import Checkpoint
from tracker.log.line import NO_HASH
from tracker.store.database import Database
from tracker.store.tables import EventRow

# A reader holds its lock for one batch at a time, so that a long read never blocks a writer.
BATCH = 2_000

_SEQ = col(EventRow.seq)
_HEAD = select(EventRow.seq, EventRow.hash).order_by(_SEQ.desc()).limit(1)
_APPEND = insert(EventRow)


class StoredEvent(NamedTuple):
    seq: int
    command: int
    type: str
    hash: str
    body: str


def head(database: Database) -> Checkpoint:
    with database.reading() as connection:
        row = connection.execute(_HEAD).first()
    return Checkpoint(*row) if row else Checkpoint(0, NO_HASH)


def append(database: Database, events: Sequence[StoredEvent]) -> None:
    with database.writing() as connection:
        connection.execute(_APPEND, [event._asdict() for event in events])


def bodies(
    database: Database,
    first: int,
    last: int,
    types: Collection[str] | None = None,
    *,
    reverse: bool = False,
) -> Iterator[str]:
    query = select(EventRow.seq, EventRow.body)
    if types is not None:
        query = query.where(col(EventRow.type).in_(types))
    return (row[1] for row in _in_batches(database, query, first, last, reverse))


def rows(database: Database, first: int, last: int) -> Iterator[StoredEvent]:
    query = select(*(getattr(EventRow, column) for column in StoredEvent._fields))
    return map(StoredEvent._make, _in_batches(database, query, first, last, False))


def _in_batches(
    database: Database, query: Any, first: int, last: int, reverse: bool
) -> Iterator[Any]:
    first, last, size = max(first, 1), min(last, LARGEST_ID), 64
    ordered = query.order_by(_SEQ.desc() if reverse else _SEQ)
    while first <= last:
        with database.reading() as connection:
            batch = connection.execute(ordered.where(_SEQ.between(first, last)).limit(size)).all()
        yield from batch
        if len(batch) < size:
            return
        first, last = (first, batch[-1][0] - 1) if reverse else (batch[-1][0] + 1, last)
        size = min(size * 4, BATCH)
