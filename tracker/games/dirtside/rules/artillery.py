"""Off-table artillery: it fires, is found, scoots and hides again."""

from collections.abc import Sequence
from typing import Annotated, Any

from tracker.core.ask import OPPOSITE, Ask, Flyer, Override, Reason
from tracker.core.command import Command, Events, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.remedy import Advice
from tracker.core.state import State
from tracker.gamelib.miniatures.flights import check_hostile
from tracker.gamelib.miniatures.ground import camp_of, check_room_for
from tracker.games.dirtside.rules.battle import NEXT_TURN, Battery, BatteryId, the_battle, this_turn
from tracker.games.dirtside.rules.shots import shot_at
from tracker.games.dirtside.rules.turns import (
    ActivationSpent,
    craft_of,
    in_a_turn,
    ready_to_activate,
)
from tracker.games.dirtside.rules.units import (
    BatteryDeployed,
    BatteryFired,
    BatteryScooted,
    EngineersAssigned,
    battery_numbered,
)


class DeployBattery(Command, frozen=True):
    """Add off-table artillery, hidden and dug in."""

    verb = "dirtside battery"
    title = "Deploy a battery"
    noun = "new battery"
    button = "Deploy"
    shown_on = ("board",)
    conduct = "play"

    name: Name
    side: Annotated[Name, Ask("Whose guns they are.", flag="--side")]

    def decide(self, state: State, dice: Dice) -> Events:
        check_room_for(self.name, the_battle(state).units)
        yield BatteryDeployed(self.name, self.side, camp_of(state, self.side))

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"id": the_battle(state).batteries[-1].id, "name": self.name}


class AssignEngineers(Command, frozen=True):
    """Give a side's off-table forces an engineering vehicle.

    One vehicle serves them all.
    """

    verb = "dirtside engineers"
    title = "Engineers"
    noun = "engineers"
    button = "Set"
    hint = "One vehicle serves all of a side's batteries."
    shown_on = ("board",)
    conduct = "play"

    side: Name
    present: Annotated[bool, OPPOSITE, Ask("Take the vehicle away.", flag="--remove")] = True

    def decide(self, state: State, dice: Dice) -> Events:
        engineers, camp = the_battle(state).engineers, camp_of(state, self.side)
        if (camp in engineers) != self.present:
            yield EngineersAssigned(self.side, camp, self.present)


class FireBattery(Command, frozen=True):
    """Fire a battery, which gives it away."""

    verb = "dirtside fire"
    title = "A battery fires"
    noun = "battery's fire"
    button = "Fire"
    shown_on = ("board",)
    conduct = "play"

    battery: BatteryId
    target: Annotated[Name | None, Ask("What it fires at.")] = None
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        battery = _in_action(state, self.battery)
        yield from in_a_turn(state)
        if bar := bar_to_firing(state, battery):
            yield from unless_overridden(bar, self.reason)
        yield BatteryFired(battery.id, battery.name, self.target)


class Scoot(Command, frozen=True):
    """Move a battery. Left alone this turn, it hides again."""

    verb = "dirtside scoot"
    noun = "battery's move"
    conduct = "play"

    battery: BatteryId

    def decide(self, state: State, dice: Dice) -> Events:
        battery = _in_action(state, self.battery)
        if battery.position != "spotted":
            raise Refused(
                f"{battery.name} is already {battery.position}: a battery scoots once it has fired."
            )
        yield from in_a_turn(state)
        yield BatteryScooted(battery.id, battery.name)


class StrikeBattery(Command, frozen=True):
    """Make a ground attack on a battery that has fired.

    It spends an activation, and earns a shot. It can be intercepted until that shot is made. With
    --json the result has cover.
    """

    verb = "dirtside strike"
    noun = "strike"
    conduct = "play"

    pilot: Flyer
    battery: BatteryId
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight, battery = craft_of(state, self.pilot), _in_action(state, self.battery)
        check_hostile(state, flight, battery)
        yield from ready_to_activate(state, flight, self.reason)
        if battery.position == "hidden":
            rule = f"{battery.name} is hidden, and cannot be found until it fires"
            yield from unless_overridden(rule, self.reason)
        yield ActivationSpent(flight.pilot, "strike")
        yield shot_at(state, flight, battery, None)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"cover": battery_numbered(state, self.battery).cover}


def bar_to_firing(state: State, battery: Battery) -> str | None:
    """R: a battery fires once a turn, and may scoot afterwards but not before."""
    if battery.position == "moving":
        return Advice(f"{battery.name} is on the move", NEXT_TURN)
    if battery.fired == this_turn(state):
        return Advice(f"{battery.name} has fired", NEXT_TURN)
    return None


def _in_action(state: State, id: int) -> Battery:
    battery = battery_numbered(state, id)
    if battery.position == "destroyed":
        raise Refused(f"{battery.name} is destroyed: choose another battery.")
    return battery
