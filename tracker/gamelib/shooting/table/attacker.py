"""Sections A1 to A4 of the table: the attacker's manoeuvre, situation, vehicle and watch."""

from bisect import bisect_left

from tracker.core.remedy import Give
from tracker.gamelib import ranged
from tracker.gamelib.shooting import weapon
from tracker.gamelib.shooting.entry import EVERY, SHOOTER, SHOOTING, Amount, ModifierEntry, penalty
from tracker.gamelib.shooting.shot import Attempt

VEHICLE = "vehicle"
_MOST_HEXES = (1, 2, 4, 6, 10)


def _all_out(attempt: Attempt) -> int:
    return int(attempt.shot.manoeuvre == "all-out")


def _on_the_move(attempt: Attempt) -> int:
    return min(-2, weapon.bulk(attempt.shot)) if attempt.shot.manoeuvre == "move" else 0


def _vehicle_dodged(attempt: Attempt) -> int:
    return -4 if attempt.shot.has("air-vehicle") else -2


def _hexes_watched(attempt: Attempt) -> int:
    return -bisect_left(_MOST_HEXES, attempt.shot.amount("hexes-watched"))


def _vehicle(name: str, where: str, *by_column: int) -> ModifierEntry:
    stabilized, fixed, open_mount, handheld = by_column

    def worth(attempt: Attempt) -> int:
        if attempt.shot.has("stabilized-mount"):
            return stabilized
        if attempt.shot.has("fixed-mount"):
            return fixed
        return open_mount if attempt.shot.has("open-mount", "tripod") else handheld

    shown = "/".join(map(str, by_column)).replace("-", "−")
    text = f"From {where}: a stabilized mount, a fixed one, an open one, or in the hands."
    return ModifierEntry(name, EVERY, worth, text, shown, group=VEHICLE)


MANOEUVRE = (
    ModifierEntry(
        "all-out-attack",
        SHOOTING,
        _all_out,
        "A determined All-Out Attack, with the sights.",
        "+1",
        follows=(Give("manoeuvre", "all-out"),),
    ),
    ModifierEntry(
        "move-and-attack",
        SHOOTING,
        _on_the_move,
        "Move and Attack costs the worse of −2 and Bulk.",
        "−2 or Bulk",
        follows=(Give("manoeuvre", "move"),),
    ),
    ModifierEntry("rapid-attack", SHOOTING, -6, "Ranged Rapid Attack: two attacks, at −6 each."),
)

SITUATION = (
    penalty("affliction", SHOOTER, "An affliction, such as coughing, that takes N off DX."),
    penalty(
        "bad-footing", SHOOTER, "Bad footing: −2, or worse if the GM says so.", Amount(2, 100, 2)
    ),
    ModifierEntry(
        "close-combat",
        SHOOTER,
        lambda attempt: weapon.bulk(attempt.shot),
        "In close combat the weapon's Bulk is a penalty, and no lock is possible.",
        "Bulk",
    ),
    ModifierEntry("grappled", SHOOTER, -4, "The shooter is grappled."),
    penalty("damaged-weapon", SHOOTER, "The weapon has just lost N HP: at most −4.", worst=4),
    penalty(
        "major-distraction",
        SHOOTER,
        "A major distraction, such as being ablaze: −3 or worse.",
        Amount(3, 100, 3),
    ),
    ModifierEntry("minor-distraction", SHOOTER, -2, "A minor distraction, like a sleeve on fire."),
    penalty(
        "shock",
        SHOOTER,
        "The shooter lost N HP last turn: at most −4.",
        worst=4,
        shares=ranged.SHOCK,
    ),
    ModifierEntry(
        "too-weak",
        SHOOTER,
        lambda attempt: -weapon.strength_deficit(attempt.shot),
        "−1 for each point of ST that the shooter lacks.",
        "−1 each",
        follows=(Give("st"), Give("min_st")),
    ),
    ModifierEntry(
        "overheated",
        SHOOTER,
        0,
        "A small arm that has fired 225 rounds within a minute.",
        "Acc, Malf. −1",
    ),
)

MOVING_VEHICLE = (
    _vehicle("air-vehicle", "an aircraft or a flying mount", 0, 0, 0, -1),
    _vehicle("good-road", "a vehicle on a good road", 0, 0, 0, -1),
    _vehicle("bad-road", "a vehicle on a bad road", 0, -1, -2, -3),
    _vehicle("off-road", "a vehicle off the road", -1, -2, -3, -4),
    _vehicle("calm-water", "a vessel on calm water", 0, -1, -2, -3),
    _vehicle("rough-water", "a vessel on rough water", -1, -2, -3, -4),
    _vehicle("space-vehicle", "a spacecraft", 0, 0, 0, 0),
    ModifierEntry(
        "stabilized-mount",
        EVERY,
        0,
        "The turret or open mount is stabilized, so Stability does not limit the aim.",
    ),
    ModifierEntry("hanging-rider", EVERY, -6, "Hanging off the side, to shoot over or under."),
    ModifierEntry("turning-in-saddle", EVERY, -4, "Twisting in an open seat to shoot behind."),
    ModifierEntry(
        "vehicle-dodged",
        EVERY,
        _vehicle_dodged,
        "Someone else made the vehicle dodge last turn: −4 with air-vehicle.",
        "−2",
    ),
    penalty("failed-control", EVERY, "The vehicle's control roll failed by N."),
)

OPPORTUNITY_FIRE = (
    ModifierEntry("checking-target", SHOOTER, -2, "Making sure of the target before firing."),
    ModifierEntry(
        "hexes-watched",
        SHOOTING,
        _hexes_watched,
        "Watching N hexes. A lock can watch only one.",
        "0 to −5",
        amount=Amount(1, 10**6),
        group="area watched",
    ),
    ModifierEntry("line-watched", SHOOTING, -2, "Watching a line of hexes.", group="area watched"),
)
