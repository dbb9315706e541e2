"""A figure from a sample, with its 95% confidence interval."""

import math
import statistics
from collections.abc import Iterable, Sequence

from msgspec import Struct

_Z = statistics.NormalDist().inv_cdf(0.975)
_DIGITS = 4


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float


def chance(happened: Iterable[object]) -> Estimate:
    """Wilson's interval, which stays honest for something that never or always happened."""
    sample = list(map(bool, happened))
    runs, share = len(sample), statistics.fmean(sample)
    pull = _Z**2 / runs
    centre = (share + pull / 2) / (1 + pull)
    reach = _Z * math.sqrt(share * (1 - share) / runs + pull / (4 * runs)) / (1 + pull)
    return _rounded(share, max(centre - reach, 0), min(centre + reach, 1))


def mean(counts: Sequence[int]) -> Estimate | None:
    """By the normal approximation. A single count says nothing of its own spread."""
    if len(counts) < 2:
        return None
    value = statistics.fmean(counts)
    reach = _Z * statistics.stdev(counts) / math.sqrt(len(counts))
    return _rounded(value, max(value - reach, 0), value + reach)


def _rounded(*figures: float) -> Estimate:
    return Estimate(*(round(float(each), _DIGITS) for each in figures))
