"""Damage that was rolled on paper, marked on a unit card."""

from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.gamelib.miniatures.handfuls import NO_DICE
from tracker.games.fire_and_dice.rules.cards import Card
from tracker.games.fire_and_dice.rules.damage import (
    AddCardedAircraft,
    CardDamageSet,
    Carded,
    RepairCard,
)
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.sorties.paper.game_rules import Harm, Harming, PaperRules


class FireAndDiceOnPaper(PaperRules):
    kinds = {"damage": r"damaged?|hits?|points?|pts|hp"}
    points = "damage"

    def suffer(self, state: State, aircraft: Aircraft, harm: Harm, reason: str | None) -> Harming:
        carded, points = state.get(Carded, aircraft.id), harm.amount or 1
        if harm.kind != "damage" or harm.engine or harm.amount == 0:
            raise Refused("A unit card has only points of damage: write it like damage:1.")
        total = min(carded.damage + points, carded.card.strength)
        if total == carded.damage:
            return []
        repair = RepairCard(aircraft.id, total - carded.damage)
        yield CardDamageSet(aircraft.id, carded.damage, total, reason or "played on paper")
        return [repair]

    def nominal(self, name: str, side: str, title: str) -> Command:
        return AddCardedAircraft(name, side, title, Card(weapons=NO_DICE, duck=6))
