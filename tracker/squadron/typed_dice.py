"""The one reader of typed dice and modifiers: `WHO.PURPOSE=4,3,2`, `432`, `-2:in cloud`."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from tracker.core import limits
from tracker.core.command import COMMANDS
from tracker.core.dice.faces import Wanted
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import Refused
from tracker.core.names import surname_of
from tracker.core.phrasing import figure, titled
from tracker.core.state import State
from tracker.squadron.lookup import find_flyer

_LONGEST = limits.DICE_TEXT_LENGTH + 3 * limits.NAME_LENGTH


def parse_numbers(text: str) -> tuple[int, ...]:
    """Faces such as `4,3,2` or `4 3 2`, or a total."""
    parts = re.split(r"\s*[,·+]\s*|\s+", text.strip()[: limits.DICE_TEXT_LENGTH + 1])
    if len(text) > limits.DICE_TEXT_LENGTH or len(parts) > limits.DICE_COUNT:
        raise Refused(f"One roll takes at most {limits.DICE_COUNT} dice.")
    if not all(re.fullmatch("[0-9]{1,6}", part) for part in parts):
        raise Refused(f"{text!r} is not dice: give each face, like 4,3,2, or their total, like 9.")
    return tuple(map(int, parts))


def fitted(typed: TypedDice, dice: int, sides: int) -> TypedDice:
    """Faces may be run together, like 432, where that is too much for the total of those dice.

    A real d10 shows its 10 as 0. Percentile dice show 100 as 00, and may be given as 70,3.
    """
    if sides in (10, 100) and len(typed.numbers) == dice:
        return replace(typed, numbers=tuple(face or sides for face in typed.numbers))
    if (dice, sides) == (1, 100) and len(typed.numbers) == 2:
        tens, units = typed.numbers
        if tens in range(0, 100, 10) and units < 10:
            return replace(typed, numbers=(tens + units or sides,))
    first, *others = typed.numbers or (0,)
    if not others and 1 < len(str(first)) == dice and first > dice * sides:
        return replace(typed, numbers=tuple(map(int, str(first))))
    return typed


def fitted_to(typed: TypedDice, purposes: Iterable[Purpose]) -> TypedDice:
    """As `fitted`, if `purposes` leave no doubt which dice are rolled."""
    kinds = {each.dice for each in purposes if each.key == typed.purpose}
    dice = kinds.pop() if len(kinds) == 1 else None
    return fitted(typed, dice.count, dice.sides) if dice else typed


def read_roll(text: str, wanted: Wanted) -> TypedDice:
    """The answer to a question for one roll: its faces, or their total."""
    typed = TypedDice(wanted.who, wanted.purpose, parse_numbers(text))
    return fitted(typed, wanted.dice, wanted.sides)


def parse_dice(state: State, text: str) -> TypedDice:
    """Read `WHO.PURPOSE=4,3,2`, with the faces or their total."""
    who, purpose, value = _split(state, text, "bell.attack=4,3,2")
    every_roll = (each for command in COMMANDS.values() for each in command.purposes)
    return fitted_to(TypedDice(who, purpose, parse_numbers(value)), every_roll)


def parse_modifier(state: State, text: str) -> TypedModifier:
    """Read `WHO.PURPOSE=-2:LABEL`."""
    example = 'bell.attack=-2:"in cloud"'
    who, purpose, value = _split(state, text, example)
    number, _, label = value.replace("−", "-").partition(":")
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", number.strip()):
        raise Refused(f"{number!r} is not a whole number: write a modifier like {example}.")
    label = value.partition(":")[2].strip()
    if len(label) > 1 and label[0] == label[-1] == '"':
        label = label[1:-1].strip()
    return TypedModifier(who, purpose, int(number), label or "by the GM")


def find_roller(state: State, text: str) -> Who:
    return GM if text.strip().lower() == GM else find_flyer(state, text).id


def _split(state: State, text: str, example: str) -> tuple[Who, str, str]:
    if len(text) > _LONGEST:
        raise Refused(f"Dice and modifiers are written in at most {_LONGEST} characters.")
    match = re.fullmatch(r"(.+?)\.([A-Za-z][A-Za-z_-]*)\s*=(.*)", text.strip(), re.DOTALL)
    if not match:
        raise Refused(f"{text!r} is not WHO.PURPOSE=VALUE: write it like {example}.")
    return find_roller(state, match[1]), match[2].lower().replace("_", "-"), match[3]


def asked(state: State, wanted: Wanted) -> str:
    """A roll as the table is asked for it."""
    target = "" if wanted.target is None else f" against {figure(wanted.target)}"
    roll = f"{titled(wanted.purpose)}, {wanted.dice}d{wanted.sides}{target}"
    return f"{surname_of(state, wanted.who)} {roll}"
