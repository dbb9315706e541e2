"""The way home as a chapter: a paragraph for each aircraft that was in trouble."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from tracker.core.phrasing import counted, listed
from tracker.games.dogfight.rules.airframe import Condition, EngineChanged
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.leaks import ThrottleSet
from tracker.games.dogfight.rules.damage.loss import AircraftDisabled
from tracker.games.dogfight.rules.home import journey
from tracker.reports.narrators.plain import Narrator
from tracker.reports.prose import Chapter, Sentence, nickname
from tracker.reports.sortie_data import Fact, SortieData
from tracker.reports.voice import Flourish
from tracker.squadron.model.aircraft import AircraftDiverted
from tracker.squadron.model.pilot_events import PilotWounded
from tracker.squadron.model.sortie import Flight
from tracker.squadron.model.sortie_events import (
    AircraftDowned,
    FlightLeft,
    FlightReturned,
    TimeLogged,
)
from tracker.squadron.sorties.losses import CameDown

_BEGINNINGS = (journey.TurnedForHome, journey.CameInToLand, journey.WingmanStayed)
_FLYING_ON = (
    journey.TurnedForHome,
    journey.LegFlown,
    journey.ReserveSpent,
    journey.StragglerEscaped,
)

SET_OUT = (
    "{pilot} had {miles} to go{sea}{troubles}",
    "For {pilot} it was {miles} to base{sea}{troubles}",
    "{pilot} was {miles} from home{sea}{troubles}",
)
RACED = (
    "{pilot} flew {miles} at full throttle{making}",
    "{pilot} kept the throttle open for {miles}{making}",
    "At full throttle {pilot} covered {miles}{making}",
)
NURSED = (
    "{pilot} nursed the aircraft along for {miles}{making}",
    "At half throttle {pilot} covered {miles}{making}",
    Flourish("For {miles} {pilot} crept on at half throttle{making}"),
)
LIMPED = (
    "Even at full throttle {pilot} made only half speed, for {miles}{making}",
    "With the throttle wide open {pilot} limped on for {miles}{making}",
)
ENGINE_HELD = ("The leaking engine held", "The engine ran on in spite of its leak")
LAST_FUEL = ("That was the last of the fuel to spare", "No fuel was left in reserve")
RAN_DRY = (
    "The tanks of {machine} ran dry",
    "{machine} ran out of fuel",
    Flourish("The last of the fuel went, and {machine} fell silent"),
)
FOUND = (
    "Enemy fighters found the straggler",
    "Hostile fighters came upon the slow {type}",
    Flourish("So slow an aircraft could not go unseen, and fighters came down on it"),
)
SLIPPED = ("{by} got away from them", "{by} gave them the slip", "{by} shook them off")
DROVE_OFF = ("{by} drove them off", "{by} kept them away from {pilot}")
STAYED = ("{pilot} stayed with {machine}", "{pilot} turned back to see {machine} home")
HOPELESS = (
    "It was too far",
    "To go on was the greater risk",
    "There was little hope of getting there",
)
GLIDED = ("{pilot} had to glide in", "There would be no second try at the landing")
CAME_IN = ("{pilot} had a damaged aircraft to land", "{machine} would not be easy to land")
LANDED = ("{pilot} got down safely at {place}", "{pilot} made {place}", "{pilot} landed at {place}")


def facts_of_the_way_home(data: SortieData, facts: list[Fact]) -> dict[int, list[Fact]]:
    """By aircraft, all that befell it from the start of its way home to the end."""
    debrief = next((fact.seq for fact, _ in data.each(TimeLogged)), None)
    begins = {fact.seq for fact in facts if isinstance(fact.event, _BEGINNINGS)}
    ways: dict[int, list[Fact]] = {}
    on_the_way: set[int] = set()
    for fact in facts:
        if not fact.owner or (debrief and fact.seq >= debrief):
            continue
        event, flight = fact.event, data.flight(fact.owner)
        turning = isinstance(event, FlightLeft) and fact.seq + 1 in begins
        # Of the enemy's way home, a side may see nothing but the end.
        fell_in_the_fight = flight.status == "downed" and not flight.came_down_on
        lost = isinstance(event, AircraftDowned) and bool(flight.came_down_on)
        lost = lost or (isinstance(event, AircraftDisabled) and not fell_in_the_fight)
        if fact.seq in begins or turning or lost:
            on_the_way.add(flight.aircraft)
        elif isinstance(event, FlightReturned):
            on_the_way.discard(flight.aircraft)
        if flight.aircraft in on_the_way:
            ways.setdefault(flight.aircraft, []).append(fact)
    return ways


def _is_slow(leg: journey.LegFlown, facts: list[Fact]) -> bool:
    """Whether it fell short of a leg at full speed, for another reason than its being the last."""
    routes = (fact.event.route for fact in facts if isinstance(fact.event, journey.TurnedForHome))
    return bool(leg.miles_left) and any(leg.miles < route.leg(0) for route in routes)


class WayHomeWriter:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._data = narrator, narrator.data

    def chapter(self, ways: dict[int, list[Fact]]) -> Chapter:
        """In the order in which each began. Of the enemy, or a landing, only a loss is told."""
        paragraphs = []
        for aircraft in ways:
            facts = [fact for fact in ways[aircraft] if fact.seq >= self._narrator.since]
            landing_only = isinstance(ways[aircraft][0].event, journey.CameInToLand)
            ours = self._data.is_ours(aircraft) and not landing_only
            if ours or self._data.flight(aircraft).status == "downed":
                paragraphs.append(list(self._paragraph(aircraft, facts)))
        return Chapter("The way home", paragraphs, episodes=True)

    def _paragraph(self, aircraft: int, facts: list[Fact]) -> Iterator[Sentence]:
        told = [fact for fact in facts if self._is_told(fact)]
        # With nothing between the flying and the loss, coming down was the pilot's own choice.
        chosen = {b.seq for a, b in pairwise(told) if isinstance(a.event, _FLYING_ON)}
        for is_leg, run in groupby(told, lambda fact: isinstance(fact.event, journey.LegFlown)):
            if is_leg:
                yield from self._legs(aircraft, list(run), facts)
            else:
                for fact in run:
                    if fact.seq in chosen and isinstance(fact.event, AircraftDowned):
                        yield self._narrator.say(self._narrator.voice(HOPELESS), fact)
                    yield from self._sentences(aircraft, fact)

    def _is_told(self, fact: Fact) -> bool:
        event = fact.event
        if isinstance(event, journey.ReserveSpent):
            return not event.rounds_left
        silent = (ThrottleSet, FlightLeft, journey.CourseChosen, AircraftDiverted)
        return event.category != "routine" and not isinstance(event, silent)

    def _legs(self, aircraft: int, run: list[Fact], facts: list[Fact]) -> Iterator[Sentence]:
        """Legs at one throttle with nothing between them share a sentence."""
        narrator = self._narrator
        legs = [(fact, fact.event) for fact in run if isinstance(fact.event, journey.LegFlown)]
        for course, alike in groupby(legs, lambda leg: leg[1].course):
            flown, half = list(alike), course.pace == "nurse"
            text = narrator.voice(
                NURSED if half else LIMPED if _is_slow(flown[0][1], facts) else RACED,
                pilot=narrator.who(flown[0][1].pilot),
                miles=counted(sum(leg.miles for _, leg in flown), "mile"),
                making=", making for the nearer field" if course.divert else "",
            )
            yield narrator.say(text, *(fact for fact, _ in flown))
            failed = any(isinstance(fact.event, EngineChanged) for fact in facts)
            if not (half or failed) and self._has(aircraft, "oil-leak", flown[0][0]):
                yield narrator.say(narrator.voice(ENGINE_HELD), flown[-1][0])

    def _sentences(self, aircraft: int, fact: Fact) -> Iterator[Sentence]:
        if text := self._retold(aircraft, fact):
            yield self._narrator.say(text, fact)
        else:
            yield from self._narrator.sentences([fact])

    def _retold(self, aircraft: int, fact: Fact) -> str | None:
        narrator, flight = self._narrator, self._data.flight(aircraft)
        voice, who = narrator.voice, narrator.who
        names = {"pilot": who(flight.pilot), "machine": narrator.machine(aircraft)}
        match fact.event:
            case journey.TurnedForHome(route=route, cause=cause):
                leaks = (
                    kind for kind in ("oil-leak", "fuel-leak") if self._has(aircraft, kind, fact)
                )
                troubles = listed(COMPONENTS[kind].words for kind in leaks)
                troubles = troubles or self._other_trouble(flight, cause)
                return voice(
                    SET_OUT,
                    miles=counted(route.miles, "mile"),
                    sea=f", {route.sea} of them over the sea" if route.sea else "",
                    troubles=troubles and f", with {troubles}",
                    **names,
                )
            case journey.WingmanStayed(straggler=straggler):
                return voice(STAYED, pilot=names["pilot"], machine=narrator.machine(straggler))
            case journey.ReserveSpent():
                return voice(LAST_FUEL)
            case journey.TanksRanDry():
                return voice(RAN_DRY, **names)
            case journey.StragglerFound():
                return voice(FOUND, type=nickname(self._data.type_of(aircraft)))
            case journey.StragglerEscaped(by=by):
                return voice(SLIPPED if by == flight.pilot else DROVE_OFF, by=who(by), **names)
            case journey.CameInToLand(glide=glide):
                return voice(GLIDED if glide else CAME_IN, **names)
            case journey.GotHome(diverted=diverted):
                return voice(LANDED, place=journey.goal_words(diverted=diverted), **names)
            case CameDown(over=ground, miles_from_base=miles) if miles:
                own = "friendly" if ground == flight.camp else "hostile"
                place = "over the sea" if ground == "sea" else f"over {own} ground"
                return f"That was {place}, {counted(miles, 'mile')} from base"
        return None

    def _other_trouble(self, flight: Flight, cause: int | None) -> str:
        """There is none if a ruling has taken away what sent it home."""
        if any(fact.seq == cause for fact, _ in self._data.each(PilotWounded)):
            return "a bad wound"
        return "a badly damaged aircraft" if self._data.faults(flight) else ""

    def _has(self, aircraft: int, kind: str, then: Fact) -> bool:
        defects = self._data.record.landing.get(Condition, aircraft).having(kind)
        return any(defect.id < then.seq for defect in defects)
