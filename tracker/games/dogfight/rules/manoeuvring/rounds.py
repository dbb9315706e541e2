"""A round of manoeuvring: every pairing, every counter."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self, get_args

from msgspec.structs import astuple

from tracker.core.ask import Ask, Flyer
from tracker.core.command import Command, Events, Run
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.names import name_of
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.ahead.rounds import RoundAhead
from tracker.games.dogfight.rules.damage.leaks import fuel_rounds_left, tick_counters
from tracker.games.dogfight.rules.damage.staying_up import stay_up
from tracker.games.dogfight.rules.fight import Defence, Manoeuvre, live_pairings
from tracker.games.dogfight.rules.guns.bombing import BREAKS_OFF, draw_clear
from tracker.games.dogfight.rules.guns.bursts import return_fire
from tracker.games.dogfight.rules.manoeuvring.attacks import ATTACKS, attack_flown
from tracker.games.dogfight.rules.manoeuvring.contest import manoeuvre
from tracker.games.dogfight.rules.manoeuvring.hazards import pull_g
from tracker.games.dogfight.rules.manoeuvring.intents import bar_to_manoeuvre, intent_of
from tracker.games.dogfight.rules.manoeuvring.pairings import climb_back, ended, pull_out
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.model.sortie_events import FlightLeft, RoundBegan

# In the order of the fields of a `Round`.
_IN_A_ROUND: tuple[Manoeuvre, ...] = (*get_args(Defence), *ATTACKS)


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
    press_in: Annotated[tuple[Flyer, ...], Ask("An Attacker presses in.")] = ()
    hang_back: Annotated[tuple[Flyer, ...], Ask("An Attacker hangs back.")] = ()
    dive_through: Annotated[tuple[Flyer, ...], Ask("An Attacker dives through.")] = ()

    @classmethod
    def trying(cls, declared: Mapping[int, Manoeuvre | None]) -> Self:
        """The round in which each of these pilots tries that manoeuvre."""
        return cls(*(tuple(p for p in declared if declared[p] == name) for name in _IN_A_ROUND))

    def resolved(self, state: State) -> Self:
        declared = self._declared(state)
        for plane in planes_flying(state):
            if (intent := intent_of(plane)) and not bar_to_manoeuvre(state, plane, intent):
                declared.setdefault(plane.pilot.id, intent)
        return self.trying(declared)

    def decide(self, state: State, dice: Dice) -> Events:
        planes = planes_flying(state)
        if not planes:
            raise Refused("Nobody is left in the air", Run("end the sortie", Draft("sortie end")))
        declared = self._declared(state)
        yield from _begin(state, planes, declared)

        if rulebook.G_FORCES.is_on(state):
            for plane in planes:
                if plane.is_paired:
                    yield from pull_g(state, dice, plane)
        for pairing in live_pairings(state):
            if pairing in live_pairings(state):
                yield from manoeuvre(state, dice, pairing, declared.get(pairing.defender))

        for plane in planes_flying(state):
            yield from tick_counters(plane)
        for plane in planes_flying(state):
            yield from stay_up(state, dice, plane)
        yield from _get_away(_breaking_off(planes, declared))
        for plane in planes_flying(state):
            yield from return_fire(state, dice, plane)
        for plane in planes_flying(state):
            yield from climb_back(state, dice, plane)

    def look_ahead(self, ahead: Lookahead) -> None:
        planes, declared = planes_flying(ahead.state), self._declared(ahead.state)
        ahead.suppose(_begin(ahead.state, planes, declared))
        RoundAhead(ahead, declared).follow()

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
        for name, pilots in zip(_IN_A_ROUND, astuple(self), strict=True):
            for plane in (plane_of(state, pilot) for pilot in pilots):
                if declared.setdefault(plane.pilot.id, name) != name:
                    raise Refused(f"{plane.name} can try only one manoeuvre in a round: choose.")
                if bar := bar_to_manoeuvre(state, plane, name):
                    raise Refused(bar)
        return declared


def _breaking_off(planes: list[FlightView], declared: dict[int, Manoeuvre]) -> list[FlightView]:
    return [plane for plane in planes if declared.get(plane.pilot.id) == "break-off"]


def _begin(state: State, planes: list[FlightView], declared: dict[int, Manoeuvre]) -> Events:
    """All that happens in a round before any die is rolled."""
    leaving = _breaking_off(planes, declared)
    for plane in planes:
        yield from pull_out(plane)
    yield RoundBegan(sortie_under_way(state).rounds + 1)
    for plane in planes:
        if fuel_rounds_left(plane) == 0:
            leak = plane.airframe.having("fuel-leak")[0]
            yield FlightLeft(plane.pilot.id, plane.id, "short of fuel", leak.id)
    yield from draw_clear(state, planes, leaving)
    for plane in leaving:
        for pairing in plane.attacks():
            yield ended(pairing, "broken-off")
    yield from _get_away(leaving)
    for pairing in live_pairings(state):
        if (how := declared.get(pairing.attacker)) in ATTACKS:
            yield attack_flown(pairing, how)


def _get_away(leaving: list[FlightView]) -> Events:
    """Those who are breaking off leave once nobody is on their tail."""
    for plane in leaving:
        if plane.flight.flying and not plane.pursuers():
            yield FlightLeft(plane.pilot.id, plane.id, BREAKS_OFF, None)
