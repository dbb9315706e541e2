"""Testing whether dice are uneven. A test can show bias, and can never show its absence."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.audit import chi_square
from tracker.audit.history import History
from tracker.core import limits
from tracker.core.dice.odds import total_odds
from tracker.core.dice.roll import GM, DiceRolled, Who, has_fixed_dice
from tracker.core.errors import Refused
from tracker.core.names import name_of
from tracker.core.phrasing import counted, listed
from tracker.core.state import State
from tracker.core.undo import is_reopened, is_undone
from tracker.squadron.secrecy import is_own, tell

Group = Literal["source", "die", "pilot", "counts"]
Finding = Literal["too-few", "no-sign", "suspicious", "biased"]
Size = Literal["tiny", "small", "moderate", "large"]

SUSPICIOUS = 0.05
BEYOND_DOUBT = 0.001
# The test's approximation needs this many rolls expected in each bar, and this many in all.
_FEWEST_IN_A_BAR = 5
_FEWEST = 30
# Cohen's w. At 0.05 the worst face of a d6 is off by at most 2 in 100.
_SIZES: tuple[tuple[float, Size], ...] = ((0.05, "tiny"), (0.3, "small"), (0.5, "moderate"))
_LARGEST_COUNT = 10**15


class Sample(NamedTuple):
    """Whose rolls of what. With more than one of `dice`, only their totals are known."""

    group: Group
    name: str
    source: str | None
    dice: int
    sides: int


class Bar(Struct, frozen=True):
    """How often a face, or a run of totals, came up."""

    label: str
    count: int
    expected: float

    @property
    def deviation(self) -> float:
        """Its part of the chi-square statistic."""
        return (self.count - self.expected) ** 2 / self.expected


class Trial(Struct, frozen=True, kw_only=True):
    """One sample's test. `p_adjusted` allows for all that were made, and `effect` is Cohen's w."""

    group: Group
    name: str
    source: str | None
    die: str
    totals: bool
    count: int
    mean: float
    expected_mean: float
    histogram: list[Bar]
    # These are None while there are too few rolls.
    chi_square: float | None = None
    degrees_of_freedom: int | None = None
    p_value: float | None = None
    p_adjusted: float | None = None
    effect: float | None = None
    size: Size | None = None
    finding: Finding
    verdict: str

    @property
    def flagged(self) -> bool:
        return self.finding in ("suspicious", "biased")

    @property
    def title(self) -> str:
        die = f"{self.die} totals" if self.totals else self.die
        return ", ".join(dict.fromkeys(filter(None, (self.name, self.source, die))))


class Fairness(Struct, frozen=True):
    tests: list[Trial]
    verdict: str


def judge_dice(history: History, only: str | None = None, *, side: str | None) -> Fairness:
    """Test a campaign's rolls by source, by die and by pilot.

    A carried roll was counted when it was first made. An undone typed roll is left out, since it
    was a slip or is typed again. With `only`, one roller's tests are picked out of them all: the
    allowance for many tests stays, since whoever looks luckiest is the one who gets picked. With a
    `side`, rolls are left out whose number or dice would give another side's figures away.
    """
    state = history.state()
    seen: defaultdict[tuple[Who, str, int, int], Counter[int]] = defaultdict(Counter)
    for entry in history.events(1, state.seq, types=(DiceRolled,)):
        roll = entry.event
        assert isinstance(roll, DiceRolled)
        known = is_own(state, entry, side) or has_fixed_dice(roll.purpose)
        if side is not None and not (known and tell(state, entry, side)):
            continue
        if roll.source == "sealed" or (roll.source == "table" and _stands(state, entry.command)):
            kind = (roll.who, roll.source, 1 if roll.faces else roll.dice, roll.sides)
            seen[kind].update(roll.faces or (roll.total,))
    samples: defaultdict[Sample, Counter[int]] = defaultdict(Counter)
    for (who, source, dice, sides), counts in seen.items():
        name = roller_named(state, who)
        samples[Sample("pilot", name, source, dice, sides)].update(counts)
        samples[Sample("source", source, source, dice, sides)].update(counts)
        samples[Sample("die", "all", None, dice, sides)].update(counts)
    groups = ("source", "die", "pilot")
    order = sorted(samples, key=lambda each: (groups.index(each.group), each))
    judged = judge_samples({sample: samples[sample] for sample in order})
    if only is None:
        return judged
    theirs = [each for each in judged.tests if (each.group, each.name) == ("pilot", only)]
    return Fairness(theirs, _overall(theirs, sum(each.finding != "too-few" for each in theirs)))


def roller_named(state: State, who: Who) -> str:
    return "GM" if who == GM else name_of(state, who)


def judge_counts(counts: Sequence[int]) -> Trial:
    """Test one die from how often each of its faces came up."""
    if not 2 <= len(counts) <= limits.DICE_SIDES:
        raise Refused(f"Give one count for each face of a die of 2 to {limits.DICE_SIDES} sides.")
    if not all(0 <= count <= _LARGEST_COUNT for count in counts):
        raise Refused(f"A count is a whole number from 0 to {_LARGEST_COUNT:,}.")
    sample = Sample("counts", "", None, 1, len(counts))
    return judge_samples({sample: dict(enumerate(counts, 1))}).tests[0]


def judge_samples(samples: Mapping[Sample, Mapping[int, int]]) -> Fairness:
    """Test several samples together, each given as the count of every face or total."""
    histograms = {sample: _histogram(sample, counts) for sample, counts in samples.items()}
    # The same rolls under two headings are one test.
    distinct = dict.fromkeys(tuple(bars) for bars in histograms.values() if _is_enough(bars))
    p_values = [chi_square.p_value(_statistic(bars), len(bars) - 1) for bars in distinct]
    adjusted = dict(zip(distinct, chi_square.holm(p_values), strict=True))
    tests = [
        _trial(sample, samples[sample], bars, adjusted.get(tuple(bars)), len(distinct))
        for sample, bars in histograms.items()
    ]
    return Fairness(tests, _overall(tests, len(distinct)))


def _histogram(sample: Sample, counts: Mapping[int, int]) -> list[Bar]:
    """Rare totals are pooled with their neighbours, until each bar expects enough."""
    rolls = sum(counts.values())
    expected = {
        value: rolls * float(p) for value, p in total_odds(sample.dice, sample.sides).items()
    }
    runs: list[list[int]] = []
    run: list[int] = []
    gathered = 0.0
    for value, due in expected.items():
        run.append(value)
        gathered += due
        if sample.dice == 1 or round(gathered, 9) >= _FEWEST_IN_A_BAR:
            runs.append(run)
            run, gathered = [], 0.0
    if run:
        runs[-1:] = [[*(runs[-1] if runs else ()), *run]]
    return [
        Bar(
            f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]),
            sum(counts.get(value, 0) for value in run),
            sum(expected[value] for value in run),
        )
        for run in runs
    ]


def _is_enough(bars: Sequence[Bar]) -> bool:
    ample = all(round(bar.expected, 9) >= _FEWEST_IN_A_BAR for bar in bars)
    return ample and len(bars) > 1 and sum(bar.count for bar in bars) >= _FEWEST


def _statistic(bars: Sequence[Bar]) -> float:
    return math.fsum(bar.deviation for bar in bars)


def _trial(
    sample: Sample, counts: Mapping[int, int], bars: list[Bar], adjusted: float | None, tests: int
) -> Trial:
    count, totals = sum(counts.values()), sample.dice > 1
    mean = sum(value * times for value, times in counts.items()) / count if count else 0.0
    die = f"{sample.dice if totals else ''}d{sample.sides}"
    fair_mean = sample.dice * (sample.sides + 1) / 2
    trial = partial(
        Trial,
        group=sample.group,
        name=sample.name,
        source=sample.source,
        die=die,
        totals=totals,
        count=count,
        mean=mean,
        expected_mean=fair_mean,
        histogram=bars,
    )
    rolled = counted(count, "total" if totals else "face")
    if adjusted is None:
        needed = _FEWEST if totals else max(_FEWEST, _FEWEST_IN_A_BAR * sample.sides)
        verdict = f"There are too few rolls to say: {rolled}, where the test needs {needed:,}."
        return trial(finding="too-few", verdict=verdict)
    statistic, freedom = _statistic(bars), len(bars) - 1
    effect = math.sqrt(statistic / count)
    size, worst = _size(effect), _worst(bars, count)
    allowing = f", allowing for {tests} tests" if tests > 1 else ""
    odds = f"dice without a bias are this uneven {_how_often(adjusted)}{allowing}"
    finding: Finding
    if adjusted < BEYOND_DOUBT:
        finding, yet = "biased", "but" if size in ("tiny", "small") else "and"
        verdict = f"The bias is real {yet} {size}: {worst}, and {odds}."
    elif adjusted < SUSPICIOUS:
        finding = "suspicious"
        verdict = f"Suspicious, but it may be luck: {odds}. If it is a bias it is {size}: {worst}."
    else:
        finding = "no-sign"
        verdict = f"No sign of bias in {rolled}, though {_unseen(count)} one could go unseen."
    return trial(
        chi_square=statistic,
        degrees_of_freedom=freedom,
        p_value=chi_square.p_value(statistic, freedom),
        p_adjusted=adjusted,
        effect=effect,
        size=size,
        finding=finding,
        verdict=verdict,
    )


def _size(effect: float) -> Size:
    for limit, size in _SIZES:
        if effect < limit:
            return size
    return "large"


def _unseen(count: int) -> str:
    """The size of a bias that a d6's test of so many rolls misses half of the time."""
    return f"a {_size(math.sqrt(7 / count))}"


def _how_often(chance: float) -> str:
    if chance < 1e-6:
        return "less than once in a million times"
    return f"about once in {float(f'{1 / chance:.2g}'):,.0f} times"


def _worst(bars: Iterable[Bar], count: int) -> str:
    bar = max(bars, key=lambda each: each.deviation)
    share, due = bar.count / count, bar.expected / count
    return f"{bar.label} came up {share:.2%} of the time instead of {due:.2%}"


def _overall(tests: list[Trial], made: int) -> str:
    if not made:
        return "There are too few rolls to say anything yet."
    if flagged := [f"“{each.title}”" for each in tests if each.flagged]:
        return f"Of {counted(made, 'test')}, these look too uneven: {listed(flagged)}."
    return f"No sign of bias in {counted(made, 'test')}. No test can show that there is none."


def _stands(state: State, command: int) -> bool:
    """Whether its typed dice do. To leave out those that called for Luck would flatter the rest."""
    return not is_undone(state, command) or is_reopened(state, command)
