"""Reading and appending the log."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from itertools import chain, count
from operator import itemgetter, methodcaller
from typing import Any, NamedTuple

from sqlalchemy import Executable, Integer, Select, bindparam, delete, insert
from sqlmodel import col, select

from tracker.core.errors import DamagedLog
from tracker.core.limits import LARGEST_ID
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.log.line import NO_HASH, hash_of, read_line
from tracker.core.orders import CommandGiven
from tracker.core.remedy import SALVAGE
from tracker.store.database import Database
from tracker.store.sqlite import SQLiteDatabase, without_triggers
from tracker.store.tables import EventRow, table_of

# A reader holds its lock for one batch at a time, so that a long read never blocks a writer.
BATCH = 2_000

_SEQ = col(EventRow.seq)
_HEAD = select(EventRow.seq, EventRow.hash).order_by(_SEQ.desc()).limit(1)
_APPEND = insert(EventRow)
_WITH_HASH = ("seq", "hash", "body")


class StoredEvent(NamedTuple):
    seq: int
    command: int
    type: str
    hash: str
    body: str


def head(database: Database) -> Checkpoint:
    found = database.fetch(_HEAD)
    return Checkpoint(*found[0]) if found else Checkpoint(0, NO_HASH)


def append(database: Database, events: Sequence[StoredEvent]) -> None:
    database.execute(_APPEND, [event._asdict() for event in events])


def append_in_bulk(database: Database, events: Sequence[StoredEvent]) -> None:
    database.insert_in_bulk(table_of(EventRow), events)


def cut(copy: SQLiteDatabase, last: int) -> None:
    """Drop the events after `last` from a copy that is being made."""
    with copy.writing() as connection, without_triggers(connection):
        connection.execute(delete(EventRow).where(last < _SEQ))


def hash_at(database: Database, seq: int) -> str | None:
    return next((row.hash for row in rows(database, seq, seq)), None)


def end_of_command(database: Database, command: int) -> int:
    """Its last event. No line is read, since that of an import can be megabytes long."""
    last = head(database).seq
    later = _batches(database, ("seq",), command + 1, last, [CommandGiven.__name__])
    return next((int(seq) - 1 for (seq,) in chain.from_iterable(later)), last)


def shared_by(one: Database, other: Database) -> int:
    """How many events two logs have in common."""
    every = range(1, head(one).seq + 1)
    return bisect_left(every, True, key=lambda seq: hash_at(one, seq) != hash_at(other, seq))


def bodies(
    database: Database, first: int, last: int, types: Collection[str] | None = None
) -> Iterator[str]:
    """The lines as they are stored, damaged or not."""
    found = chain.from_iterable(_batches(database, ("seq", "body"), first, last, types))
    return map(itemgetter(1), found)


def intact_bodies(
    database: Database,
    first: int,
    last: int,
    types: Collection[str] | None = None,
    *,
    reverse: bool = False,
) -> Iterator[str]:
    """The lines, as far as the first that does not match the hash stored beside it."""
    found = chain.from_iterable(_batches(database, _WITH_HASH, first, last, types, reverse))
    return (intact(database, row) for row in found)


def chained_bodies(database: Database, first: int, last: int) -> Iterator[str]:
    """The lines, as far as the first that is missing, changed, or not chained to the one before."""
    return chain.from_iterable(_chained_batches(database, first, last))


def _chained_batches(database: Database, first: int, last: int) -> Iterator[Sequence[str]]:
    seq, prev = first, NO_HASH if first == 1 else None
    for batch in filter(None, _batches(database, _WITH_HASH, first, last)):
        if bodies := _all_ours(batch, seq, prev):
            yield bodies
            seq, prev = seq + len(batch), batch[-1][1]
            continue
        for row in batch:
            if row[0] != seq or not _follows(body := intact(database, row), prev):
                raise damaged(database, seq)
            yield [body]
            seq, prev = seq + 1, row[1]
    if seq <= last:
        raise damaged(database, seq)


def _all_ours(batch: Sequence[Any], first: int, prev: str | None) -> Sequence[str] | None:
    """The lines, if all are sound and begin as our own do, which spares decoding them."""
    seqs, hashes, bodies = zip(*batch, strict=True)
    starts = map('{"seq":%s,"prev":"%s"'.__mod__, zip(count(first), (prev, *hashes)))
    with suppress(UnicodeError, TypeError):
        digests = map(methodcaller("hexdigest"), map(sha256, map(str.encode, bodies)))
        sound = tuple(digests) == hashes and all(map(str.startswith, bodies, starts))
        return bodies if sound and seqs[-1] == first + len(batch) - 1 else None
    return None


def _follows(body: str, prev: str | None) -> bool:
    try:
        return prev in (None, read_line(body).prev)
    except DamagedLog:
        return False


def intact(database: Database, row: tuple[int, str, str]) -> str:
    seq, digest, body = row
    try:
        if hash_of(body) == digest:
            return body
    except (UnicodeError, AttributeError):
        # It is no longer even text.
        pass
    raise damaged(database, seq)


def damaged(database: Database, seq: int) -> DamagedLog:
    return DamagedLog(f"Event #{seq} of {database.name} is damaged", SALVAGE)


def rows(database: Database, first: int, last: int) -> Iterator[StoredEvent]:
    return map(StoredEvent._make, chain.from_iterable(stored_batches(database, first, last)))


def stored_batches(database: Database, first: int, last: int) -> Iterator[Sequence[Any]]:
    """Every column of the events from `first` to `last`."""
    return _batches(database, StoredEvent._fields, first, last)


@lru_cache(maxsize=256)
def _query(columns: tuple[str, ...], types: frozenset[str] | None, reverse: bool) -> Executable:
    query: Select[*tuple[Any, ...]] = select(*(getattr(EventRow, column) for column in columns))
    if types is not None:
        query = query.where(col(EventRow.type).in_(types))
    return (
        query.where(_SEQ.between(bindparam("first"), bindparam("last")))
        .order_by(_SEQ.desc() if reverse else _SEQ)
        .limit(bindparam("size", type_=Integer))
    )


def _batches(
    database: Database,
    columns: tuple[str, ...],
    first: int,
    last: int,
    types: Collection[str] | None = None,
    reverse: bool = False,
) -> Iterator[Sequence[Any]]:
    """They start small, since many readers want only the first few events."""
    query = _query(columns, None if types is None else frozenset(types), reverse)
    first, last, size = max(first, 1), min(last, LARGEST_ID), 64
    while first <= last:
        batch = database.fetch_stored(query, first=first, last=last, size=size)
        yield batch
        if len(batch) < size:
            return
        first, last = (first, batch[-1][0] - 1) if reverse else (batch[-1][0] + 1, last)
        size = min(size * 4, BATCH)
