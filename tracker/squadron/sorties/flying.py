"""Starting, joining and ending a sortie."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.core import limits
from tracker.core.ask import Ask
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command, Events, unless_overridden
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.limits import Note
from tracker.core.names import name_of, plain
from tracker.core.phrasing import listed, spaced
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.squadron.aircraft.hangar import queue_if_damaged
from tracker.squadron.aircraft.roster import NewFlight
from tracker.squadron.calendar.backdrop import backdrops_of
from tracker.squadron.calendar.days import today
from tracker.squadron.game import Game, RollsOfEveryGame, game_called, game_in_play
from tracker.squadron.life.downtime import spend_downtime
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged
from tracker.squadron.model.sortie import (
    Briefing,
    Camp,
    Sortie,
    check_between_sorties,
    sortie_under_way,
    usual_time_aloft,
)
from tracker.squadron.model.sortie_events import (
    FlightReturned,
    SortieBegan,
    SortieEnded,
    TimeLogged,
    TookOff,
)
from tracker.squadron.pilots.attendance import count_off_absences
from tracker.squadron.pilots.strain import take_off_tired
from tracker.squadron.pilots.survival import EVASION, RESCUE, fate_of_the_downed
from tracker.squadron.sorties.claims import claim_the_rest
from tracker.squadron.sorties.numbering import next_sortie_number
from tracker.squadron.sorties.raids import check_bombers, judge_raids
from tracker.squadron.sorties.stand_ins import take_stand_ins
from tracker.squadron.sorties.weather import with_weather


class Assignment(Struct, frozen=True, forbid_unknown_fields=True):
    """An aircraft and those aboard. The first flies it."""

    aircraft: AircraftId
    crew: Annotated[tuple[PilotId, ...], Meta(min_length=1, max_length=20)]


Assignments = Annotated[
    tuple[Assignment, ...], Meta(min_length=1, max_length=limits.AIRCRAFT_IN_SORTIE)
]


class TookOffUnfit(Event, frozen=True):
    aircraft: AircraftId
    warnings: tuple[str, ...]

    owned_by = "aircraft"
    category = "upkeep"
    wording = ("warnings",)
    grave = True

    def words(self, state: State) -> str:
        return f"Warning: {name_of(state, self.aircraft)} flies with {'; '.join(self.warnings)}"


class SortieCommand(Command, frozen=True):
    """A command whose summary for scripts is the number of its sortie."""

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"sortie": state.get(CampaignInfo).sorties}


class StartSortie(SortieCommand, frozen=True):
    """Start a sortie. The first to fly is on the home side, whose enemy the others are."""

    verb = "sortie start"
    noun = "take-off"
    conduct = "play"
    purposes = RollsOfEveryGame(lambda game: game.take_off_rolls)

    briefing: Briefing
    flights: Assignments
    system: str = "dogfight"
    reason: Note | None = None

    def resolved(self, state: State) -> Self:
        brief = self.briefing
        return replace(self, briefing=with_weather(brief, brief.weather, brief.visibility))

    def purposes_in(self, state: State) -> Sequence[Purpose]:
        return game_called(self.system).take_off_rolls

    def decide(self, state: State, dice: Dice) -> Events:
        check_between_sorties(state)
        game_called(self.system)
        yield from spend_downtime(state)
        yield SortieBegan(next_sortie_number(state), self.system, today(state), self.briefing)
        yield from _take_off(state, dice, self.flights, self.reason)
        sides = [flight.side for flight in sortie_under_way(state).flights]
        for side in self.briefing.radar:
            if plain(side) not in map(plain, sides):
                known = listed(dict.fromkeys(sides), "or")
                raise Refused(f"No side called {side!r} is flying: radar can guide {known}.")


class JoinSortie(Command, frozen=True):
    """Bring more aircraft into the sortie, or one that left."""

    verb = "sortie join"
    noun = "reinforcements"
    purposes = StartSortie.purposes

    flights: Assignments
    reason: Note | None = None

    def purposes_in(self, state: State) -> Sequence[Purpose]:
        game = game_in_play(state)
        return game.take_off_rolls if game else self.purposes

    def decide(self, state: State, dice: Dice) -> Events:
        yield from _take_off(state, dice, self.flights, self.reason)


def _landing_rolls(game: Game) -> tuple[Purpose, ...]:
    return (EVASION, RESCUE, *game.landing_rolls)


class EndSortie(SortieCommand, frozen=True):
    """Land everyone, end the sortie and reveal its dice.

    Its claims and raids are settled too.
    """

    verb = "sortie end"
    title = "End the sortie"
    noun = "end of the sortie"
    hint = "Everyone lands, and the dice's secret is revealed."
    shown_on = ("board",)
    conduct = "play"
    purposes = RollsOfEveryGame(_landing_rolls)
    reveals = True

    minutes: Annotated[
        Annotated[int, Meta(ge=1, le=24 * 60)] | None,
        Ask(
            "From take-off to landing. Default: 60, or by distance.",
            label="Minutes from take-off to landing",
        ),
    ] = None
    rearm: Annotated[bool, Ask("Whether the guns are loaded again.")] = True
    turned_back: Annotated[
        tuple[AircraftId, ...],
        Ask(
            "A bomber that never got to bomb.",
            label="Bombers that turned back",
            metavar="AIRCRAFT",
            folded=True,
        ),
    ] = ()

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"minutes": cls().resolved(state).minutes}

    @classmethod
    def sortie_concerned(cls, state: State, settled: Mapping[str, Any]) -> int:
        return sortie_under_way(state).id

    def resolved(self, state: State) -> Self:
        """H: a sortie takes an hour, or if more, 30 minutes and the way at 240 mph."""
        if self.minutes is not None:
            return self
        miles = sortie_under_way(state).briefing.distance or 0
        return replace(self, minutes=min(max(60, 30 + miles // 10 * 5), 24 * 60))

    def purposes_in(self, state: State) -> Sequence[Purpose]:
        game = game_in_play(state)
        return _landing_rolls(game) if game else self.purposes

    def decide(self, state: State, dice: Dice) -> Events:
        assert self.minutes is not None, "it has been resolved"
        sortie = sortie_under_way(state)
        game = game_called(sortie.system)
        check_bombers(state, sortie, self.turned_back)
        yield from game.finish_raids(state, dice, self.turned_back)
        yield from game.fly_home(state, dice)
        yield from judge_raids(state, sortie, self.turned_back)
        yield from claim_the_rest(state, sortie)
        for flight in sortie.flights:
            landed = flight.status != "downed"
            minutes = usual_time_aloft(self.minutes, landed=landed)
            yield TimeLogged(flight.aircraft, flight.crew, minutes, landed)
            if not landed:
                yield from fate_of_the_downed(state, dice, sortie, flight)
            if state.get(Aircraft, flight.aircraft).status == "in-service":
                yield from game.land(state, dice, flight, rearm=self.rearm)
                yield from queue_if_damaged(state, flight.aircraft)
        yield SortieEnded(sortie.number, self.minutes)
        yield from count_off_absences(state, sortie)
        for backdrop in backdrops_of(state):
            yield from backdrop.after_landing(state, dice, sortie)


def assignments_of(state: State, flights: Sequence[NewFlight]) -> tuple[Assignment, ...]:
    """Stock flights that have been added, ready for a sortie."""
    return tuple(
        Assignment(find_aircraft(state, f.aircraft).id, (find_pilot(state, f.profile.name).id,))
        for f in flights
    )


def _take_off(state: State, dice: Dice, flights: Assignments, reason: str | None) -> Events:
    sortie = sortie_under_way(state)
    system = game_called(sortie.system)
    before = len(sortie.flights)
    for assignment in flights:
        earlier = sortie.flight_of(assignment.aircraft)
        if earlier and earlier.status == "left" and earlier.crew == assignment.crew:
            if bar := system.bar_to_return(state, earlier):
                yield from unless_overridden(bar, reason)
            yield FlightReturned(earlier.pilot, earlier.aircraft)
            continue
        aircraft = state.get(Aircraft, assignment.aircraft)
        crew = [state.get(Pilot, member) for member in assignment.crew]
        check_free(sortie, aircraft, crew)
        system.check_crew(state, aircraft, assignment.crew)
        yield from _check_fit(aircraft, crew, reason)
        if aircraft.is_away_on(sortie.date):
            rule = f"{aircraft.name} is at another airfield until {aircraft.away_until}"
            yield from unless_overridden(rule, reason)
        yield TookOff(aircraft.id, assignment.crew, crew[0].side, camp_of(sortie, crew[0].side))
        warnings = [fault.text for fault in system.faults(state, aircraft)]
        warnings += [f"{p.name} wounded ({p.hp} of {p.profile.hp} HP)" for p in crew if p.wounds]
        if warnings:
            yield TookOffUnfit(aircraft.id, tuple(warnings))
    for flight in sortie.flights[before:]:
        yield from take_off_tired(state, flight)
        yield from system.take_off(state, dice, flight)
    yield from take_stand_ins(state)


def check_free(sortie: Sortie, aircraft: Aircraft, crew: list[Pilot]) -> None:
    if aircraft.system != sortie.system:
        raise Refused(
            f"{aircraft.name} belongs to the {aircraft.system} rules and this sortie to the"
            f" {sortie.system} rules",
            "choose another aircraft",
            Give("system", words="another {}"),
        )
    if len(sortie.flights) >= limits.AIRCRAFT_IN_SORTIE:
        raise Refused(f"A sortie takes at most {limits.AIRCRAFT_IN_SORTIE} aircraft.")
    aboard: list[Aircraft | Pilot] = [aircraft, *crew]
    for each in aboard:
        if sortie.flight_of(each.id) or aboard.count(each) > 1:
            raise Refused(f"{each.name} is already on this sortie: choose another.")


def _check_fit(aircraft: Aircraft, crew: list[Pilot], reason: str | None) -> Events:
    if aircraft.status != "in-service":
        yield from unless_overridden(f"{aircraft.name} is {spaced(aircraft.status)}", reason)
        yield AircraftStatusChanged(aircraft.id, "in-service", reason, None)
    for pilot in crew:
        if pilot.status != "active":
            standing = "dead" if pilot.status == "killed" else spaced(pilot.status)
            yield from unless_overridden(f"{pilot.name} is {standing} and cannot fly", reason)
            yield PilotStatusChanged(pilot.id, "active", reason, None)


def camp_of(sortie: Sortie, side: str) -> Camp:
    if not sortie.flights:
        return "home"
    home = (sortie.flights[0].side, *sortie.briefing.allies)
    return "home" if plain(side) in map(plain, home) else "enemy"
