"""Dirtside's dice, ranges and rolls, each with its origin."""

from typing import Literal

from tracker.core.dice.purpose import Purpose

NAME = "dirtside"

Ecm = Literal["none", "basic", "enhanced", "superior"]
Quality = Literal["green", "blue", "orange"]

ECM_DIE: dict[Ecm, int] = {"none": 4, "basic": 6, "enhanced": 8, "superior": 10}
QUALITY_DIE: dict[Quality, int] = {"green": 6, "blue": 8, "orange": 10}
TROOPS_ECM: Ecm = "basic"

BASE_RANGE = 72
FOOT = 12

ECM = Purpose(
    "ecm", "T", "A die for the ECM, from d4 for none to d10. The higher of a pair counts.", None
)
QUALITY = Purpose(
    "quality", "T", "A die for the pilot: green d6, blue d8, orange d10. The higher counts.", None
)
REACTION = Purpose(
    "reaction", "R", "Troops jump if their quality die beats their leadership + the threat.", None
)
SHOT = Purpose("shot", "R", "The firer's dice, by the parent game. The GM reads the result.", None)
DEFENCE = Purpose("defence", "R", "The target's dice against a shot, by the parent game.", None)


def range_won(margin: int) -> int:
    """Each point of the win brings the shot a foot closer, but never inside a foot."""
    return max(BASE_RANGE - FOOT * margin, FOOT)


def threat_level(own: int, enemy: int) -> int | None:
    """The threat to a drop, by each side's number of craft. An uncontested sky has none."""
    if not enemy:
        return None
    if own == enemy:
        return 1
    return 0 if own > enemy else 2
