"""Sections A5 to A7 of the table: aiming, sights, grips and rapid fire."""

from functools import partial

from tracker.core.remedy import Give
from tracker.gamelib import ranged
from tracker.gamelib.shooting import rulebook, weapon
from tracker.gamelib.shooting.entry import (
    EVERY,
    FIRED,
    HOMING,
    SHOOTER,
    SHOOTING,
    Amount,
    ModifierEntry,
    Worth,
    amount_of,
    penalty,
)
from tracker.gamelib.shooting.shot import Attempt

BRACING = "brace or mount"


def _accuracy(attempt: Attempt) -> int:
    return weapon.accuracy(attempt.shot, homing=attempt.roll == "homing")


def _extra_aim(attempt: Attempt) -> int:
    """R: with no scope, only the Accuracy limits it."""
    scope = attempt.shot.amount("scope") or attempt.shot.amount("fixed-scope")
    return min(attempt.aim - 1, 2, _accuracy(attempt), scope or 2)


def _variable_scope(attempt: Attempt) -> int:
    return min(attempt.shot.amount("scope"), attempt.aim)


def _fixed_scope(attempt: Attempt) -> int:
    bonus = attempt.shot.amount("fixed-scope")
    return bonus if attempt.aim >= bonus else 0


def _retained_aim(attempt: Attempt) -> int:
    return weapon.retained_accuracy(attempt.shot) if attempt.retains else 0


def _laser(attempt: Attempt) -> int:
    """Laser-homing rounds see the spot for themselves. Otherwise the shooter has to."""
    shot = attempt.shot
    if attempt.roll == "homing" and shot.ammo == "laser-homing":
        return int(shot.designated)
    return int(shot.sees_the_spot)


def _designator(attempt: Attempt) -> int:
    """R: two lasers give no more than one."""
    return 0 if attempt.shot.has("laser-sight") else _laser(attempt)


def _within(yards: int) -> Worth:
    return lambda attempt: int(attempt.shot.range <= yards)


def _hud_reflex(attempt: Attempt) -> int:
    return int(attempt.shot.range <= attempt.shot.amount("hud-reflex"))


def _goggles(attempt: Attempt) -> int:
    return -4 if attempt.sighted else -1


def _off_hand(attempt: Attempt) -> int:
    return 0 if attempt.shot.has("ambidextrous") else -4


def _rapid_fire(attempt: Attempt) -> int:
    shots = attempt.shot.shots
    return ranged.rapid_fire(shots * 3 // 2 if attempt.shot.gestalt else shots).value


def _brace(name: str, bonus: int, text: str) -> ModifierEntry:
    return ModifierEntry(name, FIRED, bonus, text, needs="aim", pool="aim", group=BRACING)


def _lost_aim(name: str, how: str) -> ModifierEntry:
    return ModifierEntry(name, FIRED, 0, f"The Aim is lost: the shooter {how}.", "loses Aim")


_sight = partial(ModifierEntry, needs="sights", pool="sights")
_scope = partial(
    ModifierEntry,
    amount=Amount(1, 20),
    needs="aim",
    pool="sights",
    lifts=1,
    group="scope",
    shown="+N",
)

AIM_LOSSES = (
    _lost_aim("lost-sight", "lost sight of the target"),
    _lost_aim("switched-target", "turned to another target"),
    _lost_aim("attacked", "has made an attack roll since"),
    _lost_aim("moved", "moved more than a step"),
    _lost_aim("defended", "tried a defence roll"),
    _lost_aim("failed-will", "was hurt and failed the Will roll"),
    _lost_aim("other-manoeuvre", "did something else, such as reloading"),
    _lost_aim("switched-weapon", "changed weapons"),
    _lost_aim("unbraced", "took the weapon off its brace"),
    _lost_aim("switched-sights", "changed sights, or the weapon's mode"),
)


TARGETING = (
    ModifierEntry(
        "accuracy",
        FIRED,
        _accuracy,
        "The weapon's Accuracy, after a second of Aim.",
        "+Acc",
        follows=(Give("aim"), Give("acc")),
        needs="aim",
        pool="aim",
    ),
    ModifierEntry(
        "extra-aim",
        FIRED,
        _extra_aim,
        "+1 for 2 seconds of Aim and +2 for more, but no more than Acc or the scope's bonus.",
        "+1, +2",
        follows=(Give("aim"),),
        needs="aim",
        pool="aim",
    ),
    ModifierEntry(
        "retained-aim",
        SHOOTING,
        _retained_aim,
        "A sighted shot after an aimed one keeps half Acc: all of it if mounted, or braced at"
        " RoF 1.",
        "+Acc/2",
        pool="aim",
        switch=rulebook.RETAINED_AIM,
    ),
    _scope(
        "scope",
        FIRED,
        _variable_scope,
        "A variable scope of bonus N (or like 8x) gives +1 per second of Aim, and lifts 1 of"
        " darkness.",
    ),
    _scope(
        "fixed-scope",
        FIRED,
        _fixed_scope,
        "A fixed scope gives its bonus N only after N seconds of Aim, and lifts 1 of darkness.",
    ),
    ModifierEntry(
        "range-known",
        FIRED,
        3,
        "The range is known, and a Ready has set the sights.",
        needs="aim",
        pool="aim",
    ),
    ModifierEntry(
        "targeting-system",
        FIRED,
        amount_of("targeting-system"),
        "A vehicle's targeting system, after Aim.",
        "+N",
        amount=Amount(1, 3, 1),
        needs="aim",
        pool="sights",
    ),
    ModifierEntry(
        "laser-sight",
        EVERY,
        _laser,
        "A targeting laser whose spot can be seen, with or without Aim.",
        "+1",
        pool="sights",
    ),
    ModifierEntry(
        "designator",
        ("lock", "homing"),
        _designator,
        "Someone else's laser marks the target for laser-homing rounds.",
        "+1",
        pool="sights",
    ),
    ModifierEntry("infrared-laser", EVERY, 0, "The laser's spot takes infrared vision to see."),
    ModifierEntry("infrared-vision", SHOOTER, 0, "The shooter can see an infrared spot."),
    ModifierEntry("visible-only-ammo", HOMING, 0, "Cheap rounds that miss an infrared spot."),
    ModifierEntry("laser-blocked", EVERY, 0, "Smoke or dust stops the laser."),
    ModifierEntry("underwater", EVERY, 0, "Under water a laser is of no use.", origin="R"),
    ModifierEntry("match-grade", FIRED, 0, "Match-grade ammunition.", "Acc +1"),
    _brace("braced", 1, "The weapon rests on a wall, a sandbag or the like, after Aim."),
    _brace("bipod", 1, "Prone with a bipod, after Aim. It takes 2/3 of the ST in any case."),
    _brace("sling-braced", 1, "A long arm is braced in its sling, after Aim."),
    _brace("tripod", 2, "A tripod, an arm mount or another flexible mounting, after Aim."),
    _brace("open-mount", 2, "A vehicle's external open mount, which is flexible, after Aim."),
    _brace("fixed-mount", 4, "A hardpoint, a turret or a carriage, after Aim."),
    ModifierEntry(
        "two-handed-pistol",
        FIRED,
        1,
        "A pistol in both hands, after Aim. In any case ST is ×0.8 and Bulk 1 better.",
        needs="aim",
        pool="aim",
        group="grip",
    ),
    ModifierEntry(
        "folded-stock",
        FIRED,
        0,
        "No stock: Bulk is 1 better, and without a sling or rig Rcl over 1 is +1 and ST ×1.2.",
        "Acc −1",
    ),
    ModifierEntry("sling", FIRED, 0, "A sling that does not brace: it eases a one-handed grip."),
    ModifierEntry("shoulder-rig", FIRED, 0, "A rig that spares a stockless weapon's Rcl and ST."),
    *AIM_LOSSES,
)

OTHER_ACTIONS = (
    ModifierEntry(
        "unfamiliar",
        EVERY,
        -2,
        "An unfamiliar weapon, sight, mounting or action. It counts once.",
        origin="R",
    ),
    penalty("bad-repair", EVERY, "The weapon is in bad repair: −4 or worse.", Amount(4, 100, 4)),
    ModifierEntry("dual-weapon", EVERY, -4, "Either hand of a Dual-Weapon Attack."),
    ModifierEntry("off-hand", EVERY, _off_hand, "With the off hand.", "−4"),
    ModifierEntry("ambidextrous", EVERY, 0, "Ambidexterity: the off hand costs nothing."),
    _sight(
        "reflex-sight",
        EVERY,
        _within(300),
        "A reflex sight: +1 within 300 yards, and it lifts 3 of darkness.",
        "+1",
        lifts=3,
        group="reflex sight",
    ),
    _sight(
        "micro-reflex-sight",
        EVERY,
        _within(50),
        "A pistol's micro-reflex sight: +1 within 50 yards, and it lifts 1 of darkness.",
        "+1",
        lifts=1,
        group="reflex sight",
    ),
    _sight(
        "hud-reflex",
        EVERY,
        _hud_reflex,
        "A HUD link as a micro-reflex sight, good to N yards.",
        "+1",
        amount=Amount(1, 10**6, 50),
        lifts=1,
        group="reflex sight",
        switch=rulebook.HUD_REFLEX,
    ),
    ModifierEntry(
        "one-handed",
        SHOOTER,
        0,
        "A long arm in one hand. It is left unready below twice its ST (×1.7 with a sling).",
        "ST ×1.5, ×1.2",
        group="grip",
    ),
    ModifierEntry(
        "one-handed-bullpup",
        SHOOTER,
        0,
        "The same for a bullpup or a magazine in the grip: ×1.7 (×1.5) keeps it ready.",
        "ST ×1.2, ×1",
        group="grip",
    ),
    ModifierEntry(
        "one-handed-rested",
        SHOOTER,
        0,
        "In one hand against something heavy: no more ST, and no bracing.",
        group="grip",
    ),
    ModifierEntry(
        "gangsta", EVERY, -1, "A limp-wristed pose: unsighted and unbraced.", group="grip"
    ),
    ModifierEntry("pop-up", SHOOTER, -2, "A pop-up attack, which allows no Aim and no lock."),
    ModifierEntry(
        "goggles",
        SHOOTER,
        _goggles,
        "Goggles or a mask: −1 unsighted, and −4 with the sights.",
        "−1, −4",
    ),
    ModifierEntry("visor", SHOOTER, 0, "A VR or AR visor, or spectacles, cost nothing."),
    ModifierEntry("beam-weapon", SHOOTING, 0, "It fires no smart rounds, and ignores elevation."),
)

RAPID_FIRE = (
    ModifierEntry(
        "rapid-fire",
        FIRED,
        _rapid_fire,
        "From +1 for 5 shots. Gestalt rounds count half as many again.",
        "+1 and up",
        follows=(Give("shots"),),
        shares=ranged.RAPID_FIRE,
    ),
    ModifierEntry(
        "fast-firing",
        FIRED,
        0,
        "A semi-automatic, beam weapon or double-action revolver at up to 3 × RoF.",
        "Rcl +1",
        group="action",
    ),
    ModifierEntry(
        "fast-firing-pump",
        FIRED,
        0,
        "A pump or lever action at up to 2 × RoF.",
        "Rcl +1",
        group="action",
    ),
)
