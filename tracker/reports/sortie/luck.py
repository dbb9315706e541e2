"""How each pilot's dice fell, against the exact odds of the very rolls that were made."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from tracker.core.command import COMMANDS
from tracker.core.dice.notation import THREE_D6
from tracker.core.dice.odds import percent, success_odds, total_odds
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.success import SUCCESSES
from tracker.reports.sortie_data import SortieData

# A score is remarkable if no more than this share of sorties would go as well, or as badly.
RARE, UNUSUAL = Fraction(1, 20), Fraction(1, 4)
# Past this the exact sum takes too long, and only a `roll 100d100` gets there.
_MOST_PIPS = 3_000


class Luck(NamedTuple):
    """How well one pilot rolled.

    `score` counts rolls made, or pips for a pilot who made no roll against a skill.
    """

    pilot: int
    rolls: int
    in_pips: bool
    score: int
    odds: Mapping[int, Fraction]

    @property
    def expected(self) -> Fraction:
        return sum((score * chance for score, chance in self.odds.items()), Fraction())

    @property
    def is_good(self) -> bool:
        return self.score >= self.expected

    @property
    def tail(self) -> Fraction:
        """The chance of a score as good as this, or of one as bad if it is below par."""
        sign = 1 if self.is_good else -1
        return sum((p for s, p in self.odds.items() if sign * (s - self.score) >= 0), Fraction())

    @property
    def verdict(self) -> str:
        if self.tail <= RARE:
            return "Charmed" if self.is_good else "Wretched"
        if self.tail <= UNUSUAL:
            return "Lucky" if self.is_good else "Unlucky"
        return "About par"

    @property
    def tally(self) -> str:
        if self.in_pips:
            return f"{self.score} pips on {self.rolls} roll{'s' if self.rolls > 1 else ''}"
        return f"{self.score} of {self.rolls} made"

    @property
    def rarity(self) -> str:
        return f"{percent(self.tail)} do as {'well' if self.is_good else 'badly'}"

    @property
    def bars(self) -> list[tuple[float, bool]]:
        """The odds of each score worth drawing, against the likeliest, and which one came up."""
        top = max(self.odds.values())
        shown = [s for s, chance in self.odds.items() if 200 * chance > top] + [self.score]
        scores = range(min(shown), max(shown) + 1)
        return [(float(self.odds.get(score, 0) / top), score == self.score) for score in scores]


def luck_of(data: SortieData) -> list[Luck]:
    """For everyone whose figures the reader may see, since the odds give a skill away."""
    rolls = [roll for fact, roll in data.each(DiceRolled) if fact.own]
    crews = [member for flight in data.ours + data.theirs for member in flight.crew]
    found = (_luck(member, [roll for roll in rolls if roll.who == member]) for member in crews)
    return [luck for luck in found if luck]


def chance_of_success(roll: DiceRolled) -> Fraction:
    assert roll.target is not None
    if roll.notation == THREE_D6:
        return _success_odds(roll.target, roll.purpose)
    totals = total_odds(roll.dice, roll.sides).items()
    return sum((p for t, p in totals if (t + roll.add) * roll.times <= roll.target), Fraction())


@cache
def _success_odds(target: int, purpose: str) -> Fraction:
    defences = {p.key for command in COMMANDS.values() for p in command.purposes if p.defence}
    return success_odds(target, defence=purpose in defences)


def _luck(pilot: int, rolls: list[DiceRolled]) -> Luck | None:
    if checks := [roll for roll in rolls if roll.target is not None]:
        odds = _summed({0: 1 - chance, 1: chance} for chance in map(chance_of_success, checks))
        return Luck(pilot, len(checks), False, sum(r.outcome in SUCCESSES for r in checks), odds)
    if not 0 < sum(roll.dice * roll.sides for roll in rolls) <= _MOST_PIPS:
        return None
    odds = _summed(total_odds(roll.dice, roll.sides) for roll in rolls)
    return Luck(pilot, len(rolls), True, sum(roll.total for roll in rolls), odds)


def _summed(each_roll: Iterable[Mapping[int, Fraction]]) -> dict[int, Fraction]:
    """The odds of each sum of independent scores. Whole numbers are far quicker than fractions."""
    ways, out_of = {0: 1}, 1
    for odds in each_roll:
        scale = lcm(*(chance.denominator for chance in odds.values()))
        after: dict[int, int] = {}
        for score, chance in odds.items():
            weight = int(chance * scale)
            for so_far, count in ways.items():
                after[so_far + score] = after.get(so_far + score, 0) + count * weight
        ways, out_of = after, out_of * scale
    return {score: Fraction(count, out_of) for score, count in sorted(ways.items())}
