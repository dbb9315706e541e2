"""Stock pilots and aircraft, for an enemy that needs no preparation."""

import re

from tracker import limits
from tracker.errors import Refused
from tracker.limits import converted
from tracker.model.pilot import Profile
from tracker.model.state import State
from tracker.rules.dogfight.design import design_from
from tracker.rules.dogfight.stock import StockFlight
from tracker.rules.squadron.recruits import Nation, unused_names, unused_serials
from tracker.rules.system import Catalogue


def nation_called(book: Catalogue, name: str) -> Nation:
    return converted(book["nation"].get(name, {}), Nation, f"The nation {name}")


def stock_flights(
    state: State, book: Catalogue, wanted: list[str], side: str | None = None
) -> tuple[StockFlight, ...]:
    """Flights for orders such as "3xbf-109e", on `side` or else the side of the type's nation."""
    flights: list[StockFlight] = []
    for order in wanted:
        match = re.fullmatch(r"(?:([0-9]{1,6})\s*[x×*: ]\s*)?(.+)", order.strip(), re.IGNORECASE)
        number = int(match[1] or 1) if match else 0
        if not match or not 1 <= number <= limits.AIRCRAFT_IN_SORTIE - len(flights):
            most = limits.AIRCRAFT_IN_SORTIE
            raise Refused(f"{order!r} is not a flight of 1 to {most}: write it like 3xbf-109e.")
        design = design_from(book, match[2])
        nation = nation_called(book, design.nation)
        taken = {name for each in flights for name in (each.profile.name, each.aircraft)}
        names = (name for name in unused_names(state, nation) if name not in taken)
        serials = (name for name in unused_serials(state, nation) if name not in taken)
        flights += [
            StockFlight(Profile(next(names), side or nation.side), next(serials), design)
            for _ in range(number)
        ]
    return tuple(flights)
