"""The state as plain values: the keys that scripts rely on."""

from typing import Any

import msgspec

from tracker.model.aircraft import Aircraft
from tracker.model.chronicle import Chronicle
from tracker.model.names import name_of
from tracker.model.orders import Pending
from tracker.model.pilot import Pilot
from tracker.model.sortie import Sortie, current_sortie
from tracker.model.state import State
from tracker.rules.dogfight.standing_orders import orders_of
from tracker.rules.steps import next_steps
from tracker.rules.system import system_called


def pilot_sheet(state: State, pilot: Pilot) -> dict[str, Any]:
    victories = pilot.victories
    return {
        "id": pilot.id,
        **msgspec.structs.asdict(pilot.profile),
        "status": pilot.standing,
        "hp": pilot.hp,
        "full_hp": pilot.profile.hp,
        **msgspec.structs.asdict(pilot.record),
        "victories": int(victories) if victories.denominator == 1 else float(victories),
        "exact_victories": str(victories),
        "wounds": msgspec.to_builtins(pilot.wounds),
        "former_names": pilot.former_names,
        "orders": msgspec.to_builtins(orders_of(state, pilot.id)),
    }


def aircraft_sheet(state: State, aircraft: Aircraft) -> dict[str, Any]:
    figures = system_called(aircraft.system).sheet(state, aircraft)
    return {**msgspec.structs.asdict(aircraft), **figures}


def sortie_sheet(state: State, sortie: Sortie) -> dict[str, Any]:
    return {
        "id": sortie.id,
        "number": sortie.number,
        "system": sortie.system,
        "date": sortie.date,
        **msgspec.to_builtins(sortie.briefing),
        "rounds": sortie.rounds,
        "minutes": sortie.minutes,
        "ended": sortie.ended,
        "flights": [
            {
                "pilot": name_of(state, flight.pilot),
                "crew": [name_of(state, member) for member in flight.crew],
                "aircraft": name_of(state, flight.aircraft),
                "side": flight.side,
                "status": flight.status,
                "how": flight.out_how or None,
            }
            for flight in sortie.flights
        ],
    }


def status_sheet(state: State) -> dict[str, Any]:
    chronicle, sortie = state.get(Chronicle), current_sortie(state)
    return {
        "seq": state.seq,
        "campaign": chronicle.name,
        "date": chronicle.date,
        "sortie": sortie and sortie_sheet(state, sortie),
        "round": chronicle.round,
        "pairings": [
            {
                "attacker": name_of(state, each.attacker),
                "defender": name_of(state, each.defender),
                "range": each.range,
            }
            for each in (system_called(sortie.system).engagements(state) if sortie else [])
        ],
        "declaration": state.get(Pending).declaration,
        "next": [step.line for step in next_steps(state)],
    }
