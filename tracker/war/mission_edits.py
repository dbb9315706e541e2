"""Writing a mission, editing one, and changing the war's figures by hand."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from tracker.core.ask import Ask, Grounds
from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.mistakes import choice_among
from tracker.core.phrasing import signed
from tracker.core.remedy import Give
from tracker.core.revision import since
from tracker.core.state import State
from tracker.squadron.calendar.supply import Spares, SparesSet
from tracker.squadron.sorties.weather import check_weather
from tracker.war.judging import WarCommand
from tracker.war.mission import (
    Force,
    Forces,
    Sightings,
    Tasking,
    bombers_sent,
    open_mission,
    waiting_mission,
)
from tracker.war.model import War, squadron_strength, the_theatre, the_war
from tracker.war.planning import check_nothing_is_open, sighting_of
from tracker.war.seating import MissionOrders, brief, for_the_table, orders_for
from tracker.war.targets import damage_to, set_damage
from tracker.war.theatre import RAIDED, Count, Points
from tracker.war.units import change_strength


class WriteMission(WarCommand, frozen=True):
    """Brief a mission of your own for today, in place of rolling one.

    Unless it is told otherwise, intelligence has the truth. If there are more players than --ours,
    the enemy grows in proportion.
    """

    verb = "mission write"
    noun = "the GM's own mission"
    has_form = False

    tasking: Tasking
    enemy: Forces
    believed: Sightings | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        number = check_nothing_is_open(state).missions + 1
        truth = tuple(sighting_of(state, force) for force in _checked(state, "enemy", self.enemy))
        believed = truth if self.believed is None else self.believed
        orders = for_the_table(state, MissionOrders(self.tasking, self.enemy, believed))
        _check_orders(state, orders.tasking, orders.enemy)
        yield from brief(state, number, orders, None)


class EditMission(WarCommand, frozen=True):
    """Change the waiting mission. Intelligence learns of a new enemy only by --believed."""

    verb = "mission edit"
    noun = "change to the mission"
    has_form = False

    tasking: Tasking
    enemy: Forces
    believed: Sightings

    def decide(self, state: State, dice: Dice) -> Events:
        mission = waiting_mission(state)
        orders = MissionOrders(self.tasking, self.enemy, self.believed)
        if orders == orders_for(state, mission):
            raise NothingToDo(f"Mission {mission.id} is like that already.")
        _checked(state, "enemy", self.enemy)
        _check_orders(state, self.tasking, self.enemy)
        yield from brief(state, mission.id, orders, mission.briefed)


class WarAdjusted(Event, frozen=True):
    """The GM's word, from which the changes that follow it come. `points` go to the score."""

    points: int
    reason: str

    category = "campaign"

    def fold(self, state: State) -> None:
        state.get(War).score += self.points

    def words(self, state: State) -> str:
        what = f"the score by {signed(self.points)}" if self.points else "the war"
        return f"The GM changes {what}: {self.reason}"

    def enemy_words(self, state: State) -> str | None:
        return self.words(state) if self.points else None


class AdjustWar(WarCommand, frozen=True):
    """Change the war's score, targets, units or spares by your own word."""

    verb = "theatre adjust"
    noun = "change to the war"
    has_form = False

    reason: Grounds
    points: Annotated[Points, Ask("Add this to the score.")] = 0
    damage: dict[Name, Annotated[int, Meta(ge=0, le=20)]] = {}
    strength: dict[Name, Count] = {}
    spare_pilots: Annotated[Count | None, Ask("Set how many pilots can still be sent.")] = None
    spare_aircraft: Annotated[Count | None, Ask("Set how many aircraft can still be sent.")] = None

    def decide(self, state: State, dice: Dice) -> Events:
        war, theatre = the_war(state), the_theatre(state)
        _check_among(self.damage, (target.name for target in theatre.targets), "target")
        _check_among(self.strength, war.units, "unit")
        before = squadron_strength(state).spares
        spares = Spares(
            before.pilots if self.spare_pilots is None else self.spare_pilots,
            before.aircraft if self.spare_aircraft is None else self.spare_aircraft,
        )
        named = (target for target in theatre.targets if target.name in self.damage)
        targets = [each for each in named if self.damage[each.name] != damage_to(state, each)]
        changes = {unit: to - war.units[unit].strength for unit, to in self.strength.items()}
        if not (self.points or targets or any(changes.values()) or spares != before):
            raise NothingToDo("That changes nothing.")
        yield WarAdjusted(self.points, self.reason)
        cause = state.seq
        for target in targets:
            yield from set_damage(state, target, self.damage[target.name], cause)
        for unit, change in changes.items():
            yield from change_strength(state, unit, change, cause)
        if spares != before:
            yield SparesSet(theatre.home.name, spares.pilots, spares.aircraft)


def _check_orders(state: State, tasking: Tasking, enemy: tuple[Force, ...]) -> None:
    theatre = the_theatre(state)
    _check_among([tasking.place], (place.name for place in theatre.places), "place")
    _checked(state, "allies", tasking.allies)
    if tasking.target:
        here = (target.name for target in theatre.targets if target.place == tasking.place)
        _check_among([tasking.target], here, f"target at {tasking.place}")
    target = theatre.target(tasking.target)
    owner = RAIDED.get(tasking.objective)
    if target and owner not in (None, target.side):
        raise Refused(f"That raid would bomb {target.name}, which is its own side's.")
    _check_it_can_be_judged(state, tasking, enemy)


@since(3, before=None)
def _check_it_can_be_judged(state: State, tasking: Tasking, enemy: tuple[Force, ...]) -> None:
    """A waiting mission may keep the weather that it has."""
    waiting = open_mission(state)
    if waiting is None or waiting.tasking.weather != tasking.weather:
        check_weather(tasking.weather, tasking.visibility)
    if tasking.objective in RAIDED and not bombers_sent(state, tasking, enemy):
        whose = "the enemy" if tasking.objective == "stop-raid" else "the allies"
        raise Refused(
            "That raid has no bombers",
            f"add a unit of bombers to {whose}",
            Give("objective", words="choose another {}"),
        )


def _checked(state: State, side: str, forces: tuple[Force, ...]) -> tuple[Force, ...]:
    names = [force.unit for force in forces]
    known = (unit.name for unit in the_theatre(state).units if unit.side == side)
    _check_among(names, known, f"unit of the {side}")
    for force in forces:
        strength = state.get(War).units[force.unit].strength
        if names.count(force.unit) > 1:
            raise Refused(f"{force.unit} is named twice", "name each unit once")
        if force.count > strength:
            raise Refused(f"{force.unit} has only {strength} left", "ask for fewer")
    return forces


def _check_among(names: Iterable[str], known: Iterable[str], what: str) -> None:
    choices = list(known)
    for name in names:
        if name not in choices:
            raise Refused(f"There is no {what} called {name!r}: {choice_among(name, choices)}")
