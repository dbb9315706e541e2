"""report sortie, round, pilot, campaign and checker; the CSV exports."""

from pathlib import Path

import click

from tracker.campaign import Campaign
from tracker.cli import screen
from tracker.cli.root import export, location, opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.phrasing import counted
from tracker.reports.book import write_book
from tracker.reports.checker import FILE_NAME, checker_page
from tracker.reports.discord import messages
from tracker.reports.documents import round_post, sortie_report
from tracker.reports.files import exports_beside, file_stem, for_side, write_atomically
from tracker.reports.pilot_sheet import printed_sheet
from tracker.reports.tables import BOM, csv_lines
from tracker.squadron.lookup import find_pilot
from tracker.squadron.model.sortie import sortie_or_latest

SUFFIXES = {"html": ".html", "md": ".md", "bbcode": ".txt", "discord": "-discord.txt"}
FORMATS = ["html", "md", "bbcode"]
EXPORTS = {
    "pilots": "Write the pilots as CSV, which `pilot import` reads again.",
    "aircraft": "Write the aircraft as CSV, which `aircraft import` reads again.",
    "sorties": "Write the sorties as CSV.",
    "victories": "Write the claims as CSV, a row for each pilot's share.",
    "rolls": "Write every roll as CSV.",
}
SCREEN = Path("-")

side_option = click.option(
    "--side", metavar="SIDE", help="For this side's eyes: without the enemy's figures."
)
gm_option = click.option(
    "--gm", is_flag=True, help="Show everything. Default: only what the players may know."
)
for_option = click.option(
    "--for",
    "service",
    type=click.Choice(["discord"], case_sensitive=False),
    help="In that service's Markdown, cut into messages that it takes.",
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="FILE",
    help="Where to write it, or - for the screen. Default: in exports/ beside the campaign.",
)


@tracker.group()
def report() -> None:
    """Write a sortie's report, a forum post or the campaign book."""


@report.command("sortie")
@click.argument("number", metavar="[N]", type=int, required=False)
@click.option(
    "--format", type=click.Choice(FORMATS), help="Default: by FILE's ending, or else html."
)
@click.option("--short", is_flag=True, help="To fit one printed page or one forum post.")
@for_option
@output_option
@side_option
@gm_option
@json_option
def report_sortie(
    number: int | None,
    format: str | None,
    short: bool,
    service: str | None,
    output: Path | None,
    side: str | None,
    gm: bool,
) -> None:
    """Write the combat report of a sortie. Default: the latest."""
    format = _chosen(format, service) or _format_of(output, "html")
    with opened() as campaign:
        state = campaign.state()
        flown = sortie_or_latest(state, number)
        text = sortie_report(campaign, flown.number, format, side, short=short, gm=gm)
        marks = "short" if short else None, for_side(side, gm=gm)
        stem = file_stem(f"sortie-{flown.number}", flown.briefing.name, *marks)
        name, show = stem + SUFFIXES[format], bool(service) and output is None
        _deliver(campaign, text, output, name, show=show, cut=bool(service))


@report.command("round")
@click.option(
    "--format", type=click.Choice(["md", "bbcode"]), help="Default: by FILE's ending, or else md."
)
@for_option
@output_option
@side_option
@gm_option
@json_option
def report_round(
    format: str | None, service: str | None, output: Path | None, side: str | None, gm: bool
) -> None:
    """Write the latest round as a post for play-by-post, and show it."""
    format = _chosen(format, service) or _format_of(output, "md")
    with opened() as campaign:
        text, state = round_post(campaign, format, side, gm=gm), campaign.state()
        flown = sortie_or_latest(state)
        stem = file_stem(f"sortie-{flown.number}-round-{flown.rounds}", for_side(side, gm=gm))
        name = stem + SUFFIXES[format]
        _deliver(campaign, text, output, name, show=output is None, cut=bool(service))


@report.command("pilot")
@click.argument("who")
@output_option
@side_option
@gm_option
@json_option
def report_pilot(who: str, output: Path | None, side: str | None, gm: bool) -> None:
    """Write a sheet to print: a pilot and the aircraft, with boxes for an evening on paper."""
    with opened() as campaign:
        state = campaign.state()
        pilot = find_pilot(state, who)
        name = file_stem(f"pilot-{pilot.id}", pilot.name, for_side(side, gm=gm)) + ".html"
        _deliver(campaign, printed_sheet(state, pilot.id, side, gm=gm), output, name)


@report.command("campaign")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where to write it. Default: exports/campaign beside the campaign.",
)
@side_option
@gm_option
@json_option
def report_campaign(output: Path | None, side: str | None, gm: bool) -> None:
    """Write the campaign book: a static site with every report."""
    folder = output or exports_beside(location()) / file_stem("campaign", for_side(side, gm=gm))
    with opened() as campaign:
        with screen.progress("Writing") as progress:
            index = write_book(campaign, folder, side=side, gm=gm, progress=progress)
        written = {"path": str(index), "checkpoint": str(campaign.checkpoint())}
    show_view(written, [f"The campaign book is written. Open {index}"])


@report.command("checker")
@output_option
@json_option
def report_checker(output: Path | None) -> None:
    """Write the page on which a player checks a log, offline. It needs no campaign."""
    path = None if output == SCREEN else output or exports_beside(location()) / FILE_NAME
    text = checker_page()
    if path is None:
        show_view({"path": None, "text": text}, lambda: click.echo(text.encode(), nl=False))
        return
    write_atomically(path, text)
    written = f"Written to {path}. Open it in any browser, and give it a log."
    show_view({"path": str(path)}, [written])


def _add_export(table: str) -> None:
    @export.command(table, help=f"{EXPORTS[table]} Default: exports/{table}.csv.")
    @click.argument("file", type=click.Path(path_type=Path, allow_dash=True), required=False)
    @side_option
    @json_option
    def export_table(file: Path | None, side: str | None) -> None:
        with opened() as campaign:
            lines = list(csv_lines(campaign, table, side))
            text = "".join(lines)
            if file == SCREEN:
                text = text.removeprefix(BOM).replace("\r\n", "\n")
            name = f"{file_stem(table, for_side(side))}.csv"
            _deliver(campaign, text, file, name, rows=len(lines) - 1)


for _table in EXPORTS:
    _add_export(_table)


def _chosen(format: str | None, service: str | None) -> str | None:
    if format and service:
        raise click.UsageError("--for sets the format: leave out --format.")
    return service or format


def _format_of(output: Path | None, default: str) -> str:
    by_suffix = {".md": "md", ".txt": "bbcode", ".bbcode": "bbcode"}
    return by_suffix.get(output.suffix.lower(), default) if output else default


def _deliver(
    campaign: Campaign,
    text: str,
    output: Path | None,
    name: str,
    *,
    show: bool = False,
    rows: int | None = None,
    cut: bool = False,
) -> None:
    """A post that is `cut` into messages has a line to part each from the one before."""
    parts = messages(text) if cut else None
    if parts:
        text = parts[0] + "\n"
        for number, part in enumerate(parts[1:], 2):
            text += f"\n===== Message {number} of {len(parts)} =====\n\n{part}\n"
    path = None if output == SCREEN else output or exports_beside(location()) / name
    if path:
        write_atomically(path, text)
    shown = show or path is None
    result = {"path": path and str(path), "checkpoint": str(campaign.checkpoint())}
    extras = {"text": text if shown else None, "rows": rows, "parts": parts}
    written = f"{'Written' if rows is None else counted(rows, 'row') + ' written'} to {path}"

    def tell() -> None:
        if path is None:
            screen.say_document(text)
        elif shown:
            screen.say(text.removesuffix("\n"))
            screen.notice(written)
        else:
            screen.say(written)

    show_view(result | {key: each for key, each in extras.items() if each is not None}, tell)
