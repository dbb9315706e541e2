"""Noticing damage by the hashes alone, which is far quicker than verifying."""

from collections import deque
from contextlib import suppress

from tracker.core.errors import DamagedLog, Refused
from tracker.store import events, private
from tracker.store.database import Database

# One glance reads the latest events and one stretch of the others, so its cost has a bound.
_LATEST, _STRETCH = 200, 2_000
_FOUND, _TURN = "damaged-stretch", "checked-stretch"


def check_log(database: Database, first: int = 1, last: int | None = None) -> None:
    """Raise DamagedLog at the first of these events that is missing or has been changed."""
    last = events.head(database).seq if last is None else last
    deque(events.chained_bodies(database, first, last), maxlen=0)


def mark_damage(database: Database) -> None:
    """Go through the whole log, so that every later glance warns of the first damage in it."""
    last = events.head(database).seq
    with suppress(DamagedLog):
        for stretch in range(last // _STRETCH + 1):
            _check_stretch(database, stretch, last)


def _check_stretch(database: Database, stretch: int, last: int) -> None:
    try:
        check_log(database, stretch * _STRETCH + 1, min((stretch + 1) * _STRETCH + 1, last))
    except DamagedLog:
        # So that every later glance comes back here.
        with suppress(Refused):
            private.set_setting(database, _FOUND, str(stretch))
        raise


def _stretch_called(database: Database, key: str) -> int | None:
    stored = private.setting(database, key) or ""
    return int(stored) if stored.isdecimal() else None


def take_next_stretch(database: Database, last: int) -> None:
    """Move the glance on by one stretch, and from the log's end back to its beginning."""
    if stretches := last // _STRETCH:
        turn = (_stretch_called(database, _TURN) or 0) + 1
        private.set_setting(database, _TURN, str(turn if turn <= stretches else 0))


def glance(database: Database) -> str | None:
    """A warning, if a quick look finds damage. A short campaign is looked at whole."""
    try:
        last, found = events.head(database).seq, _stretch_called(database, _FOUND)
        turn = _stretch_called(database, _TURN) or 0
        _check_stretch(database, turn if found is None else found, last)
        check_log(database, max(last - _LATEST, 1), last)
        if last < _STRETCH:
            database.check_pages()
    except DamagedLog as damage:
        return damage.advice
    except Refused:
        # A lock or a lost connection says nothing about the campaign.
        return None
    return None
