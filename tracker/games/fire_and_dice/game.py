"""Fire and Dice as a game system."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.phrasing import spaced
from tracker.core.registry import Lazy
from tracker.core.state import State
from tracker.gamelib.miniatures.flights import airborne, flying
from tracker.gamelib.miniatures.handfuls import NO_DICE
from tracker.games.fire_and_dice import options
from tracker.games.fire_and_dice.contents import CONTENTS
from tracker.games.fire_and_dice.rules import rulebook
from tracker.games.fire_and_dice.rules.cards import FIELDS, STOCK_CARDS, card_from
from tracker.games.fire_and_dice.rules.damage import (
    AddCardedAircraft,
    CardDamageSet,
    Carded,
    DamageMarked,
    FireAndDiceOnPaper,
    RepairCard,
)
from tracker.games.fire_and_dice.rules.raid import Emplacement, has_acted, station_of, the_raid
from tracker.games.fire_and_dice.rules.turns import BeginRaidTurn, StationTaken
from tracker.squadron.game import Catalogue, Game
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.sortie import Flight, Sortie, current_flight
from tracker.squadron.model.turn import Call
from tracker.squadron.option import Option
from tracker.squadron.readings import Engagement, Fault, Gauge, Gunfire


class FireAndDice(Game):
    name = rulebook.NAME
    title = "Fire and Dice: Aircraft"
    contents = CONTENTS
    paper = FireAndDiceOnPaper()
    range_unit = "inches"
    figures = FIELDS
    repairs = ("damage",)
    round_name = "turn"
    round_verb = BeginRaidTurn.verb

    cli = Lazy("tracker.games.fire_and_dice.cli:COMMANDS")
    narrator = Lazy("tracker.games.fire_and_dice.story:FireAndDiceNarrator")
    web = Lazy("tracker.games.fire_and_dice.web:PAGES")

    def new_aircraft(
        self, name: str, side: str, type: str | None, settings: Mapping[str, str], book: Catalogue
    ) -> Command:
        title, stock = STOCK_CARDS.get((type or "").lower(), (type, {}))
        card = card_from(settings, stock)
        return AddCardedAircraft(name, side, title or spaced(card.role), card)

    def take_off(self, state: State, dice: Dice, flight: Flight) -> Events:
        carded = state.get(Carded, flight.aircraft)
        if not carded.left:
            patched = carded.card.strength - 1
            yield CardDamageSet(carded.id, carded.damage, patched, "brought back into service")
        yield StationTaken(flight.aircraft, "low")

    def has_bombed(self, state: State, flight: Flight) -> bool:
        return station_of(state, flight.aircraft).passes > 0

    def repair(
        self, state: State, aircraft: Aircraft, what: str, defect: int | None = None
    ) -> Command:
        if what not in ("damage", "hp", "all"):
            raise Refused(f"A unit card has no {what!r} to repair: choose damage or all.")
        return RepairCard(aircraft.id)

    def is_bomber(self, state: State, aircraft: Aircraft) -> bool:
        return state.get(Carded, aircraft.id).card.role in ("bomber", "dive-bomber")

    def gunfire(self, event: Event) -> Gunfire | None:
        if isinstance(event, DamageMarked):
            return Gunfire("attack", event.shooter, event.aircraft)
        return None

    def sheet(self, state: State, aircraft: Aircraft) -> dict[str, Any]:
        carded, flight = state.get(Carded, aircraft.id), airborne(state, aircraft.id)
        station = station_of(state, aircraft.id) if flight else None
        return {
            **msgspec.structs.asdict(carded.card),
            "duck": f"d{carded.card.duck}",
            "damage": carded.damage,
            "strength": carded.card.strength,
            "altitude": station and station.altitude,
            "patrolling": bool(station and station.patrolling),
            "on_pass": bool(station and station.run),
            "acted": flight and has_acted(state, flight),
        }

    def gauges(self, state: State, aircraft: Aircraft) -> list[Gauge]:
        carded = state.get(Carded, aircraft.id)
        card, left = carded.card, carded.left
        shown = [
            Gauge("Strength", f"{left}/{card.strength}", carded.damage > 0, left, card.strength),
            Gauge("Weapons", card.weapons),
            Gauge("Duck", f"d{card.duck}"),
        ]
        if flight := current_flight(state, aircraft.id):
            shown.append(Gauge("Altitude", station_of(state, aircraft.id).altitude))
            shown.append(Gauge("Action", _doing(state, flight)))
        return shown

    def particulars(self, state: State, aircraft: Aircraft) -> list[str]:
        return [f"Card: {state.get(Carded, aircraft.id).card}"]

    def situation(self, state: State) -> list[str]:
        return [_described(unit) for unit in the_raid(state).units]

    def sortie_sheet(self, state: State) -> dict[str, Any]:
        units = the_raid(state).units
        return {"units": [msgspec.to_builtins(u) | {"destroyed": u.destroyed} for u in units]}

    def faults(self, state: State, aircraft: Aircraft) -> list[Fault]:
        carded = state.get(Carded, aircraft.id)
        text = f"{carded.damage} damage, where {carded.card.strength} destroys it"
        return [Fault(text, carded.marked, "damage")] if carded.damage else []

    def engagements(self, state: State) -> list[Engagement]:
        quarries = ((f.pilot, station_of(state, f.aircraft).pursuing) for f in flying(state))
        return [
            Engagement(pilot, quarry, None, "pursues next turn")
            for pilot, quarry in quarries
            if quarry and airborne(state, quarry)
        ]

    def harm_to(self, state: State, sortie: Sortie, aircraft: int) -> dict[int, int]:
        """It matters only while it can still earn a share of a victory."""
        return {} if sortie.ended else station_of(state, aircraft).harm

    def options(self, state: State) -> list[Option]:
        return options.called_for(state)

    def calls(self, state: State) -> Iterable[Call]:
        return options.calls(state)

    def by_standing_orders(self, state: State) -> Command | None:
        return options.by_standing_orders(state)


def _doing(state: State, flight: Flight) -> str:
    station = station_of(state, flight.aircraft)
    if station.run:
        return "on a pass"
    if station.patrolling:
        return "on patrol"
    return "done" if has_acted(state, flight) else "ready"


def _described(unit: Emplacement) -> str:
    if unit.destroyed:
        return f"{unit.name} ({unit.side}): destroyed"
    guns = (
        f", anti-aircraft {unit.weapons} up to {unit.reach} altitude"
        if unit.weapons != NO_DICE
        else ""
    )
    left = f"strength {unit.strength - unit.damage}/{unit.strength}"
    return f"{unit.name} ({unit.side}): {left}, Duck & Cover d{unit.duck}{guns}"
