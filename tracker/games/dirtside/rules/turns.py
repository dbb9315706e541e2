"""Turns, and the one activation that each craft has in each."""

from typing import Annotated

from tracker.core.ask import Ask, Flyer, Override, Reason
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.limits import Name
from tracker.core.names import surname_of
from tracker.core.remedy import Advice, Draft
from tracker.core.state import State
from tracker.gamelib.events import PilotEvent
from tracker.gamelib.miniatures.flights import flying, gone_home
from tracker.games.dirtside.rules.battle import (
    NEXT_TURN,
    Activation,
    Use,
    live_openings,
    spent_on,
    the_battle,
    this_turn,
)
from tracker.games.dirtside.rules.shots import ShotForgone
from tracker.games.dirtside.rules.units import TroopsLanded, end_of_move
from tracker.squadron.model.sortie import Flight, flight_in_the_air
from tracker.squadron.model.sortie_events import RoundBegan

USE_WORDS: dict[Use, str] = {
    "dogfight": "a dogfight",
    "defence": "fighting back",
    "interception": "an interception",
    "intercepted": "meeting an interceptor",
    "mission": "another mission",
    "strike": "a ground attack",
}


class ActivationSpent(PilotEvent, frozen=True):
    use: Use
    mission: str | None = None

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        battle = the_battle(state)
        battle.activations[self.pilot] = Activation(this_turn(state), self.use)
        battle.announced = self.pilot if self.use in ("mission", "strike") else None

    def words(self, state: State) -> str:
        use = self.mission or USE_WORDS[self.use]
        return f"{surname_of(state, self.pilot)} spends the activation on {use}"


class BeginBattleTurn(Command, frozen=True):
    """End the turn, and give each craft a new activation."""

    verb = "dirtside turn"
    noun = "new turn"
    conduct = "play"

    def decide(self, state: State, dice: Dice) -> Events:
        yield from _next_turn(state)


class ActivateCraft(Command, frozen=True):
    """Spend an activation on a mission of the parent game.

    It can be intercepted.
    """

    verb = "dirtside activate"
    title = "Another mission"
    noun = "further mission"
    button = "Activate"
    shown_on = ("board",)
    conduct = "play"

    pilot: Flyer
    mission: Annotated[Name | None, Ask("What it is spent on.")] = None
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight = craft_of(state, self.pilot)
        yield from ready_to_activate(state, flight, self.reason)
        yield ActivationSpent(flight.pilot, "mission", self.mission)


class LeaveBattle(Command, frozen=True):
    """Head for home."""

    verb = "dirtside leave"
    noun = "leaving the fight"
    conduct = "play"

    pilot: Flyer
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight = craft_of(state, self.pilot)
        if any(opening.aircraft == flight.aircraft for opening in live_openings(state)):
            name = surname_of(state, flight.pilot)
            bar = Advice(
                f"{name} must first face the shot that is owed",
                Run("enter it", Draft("dirtside shot")),
            )
            yield from unless_overridden(bar, self.reason)
        yield gone_home(flight, self.reason)


def craft_of(state: State, pilot: int) -> Flight:
    the_battle(state)
    return flight_in_the_air(state, pilot)


def in_a_turn(state: State) -> Events:
    """The first thing that anyone does begins the first turn."""
    if not this_turn(state):
        yield from _next_turn(state)


def ready_to_activate(state: State, flight: Flight, reason: str | None) -> Events:
    """R: once every craft has been activated, the next activation begins a new turn."""
    if not this_turn(state) or (
        reason is None and all(spent_on(state, each.pilot) for each in flying(state))
    ):
        yield from _next_turn(state)
    yield from unless_activated(state, flight, reason)


def unless_activated(state: State, flight: Flight, reason: str | None) -> Events:
    if use := spent_on(state, flight.pilot):
        bar = Advice(
            f"{surname_of(state, flight.pilot)}'s activation went on {USE_WORDS[use]}", NEXT_TURN
        )
        yield from unless_overridden(bar, reason)


def _next_turn(state: State) -> Events:
    battle = the_battle(state)
    for opening in live_openings(state):
        yield ShotForgone(opening.shooter, opening.id)
    for troops in battle.troops:
        if troops.position == "descending":
            yield TroopsLanded(troops.id, troops.name, orbital=False)
    for battery in battle.batteries:
        if battery.position == "moving":
            yield end_of_move(state, battery)
    yield RoundBegan(this_turn(state) + 1, "turn")
