"""The arithmetic of a GURPS ranged attack."""

from bisect import bisect_left, bisect_right

from tracker.core.dice.rolling import Check
from tracker.core.rulebook import Modifier, Rule

AIM = Rule("aim", "G", "Accuracy and sights; from a vehicle, at most its Stability (B548).")
SIZE = Rule("size", "G", "The target's Size Modifier (B550).")
SPEED_RANGE = Rule("speed-range", "G", "Yards plus yards per second, rounded up a step (B550).")
RAPID_FIRE = Rule("rapid-fire", "G", "A bonus for the number of shots fired (B373).")
CALLED_SHOT = Rule("called-shot", "G", "The penalty for the place aimed at (B552, B554).")
SHOCK = Rule("shock", "G", "−1 per HP just lost, at most −4, and never on a Dodge (B419).")

_YARDS = (2, 3, 5, 7, 10, 15)
_FEWEST_SHOTS = (5, 9, 13, 17, 25, 50)


def speed_range(yards: int) -> Modifier:
    """`yards` is the range plus the target's speed. The six steps repeat with each ×10."""
    tens = 0
    while yards > _YARDS[-1] * 10**tens:
        tens += 1
    step = bisect_left([each * 10**tens for each in _YARDS], yards)
    return SPEED_RANGE(-(6 * tens + step))


def rapid_fire(shots: int) -> Modifier:
    """From 50 shots on, each doubling is another +1."""
    doublings = max((shots // _FEWEST_SHOTS[-1]).bit_length() - 1, 0)
    return RAPID_FIRE(bisect_right(_FEWEST_SHOTS, shots) + doublings)


def steadied(bonus: int, stability: int | None) -> int:
    """The aiming total, which on a moving vehicle cannot pass its Stability."""
    return bonus if stability is None else min(bonus, stability)


def hits_scored(attack: Check, recoil: int, shots: int) -> int:
    return min(1 + attack.margin // recoil, shots) if attack.success else 0
