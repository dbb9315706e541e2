"""Which commands were given as one action, so that they can be undone as one.

The log holds only the commands. This is a convenience kept beside it, so after an import each
command is an action of its own.
"""

import msgspec

from tracker.core.orders import CommandGiven
from tracker.store import private, projections
from tracker.store.database import Database

_REMEMBERED = 100


def keep_action(database: Database, first: int, last: int) -> None:
    """Note that the events from `first` to `last` came of one action."""
    spans = [*_spans(database), (first, last)][-_REMEMBERED:]
    private.set_setting(database, private.ACTIONS, msgspec.json.encode(spans).decode())


def action_began(database: Database, command: int) -> int:
    """The first event of the action that a command belongs to."""
    given = projections.command_at(database, command)[0].event
    # An order that waited for dice belongs to the action that declared it.
    declared = given.declaration if isinstance(given, CommandGiven) else None
    seq = projections.command_at(database, declared)[0].seq if declared else command
    return min((first for first, last in _spans(database) if first <= seq <= last), default=seq)


def _spans(database: Database) -> list[tuple[int, int]]:
    stored = private.setting(database, private.ACTIONS) or "[]"
    try:
        return msgspec.json.decode(stored, type=list[tuple[int, int]])
    except msgspec.DecodeError:
        return []
