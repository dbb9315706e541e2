"""Stock pilots and aircraft, for an enemy that needs no preparation."""

import re
from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from tracker import limits
from tracker.errors import Refused
from tracker.limits import Name, converted
from tracker.model.aircraft import Aircraft
from tracker.model.names import bearers
from tracker.model.pilot import Pilot, Profile
from tracker.model.state import State
from tracker.rules.dogfight.design import design_from
from tracker.rules.dogfight.stock import StockFlight
from tracker.rules.system import Catalogue


class Nation(Struct, frozen=True, forbid_unknown_fields=True):
    side: Name = "Enemy"
    mark: Name = "X"
    given: tuple[Name, ...] = ()
    surnames: tuple[Name, ...] = ()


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


def unused_names(state: State, nation: Nation) -> Iterator[str]:
    """Endless names that no pilot has had. Those with a surname of their own come first."""
    given, surnames = nation.given or ("Pilot",), nation.surnames
    firsts = [f"{given[index % len(given)]} {surname}" for index, surname in enumerate(surnames)]
    yield from (name for name in firsts if not bearers(state, "pilot surname", name.split()[-1]))
    others = (f"{first} {surname}" for first in given for surname in surnames)
    yield from (n for n in others if n not in firsts and not bearers(state, Pilot.kind, n))
    numbered = (f"{nation.side} {number}" for number in count(state.seq))
    yield from (name for name in numbered if not bearers(state, Pilot.kind, name))


def unused_serials(state: State, nation: Nation) -> Iterator[str]:
    """Endless aircraft names. Counting from the log's length finds a free one at once."""
    serials = (f"{nation.mark}{number}" for number in count(state.seq + 100))
    return (serial for serial in serials if not bearers(state, Aircraft.kind, serial))
