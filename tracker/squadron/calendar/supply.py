"""Setting a side's spares, and hindering its upkeep (H)."""

from msgspec.structs import replace

from tracker.core.event import Event
from tracker.core.names import plain
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.squadron.calendar.replacements import Requisitions
from tracker.squadron.model.supply import Spares, Supplies, Supply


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
