"""The rolls and the switch of Fire and Dice, with their origins."""

from tracker.core.dice.purpose import Purpose
from tracker.core.rulebook import Switch

NAME = "fire-and-dice"

LOW_FLAK_RANGE = 36
MACHINE_GUN_DIE = 6

WEAPON_DICE = Switch(
    "weapon-dice",
    ("each", "best"),
    "R",
    "In Fire and Dice, each die that beats Duck & Cover does damage, or only the best one does.",
)

WEAPONS = Purpose(
    "weapons", "T", "Weapon dice. A die that beats Duck & Cover does the difference.", None
)
DUCK = Purpose("duck", "T", "Duck & Cover: one die, against all of the weapon dice.", None)
