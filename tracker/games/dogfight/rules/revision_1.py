"""The rules that revision 2 corrected, as they were. Only commands of revision 1 come here."""

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.state import State
from tracker.games.dogfight.rules.damage.loss import Blame, abandon, force_land
from tracker.games.dogfight.rules.plane import FlightView


def disable(state: State, dice: Dice, plane: FlightView, cause: int) -> Events:
    """A failed HT roll at 0 HP broke the aircraft up."""
    harm = plane.flyer.harm
    yield from abandon(state, dice, plane, "broke up", Blame("airframe", cause, harm))


def come_down(state: State, dice: Dice, plane: FlightView, blame: Blame) -> Events:
    """With no engine, nobody chose to jump."""
    yield from force_land(state, dice, plane, blame)


def for_size(state: State, size: int) -> int:
    """The occupant roll did not rise below SM +5."""
    return -max(size - 5, 0)


def running_counter(state: State, plane: FlightView) -> int | None:
    """A leak that was mended in flight left its counter to the next."""
    return plane.flyer.fuel_rounds_left
