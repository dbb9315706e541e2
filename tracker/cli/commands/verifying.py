"""verify and dice fairness."""

import re
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tracker.audit.verdict import NOTE_HEADINGS, Note, Verdict
from tracker.cli import screen
from tracker.cli.decorators import json_option
from tracker.cli.findings import builtins, checkpoint_option, say_indented, say_value
from tracker.cli.lines import quoted
from tracker.cli.root import dice, location, opened, tracker
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import parse_checkpoint
from tracker.core.log.receipt import LARGEST_FILE, Receipt, parse_receipt, parse_receipts
from tracker.core.phrasing import counted, listed
from tracker.core.remedy import SALVAGE, Action, Advice
from tracker.squadron.typed_dice import find_roller

if TYPE_CHECKING:
    from tracker.audit.fairness import Trial

_LATEST_NOTES = 10
_BAR = 30
_MOST_BARS = 24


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
    as_json: bool,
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
    if as_json:
        sheet = {"ok": verdict.ok, "words": verdict.words} | builtins(verdict)
        del sheet["head"]
        screen.say_json(sheet | {"seq": verdict.head.seq, "checkpoint": str(verdict.head)})
    if verdict.fault:
        screen.complain(_with_way_out(verdict, file))
        raise click.exceptions.Exit(1)
    if not as_json:
        _show_verdict(verdict, in_full=in_full)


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


def _show_verdict(verdict: Verdict, *, in_full: bool) -> None:
    kinds: defaultdict[str, list[Note]] = defaultdict(list)
    for note in verdict.notes:
        kinds[note.kind].append(note)
    for kind in filter(kinds.__contains__, NOTE_HEADINGS):
        notes = kinds[kind] if in_full else kinds[kind][-_LATEST_NOTES:]
        screen.say(f"{NOTE_HEADINGS[kind]}: {len(kinds[kind]):,}", bold=True)
        if hidden := len(kinds[kind]) - len(notes):
            screen.say(f"  … {hidden:,} earlier, which --all shows", dim=True)
        for note in notes:
            say_indented(f"  #{note.seq} {note.words}")
    nothing = "No undos, re-rolls, withdrawals, overrides or corrections: only ordinary play.\n"
    screen.say("" if kinds else nothing)
    _show_phrases(verdict, in_full=in_full)
    rolls = verdict.rolls
    screen.say(
        f"Rolls: {rolls.unforeseeable:,} unforeseeable, {rolls.sealed:,} sealed (the GM could look"
        f" ahead), {rolls.testimony:,} testimony",
        bold=True,
    )
    sections = {
        "Proved": verdict.proved,
        "Only testimony": verdict.testimony,
        "Not revealed yet": verdict.unrevealed,
        "Not proved": verdict.unproved,
    }
    for heading, sentences in sections.items():
        screen.say(heading, bold=True)
        for sentence in sentences or ["Nothing."]:
            screen.say(f"  {sentence}")
    screen.say(f"\nIts checkpoint is {verdict.head}")
    screen.say(verdict.words, fg="green", bold=True)


def _show_phrases(verdict: Verdict, *, in_full: bool) -> None:
    phrases = verdict.phrases if in_full else verdict.phrases[-_LATEST_NOTES:]
    if phrases:
        screen.say(f"Phrases that orders waited for: {len(verdict.phrases):,}", bold=True)
    if hidden := len(verdict.phrases) - len(phrases):
        screen.say(f"  … {hidden:,} earlier, which --all shows", dim=True)
    for each in phrases:
        given = f"From {listed(each.witnesses)}" if each.witnesses else f"“{each.phrase}”"
        protected = counted(each.unforeseeable, "unforeseeable roll")
        say_indented(f"  #{each.seq} {given}, for #{each.declaration}: {protected}")


@dice.command()
@click.option(
    "--counts", metavar="N,N,…", help="Test one die from its faces' counts. Needs no campaign."
)
@click.option("--pilot", metavar="WHO", help="Show only this pilot, with histograms.")
@json_option
def fairness(counts: str | None, pilot: str | None, as_json: bool) -> None:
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

    if counts is not None:
        if pilot:
            raise click.UsageError("--counts tests one die alone: leave out --pilot.")
        trial = judge_counts(_parse_counts(counts))
        say_value(trial) if as_json else _show_trial(trial)
        return
    with opened() as campaign:
        state = campaign.state()
        name = roller_named(state, find_roller(state, pilot)) if pilot else None
        judged = judge_dice(campaign, name)
    if as_json:
        screen.say_json(builtins(judged))
        return
    by_pilot = [] if pilot else [each for each in judged.tests if each.group == "pilot"]
    drawn = set()
    for trial in judged.tests:
        in_full = pilot or trial.group != "pilot" or trial.flagged
        if in_full and tuple(trial.histogram) not in drawn:
            drawn.add(tuple(trial.histogram))
            _show_trial(trial)
            screen.say()
    if by_pilot:
        _show_pilots(by_pilot)
    screen.say(judged.verdict, bold=True)


def _parse_counts(text: str) -> list[int]:
    parts = re.split(r"\s*,\s*|\s+", text.strip())
    if not all(re.fullmatch("[0-9]{1,15}", part) for part in parts):
        raise Refused("Give how often each face came up, in whole numbers: 52,47,55,49,51,46.")
    return list(map(int, parts))


def _show_trial(trial: "Trial") -> None:
    rolled = counted(trial.count, "total" if trial.totals else "face")
    mean = f", mean {trial.mean:.2f} (fair: {trial.expected_mean:g})" if trial.count else ""
    screen.say(f"{trial.title}: {rolled}{mean}", bold=True)
    drawn = trial.finding != "too-few" or trial.group == "counts"
    bars = trial.histogram if drawn and len(trial.histogram) <= _MOST_BARS else []
    longest = max((bar.count for bar in bars), default=0) or 1
    for bar in bars:
        blocks = "█" * round(_BAR * bar.count / longest)
        screen.say(f"{bar.label:>7} {blocks:{_BAR}} {bar.count:>7,}  fair: {bar.expected:,.1f}")
    if trial.chi_square is not None:
        screen.say(
            f"  Chi-square {trial.chi_square:.2f} on {trial.degrees_of_freedom} degrees of freedom,"
            f" p = {trial.p_value:.2g}; effect size w = {trial.effect:.3f}"
        )
    screen.say(f"  {trial.verdict}", fg="yellow" if trial.flagged else None)


def _show_pilots(trials: "list[Trial]") -> None:
    findings = {"no-sign": "no sign of bias", "suspicious": "suspicious", "biased": "biased"}
    tested = [each for each in trials if each.finding in findings]
    rows = [
        (
            each.name,
            each.source,
            each.die + (" totals" if each.totals else ""),
            f"{each.count:,}",
            f"{each.mean:.2f}",
            f"{each.chi_square:.2f}",
            f"{each.p_value:.2g}",
            f"{each.p_adjusted:.2g}",
            f"{each.effect:.2f}",
            findings[each.finding],
        )
        for each in tested
    ]
    if rows:
        numbers = (">Count", ">Mean", ">Chi-square", ">p", ">Adjusted p", ">Effect")
        screen.table(("Pilot", "Source", "Die", *numbers, "Verdict"), rows)
    if few := {each.name for each in trials} - {each.name for each in tested}:
        who = listed(sorted(few)) if len(few) <= _LATEST_NOTES else counted(len(few), "pilot")
        screen.say(f"Too few rolls to test: {who}.")
    screen.say()
