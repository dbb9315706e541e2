"""Testing dice for bias."""

import random
from collections import Counter

import icepool
import pytest
from scipy import stats

from tracker.audit import chi_square
from tracker.audit.fairness import Sample, judge_counts, judge_samples

LABBY = "53222,52118,52465,52338,52244,53285"


def squadron(chance, loaded=None):
    """Twelve pilots with 10 to 100 rolls of 3d6 each, of whom every third types totals."""
    samples = {}
    for number in range(12):
        weights = loaded if number == 1 else None
        faces = chance.choices(
            range(1, 7), weights, k=3 * (100 if weights else chance.randint(10, 100))
        )
        if number % 3:
            samples[Sample("pilot", str(number), "table", 1, 6)] = Counter(faces)
        else:
            totals = map(sum, zip(faces[::3], faces[1::3], faces[2::3], strict=True))
            samples[Sample("pilot", str(number), "table", 3, 6)] = Counter(totals)
    return [trial.name for trial in judge_samples(samples).tests if trial.flagged]


def test_labbys_dice_have_a_bias_that_is_real_but_tiny(shell):
    trial = shell.json(f"dice fairness --counts {LABBY}")
    assert (trial["count"], round(trial["chi_square"], 2)) == (315_672, 24.73)
    assert trial["p_value"] == pytest.approx(stats.chisquare([*map(int, LABBY.split(","))]).pvalue)
    assert trial["verdict"].startswith("The bias is real but tiny")
    assert "█" in shell.run(f"dice fairness --counts {LABBY}")


@pytest.mark.parametrize("freedom", [1, 2, 5, 11, 19, 99, 255])
def test_p_values_agree_with_scipy(freedom):
    for statistic in 0, 1e-9, 0.5, freedom, 3 * freedom + 20, 1_200, 1e9:
        expected = stats.chi2.sf(statistic, freedom)
        assert chi_square.p_value(statistic, freedom) == pytest.approx(
            expected, rel=1e-9, abs=1e-300
        )


def test_holms_method_on_a_worked_example():
    assert chi_square.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_about_one_fair_squadron_in_twenty_has_anyone_flagged():
    chance = random.Random(1940)
    flagged = sum(bool(squadron(chance)) for _ in range(1_000))
    # 5% of 1,000 is 50, with a standard deviation of 7.
    assert 25 <= flagged <= 60


def test_a_loaded_die_is_found_among_twelve():
    chance = random.Random(1940)
    assert sum("1" in squadron(chance, [2.5, 1, 1, 1, 1, 1]) for _ in range(50)) >= 47


def test_totals_are_tested_against_the_odds_of_totals():
    die = 3 @ icepool.d6
    counts = {total: 5 * die.quantity(total) for total in die.outcomes()} | {3: 25, 10: 115}
    (trial,) = judge_samples({Sample("pilot", "Bell", "table", 3, 6): counts}).tests
    expected = [1_080 * float(die.probability(total)) for total in die.outcomes()]
    oracle = stats.chisquare(list(counts.values()), expected)
    assert (trial.chi_square, trial.p_value) == pytest.approx((oracle.statistic, oracle.pvalue))


@pytest.mark.parametrize("counts", [[0] * 6, [29, 0, 0, 0, 0, 0], [4] * 20])
def test_too_few_rolls(counts):
    trial = judge_counts(counts)
    assert (trial.finding, trial.p_value) == ("too-few", None)
    assert "too few rolls" in trial.verdict


def test_even_counts_are_never_called_fair():
    verdict = judge_counts([10**6] * 6).verdict
    assert "could go unseen" in verdict
    assert "fair" not in verdict


def test_a_campaign_counts_each_real_roll_once(shell):
    shell.script(
        """
        init Dice --date 1940-07-10 --seed dice
        pilot add Bell --side RAF
        roll 40d6 --for bell
        undo
        roll 40d6 --for bell
        roll 2d8 --dice gm.roll=8,8
        undo
        roll 2d8 --dice gm.roll=3,8
        roll 3d6 --for bell --dice bell.roll=9
        """
    )
    tests = shell.json("dice fairness")["tests"]
    assert {(t["group"], t["name"], t["die"]): t["count"] for t in tests} == {
        ("source", "sealed", "d6"): 40, ("source", "table", "d8"): 2, ("source", "table", "3d6"): 1,
        ("die", "all", "d6"): 40, ("die", "all", "d8"): 2, ("die", "all", "3d6"): 1,
        ("pilot", "Bell", "d6"): 40, ("pilot", "GM", "d8"): 2, ("pilot", "Bell", "3d6"): 1,
    }  # fmt: skip
    assert "Too few rolls to test: GM" in shell.run("dice fairness")
    assert {t["name"] for t in shell.json("dice fairness --pilot bell")["tests"]} == {"Bell"}


@pytest.mark.parametrize("counts", ["5", "1,-2", "1.5,2", "a,b", "''", ",".join("1" * 257)])
def test_bad_counts_are_refused(shell, counts):
    shell.refused(f"dice fairness --counts {counts}")
