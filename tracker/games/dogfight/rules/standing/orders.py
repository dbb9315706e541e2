"""A pilot's standing orders: what they say, and setting them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from tracker.core.ask import Ask
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.event import PilotId
from tracker.core.names import surname_of
from tracker.core.phrasing import spaced
from tracker.core.state import Implicit, State
from tracker.gamelib.events import PilotEvent
from tracker.games.dogfight.rules.design import Location
from tracker.games.dogfight.rules.fight import Approach, Attack
from tracker.games.dogfight.rules.manoeuvring.pairings import Range
from tracker.squadron.model.pilot import Pilot

BailOutOrder = Literal["best", "always", "never"]
AttackOrder = Literal["best", "steady", Attack, "whim"]
ApproachOrder = Literal["best", "straight", Approach, "whim"]
WayHomeOrder = Literal["best", "race", "nurse"]


class Orders(Struct, frozen=True, forbid_unknown_fields=True):
    """How a pilot flies when nobody chooses.

    `leave_at` is a percentage of the aircraft's or the pilot's HP. `throttle_back` and `manoeuvres`
    allow those moves, where the odds favour them. `bail_out` is for one who has to come down.
    """

    fire_within: Annotated[
        Range, Ask("Hold fire beyond this range.", label="Fire within, in yards", metavar="YARDS")
    ] = 300
    half_rate: Annotated[
        bool, Ask("The rate of fire.", label="Fire at half rate", flag="--half-rate/--full-rate")
    ] = False
    throttle_back: Annotated[
        bool,
        Ask(
            "What to do on an oil leak.",
            label="Throttle back on an oil leak",
            flag="--throttle-back/--keep-throttle",
        ),
    ] = True
    leave_at: Annotated[
        int,
        Meta(ge=-500, le=100),
        Ask("Break off at this share of HP.", label="Leave at this % of HP", metavar="PERCENT"),
    ] = 50
    manoeuvres: Annotated[bool, Ask(label="Try Barrel Rolls and Wing Overs")] = True
    bail_out: Annotated[
        BailOutOrder,
        Ask(
            "Whether to jump, on having to come down. best goes by the odds.",
            label="Jump, on having to come down",
        ),
    ] = "best"
    way_home: Annotated[WayHomeOrder, Ask(label="The throttle on the way home")] = "best"
    attack: Annotated[
        AttackOrder,
        Ask(
            "The manoeuvre as Attacker. best goes by the pilot's own judgement.",
            label="As Attacker",
        ),
    ] = "best"
    approach: Annotated[
        ApproachOrder, Ask("The approach, when the pilot leads.", label="Approach, as leader")
    ] = "best"
    aim_at: Annotated[Location | None, Ask("A called shot, for every burst.")] = None


class StandingOrders(Implicit):
    """The orders that a pilot has been given. Its id is the pilot's."""

    kind = "standing-orders"

    orders: Orders = field(default_factory=Orders)


class StandingOrdersSet(PilotEvent, frozen=True):
    version = 2
    category = "roster"

    orders: Orders

    def fold(self, state: State) -> None:
        state.get(StandingOrders, self.pilot).orders = self.orders

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)}'s standing orders: {orders_in_words(self.orders)}"


class SetStandingOrders(Command, frozen=True):
    """Set the standing orders by which `auto` flies a pilot."""

    verb = "pilot orders"
    title = "Standing orders"
    noun = "standing orders"
    button = "Save"
    hint = "How this pilot flies when the fight is played by standing orders."
    shown_on = ("pilot",)
    conduct = "play"

    pilot: PilotId
    orders: Annotated[Orders, Ask(edits=True)]

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"orders": orders_of(state, settled.get("pilot", 0))}

    def decide(self, state: State, dice: Dice) -> Events:
        if self.orders != orders_of(state, state.get(Pilot, self.pilot).id):
            yield StandingOrdersSet(self.pilot, self.orders)


def orders_of(state: State, pilot: int) -> Orders:
    return state.get(StandingOrders, pilot).orders


def orders_in_words(orders: Orders) -> str:
    rate = " at half rate" if orders.half_rate else ""
    leak = "throttle back" if orders.throttle_back else "keep full throttle"
    unusual = {
        ", no Barrel Roll or Wing Over": not orders.manoeuvres,
        f", {orders.bail_out} bail out": orders.bail_out != "best",
        ", race home": orders.way_home == "race",
        ", nurse it home": orders.way_home == "nurse",
        f", attack: {spaced(orders.attack)}": orders.attack != "best",
        f", approach: {orders.approach}": orders.approach != "best",
        f", aim at the {orders.aim_at}": bool(orders.aim_at),
    }
    return (
        f"fire inside {orders.fire_within:,} yards{rate}, {leak} on an oil leak,"
        f" leave at {orders.leave_at}% HP{''.join(filter(unusual.get, unusual))}"
    )
