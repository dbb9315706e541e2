"""The rules that revision 2 corrected, as they were. Only commands of revision 1 come here."""

from collections.abc import Mapping

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.state import State
from tracker.games.dogfight.rules.loss import abandon, force_land
from tracker.games.dogfight.rules.plane import FlightView
from tracker.squadron.model.sortie import Flight


def nothing_happened(state: State, *args: object, **kwargs: object) -> Events:
    """For a rule that did not exist."""
    yield from ()


def never(state: State, *args: object) -> None:
    """For an exception or a bar that did not exist."""


def disable(state: State, dice: Dice, plane: FlightView, cause: int) -> Events:
    """A failed HT roll at 0 HP broke the aircraft up."""
    harm = plane.flyer.harm
    yield from abandon(state, dice, plane, "broke up", why="airframe", harm=harm, cause=cause)


def come_down(
    state: State, dice: Dice, plane: FlightView, *, why: str, harm: Mapping[int, int], cause: int
) -> Events:
    """With no engine, nobody chose to jump."""
    yield from force_land(state, dice, plane, why=why, harm=harm, cause=cause)


def for_size(state: State, size: int) -> int:
    """The occupant roll did not rise below SM +5."""
    return -max(size - 5, 0)


def running_counter(state: State, plane: FlightView) -> int | None:
    """A leak that was mended in flight left its counter to the next."""
    return plane.flyer.fuel_rounds_left


def has_bombed(state: State, flight: Flight) -> bool | None:
    """A bomber that was sent home was judged like any other."""
    return None
