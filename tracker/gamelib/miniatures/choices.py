"""Offering a turn's many legal moves, and putting them in order."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.core.command import Command
from tracker.core.names import surname_of
from tracker.core.state import State
from tracker.squadron.model.sortie import Flight
from tracker.squadron.option import Option
from tracker.squadron.sorties.flying import EndSortie

# H: standing orders stop here, since two aircraft that cannot hurt each other would never finish.
LAST_TURN_BY_ORDERS = 30


def in_order(choices: Iterable[Option], orders: Command | None, *onward: Option) -> list[Option]:
    """What standing `orders` would do comes first. When they have run out, that is the end."""
    end = Option("End the sortie", EndSortie())
    marked = [replace(step, advised=step.command == orders) for step in choices]
    wanted = orders or end.command
    return sorted([*marked, *onward, end], key=lambda step: step.command != wanted)


def choice(state: State, flight: Flight, does: str, command: Command) -> Option:
    """A move of one flight's, told as what its pilot `does`."""
    return Option(f"{surname_of(state, flight.pilot)} {does}", command, "choice", flight.pilot)
