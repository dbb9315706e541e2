"""A pilot's plan for the coming round, which stands in for their standing orders until it ends."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict

from tracker.core.ask import Ask, OwnFlyer
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.names import surname_of
from tracker.core.phrasing import listed
from tracker.core.remedy import Omit
from tracker.core.state import Implicit, State
from tracker.gamelib.events import PilotEvent
from tracker.games.dogfight.rules.design import Location
from tracker.games.dogfight.rules.guns.aiming import CalledShot, HalfRate
from tracker.games.dogfight.rules.manoeuvring.pairings import Range
from tracker.games.dogfight.rules.plane import plane_of
from tracker.squadron.model.sortie import sortie_under_way


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """Orders for one round. Whatever they leave open follows the standing orders.

    To `press_on` is neither to throttle back nor to leave, whatever the damage.
    """

    fire_within: Range | None = None
    hold_fire: bool = False
    half: bool = False
    aim_at: Location | None = None
    press_on: bool = False

    def __str__(self) -> str:
        shot = [
            f"inside {self.fire_within:,} yards" if self.fire_within is not None else "",
            "at half rate" if self.half else "",
            f"at the {self.aim_at}" if self.aim_at else "",
        ]
        parts = [
            " ".join(["fire", *filter(None, shot)]) if any(shot) else "",
            "hold fire" if self.hold_fire else "",
            "press on" if self.press_on else "",
        ]
        return listed(filter(None, parts)) or "follow standing orders"


NO_PLAN = Plan()


class Plans(Implicit):
    """Each pilot's plan, with the round that it is for. Its id is the sortie's."""

    kind = "plans"

    by_pilot: dict[int, tuple[Plan, int]] = {}


class RoundPlanned(PilotEvent, frozen=True):
    sortie: int
    round: int
    plan: Plan

    category = "routine"

    def fold(self, state: State) -> None:
        state.get(Plans, self.sortie).by_pilot[self.pilot] = self.plan, self.round

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} means to {self.plan} in round {self.round}"


class PlanRound(Command, frozen=True):
    """Give a pilot conditional orders for the next round of auto.

    They stand in for the standing orders until that round is over. With no option, they are taken
    back.
    """

    verb = "plan"
    title = "Plan the next round"
    noun = "plan for the round"
    button = "Save"
    hint = "For a round that is flown in one go. What you leave open follows the standing orders."
    shown_on = ("board", "cockpit")
    conduct = "play"

    pilot: OwnFlyer
    fire_within: Annotated[
        Range | None,
        Ask(
            "Fire only inside this range.",
            label="Fire only within, in yards",
            players=True,
            metavar="YARDS",
        ),
    ] = None
    hold_fire: Annotated[bool, Ask("Do not fire.", players=True)] = False
    half: HalfRate = False
    aim_at: CalledShot = None
    press_on: Annotated[
        bool,
        Ask(
            "Neither throttle back nor leave for damage.",
            label="Press on, whatever the damage",
            players=True,
        ),
    ] = False

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        return asdict(coming_plan(state, settled.get("pilot", 0)))

    def given_for(self) -> int:
        return self.pilot

    def decide(self, state: State, dice: Dice) -> Events:
        pilot, sortie = plane_of(state, self.pilot).pilot.id, sortie_under_way(state)
        if self.hold_fire and (self.fire_within is not None or self.half or self.aim_at):
            raise Refused("A pilot cannot both hold fire and plan a shot", Omit("hold_fire"))
        plan = Plan(self.fire_within, self.hold_fire, self.half, self.aim_at, self.press_on)
        if plan != coming_plan(state, pilot):
            yield RoundPlanned(pilot, sortie.id, sortie.rounds + 1, plan)


def plan_of(state: State, pilot: int) -> Plan:
    """The plan in force. It holds from when it is made, so that no shot slips in before it."""
    return _plan_for(state, pilot, sortie_under_way(state).rounds)


def coming_plan(state: State, pilot: int) -> Plan:
    return _plan_for(state, pilot, sortie_under_way(state).rounds + 1)


def _plan_for(state: State, pilot: int, round: int) -> Plan:
    plan, until = state.get(Plans, sortie_under_way(state).id).by_pilot.get(pilot, (NO_PLAN, 0))
    return plan if round <= until else NO_PLAN
