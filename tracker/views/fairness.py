"""The tests of the dice for bias: a histogram for each source and die, and a row for each pilot."""

from tracker.audit.fairness import Fairness, Trial
from tracker.core.phrasing import counted, listed
from tracker.views.blocks import (
    Abreast,
    Bars,
    Block,
    Column,
    Layout,
    Paragraph,
    Section,
    Table,
    Toned,
    items,
    number,
    section,
)

_MOST_BARS = 24
_MOST_NAMED = 10
_FINDINGS = {"no-sign": "no sign of bias", "suspicious": "suspicious", "biased": "biased"}


def fairness_layout(fairness: Fairness, *, of_one_pilot: bool = False) -> Layout:
    """A pilot's dice are drawn only if they are flagged, or if they alone were asked for."""
    yield Paragraph(fairness.verdict, "strong")
    drawn: dict[object, Trial] = {}
    for trial in fairness.tests:
        if of_one_pilot or trial.group != "pilot" or trial.flagged:
            drawn.setdefault(tuple(trial.histogram), trial)
    yield Abreast([trial_layout(each) for each in drawn.values() if each.finding != "too-few"])
    few = (f"{each.title}: {each.verdict}" for each in drawn.values() if each.finding == "too-few")
    yield section("Not tested", [items(few)])
    if not of_one_pilot:
        yield section("By pilot", _pilots([t for t in fairness.tests if t.group == "pilot"]))


def trial_layout(trial: Trial) -> Section:
    rolled = counted(trial.count, "total" if trial.totals else "face")
    mean = f", mean {trial.mean:.2f} (fair: {trial.expected_mean:g})" if trial.count else ""
    enough = trial.finding != "too-few" or trial.group == "counts"
    bars = trial.histogram if enough and len(trial.histogram) <= _MOST_BARS else []
    blocks: list[Block] = [Bars([(b.label, b.count, f"fair: {b.expected:,.1f}") for b in bars])]
    if trial.chi_square is not None:
        figures = (
            f"Chi-square {trial.chi_square:.2f} on {trial.degrees_of_freedom} degrees of freedom,"
            f" p = {trial.p_value:.2g}; effect size w = {trial.effect:.3f}"
        )
        blocks.append(Paragraph(figures, "quiet"))
    blocks.append(Paragraph(trial.verdict, "warning" if trial.flagged else ""))
    return section(f"{trial.title}: {rolled}{mean}", blocks)


def _pilots(trials: list[Trial]) -> Layout:
    tested = [each for each in trials if each.finding in _FINDINGS]
    figures = (number(n, minor=True) for n in ("Mean", "Chi-square", "p", "Adjusted p", "Effect"))
    yield Table(
        ["Pilot", Column("Source", minor=True), "Die", number("Count"), *figures, "Verdict"],
        [
            (
                each.name,
                each.source or "",
                each.die + (" totals" if each.totals else ""),
                f"{each.count:,}",
                f"{each.mean:.2f}",
                f"{each.chi_square:.2f}",
                f"{each.p_value:.2g}",
                f"{each.p_adjusted:.2g}",
                f"{each.effect:.2f}",
                Toned(_FINDINGS[each.finding], "warning" if each.flagged else ""),
            )
            for each in tested
        ],
    )
    if few := {each.name for each in trials} - {each.name for each in tested}:
        who = listed(sorted(few)) if len(few) <= _MOST_NAMED else counted(len(few), "pilot")
        yield Paragraph(f"Too few rolls to test: {who}.", "quiet")
