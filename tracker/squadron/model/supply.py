"""What limits a side's upkeep (H): finite spares, slowed repairs and replacements held up."""

from msgspec import Struct

from tracker.core.names import plain
from tracker.core.state import Implicit, State


class Spares(Struct, frozen=True):
    """All the replacements that a side has still to come."""

    pilots: int
    aircraft: int


class Supply(Struct):
    """What a side has left to replace its losses.

    Without `spares`, replacements never run out. None arrives before the day `held_until`.
    """

    spares: Spares | None = None
    slow_repairs: bool = False
    held_until: str | None = None

    def arrival(self, due: str) -> str:
        """The day on which something that is `due` can come."""
        return max(due, self.held_until or due)


class Supplies(Implicit):
    kind = "supplies"

    sides: dict[str, Supply] = {}


def supply_of(state: State, side: str) -> Supply:
    return state.get(Supplies).sides.get(plain(side)) or Supply()


def draw_on_spares(state: State, side: str, pilots: int, aircraft: int) -> None:
    """For folds: so many replacements have come."""
    supply = supply_of(state, side)
    if spares := supply.spares:
        supply.spares = Spares(spares.pilots - pilots, spares.aircraft - aircraft)
