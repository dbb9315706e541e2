"""Sections A8 and A9 of the table: the target, and how well it can be seen."""

from functools import partial

from tracker.core.remedy import Give
from tracker.gamelib import ranged
from tracker.gamelib.shooting import rulebook
from tracker.gamelib.shooting.entry import (
    EVERY,
    HOMING,
    SHOOTER,
    SHOOTING,
    Amount,
    ModifierEntry,
    amount_of,
    penalty,
)
from tracker.gamelib.shooting.shot import Attempt

CALLED, COVER = "called shot", "kind of cover"
_SHOWN_OVER_COVER = ("at-face", "at-hand", "at-small-weapon", "at-weapon", "at-long-weapon")
_UNHIDDEN_BY_POSTURE = (*_SHOWN_OVER_COVER, "at-arm", "at-foot", "at-skull", "at-eye")


def _size(attempt: Attempt) -> int:
    shot = attempt.shot
    return shot.amount("aperture") if shot.has("aperture") else shot.size


def _speed_and_range(attempt: Attempt) -> int:
    """Smart rounds that are shot count 0.7 of the range, and homing ones none of it."""
    shot = attempt.shot
    shooting = shot.range if shot.ammo == "dumb" else -(-7 * shot.range // 10)
    yards = {"shooting": shooting, "lock": shot.range, "homing": 0}[attempt.roll]
    return ranged.speed_range(yards + shot.speed).value


def _low_target(attempt: Attempt) -> int:
    """R: the vitals lie in the torso, which is also the target when no place is called."""
    return 0 if attempt.shot.has(*_UNHIDDEN_BY_POSTURE) else -2


def _sees_without_light(attempt: Attempt) -> bool:
    return attempt.roll == "homing" and attempt.shot.has("multispectral-ammo")


def _darkness(attempt: Attempt) -> int:
    return 0 if _sees_without_light(attempt) else -attempt.shot.amount("darkness")


def _total_darkness(attempt: Attempt) -> int:
    return 0 if _sees_without_light(attempt) else -10


def _hud_link(attempt: Attempt) -> int:
    """It and improved sights take off the same point of darkness."""
    return int(not attempt.shot.has("improved-sights", "hud-reflex"))


def _close_enough_in_the_dark(attempt: Attempt) -> int:
    return int(not attempt.sighted and attempt.shot.range <= (attempt.shot.per or 0))


def _cover(name: str, value: int, exposed: str) -> ModifierEntry:
    def worth(attempt: Attempt) -> int:
        """An enemy who fires from cover has to show a face, a hand and a weapon."""
        shot = attempt.shot
        return 0 if shot.has("firing-from-cover") and shot.has(*_SHOWN_OVER_COVER) else value

    text = f"Solid cover leaves {exposed} of the target exposed."
    return ModifierEntry(name, EVERY, worth, text, f"−{-value}", group=COVER)


def _called(name: str, value: int, place: str) -> ModifierEntry:
    return ModifierEntry(name, EVERY, value, f"A shot at {place}.", group=CALLED)


_unseen = partial(ModifierEntry, pool="visibility", starred=True)
_night_ammo = partial(ModifierEntry, switch=rulebook.AMMO_NIGHT_VISION, group="grade of ammunition")


TARGET = (
    ModifierEntry(
        "size",
        EVERY,
        _size,
        "The target's Size Modifier.",
        "SM",
        follows=(Give("size"),),
        shares=ranged.SIZE,
    ),
    ModifierEntry(
        "speed-range",
        EVERY,
        _speed_and_range,
        "Range plus speed. Smart rounds count 0.7 of the range, and a Homing Attack none.",
        "0 and down",
        follows=(Give("range"), Give("speed")),
        shares=ranged.SPEED_RANGE,
    ),
    ModifierEntry(
        "aperture",
        EVERY,
        0,
        "Through a slit or at an object, whose SM N is the size.",
        "SM",
        amount=Amount(-50, 50),
    ),
    _cover("very-light-cover", -1, "three quarters"),
    _cover("light-cover", -2, "half"),
    _cover("medium-cover", -3, "a third"),
    _cover("heavy-cover", -4, "a quarter or less"),
    ModifierEntry(
        "firing-from-cover",
        EVERY,
        0,
        "The target fires from its cover, which is then no help to its face, hand or weapon.",
    ),
    penalty(
        "intervening",
        EVERY,
        "N figures stand in the way.",
        Amount(1, 100, 1),
        each=4,
        shown="−4 each",
    ),
    ModifierEntry(
        "low-target",
        EVERY,
        _low_target,
        "Crouching, kneeling, sitting, crawling or lying: for the torso, groin or legs.",
        "−2",
    ),
    penalty(
        "partly-exposed",
        EVERY,
        "What is aimed at is only partly exposed: −2 to −6.",
        Amount(2, 6, 2),
    ),
    _called("at-torso", 0, "the torso"),
    _called("at-arm", -2, "an arm"),
    _called("at-leg", -2, "a leg"),
    _called("at-groin", -3, "the groin or pelvis"),
    _called("at-vitals", -3, "the vitals, if it pierces or impales"),
    _called("at-hand", -4, "a hand"),
    _called("at-foot", -4, "a foot"),
    _called("at-face", -5, "the face"),
    _called("at-skull", -7, "the skull"),
    _called("at-eye", -9, "an eye, if it pierces or impales"),
    _called("at-small-weapon", -5, "a weapon of reach C, like a pistol"),
    _called("at-weapon", -4, "a weapon of reach 1, like a baton"),
    _called("at-long-weapon", -3, "a weapon of reach 2 or more, like a rifle"),
    ModifierEntry("not-piercing", EVERY, 0, "The attack neither pierces nor impales."),
    ModifierEntry("surprise", EVERY, 4, "The target is unaware.", switch=rulebook.SURPRISE),
)

VISIBILITY = (
    _unseen("blind", SHOOTER, -10, "The shooter is blind. A homing round is not.", origin="R"),
    _unseen("invisible-target", EVERY, -10, "The target is wholly invisible."),
    _unseen(
        "total-darkness",
        EVERY,
        _total_darkness,
        "There is no light at all.",
        "−10",
        group="darkness",
    ),
    _unseen("cannot-see-foe", EVERY, -6, "The foe cannot be seen.", group="unseen foe"),
    _unseen(
        "unseen-foe-located",
        EVERY,
        -4,
        "The foe is unseen, but placed within a yard.",
        group="unseen foe",
    ),
    ModifierEntry(
        "darkness",
        EVERY,
        _darkness,
        "Partial darkness.",
        "−N",
        amount=Amount(1, 9),
        pool="visibility",
        group="darkness",
    ),
    penalty(
        "fog", EVERY, "Fog or smoke, which no night sight lifts.", Amount(1, 9), pool="visibility"
    ),
    ModifierEntry("light-concealment", EVERY, -2, "Bushes or the like.", pool="visibility"),
    ModifierEntry(
        "flat-night-goggles",
        SHOOTER,
        -3,
        "Night goggles that spoil depth perception.",
        pool="visibility",
    ),
    ModifierEntry(
        "close-in-the-dark",
        SHOOTING,
        0,
        "An unsighted shot within Per yards lifts 1 of darkness.",
        follows=(Give("per"),),
        lifts=_close_enough_in_the_dark,
    ),
    ModifierEntry(
        "night-vision",
        SHOOTER,
        0,
        "The shooter's Night Vision lifts N of darkness.",
        amount=Amount(1, 9),
        lifts=amount_of("night-vision"),
        origin="G",
    ),
    ModifierEntry(
        "hud-link",
        SHOOTER,
        0,
        "A HUD link lifts 1 of darkness from a sighted shot.",
        needs="sights",
        lifts=_hud_link,
    ),
    ModifierEntry(
        "improved-sights",
        SHOOTER,
        0,
        "Improved Visibility Sights lift that same 1.",
        needs="sights",
        lifts=1,
    ),
    ModifierEntry(
        "illuminated-reticle",
        SHOOTER,
        0,
        "A scope with one lifts 2 of darkness, not 1.",
        needs="sights",
        lifts=1,
    ),
    _night_ammo(
        "military-ammo",
        HOMING,
        0,
        "Good homing rounds of 5.6mm to 10mm have Night Vision 4.",
        lifts=4,
    ),
    _night_ammo(
        "military-4mm-ammo", HOMING, 0, "Good homing rounds of 4mm have Night Vision 2.", lifts=2
    ),
    _night_ammo(
        "ammo-night-vision",
        HOMING,
        0,
        "The homing round has Night Vision N.",
        amount=Amount(1, 9),
        lifts=amount_of("ammo-night-vision"),
    ),
    _night_ammo(
        "multispectral-ammo",
        HOMING,
        0,
        "A multi-spectral missile ignores all darkness.",
        origin="R",
    ),
)
