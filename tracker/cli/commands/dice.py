"""dice reveal, call and fairness."""

import re

import click

from tracker.audit.fairness import judge_counts, judge_dice, roller_named
from tracker.cli.decorators import by_option, giver, report, writes
from tracker.cli.options import Texts
from tracker.cli.parameters import asks
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.commands.declarations import open_declaration
from tracker.core.commands.witnessing import CallWitnesses
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.core.witness import Pledge
from tracker.service.submit import reveal_dice
from tracker.squadron.typed_dice import find_roller
from tracker.views.fairness import fairness_layout, trial_layout


@tracker.group()
def dice() -> None:
    """Mix, reveal and test the dice."""


@dice.command()
@by_option
@json_option
def reveal() -> None:
    """Reveal the dice's secret now, and seal a new one."""
    with opened() as campaign:
        report(campaign, [reveal_dice(campaign, giver())])


@dice.command()
@asks(CallWitnesses)
@click.argument("pledges", metavar="NAME=PLEDGE...", nargs=-1, required=True)
@writes
def call(state: State, pledges: Texts) -> CallWitnesses:
    pairs = (text.rpartition("=") for text in pledges)
    called = tuple(Pledge(name, pledge.lower()) for name, _, pledge in pairs)
    return CallWitnesses(open_declaration(state), called)


@dice.command()
@click.option(
    "--counts", metavar="N,N,…", help="Test one die from its faces' counts. Needs no campaign."
)
@click.option("--pilot", metavar="WHO", help="Show only this pilot, with histograms.")
@json_option
def fairness(counts: str | None, pilot: str | None) -> None:
    """Test the dice for bias, by source, die and pilot.

    The test is Pearson's chi-square, with p-values adjusted by Holm's method for all the tests in
    the report. So about one fair squadron in twenty has anyone flagged, however many pilots it has,
    and asking again every week gives luck more tries than that. The effect size is Cohen's w: tiny
    under 0.05, small under 0.3 and moderate under 0.5.

    \b
    With --json, a finding is one of:
    - too-few: under 30 rolls, or under 5 expected of a face
    - no-sign: the adjusted p is 0.05 or more, which does not show fairness
    - suspicious: it is under 0.05
    - biased: it is under 0.001

    Typed totals are tested against the odds of totals, with rare ones pooled. A carried roll counts
    once, and a typed roll that was undone does not count.
    """
    if counts is not None:
        if pilot:
            raise click.UsageError("--counts tests one die alone: leave out --pilot.")
        trial = judge_counts(_parse_counts(counts))
        show_view(trial, [trial_layout(trial)])
        return
    with opened() as campaign:
        state = campaign.state()
        name = roller_named(state, find_roller(state, pilot)) if pilot else None
        judged = judge_dice(campaign, name, side=None)
    show_view(judged, fairness_layout(judged, of_one_pilot=bool(pilot)))


def _parse_counts(text: str) -> list[int]:
    parts = re.split(r"\s*,\s*|\s+", text.strip())
    if not all(re.fullmatch("[0-9]{1,15}", part) for part in parts):
        raise Refused("Give how often each face came up, in whole numbers: 52,47,55,49,51,46.")
    return list(map(int, parts))
