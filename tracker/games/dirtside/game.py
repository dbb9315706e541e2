"""Dirtside II fighter combat as a game system."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

import msgspec

from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import converted
from tracker.core.names import surname_of
from tracker.core.phrasing import listed
from tracker.core.registry import Lazy
from tracker.core.state import State
from tracker.gamelib.miniatures.flights import airborne, flying
from tracker.games.dirtside import options
from tracker.games.dirtside.contents import CONTENTS
from tracker.games.dirtside.rules import rulebook
from tracker.games.dirtside.rules.battle import (
    COVER_WORDS,
    air_superiority,
    live_openings,
    spent_on,
    the_battle,
)
from tracker.games.dirtside.rules.craft import AddCraft, CraftState, DirtsideOnPaper, RepairCraft
from tracker.games.dirtside.rules.rulebook import ECM_DIE, QUALITY_DIE, Ecm
from tracker.games.dirtside.rules.shots import ShotEarned, ShotTaken
from tracker.games.dirtside.rules.turns import BeginBattleTurn
from tracker.squadron.game import Catalogue, Game
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import current_flight, flight_of
from tracker.squadron.model.turn import Call
from tracker.squadron.option import Option
from tracker.squadron.readings import Engagement, Fault, Gauge, Gunfire


class Dirtside(Game):
    name = rulebook.NAME
    title = "Dirtside II Fighter Combat"
    contents = CONTENTS
    paper = DirtsideOnPaper()
    range_unit = "inches"
    figures = ("ecm",)
    repairs = ("damage",)
    round_name = "turn"
    round_verb = BeginBattleTurn.verb

    cli = Lazy("tracker.games.dirtside.cli:COMMANDS")
    narrator = Lazy("tracker.games.dirtside.story:DirtsideNarrator")
    web = Lazy("tracker.games.dirtside.web:PAGES")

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

    def repair(
        self, state: State, aircraft: Aircraft, what: str, defect: int | None = None
    ) -> Command:
        if what not in ("damage", "all"):
            raise Refused(f"A Dirtside craft has no {what!r} to repair: choose damage or all.")
        return RepairCraft(aircraft.id)

    def gunfire(self, event: Event) -> Gunfire | None:
        if isinstance(event, ShotEarned | ShotTaken) and event.aircraft:
            return Gunfire("attack", event.shooter, event.aircraft, event.range)
        return None

    def sheet(self, state: State, aircraft: Aircraft) -> dict[str, Any]:
        craft, flight = state.get(CraftState, aircraft.id), airborne(state, aircraft.id)
        return {
            "ecm": craft.ecm,
            "ecm_die": ECM_DIE[craft.ecm],
            "damaged": craft.damaged is not None,
            "activated": bool(spent_on(state, flight.pilot)) if flight else None,
        }

    def gauges(self, state: State, aircraft: Aircraft) -> list[Gauge]:
        craft = state.get(CraftState, aircraft.id)
        shown = [Gauge("ECM", f"{craft.ecm} d{ECM_DIE[craft.ecm]}")]
        if flight := current_flight(state, aircraft.id):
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
            cover = f", {COVER_WORDS[each.cover]}" if each.position != "destroyed" else ""
            engineers = ", with engineers" if each.camp in battle.engineers else ""
            lines.append(f"Battery {each.name} ({each.side}{engineers}): {each.position}{cover}")
        return lines + [
            f"{surname_of(state, each.shooter)} has a shot at {options.target_name(state, each)}"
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
        damaged = state.get(CraftState, aircraft.id).damaged
        return [Fault("battle damage", damaged, "damage")] if damaged else []

    def engagements(self, state: State) -> list[Engagement]:
        return [
            Engagement(each.shooter, flight_of(state, each.aircraft).pilot, each.range, "to shoot")
            for each in live_openings(state)
            if each.aircraft
        ]

    def options(self, state: State) -> list[Option]:
        return options.called_for(state)

    def calls(self, state: State) -> Iterable[Call]:
        return options.calls(state)

    def by_standing_orders(self, state: State) -> Command | None:
        return options.by_standing_orders(state)
