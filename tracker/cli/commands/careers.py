"""pilot logbook; honours list and grant."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, get_args

import click

from tracker.cli.decorators import reads, writes
from tracker.cli.listing import side_meant, side_option
from tracker.cli.parameters import asks
from tracker.cli.root import pilot as group
from tracker.cli.root import tracker
from tracker.cli.showing import show_view
from tracker.core.command import Command
from tracker.core.errors import NothingToDo, Refused
from tracker.core.names import plain
from tracker.core.state import State
from tracker.service.viewer import THE_GM
from tracker.squadron.lookup import find_pilot
from tracker.squadron.model.career import HonourKind
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.honours import GrantHonour, Proposal, proposals
from tracker.squadron.pilots.logbook import logbook
from tracker.squadron.pilots.skills import ImproveSkill
from tracker.squadron.pilots.thresholds import threshold_called
from tracker.squadron.secrecy import side_called

if TYPE_CHECKING:
    from tracker.views.blocks import Layout
    from tracker.views.honours import Proposed


@group.command("logbook")
@click.argument("who")
@reads
def show_logbook(state: State, who: str) -> None:
    """Show a pilot's sorties, hours, claims and honours."""
    from tracker.views.pilots import logbook_with_totals
    from tracker.views.sheets import logbook_sheet

    book = logbook(state, find_pilot(state, who).id)
    show_view(logbook_sheet(state, book), logbook_with_totals(book))


@tracker.group()
def honours() -> None:
    """Grant aces' titles, awards, promotions and better skills."""


@honours.command("list")
@side_option
@reads
def list_proposals(state: State, side: str | None) -> None:
    """List what the thresholds propose."""
    from tracker.views.honours import proposed_for

    proposed = proposed_for(state, THE_GM, _pilots_of(state, side_meant(state, side)))
    none = "Nothing is proposed: `tracker house show` lists the thresholds."
    show_view(proposed, to_grant(proposed) if proposed else [none])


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


def to_grant(proposed: "list[Proposed]") -> "Layout":
    from tracker.views.blocks import Paragraph
    from tracker.views.honours import proposals_layout

    yield proposals_layout(proposed)
    yield Paragraph("`tracker honours grant WHO [TITLE]` grants them.", "quiet")
