"""The dogfight as a game system."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, cast

import msgspec

from tracker.core.amending import amended
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Entry, Event
from tracker.core.phrasing import listed
from tracker.core.registry import Lazy
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.games.dogfight import readout
from tracker.games.dogfight.attempts import failed_manoeuvres
from tracker.games.dogfight.contents import CONTENTS
from tracker.games.dogfight.options import fighting, homeward
from tracker.games.dogfight.rules import rulebook, workshop
from tracker.games.dogfight.rules.airframe import Condition, EngineChanged
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.games.dogfight.rules.damage.leaks import bar_to_return, start_losing_fuel
from tracker.games.dogfight.rules.design import Design, design_from
from tracker.games.dogfight.rules.fight import Fight, live_pairings, this_round
from tracker.games.dogfight.rules.guns import bombing
from tracker.games.dogfight.rules.guns.bombing import FlakStruck
from tracker.games.dogfight.rules.guns.bursts import BurstFired
from tracker.games.dogfight.rules.home.legs import fly_everyone_home
from tracker.games.dogfight.rules.paper import DogfightOnPaper
from tracker.games.dogfight.rules.plane import AircraftView, FlightView
from tracker.games.dogfight.rules.standing.moves import next_command
from tracker.games.dogfight.rules.standing.orders import (
    StandingOrdersSet,
    orders_in_words,
    orders_of,
)
from tracker.games.dogfight.rules.stock import AddFlights, StockFlight
from tracker.squadron.aircraft.roster import NewFlight
from tracker.squadron.game import Catalogue, Game
from tracker.squadron.model.aircraft import Aircraft, DefectRecord, Mishaps
from tracker.squadron.model.amended import is_overturned
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sortie import Flight, Sortie
from tracker.squadron.model.turn import Call
from tracker.squadron.option import Option
from tracker.squadron.readings import (
    Attempt,
    Engagement,
    EngineReading,
    Fault,
    Gauge,
    Gunfire,
    HitPoints,
    Track,
    WayHome,
)

# In a hangar list these headings hold remarks, not what a catalogue means by them.
_CATALOGUE_ONLY = ("guns", "title", "nation")
# Under revision 1 no loss was traced, but the words that its logs hold tell the cause.
_UNTRACED_LOSSES = {
    "shot to pieces": "airframe",
    "broke up": "airframe",
    "wing shot off": "wing",
    "set on fire": "fire",
    "engine fire": "oil",
    "force-landed": "oil",
    "wrecked in a forced landing": "oil",
    "dived into the ground": "dive",
    "pilot killed": "pilot",
    "pilot unconscious": "pilot",
}


class Dogfight(Game):
    name = rulebook.NAME
    title = "Dog-Fighting Rules for GURPS"
    contents = CONTENTS
    paper = DogfightOnPaper()
    figures = tuple(key for key in Design.__struct_fields__ if key not in _CATALOGUE_ONLY)
    repairs = (*COMPONENTS, "hp")
    take_off_rolls = (rulebook.FUEL,)
    landing_rolls = tuple(
        dict.fromkeys((*rulebook.WAY_HOME_ROLLS, rulebook.LAST_BOMBING, *rulebook.FLAK_ROLLS))
    )
    leg_verb = "leg"
    defect_kinds = tuple(COMPONENTS)
    tiring_rolls = (rulebook.SPOT, rulebook.TACTICS)

    cli = Lazy("tracker.games.dogfight.cli:COMMANDS")
    narrator = Lazy("tracker.games.dogfight.story.narrator:DogfightNarrator")
    web = Lazy("tracker.games.dogfight.web:PAGES")
    columns = Lazy("tracker.games.dogfight.columns:COLUMNS")

    def new_aircraft(
        self, name: str, side: str, type: str | None, settings: Mapping[str, str], book: Catalogue
    ) -> Command:
        if type is None:
            raise Refused(
                "No type is named",
                Give(
                    "type", words=f"an aircraft needs a {{}}, one of {listed(book.get('type', {}))}"
                ),
            )
        return workshop.AddAircraft(name, side, design_from(book, type, settings))

    def seats(self, state: State, aircraft: Aircraft) -> int:
        return AircraftView(state, aircraft.id).design.crew

    def take_off(self, state: State, dice: Dice, flight: Flight) -> Events:
        plane = FlightView(state, flight)
        # R: a stalled engine has cooled by now. Its leak and its counter remain.
        for index, engine in enumerate(plane.airframe.engines):
            if engine.state != "running":
                yield EngineChanged(plane.id, index, "running", None)
        if leaks := plane.airframe.having("fuel-leak"):
            yield from start_losing_fuel(dice, plane, leaks[0].id)

    def bar_to_return(self, state: State, flight: Flight) -> str | None:
        return bar_to_return(state, FlightView(state, flight))

    def fly_home(self, state: State, dice: Dice) -> Events:
        return fly_everyone_home(state, dice)

    def land(self, state: State, dice: Dice, flight: Flight, *, rearm: bool) -> Events:
        if rearm:
            yield from workshop.rearm(AircraftView(state, flight.aircraft))

    def finish_raids(self, state: State, dice: Dice, turned_back: Collection[int]) -> Events:
        return bombing.finish_the_raid(state, dice, turned_back)

    def has_bombed(self, state: State, flight: Flight) -> bool | None:
        return bombing.has_bombed(state, flight)

    def harm_done(self, state: State, sortie: Sortie) -> Mapping[int, Mapping[int, int]]:
        return {id: flyer.harm for id, flyer in state.get(Fight, sortie.id).flyers.items()}

    def harm_to(self, state: State, sortie: Sortie, aircraft: int) -> dict[int, int]:
        return state.get(Fight, sortie.id).enter(aircraft).harm

    def repair(
        self, state: State, aircraft: Aircraft, what: str, defect: int | None = None
    ) -> Command:
        choices = (*self.repairs, "all")
        if what not in choices:
            raise Refused(f"There is no {what!r} to repair: choose {listed(choices, 'or')}.")
        return workshop.Repair(aircraft.id, what, defect)

    def spoil(self, state: State, dice: Dice, aircraft: Aircraft, kind: str, why: str) -> Events:
        if kind != "weapon" or AircraftView(state, aircraft.id).unbroken_guns():
            yield from workshop.Damage(aircraft.id, kind, why).resolved(state).decide(state, dice)

    def defects(self, state: State, aircraft: Aircraft) -> list[int]:
        return [defect.id for defect in state.get(Condition, aircraft.id).defects]

    def nation_of(self, book: Catalogue, type: str) -> str:
        return design_from(book, type).nation

    def stock_flight(self, book: Catalogue, type: str, pilot: Profile, serial: str) -> NewFlight:
        return StockFlight(pilot, serial, design_from(book, type))

    def add_flights(self, flights: Sequence[NewFlight]) -> Command:
        return AddFlights(tuple(cast(Sequence[StockFlight], flights)))

    def pilot_sheet(self, state: State, pilot: int) -> dict[str, Any]:
        return {"orders": msgspec.to_builtins(orders_of(state, pilot))}

    def pilot_particulars(self, state: State, pilot: int) -> list[str]:
        orders = orders_of(state, pilot)
        return [f"Standing orders: {orders_in_words(orders)}"]

    def orders_changed(self, state: State, pilot: int, settings: Mapping[str, str]) -> Event:
        orders = amended(orders_of(state, pilot), settings, "standing order")
        return StandingOrdersSet(pilot, orders)

    def hit_points(self, state: State, aircraft: Aircraft) -> HitPoints:
        view = AircraftView(state, aircraft.id)
        return HitPoints(view.airframe.hp, view.design.hp)

    def engines(self, state: State, aircraft: Aircraft) -> list[EngineReading]:
        engines = state.get(Condition, aircraft.id).engines
        return [EngineReading(engine.state, engine.oil_rounds) for engine in engines]

    def fuel_counter(self, state: State, sortie: Sortie, flight: Flight) -> int | None:
        if flight.flying and not state.get(Condition, flight.aircraft).having("fuel-leak"):
            return None
        defects = (state.get(DefectRecord, id) for id in state.get(Mishaps, sortie.id).defects)
        leaks = [d.id for d in defects if (d.aircraft, d.what) == (flight.aircraft, "fuel-leak")]
        if leaks and all(is_overturned(state, leak) for leak in leaks):
            return None
        flyer = state.get(Fight, sortie.id).flyers.get(flight.aircraft)
        return flyer.fuel_rounds_left if flyer else None

    def loss_cause(self, flight: Flight) -> str:
        return flight.lost_to or _UNTRACED_LOSSES.get(flight.out_how, "gunfire")

    def patch(self, state: State, aircraft: Aircraft, points: int) -> Command:
        return workshop.Repair(aircraft.id, "hp", points=points)

    def is_bomber(self, state: State, aircraft: Aircraft) -> bool:
        return AircraftView(state, aircraft.id).is_bomber

    def gunfire(self, event: Event) -> Gunfire | None:
        if isinstance(event, BurstFired):
            return Gunfire("burst", event.shooter, event.target, event.range)
        if isinstance(event, FlakStruck):
            return Gunfire("attack", None, event.aircraft)
        if isinstance(event, AircraftHit):
            return Gunfire("hit", event.shooter, event.aircraft, injury=event.injury)
        return None

    def sheet(self, state: State, aircraft: Aircraft) -> dict[str, Any]:
        return readout.sheet(AircraftView(state, aircraft.id))

    def as_built(self, state: State, aircraft: Aircraft) -> dict[str, Any]:
        return dict(msgspec.to_builtins(AircraftView(state, aircraft.id).design))

    def gauges(self, state: State, aircraft: Aircraft) -> list[Gauge]:
        return readout.gauges(AircraftView(state, aircraft.id).as_it_would_fly())

    def tracks(self, state: State, aircraft: Aircraft) -> list[Track]:
        return list(readout.tracks(AircraftView(state, aircraft.id).as_it_would_fly()))

    def particulars(self, state: State, aircraft: Aircraft) -> list[str]:
        return readout.particulars(AircraftView(state, aircraft.id).as_it_would_fly())

    def situation(self, state: State) -> list[str]:
        return readout.situation(state)

    def faults(self, state: State, aircraft: Aircraft) -> list[Fault]:
        return readout.faults(AircraftView(state, aircraft.id))

    def attempts(self, state: State, entries: Sequence[Entry]) -> Iterable[Attempt]:
        return failed_manoeuvres(state, entries)

    def engagements(self, state: State) -> list[Engagement]:
        now = this_round(state)
        return [
            Engagement(
                p.attacker, p.defender, p.range, "no shot this round" if p.lull == now else ""
            )
            for p in live_pairings(state)
        ]

    def is_airborne(self, state: State, flight: Flight) -> bool:
        return FlightView(state, flight).airborne is not None

    def way_home(self, state: State, flight: Flight) -> WayHome | None:
        return homeward.way_home(state, flight)

    def options(self, state: State) -> list[Option]:
        return fighting.called_for(state)

    def spare_options(self, state: State, flight: Flight, *, for_gm: bool) -> Iterable[Option]:
        return fighting.spare(state, FlightView(state, flight), for_gm=for_gm)

    def calls(self, state: State) -> Iterable[Call]:
        return fighting.calls(state)

    def by_standing_orders(self, state: State) -> Command | None:
        return next_command(state)
