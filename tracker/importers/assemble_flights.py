"""Gathering a sortie's flights from what the GM typed."""

import re
from collections.abc import Callable, Generator, Sequence

from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.importers.stock import stock_flights
from tracker.squadron.game import Catalogue, default_game
from tracker.squadron.lookup import find_aircraft, find_pilot, holder_of
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import Sides, own_side, side_called
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.sorties.flying import Assignment, assignments_of
from tracker.squadron.sorties.line_up import aircraft_for, line_up


def parse_assignment(state: State, text: str) -> Assignment:
    """PILOT:AIRCRAFT, or PILOT+GUNNER+…:AIRCRAFT."""
    crew, _, aircraft = text.partition(":")
    if not crew.strip() or not aircraft.strip():
        raise Refused(f"{text!r} is not PILOT:AIRCRAFT: write it like bell:K9942.")
    aboard = parse_crew(state, crew)
    return Assignment(find_aircraft(state, aircraft).id, aboard)


def parse_crew(state: State, text: str, near: Sequence[int] = ()) -> tuple[int, ...]:
    """PILOT, or PILOT+GUNNER+…. Those who are `near` answer to a name first."""
    names = [text] if holder_of(state, Pilot, text) else text.split("+")
    return tuple(find_pilot(state, name, near).id for name in names)


def own_flights(
    state: State, named: Sequence[str], system: str, count: int | None = None
) -> list[Assignment]:
    """The flights that are `named`, and up to `count` in all from the proposed line-up.

    A pilot who is named alone takes the aircraft that a line-up would give.
    """
    whole = {text: parse_assignment(state, text) for text in named if ":" in text}
    taken = {flight.aircraft for flight in whole.values()}
    flights = []
    for text in named:
        if (flight := whole.get(text)) is None:
            crew = parse_crew(state, text)
            aircraft = aircraft_for(state, state.get(Pilot, crew[0]), taken, system)
            flight = Assignment(aircraft.id, crew)
        flights.append(flight)
        taken.update((flight.aircraft, *flight.crew))
    if count is not None:
        side = own_side(state)
        flights += line_up(state, side, max(count - len(flights), 0), system, without=taken)
        if not flights:
            raise Refused(
                f"{side or 'The squadron'} has no fit pilot with an aircraft",
                Give("fly", words="say who flies with {}"),
            )
    return flights


def is_stock_order(text: str) -> bool:
    """Whether it reads as so many aircraft of a type, like 3xhurricane-1, and not as a side."""
    return bool(re.match(r"\s*[0-9]+\s*[x×*]\s*\w", text, re.IGNORECASE))


def add_allies(
    state: State, flights: Sequence[Assignment], book: Catalogue, orders: Sequence[str]
) -> Generator[Command, None, tuple[tuple[Assignment, ...], str]]:
    """Yield the command that adds stock friends. Then return all the flights, and their side.

    They have a side of their own, so that they never join the squadron's roster.
    """
    home = state.get(Pilot, flights[0].crew[0]).side
    stock = stock_flights(state, book, list(orders), side_called(state, f"{home} allies"))
    yield default_game().add_flights(stock)
    ours = [each for each in flights if state.get(Pilot, each.crew[0]).side == home]
    others = [each for each in flights if each not in ours]
    return (*ours, *assignments_of(state, stock), *others), stock[0].profile.side


def assemble_flights(
    state: State,
    own: Sequence[Assignment],
    book: Callable[[], Catalogue],
    enemy: Sequence[str],
    enemy_side: str | None,
    home: str = "",
) -> Generator[Command, None, tuple[Assignment, ...]]:
    """Yield the command that adds any stock `enemy`. Once that has run, return all the flights.

    Those of the `home` side come first. By default that is the side that the GM has made the
    campaign's own, if any.
    """
    first = plain(home or state.get(Sides).own)
    own = sorted(own, key=lambda each: plain(state.get(Pilot, each.crew[0]).side) != first)
    if not enemy:
        return tuple(own)
    stock = stock_flights(state, book(), list(enemy), enemy_side and side_called(state, enemy_side))
    if sortie := current_sortie(state):
        home = sortie.flights[0].side
    else:
        home = state.get(Pilot, own[0].crew[0]).side if own else ""
    if any(plain(flight.profile.side) == plain(home) for flight in stock):
        raise Refused(
            f"That enemy would fly for {home}, the home side",
            Give("enemy_side", words="name its {}"),
        )
    yield default_game().add_flights(stock)
    return (*own, *assignments_of(state, stock))
