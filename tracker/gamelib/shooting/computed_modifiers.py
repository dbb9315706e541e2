"""The modifiers that take working out."""

from bisect import bisect_left
from collections.abc import Callable

from tracker.gamelib.gurps import ranged
from tracker.gamelib.shooting import weapon
from tracker.gamelib.shooting.shot import Attempt

Working = Callable[[Attempt], int]

_MOST_HEXES = (1, 2, 4, 6, 10)
_SHOWN_OVER_COVER = ("at-face", "at-hand", "at-small-weapon", "at-weapon", "at-long-weapon")
_UNHIDDEN_BY_POSTURE = (*_SHOWN_OVER_COVER, "at-arm", "at-foot", "at-skull", "at-eye")


def penalty(name: str, *, each: int = 1, worst: int | None = None) -> Working:
    """So much off for each point of an entry's amount."""

    def working(attempt: Attempt) -> int:
        points = each * attempt.shot.amount(name)
        return -min(points, worst or points)

    return working


def amount_of(name: str) -> Working:
    return lambda attempt: attempt.shot.amount(name)


def size(attempt: Attempt) -> int:
    shot = attempt.shot
    return shot.amount("aperture") if shot.has("aperture") else shot.size


def speed_and_range(attempt: Attempt) -> int:
    """Smart rounds that are shot count 0.7 of the range, and homing ones none of it."""
    shot = attempt.shot
    shooting = shot.range if shot.ammo == "dumb" else -(-7 * shot.range // 10)
    yards = {"shooting": shooting, "lock": shot.range, "homing": 0}[attempt.roll]
    return ranged.speed_range(yards + shot.speed).value


def rapid_fire(attempt: Attempt) -> int:
    shots = attempt.shot.shots
    return ranged.rapid_fire(shots * 3 // 2 if attempt.shot.gestalt else shots).value


def all_out(attempt: Attempt) -> int:
    return int(attempt.shot.manoeuvre == "all-out")


def on_the_move(attempt: Attempt) -> int:
    return min(-2, weapon.bulk(attempt.shot)) if attempt.shot.manoeuvre == "move" else 0


def by_mount(stabilized: int, fixed: int, open_mount: int, handheld: int) -> Working:
    def working(attempt: Attempt) -> int:
        shot = attempt.shot
        if shot.has("stabilized-mount"):
            return stabilized
        if shot.has("fixed-mount"):
            return fixed
        return open_mount if shot.has("open-mount", "tripod") else handheld

    return working


def vehicle_dodged(attempt: Attempt) -> int:
    return -4 if attempt.shot.has("air-vehicle") else -2


def hexes_watched(attempt: Attempt) -> int:
    return -bisect_left(_MOST_HEXES, attempt.shot.amount("hexes-watched"))


def accuracy(attempt: Attempt) -> int:
    return weapon.accuracy(attempt.shot, homing=attempt.roll == "homing")


def extra_aim(attempt: Attempt) -> int:
    """R: with no scope, only the Accuracy limits it."""
    scope = attempt.shot.amount("scope") or attempt.shot.amount("fixed-scope")
    return min(attempt.aim - 1, 2, accuracy(attempt), scope or 2)


def variable_scope(attempt: Attempt) -> int:
    return min(attempt.shot.amount("scope"), attempt.aim)


def fixed_scope(attempt: Attempt) -> int:
    bonus = attempt.shot.amount("fixed-scope")
    return bonus if attempt.aim >= bonus else 0


def retained_aim(attempt: Attempt) -> int:
    return weapon.retained_accuracy(attempt.shot) if attempt.retains else 0


def laser(attempt: Attempt) -> int:
    """Laser-homing rounds see the spot for themselves. Otherwise the shooter has to."""
    shot = attempt.shot
    if attempt.roll == "homing" and shot.ammo == "laser-homing":
        return int(shot.designated)
    return int(shot.sees_the_spot)


def designator(attempt: Attempt) -> int:
    """R: two lasers give no more than one."""
    return 0 if attempt.shot.has("laser-sight") else laser(attempt)


def within(yards: int) -> Working:
    return lambda attempt: int(attempt.shot.range <= yards)


def hud_reflex(attempt: Attempt) -> int:
    return int(attempt.shot.range <= attempt.shot.amount("hud-reflex"))


def hud_link(attempt: Attempt) -> int:
    """It and improved sights take off the same point of darkness."""
    return int(not attempt.shot.has("improved-sights", "hud-reflex"))


def close_enough_in_the_dark(attempt: Attempt) -> int:
    return int(not attempt.sighted and attempt.shot.range <= (attempt.shot.per or 0))


def goggles(attempt: Attempt) -> int:
    return -4 if attempt.sighted else -1


def off_hand(attempt: Attempt) -> int:
    return 0 if attempt.shot.has("ambidextrous") else -4


def cover(value: int) -> Working:
    """An enemy who fires from cover has to show a face, a hand and a weapon."""

    def working(attempt: Attempt) -> int:
        shot = attempt.shot
        return 0 if shot.has("firing-from-cover") and shot.has(*_SHOWN_OVER_COVER) else value

    return working


def low_target(attempt: Attempt) -> int:
    """R: the vitals lie in the torso, which is also the target when no place is called."""
    return 0 if attempt.shot.has(*_UNHIDDEN_BY_POSTURE) else -2


def _sees_without_light(attempt: Attempt) -> bool:
    return attempt.roll == "homing" and attempt.shot.has("multispectral-ammo")


def darkness(attempt: Attempt) -> int:
    return 0 if _sees_without_light(attempt) else -attempt.shot.amount("darkness")


def total_darkness(attempt: Attempt) -> int:
    return 0 if _sees_without_light(attempt) else -10
