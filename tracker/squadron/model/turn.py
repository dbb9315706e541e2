"""What the turn is worked out from: when pilots were last asked for orders, and their answers."""

from typing import NamedTuple

from tracker.core.state import Implicit, State


class Call(NamedTuple):
    """A game wants `what` from a pilot, such as "orders for round 3". No pilot means the GM.

    `since` is the event that raised it, if that may be later than the `Beat` knows.
    """

    pilot: int | None
    what: str
    since: int = 0


class Beat(Implicit):
    """The last event that called for fresh orders from `everyone`, and any since for an aircraft.

    `hit` has the last hit on each. Only what both sides can see may move any of them, since both
    sides see who is awaited.
    """

    kind = "beat"

    everyone: int = 0
    aircraft: dict[int, int] = {}
    hit: dict[int, int] = {}


class Readied(Implicit):
    """A pilot needs no more time for anything raised `up_to` that event. Its id is the pilot's."""

    kind = "readied"
    outlasts_undo = True

    up_to: int = 0


def ask_everyone(state: State) -> None:
    """For folds: the sortie has moved on, so nobody is ready any longer."""
    state.add(Beat(0, state.seq))


def ask_again(state: State, aircraft: int, *, hit: bool = False) -> None:
    """For folds: something has befallen an aircraft that its pilot may want to answer."""
    state.get(Beat).aircraft[aircraft] = state.seq
    if hit:
        state.get(Beat).hit[aircraft] = state.seq
