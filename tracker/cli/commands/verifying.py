"""verify and checkpoint."""

from itertools import chain
from pathlib import Path

import click

from tracker.audit.log_file import is_a_database, read_lines, rereadable
from tracker.audit.verdict import Verdict
from tracker.audit.verify import verify as verify_lines
from tracker.cli import screen
from tracker.cli.lines import quoted
from tracker.cli.options import Texts, at_option, checkpoint_option
from tracker.cli.root import location, opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.dice.receipt import LARGEST_FILE, Receipt, parse_receipt, parse_receipts
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import parse_checkpoint
from tracker.core.remedy import SALVAGE, Action, Advice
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
    checkpoints: Texts,
    typed: Texts,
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
    with screen.progress("Verifying") as progress:
        if file and not is_a_database(file):
            with rereadable(file) as path:
                return verify_lines(lambda: read_lines(path), held, progress=progress)
        from tracker.campaign import Campaign
        from tracker.campaign.auditing import verify_campaign

        with Campaign.open(file or location(), upgrade=False) as campaign:
            return verify_campaign(campaign, held, progress)


@tracker.command()
@at_option
@json_option
def checkpoint(at: int | None) -> None:
    """Print SEQ:HASH, which pins the log so far."""
    with opened(upgrade=False) as campaign:
        pinned = campaign.checkpoint(at)
    show_view({"seq": pinned.seq, "hash": pinned.hash, "checkpoint": str(pinned)}, [str(pinned)])
