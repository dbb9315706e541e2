"""The optional rules for G-forces and for losing control."""

from tracker.core.command import Events
from tracker.core.dice.rolling import Check, Dice
from tracker.core.names import surname_of
from tracker.core.phrasing import signed
from tracker.core.revision import since
from tracker.core.state import State
from tracker.gamelib.events import FlightEvent, PilotEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.loss import Blame, abandon, crash, without_its_pilot
from tracker.games.dogfight.rules.damage.wounds import wound
from tracker.games.dogfight.rules.fight import mark, the_fight
from tracker.games.dogfight.rules.plane import FlightView
from tracker.games.dogfight.rules.standing.orders import orders_of
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.model.sortie_events import PassedOut

_FEET_IN_A_YARD = 3
# In feet.
LOWEST_JUMP = 500


class FatigueLost(PilotEvent, frozen=True):
    category = "action"

    lost: int
    fp: int
    cause: int

    def fold(self, state: State) -> None:
        fatigue = the_fight(state).fatigue
        fatigue[self.pilot] = fatigue.get(self.pilot, 0) + self.lost

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} loses {self.lost} FP, and has {self.fp}"


class BlackedOut(PilotEvent, frozen=True):
    cause: int

    category = "action"
    grave = True

    def fold(self, state: State) -> None:
        mark(state, self.pilot, "blackout")

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} blacks out and loses the round"


class ControlSlipped(PilotEvent, frozen=True):
    category = "action"

    penalty: int
    cause: int

    def fold(self, state: State) -> None:
        mark(state, self.pilot, "hazard", self.penalty)

    def words(self, state: State) -> str:
        name = surname_of(state, self.pilot)
        return f"{name} skids: no Aim, and {signed(self.penalty)} to hit this round"


class Dived(PilotEvent, frozen=True):
    cause: int

    category = "action"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        mark(state, self.pilot, "dive")

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} falls into a dive, and loses this round's shot"


class HeightLost(FlightEvent, frozen=True):
    yards: int
    feet_left: int
    cause: int

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        the_fight(state).enter(self.aircraft).yards_fallen += self.yards

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} falls {self.yards} yards, to {self.feet_left:,} ft"


def pull_g(state: State, dice: Dice, plane: FlightView) -> Events:
    pilot = plane.pilot
    roll = dice.check(pilot.id, rulebook.G_FORCE, pilot.profile.ht, rulebook.SEATED(2))
    before = plane.fp_left
    if roll.failure:
        lost = fp_lost(roll)
        yield FatigueLost(pilot.id, lost, before - lost, roll.seq)
    if roll.critical_failure:
        yield BlackedOut(pilot.id, roll.seq)
    yield from _exhaustion(state, dice, plane, before, roll.seq)


def fp_lost(failed: Check) -> int:
    return (1 - failed.margin) // 2


@since(2)
def _exhaustion(state: State, dice: Dice, plane: FlightView, before: int, cause: int) -> Events:
    """B426: from 0 FP each point costs 1 HP and acting takes Will. At −1 × FP he passes out."""
    pilot, floor = plane.pilot, -plane.pilot.profile.fp
    now = max(plane.fp_left, floor)
    if (injury := min(before, 0) - now) > 0:
        yield from wound(state, dice, plane, pilot, injury, "body", cause=cause)
    if now == floor and plane.is_awake(pilot):
        yield PassedOut(pilot.id, cause)
    yield from without_its_pilot(state, dice, plane, plane.flyer.wounders)
    if now <= 0 and plane.flight.flying and not plane.marks("blackout"):
        # R: Will is IQ, and a failure costs only the round.
        roll = dice.check(pilot.id, rulebook.WILL, pilot.profile.iq, cause=cause)
        if roll.failure:
            yield BlackedOut(pilot.id, roll.seq)


def only_skids(plane: FlightView, failed: Check) -> bool:
    return -failed.margin <= plane.design.stability and not failed.critical_failure


def feet_left_after(plane: FlightView, yards: int) -> int:
    """Its height if it falls that many more yards."""
    height = sortie_under_way(plane.state).briefing.height
    return max(height - (plane.flyer.yards_fallen + yards) * _FEET_IN_A_YARD, 0)


@since(2, before=False)
def jumps_from_a_dive(state: State, plane: FlightView, falls: int) -> bool:
    """H: he jumps before a fall would leave him too low to, and at once if no roll can succeed.

    `falls` are the further failures that are supposed to have come first.
    """
    if orders_of(state, plane.pilot.id).bail_out == "never":
        return False
    yards = max(plane.yards_per_second, 1)
    now, after = (feet_left_after(plane, each * yards) for each in (falls, falls + 1))
    terms = [*plane.on_piloting(), rulebook.DIVING(-5)]
    hopeless = not plane.chances(rulebook.RECOVERY, plane.pilot.profile.piloting, *terms).success
    return now >= LOWEST_JUMP and (hopeless or after < LOWEST_JUMP)


def lose_control(state: State, dice: Dice, plane: FlightView, failed: Check) -> Events:
    """B466: a skid, or beyond the aircraft's Stability a dive, until he recovers or jumps."""
    pilot = plane.pilot
    if only_skids(plane, failed):
        yield ControlSlipped(pilot.id, failed.margin, failed.seq)
        return
    yield Dived(pilot.id, failed.seq)
    dive = state.seq
    terms = [*plane.on_piloting(), rulebook.DIVING(-5, dive)]
    while plane.flight.flying:
        if jumps_from_a_dive(state, plane, 0):
            blame = Blame("dive", dive, plane.flyer.harm)
            yield from abandon(state, dice, plane, "abandoned in a dive", blame)
            return
        roll = dice.check(pilot.id, rulebook.RECOVERY, pilot.profile.piloting, *terms, cause=dive)
        if roll.success:
            return
        yards = max(plane.yards_per_second, 1)
        feet_left = feet_left_after(plane, yards)
        yield HeightLost(pilot.id, plane.id, yards, feet_left, roll.seq)
        if not feet_left:
            yield from crash(state, plane)
