"""An aircraft's card and the damage on it, which stays from one sortie to the next."""

from typing import Annotated, ClassVar

from msgspec import Meta

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import AircraftId, Category, PilotId
from tracker.core.limits import Name, Note
from tracker.core.names import name_of
from tracker.core.phrasing import because
from tracker.core.state import State, Subject
from tracker.gamelib.events import AircraftEvent
from tracker.gamelib.miniatures.flights import in_the_workshop
from tracker.gamelib.miniatures.handfuls import NO_DICE
from tracker.games.fire_and_dice.rules import rulebook
from tracker.games.fire_and_dice.rules.cards import Card
from tracker.games.fire_and_dice.rules.raid import station_of
from tracker.squadron.aircraft.roster import NewAircraft
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.sortie import Flight
from tracker.squadron.sorties.losses import bring_down
from tracker.squadron.sorties.paper.game_rules import Harm, Harming, PaperRules


class Carded(Subject):
    """An aircraft's card and its damage.

    Its id is the aircraft's. `marked` is the event that last added to its damage.
    """

    kind = "fire-and-dice-card"

    card: Card
    damage: int = 0
    marked: int | None = None

    @property
    def left(self) -> int:
        return max(self.card.strength - self.damage, 0)


class UnitCardWritten(AircraftEvent, frozen=True):
    category = "roster"

    card: Card
    reason: str | None

    def fold(self, state: State) -> None:
        if carded := state.find(Carded, self.aircraft):
            carded.card = self.card
        else:
            state.add(Carded(self.aircraft, self.card))

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)}'s card: {self.card}{because(self.reason)}"


class DamageMarked(AircraftEvent, frozen=True):
    """An aircraft takes damage.

    `damage` is the total after these `points`. Ground fire has no `shooter`.
    """

    shooter: PilotId | None
    points: int
    damage: int
    strength: int
    cause: int

    category = "hit"
    grave = True

    def fold(self, state: State) -> None:
        carded = state.get(Carded, self.aircraft)
        carded.damage, carded.marked = self.damage, state.seq
        if self.shooter:
            harm = station_of(state, self.aircraft).harm
            harm[self.shooter] = harm.get(self.shooter, 0) + self.points

    def words(self, state: State) -> str:
        return f"{self.enemy_words(state)}: {self.damage} in all, and {self.strength} destroys it"

    def enemy_words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} takes {self.points} damage"


class CardDamageSet(AircraftEvent, frozen=True):
    category: ClassVar[Category] = "upkeep"

    before: int
    damage: int
    reason: str

    def fold(self, state: State) -> None:
        carded = state.get(Carded, self.aircraft)
        carded.damage = self.damage
        if self.damage > self.before:
            carded.marked = state.seq

    def words(self, state: State) -> str:
        name = name_of(state, self.aircraft)
        return f"{name}'s damage: {self.before} → {self.damage} ({self.reason})"


class CardRepaired(CardDamageSet, frozen=True):
    category = "repair"


class AddCardedAircraft(NewAircraft, frozen=True):
    verb = "fire-and-dice add"
    noun = "new aircraft"
    conduct = "ground"

    type: Name
    card: Card

    def decide(self, state: State, dice: Dice) -> Events:
        self.card.check()
        yield self.delivered(state, rulebook.NAME, self.type)
        yield UnitCardWritten(state.seq, self.card, None)


class RepairCard(Command, frozen=True):
    """Take some `points` of damage off, or all of it."""

    verb = "fire-and-dice repair"
    title = "Repair"
    line = None
    noun = "repair"

    aircraft: AircraftId
    points: Annotated[int, Meta(ge=1)] | None = None
    reason: Note | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        damage = state.get(Carded, self.aircraft).damage
        if not damage:
            raise NothingToDo(f"{name_of(state, self.aircraft)} has nothing to repair.")
        yield from in_the_workshop(state, self.aircraft, self.reason)
        left = max(damage - (self.points or damage), 0)
        yield CardRepaired(self.aircraft, damage, left, self.reason or "repaired")


def card_of(state: State, flight: Flight) -> Card:
    return state.get(Carded, flight.aircraft).card


def take_damage(
    state: State, flight: Flight, points: int, shooter: int | None, cause: int
) -> Events:
    """H: all who damaged it in this sortie share the victory, unless ground fire finishes it."""
    if not points:
        return
    carded = state.get(Carded, flight.aircraft)
    total, strength = carded.damage + points, carded.card.strength
    yield DamageMarked(flight.aircraft, shooter, points, total, strength, cause)
    if total >= strength:
        harm = dict(station_of(state, flight.aircraft).harm) if shooter else {}
        how = "shot down" if shooter else "shot down by anti-aircraft fire"
        yield from bring_down(state, flight, how, harm=harm, cause=state.seq)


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
