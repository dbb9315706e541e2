"""Taking off on the mission that waits."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Events, Run
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Note
from tracker.core.names import plain
from tracker.core.state import State
from tracker.games.dogfight.rules.rulebook import NAME as DOGFIGHT
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.game import game_called
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Briefing, sortie_under_way
from tracker.squadron.sorties.flying import Assignment, StartSortie
from tracker.squadron.sorties.line_up import line_up, seats_wanted
from tracker.squadron.sorties.stand_ins import take_stand_ins
from tracker.war.judging import DeclineMission, WarCommand, war_summary
from tracker.war.mission import (
    MissionAnswered,
    Opposition,
    Tasking,
    waiting_mission,
)
from tracker.war.model import the_theatre
from tracker.war.seating import borrow_seats, brief, orders_for, seats_to_borrow
from tracker.war.targets import has_radar
from tracker.war.units import muster

MOST_FLIGHTS = 24


class FlyMission(WarCommand, frozen=True):
    """Take off on the waiting mission. Its objective is judged when the sortie ends.

    The allies and the enemy come unasked. A player whose own pilot stays behind takes a stand-in.
    """

    verb = "mission fly"
    noun = "take-off on the mission"
    has_form = False
    conduct = "play"
    purposes = StartSortie.purposes

    flights: Annotated[tuple[Assignment, ...], Meta(max_length=MOST_FLIGHTS)] = ()
    reason: Note | None = None

    def purposes_in(self, state: State) -> Sequence[Purpose]:
        return game_called(DOGFIGHT).take_off_rolls

    def resolved(self, state: State) -> Self:
        return self if self.flights else replace(self, flights=proposed_flights(state))

    def decide(self, state: State, dice: Dice) -> Events:
        mission, home = waiting_mission(state), the_theatre(state).home.name
        if not (self.flights or seats_to_borrow(state, ())):
            raise Refused(
                "The squadron has no fit pilot with an aircraft to fly",
                Run("decline the mission", DeclineMission()),
                Run("let a day pass", Advance(1)),
            )
        orders = orders_for(state, mission)
        if orders.tasking != mission.tasking:  # Players have come since the briefing.
            yield from brief(state, mission.id, orders, mission.briefed)
        mission = waiting_mission(state)
        flights = yield from borrow_seats(state, dice, self.flights)
        leader = state.get(Pilot, flights[0].crew[0])
        if plain(leader.side) != plain(home):
            raise Refused(f"{leader.name} is not of {home}", "put one of the squadron first")
        for force in (*mission.tasking.allies, *state.get(Opposition, mission.id).forces):
            flights += yield from muster(state, dice, force)
        briefing = _briefing(state, mission.tasking, flights)
        yield from StartSortie(briefing, tuple(flights), DOGFIGHT, self.reason).decide(state, dice)
        yield from take_stand_ins(state, for_everyone=True)
        sortie = sortie_under_way(state)
        yield MissionAnswered(mission.id, sortie.id, sortie.number, mission.briefed)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return war_summary(state) | {"sortie": state.get(CampaignInfo).sorties}


def proposed_flights(state: State) -> tuple[Assignment, ...]:
    """For the mission that waits. There may be fewer than it asks for, or none."""
    home = the_theatre(state).home.name
    count = max(waiting_mission(state).tasking.ours, seats_wanted(state, home))
    return line_up(state, home, min(count, MOST_FLIGHTS), DOGFIGHT)


def can_be_flown(state: State) -> bool:
    """Whether anyone can take off on the mission that waits."""
    return bool(seats_wanted(state, the_theatre(state).home.name) or proposed_flights(state))


def _briefing(state: State, task: Tasking, flights: list[Assignment]) -> Briefing:
    theatre = the_theatre(state)
    place = theatre.place(task.place)
    flying = {plain(state.get(Pilot, flight.crew[0]).side) for flight in flights}
    allies = [theatre.allies.name] if theatre.allies else []
    guided = [theatre.home.name] if has_radar(state, "home", place.name) else []
    if has_radar(state, "enemy", place.name):
        guided.append(theatre.enemy.name)
    return Briefing(
        name=task.name,
        duty=task.duty,
        place=place.name,
        over=place.over,
        height=task.height,
        weather=task.weather,
        visibility=task.penalty,
        time=task.time,
        radar=tuple(side for side in guided if plain(side) in flying),
        allies=tuple(side for side in allies if plain(side) in flying),
        target=task.target,
        distance=theatre.distance_to(place),
        enemy_distance=theatre.enemy_distance_to(place),
        sea=place.sea,
        flak=place.flak,
    )
