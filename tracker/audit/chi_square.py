"""Pearson's test of counts against their odds, and Holm's allowance for making many tests."""

import math
from collections.abc import Sequence


def p_value(chi_square: float, freedom: int) -> float:
    """The chance of so large a statistic from fair dice.

    With whole degrees of freedom the upper incomplete gamma function is a finite sum.
    """
    half = chi_square / 2
    if half <= 0:
        return 1.0
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    terms = (math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    return min(math.fsum(terms) + (math.erfc(math.sqrt(half)) if freedom % 2 else 0), 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Each p-value, raised so that a threshold holds for all the tests together."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(highest, 1.0)
    return adjusted
