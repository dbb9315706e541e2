"""verify and dice fairness."""

import re
from itertools import chain
from pathlib import Path

import click

from tracker.audit.verdict import Verdict
from tracker.cli import screen
from tracker.cli.findings import checkpoint_option
from tracker.cli.lines import quoted
from tracker.cli.root import dice, location, opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.dice.receipt import LARGEST_FILE, Receipt, parse_receipt, parse_receipts
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import parse_checkpoint
from tracker.core.remedy import SALVAGE, Action, Advice
from tracker.squadron.typed_dice import find_roller
from tracker.views.blocks import Paragraph
from tracker.views.verdict import proof_layout, remarks_layout, verdict_sheet

_LATEST_NOTES = 10


@tracker.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@checkpoint_option
@click.option(
    "--receipt",
    "typed",
    multiple=True,
    metavar='"SEQ:HASH PHRASE"',
    help="A checkpoint, with the phrase that you answered it with.",
)
@click.option(
    "--receipts",
    "saved",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Receipts that a player's page saved, or any list of them.",
)
@click.option("--all", "in_full", is_flag=True, help="List every note, not only the latest.")
@json_option
def verify(
    file: Path | None,
    checkpoints: tuple[str, ...],
    typed: tuple[str, ...],
    saved: tuple[Path, ...],
    in_full: bool,
) -> None:
    """Check the campaign, or an exported log alone.

    It checks the hashes, the dice and every command, and names the first event that fails.

    \b
    The checks, as a fault names them:
    - format: each line is a known event in strict JSON
    - chain: each line holds the hash of the one before, and commands are whole
    - checkpoint: the log reaches each checkpoint, with that hash
    - receipt: the orders that waited ran with what you gave, and still stand
    - dice: each secret fits its commitment and is used once, and each sealed
      roll fits its secret, with none skipped
    - rules: each command, judged again with its recorded dice, gives the same
      events, and a sortie's end is followed by a new seal
    - columns, projections: what a campaign stores beside the log fits the log

    --json gives ok, words, checkpoint, notes, phrases, the counts of rolls (unforeseeable, sealed
    and testimony) and any fault, with its seq, line, check and problem.
    """
    held = [Receipt(parse_checkpoint(text)) for text in checkpoints]
    held += [*map(parse_receipt, typed), *(each for path in saved for each in _receipts_in(path))]
    verdict = _verdict(file, held)
    most = None if in_full else _LATEST_NOTES
    sound = chain(remarks_layout(verdict, most=most), proof_layout(verdict))
    passed = Paragraph(verdict.words, "good")
    show_view(verdict_sheet(verdict), chain(sound, [passed]) if verdict.ok else ())
    if verdict.fault:
        screen.complain(_with_way_out(verdict, file))
        raise click.exceptions.Exit(1)


def _with_way_out(verdict: Verdict, file: Path | None) -> str:
    from tracker.audit.log_file import is_a_database

    if file and not is_a_database(file):
        return verdict.words
    from tracker.campaign.auditing import with_way_out

    words = Advice(with_way_out(verdict))
    if file and SALVAGE in words.remedies:
        return Advice(words.reason, Action(SALVAGE.words, "salvage", quoted(str(file))))
    return words


def _receipts_in(path: Path) -> list[Receipt]:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise Refused(f"{path} is over {LARGEST_FILE // 10**6} MB, which no list of receipts is.")
    try:
        return parse_receipts(data.decode())
    except UnicodeError:
        raise Refused(f"{path} is not UTF-8 text: save it as UTF-8.") from None


def _verdict(file: Path | None, held: list[Receipt]) -> Verdict:
    from tracker.audit.log_file import is_a_database, read_lines, rereadable
    from tracker.audit.verify import verify as verify_lines

    with screen.progress("Verifying") as progress:
        if file and not is_a_database(file):
            with rereadable(file) as path:
                return verify_lines(lambda: read_lines(path), held, progress=progress)
        from tracker.campaign import Campaign
        from tracker.campaign.auditing import verify_campaign

        with Campaign.open(file or location(), upgrade=False) as campaign:
            return verify_campaign(campaign, held, progress)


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
    from tracker.audit.fairness import judge_counts, judge_dice, roller_named
    from tracker.views.fairness import fairness_layout, trial_layout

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
