"""The dogfight as a game system."""

from collections.abc import Mapping
from typing import Any, cast, get_args

from tracker.errors import Refused
from tracker.model.aircraft import Aircraft
from tracker.model.chronicle import Chronicle
from tracker.model.phrasing import listed
from tracker.model.sortie import Flight
from tracker.model.state import State
from tracker.rules.command import Command, Events
from tracker.rules.dice import Dice
from tracker.rules.dogfight import advice, readout, rulebook, standing_orders, workshop
from tracker.rules.dogfight.airframe import DefectKind, EngineChanged
from tracker.rules.dogfight.design import design_from
from tracker.rules.dogfight.fight import live_pairings
from tracker.rules.dogfight.leaks import start_losing_fuel
from tracker.rules.dogfight.plane import Machine, Plane
from tracker.rules.system import Catalogue, Engagement, Fault, Gauge, Step, System

REPAIRABLE = (*get_args(DefectKind), "hp", "all")


class Dogfight(System):
    name = rulebook.NAME
    title = "Dog-Fighting Rules for GURPS"

    def new_aircraft(
        self, name: str, side: str, type: str | None, settings: Mapping[str, str], book: Catalogue
    ) -> Command:
        if type is None:
            raise Refused(
                f"An aircraft needs a --type: choose from {listed(book.get('type', {}))}."
            )
        return workshop.AddAircraft(name, side, design_from(book, type, settings))

    def check_crew(self, state: State, aircraft: Aircraft, crew: tuple[int, ...]) -> None:
        seats = Machine(state, aircraft.id).design.crew
        if len(crew) > seats:
            raise Refused(f"{aircraft.name} seats {seats}, not {len(crew)}: leave someone behind.")

    def take_off(self, state: State, dice: Dice, flight: Flight) -> Events:
        plane = Plane(state, flight)
        # R: a stalled engine has cooled by now. Its leak and its counter remain.
        for index, engine in enumerate(plane.airframe.engines):
            if engine.state != "running":
                yield EngineChanged(plane.id, index, "running", None)
        if leaks := plane.airframe.having("fuel-leak"):
            yield from start_losing_fuel(dice, plane, leaks[0].id)

    def land(self, state: State, flight: Flight, *, rearm: bool) -> Events:
        if rearm:
            yield from workshop.rearm(Machine(state, flight.aircraft))

    def repair(self, state: State, aircraft: Aircraft, what: str) -> Command:
        if what not in REPAIRABLE:
            raise Refused(f"There is no {what!r} to repair: choose {listed(REPAIRABLE, 'or')}.")
        return workshop.Repair(aircraft.id, cast(workshop.Repairable, what))

    def sheet(self, state: State, aircraft: Aircraft) -> dict[str, Any]:
        return readout.sheet(Machine(state, aircraft.id))

    def gauges(self, state: State, aircraft: Aircraft) -> list[Gauge]:
        return readout.gauges(Machine(state, aircraft.id))

    def particulars(self, state: State, aircraft: Aircraft) -> list[str]:
        return readout.particulars(Machine(state, aircraft.id))

    def situation(self, state: State) -> list[str]:
        return readout.situation(state)

    def faults(self, state: State, aircraft: Aircraft) -> list[Fault]:
        return readout.faults(Machine(state, aircraft.id))

    def engagements(self, state: State) -> list[Engagement]:
        now = state.get(Chronicle).round
        return [
            Engagement(p.attacker, p.defender, p.range, "no shot this round" * (p.lull == now))
            for p in live_pairings(state)
        ]

    def steps(self, state: State) -> list[Step]:
        return advice.steps(state)

    def by_standing_orders(self, state: State) -> Command | None:
        return standing_orders.next_command(state)
