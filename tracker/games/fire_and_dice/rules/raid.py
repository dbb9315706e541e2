"""The state of one Fire and Dice sortie: where each aircraft is, and what is on the ground."""

from typing import Annotated, Literal

from msgspec import Struct

from tracker.core.command import Run
from tracker.core.remedy import Draft
from tracker.core.state import Implicit, State
from tracker.gamelib.miniatures.ground import GroundUnit, by_name, unit_numbered
from tracker.games.fire_and_dice.rules import rulebook
from tracker.squadron.model.sortie import Flight, flight_in_the_air, sortie_under_way

# Low is over the table, and high is off it.
Altitude = Literal["low", "high"]

NEXT_TURN = Run("begin the next turn", Draft("fire-and-dice turn"))


class Pass(Struct):
    """A ground attack that has begun. With no `unit`, its target is not one that is kept here."""

    id: int
    unit: int | None


class Station(Struct):
    """One aircraft's part. `acted` is the last turn in which it did, and `pursuing` a pilot."""

    altitude: Altitude = "low"
    acted: int | None = None
    patrolling: bool = False
    run: Pass | None = None
    passes: int = 0
    pursuing: int | None = None
    harm: dict[int, int] = {}


class Emplacement(GroundUnit):
    """A ground target. With `weapons` it is an anti-aircraft unit, and `fired` is its last turn."""

    duck: int
    strength: int
    weapons: str
    reach: Altitude
    damage: int = 0
    fired: int | None = None

    @property
    def destroyed(self) -> bool:
        return self.damage >= self.strength


class Raid(Implicit):
    """The state of a Fire and Dice sortie.

    Its id is the sortie's. `stations` are keyed by aircraft.
    """

    kind = "fire-and-dice-raid"

    stations: dict[int, Station] = {}
    units: list[Emplacement] = []


def the_raid(state: State) -> Raid:
    return state.get(Raid, sortie_under_way(state, rulebook.NAME).id)


UnitId = Annotated[int, "unit", by_name(lambda state: the_raid(state).units, "ground unit")]


def turn_number(state: State) -> int:
    return sortie_under_way(state, rulebook.NAME).rounds


def raider(state: State, pilot: int) -> Flight:
    the_raid(state)
    return flight_in_the_air(state, pilot)


def station_of(state: State, aircraft: int) -> Station:
    """Between its take-off and its arrival, an aircraft has a blank one."""
    return the_raid(state).stations.get(aircraft) or Station()


def has_acted(state: State, flight: Flight) -> bool:
    return station_of(state, flight.aircraft).acted == turn_number(state)


def emplacement(state: State, id: int) -> Emplacement:
    return unit_numbered(the_raid(state).units, id, "ground unit")
