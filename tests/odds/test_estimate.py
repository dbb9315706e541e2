import pytest
from scipy import stats

from tracker.odds.estimate import chance, mean


@pytest.mark.parametrize(("hits", "runs"), [(0, 1), (0, 50), (7, 50), (333, 1000), (50, 50)])
def test_a_chance_has_wilsons_interval(hits, runs):
    found = chance(run < hits for run in range(runs))
    low, high = stats.binomtest(hits, runs).proportion_ci(method="wilson")
    assert (found.value, found.low, found.high) == pytest.approx((hits / runs, low, high), abs=1e-4)


def test_a_mean_has_the_normal_interval():
    rounds = [3, 8, 5, 12, 7, 4, 9, 8]
    found = mean(rounds)
    low, high = stats.norm.interval(0.95, 7, stats.sem(rounds))
    assert (found.value, found.low, found.high) == pytest.approx((7, low, high), abs=1e-4)
    assert mean([5]) is None
