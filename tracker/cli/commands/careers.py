"""pilot logbook; honours list and grant."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

import click

from tracker.cli import screen
from tracker.cli.decorators import reads, writes
from tracker.cli.listing import side_meant, side_option
from tracker.cli.parameters import asks
from tracker.cli.root import pilot as group
from tracker.cli.root import tracker
from tracker.core.command import Command
from tracker.core.errors import NothingToDo, Refused
from tracker.core.names import name_of, plain
from tracker.core.phrasing import counted, spaced, tally
from tracker.core.state import State
from tracker.reports.sheets import logbook_sheet
from tracker.squadron.days import duration
from tracker.squadron.honours import (
    GrantHonour,
    ImproveSkill,
    Proposal,
    proposals,
)
from tracker.squadron.logbook import logbook
from tracker.squadron.lookup import find_pilot
from tracker.squadron.model.career import HonourKind
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.secrecy import side_called
from tracker.squadron.thresholds import threshold_called


@group.command("logbook")
@click.argument("who")
@reads
def show_logbook(state: State, who: str, as_json: bool) -> None:
    """Show a pilot's sorties, hours, claims and honours."""
    book = logbook(state, find_pilot(state, who).id)
    if as_json:
        screen.say_json(logbook_sheet(state, book))
        return
    pilot = book.pilot
    title = f"{pilot.profile.rank} {pilot.name}".strip()
    screen.say(f"{title}, {pilot.side}: {spaced(pilot.standing)}", bold=True)
    rows: list[tuple[int, tuple[object, ...]]] = [
        (pilot.id, (pilot.joined, "", "", "", "", "joined"))
    ]
    if book.brought_forward:
        rows.append((1, ("", "", "", "", "", book.brought_forward.words)))
    for line in book.lines:
        aircraft, time = f"{line.aircraft_name} {line.type}", duration(line.minutes)
        cells = (line.date, line.sortie, aircraft, line.name, time, "; ".join(line.remarks))
        rows.append((line.id, cells))
    flown = {line.id for line in book.lines}
    rows += [
        (each.seq, (each.date, "", "", "", "", each.text.replace("\n", " ")))
        for each in book.milestones
        if each.sortie not in flown
    ]
    headings = ["Date", ">No.", "Aircraft", "Sortie", ">Time", "Remarks"]
    by_date = sorted(rows, key=lambda row: (str(row[1][0]), row[0]))
    screen.table(headings, [cells for _, cells in by_date])
    screen.say(
        f"{counted(pilot.record.sorties, 'sortie')}, {duration(book.minutes)} in the air,"
        f" victories {tally(pilot.victories)}",
        bold=True,
    )


@tracker.group()
def honours() -> None:
    """Grant aces' titles, awards, promotions and better skills."""


@honours.command("list")
@side_option
@reads
def list_proposals(state: State, side: str | None, as_json: bool) -> None:
    """List what the thresholds propose."""
    proposed = proposals(state, _pilots_of(state, side_meant(state, side, as_json=as_json)))
    if as_json:
        screen.say_json(proposal_sheets(state, proposed))
    elif proposed:
        show_proposals(state, proposed)
    else:
        screen.say("Nothing is proposed: `tracker house show` lists the thresholds.")


@honours.command()
@click.argument("who", required=False)
@click.argument("title", required=False)
@click.option("--all", "everyone", is_flag=True, help="All that is proposed, for everyone.")
@click.option("--side", help="All that is proposed for this side.")
@click.option(
    "--kind",
    type=click.Choice(get_args(HonourKind)),
    help="What a title of your own is. Default: award.",
)
@asks(GrantHonour, "citation")
@writes
def grant(
    state: State,
    who: str | None,
    title: str | None,
    everyone: bool,
    side: str | None,
    kind: HonourKind | None,
    citation: str | None,
) -> Iterator[Command]:
    """Grant a title, proposed or not. Without one, grant all that is proposed."""
    if bool(who) == bool(everyone or side):
        raise click.UsageError("Name a pilot, or else give --all or --side.")
    pilots = [find_pilot(state, who)] if who else _pilots_of(state, side_called(state, side))
    proposed = proposals(state, pilots)
    if title is not None:
        yield _named_grant(state, pilots[0], proposed, title.strip(), kind, citation)
    elif kind or citation:
        raise Refused("--kind and --citation go with one title: name it after the pilot.")
    elif proposed:
        yield from (each.command for each in proposed)
    else:
        raise NothingToDo("Nothing is proposed: name a title to grant it anyway.")


def _named_grant(
    state: State,
    pilot: Pilot,
    proposed: list[Proposal],
    title: str,
    kind: HonourKind | None,
    citation: str | None,
) -> Command:
    same = next((each for each in proposed if plain(each.title) == plain(title)), None)
    if same and isinstance(same.command, ImproveSkill):
        return same.command
    citation = citation or (same.grounds if same else None)
    if known := threshold_called(state, pilot.side, title):
        return GrantHonour(pilot.id, kind or known.kind, known.title, citation)
    return GrantHonour(pilot.id, kind or "award", title, citation)


def _pilots_of(state: State, side: str | None) -> list[Pilot]:
    return [p for p in state.all(Pilot) if side is None or plain(p.side) == plain(side)]


def proposal_sheets(state: State, proposed: Iterable[Proposal]) -> list[dict[str, Any]]:
    return [
        {"pilot": name_of(state, p.pilot), "kind": p.kind, "title": p.title, "grounds": p.grounds}
        for p in proposed
    ]


def show_proposals(state: State, proposed: Iterable[Proposal]) -> None:
    rows = [list(sheet.values()) for sheet in proposal_sheets(state, proposed)]
    screen.table(["Proposed", "Kind", "Title", "Grounds"], rows)
    screen.say("`tracker honours grant WHO [TITLE]` grants them.", dim=True)
