"""What one side may see. This is presentation only: an exported log shows everything."""

from tracker.model.aircraft import Aircraft
from tracker.model.event import Entry
from tracker.model.names import plain
from tracker.model.pilot import Pilot
from tracker.model.state import State


def may_see(state: State, side: str | None, id: int) -> bool:
    """Whether `side` may see the figures of this pilot or aircraft. No side means the GM."""
    if side is None:
        return True
    owner = state.find(Pilot, id) or state.find(Aircraft, id)
    return owner is not None and plain(owner.side) == plain(side)


def tell(state: State, entry: Entry, side: str | None = None) -> str | None:
    """An event in words for one side's eyes, or None if that side learns nothing of it."""
    owner = next(entry.mentions(), None) if side else None
    if owner is None or may_see(state, side, owner):
        return entry.event.words(state)
    return entry.event.hearsay(state)
