"""Stock pilots and aircraft, for an enemy that needs no preparation."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from tracker.core import limits
from tracker.core.errors import Refused
from tracker.core.limits import converted
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.importers.catalogue import nation_fault
from tracker.squadron.aircraft.roster import NewAircraft, NewFlight
from tracker.squadron.calendar.replacements import Pattern
from tracker.squadron.game import Catalogue, default_game, game_called
from tracker.squadron.model.pilot import Profile
from tracker.squadron.pilots.quality import Quality, quality_called, with_quality
from tracker.squadron.pilots.recruits import Nation, unused_names, unused_serials


def nation_called(book: Catalogue, name: str) -> Nation:
    return converted(book["nation"].get(name, {}), Nation, f"The nation {name}")


def stock_flights(
    state: State,
    book: Catalogue,
    wanted: list[str],
    side: str | None = None,
    *,
    any_side: bool = False,
) -> tuple[NewFlight, ...]:
    """Flights for orders such as "3xbf-109e" or "bf-109e@ace".

    They are on `side`, or else on the side of the type's nation, which must then be known
    unless `any_side` will do.
    """
    game = default_game()
    flights: list[NewFlight] = []
    for order in wanted:
        match = re.fullmatch(r"(?:([0-9]{1,6})\s*[x×*: ]\s*)?(.+)", order.strip(), re.IGNORECASE)
        number = int(match[1] or 1) if match else 0
        if not match or not 1 <= number <= limits.AIRCRAFT_IN_SORTIE - len(flights):
            most = limits.AIRCRAFT_IN_SORTIE
            raise Refused(f"{order!r} is not a flight of 1 to {most}: write it like 3xbf-109e.")
        type, quality = _type_and_quality(book, match[2])
        flown_by = game.nation_of(book, type)
        if not (side or any_side) and (fault := nation_fault(book, type, flown_by)):
            raise Refused(fault)
        nation = nation_called(book, flown_by)
        taken = {name for each in flights for name in (each.profile.name, each.aircraft)}
        names = (name for name in unused_names(state, nation) if name not in taken)
        serials = (name for name in unused_serials(state, nation) if name not in taken)
        for _ in range(number):
            pilot = with_quality(Profile(next(names), side or nation.side), quality)
            flights.append(game.stock_flight(book, type, pilot, next(serials)))
    return tuple(flights)


def _type_and_quality(book: Catalogue, text: str) -> tuple[str, Quality]:
    type, at, quality = text.rpartition("@")
    if not at or plain(text) in map(plain, book["type"]):
        return text, "regular"
    return type.strip(), quality_called(quality)


def nation_for(book: Catalogue, side: str, type: str | None, named: str | None = None) -> Nation:
    """Whose names a side's replacements get: the `named`, its own, the type's or the first."""
    nations = {plain(key): nation_called(book, key) for key in book["nation"]}
    if named is not None:
        if plain(named) not in nations:
            raise Refused(f"There is no nation {named!r}: choose {listed(book['nation'], 'or')}.")
        return nations[plain(named)]
    for nation in nations.values():
        if plain(nation.side) == plain(side):
            return nation
    with suppress(Refused):
        if type and (nation := nation_called(book, default_game().nation_of(book, type))).surnames:
            return replace(nation, side=side)
    return replace(next(iter(nations.values())), side=side, mark=Nation().mark)


def pattern_for(
    book: Catalogue, system: str, side: str, type: str | None, settings: Mapping[str, str]
) -> Pattern:
    command = game_called(system).new_aircraft("Replacement", side, type, settings, book)
    assert isinstance(command, NewAircraft)
    return Pattern.of(command.type_title() or type or system, command)
