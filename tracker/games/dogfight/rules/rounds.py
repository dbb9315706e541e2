"""A round of manoeuvring: every pairing, every counter."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from msgspec.structs import replace

from tracker.core.ask import Ask, Flyer, in_words
from tracker.core.command import Command, Events, Run
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.bombing import BREAKS_OFF, draw_clear
from tracker.games.dogfight.rules.contest import manoeuvre
from tracker.games.dogfight.rules.fight import Manoeuvre, live_pairings, the_fight
from tracker.games.dogfight.rules.hazards import pull_g
from tracker.games.dogfight.rules.leaks import fuel_rounds_left, tick_counters
from tracker.games.dogfight.rules.pairings import attacks_by, ended, on_the_tail_of
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.games.dogfight.rules.return_fire import return_fire
from tracker.games.dogfight.rules.round_ahead import foresee_round
from tracker.games.dogfight.rules.staying_up import stay_up
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.model.sortie_events import FlightLeft, RoundBegan

MANOEUVRES: dict[Manoeuvre, str] = {
    "barrel-roll": "try a Barrel Roll",
    "wing-over": "try a Wing Over",
    "break-off": "break off",
}


class ManoeuvreChosen(Event, frozen=True):
    owned_by = "pilot"
    category = "action"

    pilot: PilotId
    aircraft: AircraftId
    manoeuvre: Manoeuvre | None
    round: int

    def fold(self, state: State) -> None:
        intent = (self.manoeuvre, self.round) if self.manoeuvre else None
        the_fight(state).enter(self.aircraft).intent = intent

    def words(self, state: State) -> str:
        plan = MANOEUVRES[self.manoeuvre] if self.manoeuvre else "fly on as usual"
        return f"{surname_of(state, self.pilot)} means to {plan} in round {self.round}"


_CHOICES = in_words({name: name for name in MANOEUVRES} | {"nothing": None})


class Intend(Command, frozen=True):
    """Choose a pilot's manoeuvre ahead of the next round.

    A later choice replaces it, or takes it back.
    """

    verb = "intend"
    noun = "choice of manoeuvre"
    conduct = "play"

    pilot: Flyer
    manoeuvre: Annotated[Manoeuvre | None, _CHOICES]

    def decide(self, state: State, dice: Dice) -> Events:
        plane = plane_of(state, self.pilot)
        if self.manoeuvre and (bar := bar_to_manoeuvre(state, plane, self.manoeuvre)):
            raise Refused(bar)
        if self.manoeuvre != intent_of(plane):
            coming = sortie_under_way(state).rounds + 1
            yield ManoeuvreChosen(plane.pilot.id, plane.id, self.manoeuvre, coming)


class Round(Command, frozen=True):
    """Fly a round: every pairing, every counter.

    Manoeuvres are declared before the dice are rolled. Those that were chosen with `intend` are
    added, unless the pilot is named here.
    """

    verb = "round"
    noun = "round"
    conduct = "play"
    purposes = (
        rulebook.G_FORCE,
        rulebook.WILL,
        rulebook.TACTICS,
        rulebook.PILOTING,
        rulebook.INITIATIVE,
        rulebook.RECOVERY,
        rulebook.OIL,
        rulebook.LANDING,
        rulebook.CONSCIOUSNESS,
        *rulebook.BURST_ROLLS,
    )

    barrel_roll: Annotated[tuple[Flyer, ...], Ask("A Defender tries a Barrel Roll.")] = ()
    wing_over: Annotated[tuple[Flyer, ...], Ask("A Defender tries a Wing Over.")] = ()
    break_off: Annotated[tuple[Flyer, ...], Ask("Tries to leave the fight.")] = ()

    def resolved(self, state: State) -> Self:
        declared = self._declared(state)
        for plane in planes_flying(state):
            if (intent := intent_of(plane)) and not bar_to_manoeuvre(state, plane, intent):
                declared.setdefault(plane.pilot.id, intent)
        rolls, turns, breaks = (
            tuple(pilot for pilot in declared if declared[pilot] == name) for name in MANOEUVRES
        )
        return replace(self, barrel_roll=rolls, wing_over=turns, break_off=breaks)

    def decide(self, state: State, dice: Dice) -> Events:
        planes = planes_flying(state)
        if not planes:
            raise Refused("Nobody is left in the air", Run("end the sortie", Draft("sortie end")))
        declared = self._declared(state)
        leaving = _breaking_off(planes, declared)
        yield from _begin(state, planes, leaving)

        if rulebook.G_FORCES.is_on(state):
            for plane in planes:
                if attacks_by(state, plane) or on_the_tail_of(state, plane):
                    yield from pull_g(state, dice, plane)
        for pairing in live_pairings(state):
            if pairing in live_pairings(state):
                yield from manoeuvre(state, dice, pairing, declared.get(pairing.defender))

        for plane in planes_flying(state):
            yield from tick_counters(plane)
        for plane in planes_flying(state):
            yield from stay_up(state, dice, plane)
        yield from _get_away(state, leaving)
        for plane in planes_flying(state):
            yield from return_fire(state, dice, plane)

    def look_ahead(self, ahead: Lookahead) -> None:
        planes, declared = planes_flying(ahead.state), self._declared(ahead.state)
        ahead.suppose(_begin(ahead.state, planes, _breaking_off(planes, declared)))
        foresee_round(ahead, declared)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        pairings = [
            {
                "attacker": name_of(state, pairing.attacker),
                "defender": name_of(state, pairing.defender),
                "range": pairing.range,
            }
            for pairing in live_pairings(state)
        ]
        return {"round": sortie_under_way(state).rounds, "pairings": pairings}

    def _declared(self, state: State) -> dict[int, Manoeuvre]:
        declared: dict[int, Manoeuvre] = {}
        asked = self.barrel_roll, self.wing_over, self.break_off
        for name, pilots in zip(MANOEUVRES, asked, strict=True):
            for plane in (plane_of(state, pilot) for pilot in pilots):
                if declared.setdefault(plane.pilot.id, name) != name:
                    raise Refused(f"{plane.name} can try only one manoeuvre in a round: choose.")
                if bar := bar_to_manoeuvre(state, plane, name):
                    raise Refused(bar)
        return declared


def intent_of(plane: FlightView) -> Manoeuvre | None:
    """What its pilot has chosen for the next round."""
    intent = plane.flyer.intent
    return intent[0] if intent and intent[1] > sortie_under_way(plane.state).rounds else None


def bar_to_manoeuvre(state: State, plane: FlightView, name: Manoeuvre) -> str | None:
    """Why the aircraft cannot try it now, if so."""
    if name != "break-off" and not on_the_tail_of(state, plane):
        return f"Only a Defender can {MANOEUVRES[name]}, and nobody is on {plane.name}'s tail."
    if name == "wing-over" and plane.is_bomber:
        return f"{plane.name} flies a bomber, which never becomes the Attacker."
    return None


def _breaking_off(planes: list[FlightView], declared: dict[int, Manoeuvre]) -> list[FlightView]:
    return [plane for plane in planes if declared.get(plane.pilot.id) == "break-off"]


def _begin(state: State, planes: list[FlightView], leaving: list[FlightView]) -> Events:
    """All that happens in a round before any die is rolled."""
    yield RoundBegan(sortie_under_way(state).rounds + 1)
    for plane in planes:
        if fuel_rounds_left(plane) == 0:
            leak = plane.airframe.having("fuel-leak")[0]
            yield FlightLeft(plane.pilot.id, plane.id, "short of fuel", leak.id)
    yield from draw_clear(state, planes, leaving)
    for plane in leaving:
        for pairing in attacks_by(state, plane):
            yield ended(pairing, "broken-off")
    yield from _get_away(state, leaving)


def _get_away(state: State, leaving: list[FlightView]) -> Events:
    """Those who are breaking off leave once nobody is on their tail."""
    for plane in leaving:
        if plane.flight.flying and not on_the_tail_of(state, plane):
            yield FlightLeft(plane.pilot.id, plane.id, BREAKS_OFF, None)
