"""Ground units. They belong to one sortie, and are not on the roster."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from tracker.core.ask import Spelling
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.remedy import Action
from tracker.core.state import State
from tracker.squadron.lookup import UnknownName
from tracker.squadron.model.sortie import Camp, sortie_under_way

MOST_UNITS = 100


class GroundUnit(Struct):
    """A unit on the ground. Its id is the number of the event that placed it."""

    id: int
    name: str
    side: str
    camp: Camp


Unit = TypeVar("Unit", bound=GroundUnit)


class UnitEvent(Event, frozen=True):
    """Something that happens to the ground `unit` called `name`, where both sides can see it."""

    unit: int
    name: str

    abstract = True
    public = True


def camp_of(state: State, side: str) -> Camp:
    """A side need have no aircraft to have units on the ground."""
    sortie = sortie_under_way(state)
    home = [flight.side for flight in sortie.flights if flight.camp == "home"]
    return "home" if plain(side) in map(plain, (*home, *sortie.briefing.allies)) else "enemy"


def check_room_for(name: str, units: Sequence[GroundUnit]) -> None:
    if not plain(name) or plain(name).lstrip("#").isdecimal():
        raise Refused(f"A unit cannot be called {name!r}: put a letter in its name.")
    if any(plain(unit.name) == plain(name) for unit in units):
        raise Refused(f"There is already a unit called {name}: choose another name.")
    if len(units) >= MOST_UNITS:
        raise Refused(f"A sortie takes at most {MOST_UNITS} ground units.")


def unit_numbered(units: Sequence[Unit], id: int, kind: str) -> Unit:
    for unit in units:
        if unit.id == id:
            return unit
    raise Refused(f"This sortie has no {kind} #{id}", Action("see its units", "status"))


def find_unit(units: Sequence[Unit], text: str, kind: str) -> Unit:
    """By id, by name, or by any unique word or prefix."""
    key = plain(text)
    matches = [unit for unit in units if key in (plain(unit.name), str(unit.id), f"#{unit.id}")]
    matches = matches or [unit for unit in units if f" {key} " in f" {plain(unit.name)} "]
    matches = matches or [unit for unit in units if key and f" {key}" in f" {plain(unit.name)}"]
    if len(matches) == 1:
        return matches[0]
    known = listed((f"{unit.name} (#{unit.id})" for unit in matches or units), "or")
    if matches:
        raise Refused(f"{text!r} could be {known}: type more, or the #id.")
    way_out = f"choose {known}" if units else "place one first"
    raise UnknownName(f"This sortie has no {kind} called {text[:100]!r}: {way_out}.")


def by_name(units: Callable[[State], Sequence[GroundUnit]], kind: str) -> Spelling:
    """How a field that holds the id of one of these units is typed."""

    def write(state: State, id: int) -> int | str:
        named = (unit.name for unit in units(state) if unit.id == id and unit.name[0].isalpha())
        return next(named, id)

    return Spelling(
        read=lambda state, text: find_unit(units(state), text, kind).id, write=write, as_text=True
    )
