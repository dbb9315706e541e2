"""Dice as GURPS and chat bots write them: `3d6`, `2d+1`, `6dx2`, `d%`, `/roll (1d6+2)*3`."""

import re
from collections import Counter

from msgspec import Struct

from tracker.core import limits
from tracker.core.errors import Refused

_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "x", "*": "x"}
    | {chr(wide): chr(wide - 0xFEE0).replace("*", "x") for wide in range(0xFF01, 0xFF5F)}
)
_BOT = r"^(?:[/!.]?(?:roll|r) |[/!](?:roll|r))|^\[\[|\]\]$|^`|`$"
# W is the German die.
_TERM = r"(?>([0-9]*) ?[dw]([0-9]+|%|)|([0-9]+))"
_SUM = rf"[-+ ]*+{_TERM}(?: ?[-+][-+ ]*+{_TERM})*+"
_PRODUCT = rf"(?P<sum>{_SUM}|\( ?{_SUM} ?\))(?: ?x ?(?P<times>[0-9]+))?"
_TIMES_FIRST = r"([0-9]+) ?x ?(\(.*\))"
# What chat bots can do and one roll here cannot, with the way out.
_HABITS = (
    (
        r"k[hl]?[0-9]|k[hl]|[0-9]d[hl]|adv|dis",
        "keeps only some dice",
        "roll all, and read the faces",
    ),
    (r"[0-9d] ?!|[0-9](e|r|ro|rr)[0-9<>]", "rolls some dice again", "make each a roll of its own"),
    (r"df\b", "has Fudge dice", "roll d3 for each, and take 2 off each face"),
    (r"[<>=]|\b(vs|against)\b", "has a target", "give the dice alone, and the target as against"),
    (r"[/÷] ?[0-9]", "divides", "roll without that, and divide the result"),
    (
        r"^[0-9]+( ?[x#] ?| )[0-9]*d",
        "repeats a roll",
        "roll each by itself, or multiply as in 3d6x2",
    ),
    (r"d.*x ?[0-9]+ ?[-+]", "adds after multiplying", "give what is added as a modifier"),
    (
        r"d[0-9%]*.* (#|[a-z]{3})|#|\[",
        "has words in it",
        "give the dice alone, and those as a note",
    ),
)


class Notation(Struct, frozen=True):
    """A handful of like dice, whose result is (the sum of the faces + `add`) × `times`."""

    count: int
    sides: int = 6
    add: int = 0
    times: int = 1

    def __str__(self) -> str:
        add = f"{self.add:+}" if self.add else ""
        handful = f"{self.count}d{self.sides}{add}"
        if self.times == 1:
            return handful
        return f"({handful})×{self.times}" if add else f"{handful}×{self.times}"


D6 = Notation(1)
THREE_D6 = Notation(3)


def parse_notation(text: str) -> Notation:
    """Read a whole dice expression. Anything left over is refused, never ignored."""
    if len(text) > limits.DICE_TEXT_LENGTH:
        raise Refused(f"A dice expression is at most {limits.DICE_TEXT_LENGTH} characters long.")
    typed = re.sub(_BOT, "", " ".join(text.translate(_PLAIN).lower().split())).strip()
    if swapped := re.fullmatch(_TIMES_FIRST, typed):
        typed = f"{swapped[2]}x{swapped[1]}"
    # A bracket round a lone number, as in 1d6+(-1), changes nothing.
    match = re.fullmatch(_PRODUCT, re.sub(r"(?<=[-+])( ?)\(([-+]?[0-9]+)\)", r"\1\2", typed))
    if not match:
        raise _unreadable(text, typed)
    dice = _summed(text, match["sum"], times=int(match["times"] or 1))
    if not 1 <= dice.count <= limits.DICE_COUNT:
        raise Refused(f"One roll takes 1 to {limits.DICE_COUNT} dice, not {dice.count:,}.")
    if not 2 <= dice.sides <= limits.DICE_SIDES:
        raise Refused(f"A die has 2 to {limits.DICE_SIDES} sides, not {dice.sides:,}.")
    if abs(dice.add) > limits.MODIFIER or not 1 <= dice.times <= limits.MODIFIER:
        raise Refused(f"A roll adds at most {limits.MODIFIER:,}, and multiplies by 1 to as much.")
    return dice


def _summed(text: str, terms: str, *, times: int) -> Notation:
    counts: Counter[int] = Counter()
    add = 0
    for signs, count, sides, number in re.findall(rf"([-+ ]*){_TERM}", terms):
        negative = signs.count("-") % 2
        if number:
            add += -int(number) if negative else int(number)
        elif negative:
            raise Refused(f"{text!r} takes dice away: make them a roll of their own.")
        else:
            counts[100 if sides in ("%", "00") else int(sides or 6)] += int(count or 1)
    if len(counts) > 1:
        raise Refused(f"{text!r} mixes kinds of dice: make each kind a roll of its own.")
    if not counts:
        raise _unreadable(text, "")
    ((sides, count),) = counts.items()
    return Notation(count, sides, add, times)


def _unreadable(text: str, typed: str) -> Refused:
    for pattern, habit, way_out in _HABITS:
        if re.search("[0-9]d|d[0-9%f]", typed) and re.search(pattern, typed):
            return Refused(f"{text!r} {habit}: {way_out}.")
    return Refused(f"{text!r} is not a dice expression: write it like 3d6, 2d+1, 6dx2 or d%.")


def nearest_face(result: int, sides: int = 6) -> int:
    """A modifier can take a roll off the end of its table, where the last row stands."""
    return min(max(result, 1), sides)
