"""Dirtside II fighter combat as a game system."""

from collections.abc import Mapping
from typing import Any, get_args

import msgspec

from tracker.errors import Refused
from tracker.limits import converted
from tracker.model.aircraft import Aircraft
from tracker.model.names import surname_of
from tracker.model.phrasing import listed
from tracker.model.pilot import Pilot
from tracker.model.sortie import current_sortie, flight_of
from tracker.model.state import State
from tracker.rules.command import Command
from tracker.rules.dirtside import advice, rulebook
from tracker.rules.dirtside.battle import (
    COVER_WORDS,
    air_superiority,
    live_openings,
    spent_on,
    the_battle,
)
from tracker.rules.dirtside.craft import AddCraft, Craft, RepairCraft
from tracker.rules.dirtside.rulebook import ECM_DIE, QUALITY_DIE, Ecm
from tracker.rules.dirtside.turns import BeginBattleTurn
from tracker.rules.miniatures.flights import airborne, flying
from tracker.rules.system import Catalogue, Engagement, Fault, Gauge, Step, System


class Dirtside(System):
    name = rulebook.NAME
    title = "Dirtside II Fighter Combat"
    range_unit = "inches"
    figures = ("ecm",)
    round_name = "turn"
    round_verb = BeginBattleTurn.verb

    def new_aircraft(
        self, name: str, side: str, type: str | None, settings: Mapping[str, str], book: Catalogue
    ) -> Command:
        for key in settings.keys() - {"ecm"}:
            raise Refused(f"A Dirtside craft has no {key!r}: its one figure is ecm.")
        ecm = settings.get("ecm", "none").lower()
        if ecm not in ECM_DIE:
            raise Refused(f"There is no ECM {ecm!r}: choose {listed(get_args(Ecm), 'or')}.")
        figures = {"name": name, "side": side, "ecm": ecm} | ({"type": type} if type else {})
        return converted(figures, AddCraft, "The craft")

    def repair(self, state: State, aircraft: Aircraft, what: str) -> Command:
        if what not in ("damage", "all"):
            raise Refused(f"A Dirtside craft has no {what!r} to repair: choose damage or all.")
        return RepairCraft(aircraft.id)

    def sheet(self, state: State, aircraft: Aircraft) -> dict[str, Any]:
        craft, flight = state.get(Craft, aircraft.id), airborne(state, aircraft.id)
        return {
            "ecm": craft.ecm,
            "ecm_die": ECM_DIE[craft.ecm],
            "damaged": craft.damaged is not None,
            "activated": bool(spent_on(state, flight.pilot)) if flight else None,
        }

    def gauges(self, state: State, aircraft: Aircraft) -> list[Gauge]:
        craft = state.get(Craft, aircraft.id)
        shown = [Gauge("ECM", f"{craft.ecm} d{ECM_DIE[craft.ecm]}")]
        sortie = current_sortie(state)
        if sortie and (flight := sortie.flight_of(aircraft.id)):
            quality = state.get(Pilot, flight.pilot).profile.quality
            shown.append(Gauge("Quality", f"{quality} d{QUALITY_DIE[quality]}"))
            shown.append(Gauge("Activation", "spent" if spent_on(state, flight.pilot) else "ready"))
        if craft.damaged:
            shown.append(Gauge("Craft", "damaged", alarm=True, remark=True))
        return shown

    def situation(self, state: State) -> list[str]:
        battle, camp = the_battle(state), air_superiority(state)
        sides = listed(dict.fromkeys(flight.side for flight in flying(state)))
        lines = [f"Air superiority: {sides if camp else 'nobody'}"]
        lines += [
            f"Troops {each.name} ({each.side}, {each.quality}, leadership {each.leadership}):"
            f" {each.position}"
            for each in battle.troops
        ]
        for each in battle.batteries:
            cover = f", {COVER_WORDS[each.cover]}" * (each.position != "destroyed")
            engineers = ", with engineers" * (each.camp in battle.engineers)
            lines.append(f"Battery {each.name} ({each.side}{engineers}): {each.position}{cover}")
        return lines + [
            f"{surname_of(state, each.shooter)} has a shot at {advice.target_name(state, each)}"
            for each in live_openings(state)
            if each.unit
        ]

    def sortie_sheet(self, state: State) -> dict[str, Any]:
        battle, camp = the_battle(state), air_superiority(state)
        return {
            "air_superiority": flying(state)[0].side if camp else None,
            "troops": msgspec.to_builtins(battle.troops, str_keys=True),
            "batteries": msgspec.to_builtins(battle.batteries, str_keys=True),
            "shots": msgspec.to_builtins(live_openings(state)),
        }

    def faults(self, state: State, aircraft: Aircraft) -> list[Fault]:
        damaged = state.get(Craft, aircraft.id).damaged
        return [Fault("battle damage", damaged, "damage")] if damaged else []

    def engagements(self, state: State) -> list[Engagement]:
        return [
            Engagement(each.shooter, flight_of(state, each.aircraft).pilot, each.range, "to shoot")
            for each in live_openings(state)
            if each.aircraft
        ]

    def steps(self, state: State) -> list[Step]:
        return advice.steps(state)

    def by_standing_orders(self, state: State) -> Command | None:
        return advice.by_standing_orders(state)
