"""A side's supply (H): its spares, the replacements on their way, and what hinders upkeep."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.event import Event
from tracker.core.names import plain
from tracker.core.phrasing import counted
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


class Requisition(Struct, frozen=True):
    id: int
    side: str
    pilots: int
    aircraft: int
    due: str


class Requisitions(Implicit):
    kind = "requisitions"

    waiting: list[Requisition] = []

    def of(self, side: str) -> list[Requisition]:
        return [each for each in self.waiting if plain(each.side) == plain(side)]


def supply_of(state: State, side: str) -> Supply:
    return state.get(Supplies).sides.get(plain(side)) or Supply()


def draw_on_spares(state: State, side: str, pilots: int, aircraft: int) -> None:
    """For folds: so many replacements have come."""
    supply = supply_of(state, side)
    if spares := supply.spares:
        supply.spares = Spares(spares.pilots - pilots, spares.aircraft - aircraft)


class SparesSet(Event, frozen=True):
    side: str
    pilots: int
    aircraft: int

    category = "roster"

    def owning_side(self) -> str:
        return self.side

    def fold(self, state: State) -> None:
        supply = state.get(Supplies).sides.setdefault(plain(self.side), Supply())
        supply.spares = Spares(self.pilots, self.aircraft)

    def words(self, state: State) -> str:
        return (
            f"{self.side} can draw on {counted(self.pilots, 'pilot')} and {self.aircraft} aircraft"
        )


class SupplyHindered(Event, frozen=True):
    """A side's repairs are slowed, or its replacements held up. With neither, both go as usual."""

    side: str
    slow_repairs: bool
    held_until: str | None
    cause: int

    category = "roster"

    def owning_side(self) -> str:
        return self.side

    def fold(self, state: State) -> None:
        supply = state.get(Supplies).sides.setdefault(plain(self.side), Supply())
        supply.slow_repairs, supply.held_until = self.slow_repairs, self.held_until
        orders = state.get(Requisitions)
        orders.waiting = [
            replace(order, due=supply.arrival(order.due))
            if order in orders.of(self.side)
            else order
            for order in orders.waiting
        ]

    def words(self, state: State) -> str:
        slow = "repairs go at half speed" if self.slow_repairs else ""
        held = f"replacements are held up until {self.held_until}" if self.held_until else ""
        hindrances = " and ".join(filter(None, (slow, held)))
        return f"{self.side} {hindrances or 'repairs and replacements go as usual again'}"
