"""Putting a turn's many legal moves in order."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.core.command import Command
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
