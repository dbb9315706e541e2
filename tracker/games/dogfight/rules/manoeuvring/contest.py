"""One pairing's manoeuvring: Tactics, Piloting and the range."""

from collections.abc import Generator
from typing import Literal, NamedTuple

from tracker.core.command import Events
from tracker.core.dice.rolling import Check, Dice
from tracker.core.event import Event
from tracker.core.phrasing import signed
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.fight import (
    Attack,
    Manoeuvre,
    Pairing,
    PairingEvent,
    Spoiled,
    note_fighting,
    the_fight,
    this_round,
)
from tracker.games.dogfight.rules.manoeuvring.attacks import attack_of
from tracker.games.dogfight.rules.manoeuvring.hazards import lose_control
from tracker.games.dogfight.rules.manoeuvring.pairings import (
    Reversal,
    RolesSettled,
    attacks_afresh,
    ended,
    speed_points,
)
from tracker.games.dogfight.rules.plane import FlightView, plane_of

# Yards for each degree from 0 up. The text's table skips 3, which its third example supplies.
YARDS = (50, 100, 150, 150, 200, 300, 300, 500)


# How a contest ends. A Barrel Roll can force an overshoot, and pressing in can end in one.
Upshot = Literal["moved", "forced-past", "flew-past", "wing-over", "shaken-off"]


class Tries(NamedTuple):
    """The manoeuvres that a pairing's two pilots have declared."""

    attack: Attack | None = None
    defence: Manoeuvre | None = None


class Win(NamedTuple):
    by_attacker: bool
    degree: int
    cause: int


class RangeChanged(PairingEvent, frozen=True):
    """A round's contest moves the range.

    `change` is what the table gave, negative when closing. The range itself stops at 0.
    """

    degree: int
    change: int
    range: int
    cause: int

    category = "action"

    def fold(self, state: State) -> None:
        the_fight(state).pairing(self.pairing).range = self.range
        note_fighting(state, self.attacker, self.defender)

    def words(self, state: State) -> str:
        attacker, defender = self.names(state)
        if self.change < 0:
            move = f"{attacker} wins by {self.degree} and closes {-self.change} yards on {defender}"
        else:
            move = f"{defender} wins by {self.degree} and opens {self.change} yards on {attacker}"
        return f"{move}: range {self.range:,}"


class RangeHeld(PairingEvent, frozen=True):
    range: int
    cause: int

    category = "action"

    def fold(self, state: State) -> None:
        note_fighting(state, self.attacker, self.defender)

    def words(self, state: State) -> str:
        attacker, defender = self.names(state)
        return f"Neither {attacker} nor {defender} gains: range {self.range:,}"


class AimSpoiled(PairingEvent, frozen=True):
    penalty: int
    cause: int

    category = "action"

    def fold(self, state: State) -> None:
        spoiled = Spoiled(this_round(state), self.penalty, state.seq)
        the_fight(state).pairing(self.pairing).spoiled = spoiled

    def words(self, state: State) -> str:
        attacker, defender = self.names(state)
        return f"{defender}'s Barrel Roll gives {attacker} {signed(self.penalty)} to hit this round"


class Overshot(PairingEvent, frozen=True):
    yards: int
    cause: int

    category = "action"
    grave = True

    def words(self, state: State) -> str:
        attacker, defender = self.names(state)
        return f"{attacker} overshoots {defender} by {self.yards} yards"


def manoeuvre(state: State, dice: Dice, pairing: Pairing, declared: Manoeuvre | None) -> Events:
    """`declared` is what the Defender has said that he will try."""
    attacker, defender = plane_of(state, pairing.attacker), plane_of(state, pairing.defender)
    tries = Tries(attack_of(attacker), declared)
    if tries.attack == "dive-through":
        return
    edges = [_tactics(state, dice, plane) for plane in (attacker, defender)]
    attack = _piloting(dice, attacker, defender, edges[0], tries, defending=False)
    defence = _piloting(dice, defender, attacker, edges[1], tries, defending=True)
    win = winner_of(state, attack, defence)
    upshot = upshot_of(tries, win, defence)

    if defence and upshot == "forced-past":
        yield from _overshoot(state, dice, pairing, defence)
    elif win and upshot == "flew-past":
        yield _fly_past(pairing, defender, win)
    elif win and upshot == "wing-over":
        yield _settled(pairing, "wing-over", True, pairing.range, win.cause)
    elif win and upshot == "shaken-off":
        yield ended(pairing, "shaken-off", win.cause)
    else:
        lull = yield from _move(state, dice, pairing, win, tries)
        rolling = declared == "barrel-roll"
        if rolling and defence and not lull and (penalty := aim_spoiled(attack, defence)):
            who = pairing.attacker, pairing.defender, pairing.id
            yield AimSpoiled(*who, penalty, defence.seq)

    for plane, roll in (attacker, attack), (defender, defence):
        if roll and roll.failure and rulebook.HAZARDS.is_on(state):
            yield from lose_control(state, dice, plane, roll)


def upshot_of(tries: Tries, win: Win | None, defence: Check | None) -> Upshot:
    """One who hangs back is never turned on, though his quarry can still get away."""
    lost = win is not None and not win.by_attacker
    if lost and tries.defence == "break-off":
        return "shaken-off"
    if tries.attack == "hang-back":
        return "moved"
    if tries.defence == "barrel-roll" and defence and defence.critical_success:
        return "forced-past"
    if lost and tries.defence == "wing-over":
        return "wing-over"
    return "flew-past" if lost and tries.attack == "press-in" else "moved"


def aim_spoiled(attack: Check | None, roll: Check) -> int:
    """A Barrel Roll's penalty on the shot: its margin, less half of the Attacker's own."""
    offset = attack.margin // 2 if attack and attack.success else 0
    return min(offset - roll.margin, 0)


def piloting_target(
    plane: FlightView, foe: FlightView, tactics_margin: int, tries: Tries, *, defending: bool
) -> int:
    """What the pilot would need on this round's Piloting roll."""
    terms = _on_piloting(plane, foe, _edge(plane.state, tactics_margin), tries, defending=defending)
    return plane.pilot.profile.piloting + sum(term.value for term in terms)


def _stunts(plane: FlightView, foe: FlightView, tries: Tries, *, defending: bool) -> list[Modifier]:
    rolling = [rulebook.BARREL_ROLL(-6)] if tries.defence == "barrel-roll" else []
    if not defending:
        return [*rolling, rulebook.PRESSING_IN(2)] if tries.attack == "press-in" else rolling
    if tries.defence == "break-off" and rulebook.SPEED_TELLS.is_on(plane.state):
        return [rulebook.SPEED(speed_points(plane, foe))]
    return [rulebook.WING_OVER(-4)] if tries.defence == "wing-over" else rolling


def _tactics(state: State, dice: Dice, plane: FlightView) -> Modifier | None:
    if plane.marks("blackout"):
        return None
    roll = dice.check(plane.pilot.id, rulebook.TACTICS, plane.pilot.profile.tactics, *plane.shock())
    return _edge(state, roll.margin, roll.seq)


def _edge(state: State, margin: int, cause: int | None = None) -> Modifier:
    # Floor division rounds a bonus down and a penalty up, as the text asks.
    half = rulebook.TACTICS_MARGIN.of(state) == "half"
    return rulebook.TACTICAL_EDGE(margin // 2 if half else margin, cause)


def _piloting(
    dice: Dice,
    plane: FlightView,
    foe: FlightView,
    edge: Modifier | None,
    tries: Tries,
    *,
    defending: bool,
) -> Check | None:
    if edge is None:
        return None
    terms = _on_piloting(plane, foe, edge, tries, defending=defending)
    return dice.check(plane.pilot.id, rulebook.PILOTING, plane.pilot.profile.piloting, *terms)


def _on_piloting(
    plane: FlightView, foe: FlightView, edge: Modifier, tries: Tries, *, defending: bool
) -> list[Modifier]:
    lead = plane.accel - foe.accel
    accel = rulebook.ACCEL(abs(lead) // 2 * (1 if lead > 0 else -1))
    stunts = _stunts(plane, foe, tries, defending=defending)
    return [*plane.handling(), edge, *plane.instruments(), accel, *stunts, *plane.in_the_contest()]


def winner_of(state: State, attack: Check | None, defence: Check | None) -> Win | None:
    """A pilot who has blacked out makes no roll, and loses to anyone who is awake."""
    if attack is None or defence is None:
        awake = attack or defence
        return awake and Win(awake is attack, max(awake.margin, 0), awake.seq)
    whole = rulebook.DEFENDER_MARGIN.of(state) == "whole"
    return judge_contest(attack, defence, whole_defence=whole)


def judge_contest(attack: Check, defence: Check, *, whole_defence: bool) -> Win | None:
    if attack.margin == defence.margin or (attack.failure and defence.failure):
        return None
    if defence.failure:
        return Win(True, attack.margin + abs(defence.margin) // 2, attack.seq)
    if attack.failure:
        return Win(False, defence.margin + abs(attack.margin) // 2, defence.seq)
    net = attack.margin - (defence.margin if whole_defence else defence.margin // 2)
    return Win(net >= 0, abs(net), (attack if net >= 0 else defence).seq)


def yards_moved(win: Win, tries: Tries) -> int:
    """What the table gives for a win, negative when the range closes."""
    yards = YARDS[min(win.degree, len(YARDS) - 1)]
    if not win.by_attacker:
        return yards
    return -yards // 2 if tries.attack == "hang-back" else -yards


def range_after(pairing: Pairing, change: int, tries: Tries) -> int:
    """Beyond the starting range comes new initiative, which one who hangs back never risks."""
    yards = max(pairing.range + change, 0)
    return min(yards, pairing.start) if tries.attack == "hang-back" else yards


def _move(
    state: State, dice: Dice, pairing: Pairing, win: Win | None, tries: Tries
) -> Generator[Event, None, bool]:
    """Move the range, and say whether that forced new initiative."""
    who = pairing.attacker, pairing.defender, pairing.id
    if win is None:
        yield RangeHeld(*who, pairing.range, state.seq)
        return False
    change = yards_moved(win, tries)
    yield RangeChanged(*who, win.degree, change, range_after(pairing, change, tries), win.cause)
    if win.by_attacker or pairing.range <= pairing.start:
        return False
    swapped, cause = _fresh_initiative(state, dice, pairing)
    yield _settled(pairing, "initiative", swapped, pairing.start, cause)
    return True


def _overshoot(state: State, dice: Dice, pairing: Pairing, roll: Check) -> Events:
    attacker, defender = plane_of(state, pairing.attacker), plane_of(state, pairing.defender)
    # Taking off a half rounded down leaves the whole rounded up.
    yards = max(attacker.yards_per_second - defender.yards_per_second // 2, 0)
    yield Overshot(pairing.attacker, pairing.defender, pairing.id, yards, roll.seq)
    swapped, cause = _fresh_initiative(state, dice, pairing)
    yield _settled(pairing, "overshoot", swapped, yards if swapped else pairing.start, cause)


def _fly_past(pairing: Pairing, defender: FlightView, win: Win) -> RolesSettled:
    """H: he ends up ahead of a fighter, and has to come round again on a bomber."""
    yards = pairing.start if defender.is_bomber else pairing.range
    return _settled(pairing, "flew-past", not defender.is_bomber, yards, win.cause)


def _fresh_initiative(state: State, dice: Dice, pairing: Pairing) -> tuple[bool, int]:
    """Whether the Defender becomes the Attacker, and the roll that decides it."""
    attacker, defender = plane_of(state, pairing.attacker), plane_of(state, pairing.defender)
    kept, cause = attacks_afresh(dice, attacker, defender)
    return not kept, cause


def _settled(
    pairing: Pairing, how: Reversal, swapped: bool, yards: int, cause: int
) -> RolesSettled:
    attacker, defender = pairing.attacker, pairing.defender
    if swapped:
        attacker, defender = defender, attacker
    lull = how not in ("wing-over", "flew-past") or not swapped
    return RolesSettled(attacker, defender, pairing.id, yards, swapped, lull, how, cause)
