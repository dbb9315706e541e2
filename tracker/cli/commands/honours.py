"""honours list and grant."""

from collections.abc import Iterator
from typing import get_args

import click

from tracker.cli.decorators import reads, writes
from tracker.cli.options import Texts, side_meant, side_option
from tracker.cli.parameters import asks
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
from tracker.squadron.model.sides import own_side
from tracker.squadron.pilots.honours import GrantHonour, GrantToSeveral, Proposal, proposals
from tracker.squadron.pilots.skills import ImproveSkill
from tracker.squadron.pilots.thresholds import threshold_called
from tracker.squadron.secrecy import existing_side
from tracker.views.blocks import Layout, Paragraph
from tracker.views.honours import Proposed, proposals_layout, proposed_for


@tracker.group()
def honours() -> None:
    """Grant aces' titles, awards, promotions and better skills."""


@honours.command("list")
@side_option
@reads
def list_proposals(state: State, side: str | None) -> None:
    """List what the thresholds propose."""
    proposed = proposed_for(state, THE_GM, _pilots_of(state, side_meant(state, side)))
    none = "Nothing is proposed: `tracker house show` lists the thresholds."
    show_view(proposed, to_grant(proposed) if proposed else [none])


@honours.command()
@click.argument("words", metavar="[WHO]... [TITLE]", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="For everyone. With a title, the squadron.")
@click.option("--side", help="For this side. A title goes to all who serve with it.")
@click.option(
    "--kind",
    type=click.Choice(get_args(HonourKind)),
    help="What a title of your own is. Default: award.",
)
@asks(GrantHonour, "citation")
@writes
def grant(
    state: State,
    words: Texts,
    everyone: bool,
    side: str | None,
    kind: HonourKind | None,
    citation: str | None,
) -> Iterator[Command]:
    """Grant a title to one pilot or several. Without one, grant all that is proposed."""
    has_title = len(words) > (0 if everyone or side else 1)
    names, title = (words[:-1], words[-1].strip()) if has_title else (words, None)
    if bool(names) == bool(everyone or side):
        raise click.UsageError("Name the pilots, or else give --all or --side.")
    side = existing_side(state, side) or (own_side(state) if has_title else None)
    pilots = [find_pilot(state, name) for name in names] or _pilots_of(state, side)
    proposed = proposals(state, pilots)
    if title is not None and len(names) == 1:
        yield _named_grant(state, pilots[0], proposed, title, kind, citation)
    elif title is not None:
        ids = tuple(pilot.id for pilot in pilots if names or pilot.serving)
        if not ids:
            raise Refused(f"Nobody serves with {side or 'the squadron'}: name the pilots.")
        yield GrantToSeveral(ids, *_honour_meant(state, pilots[0], title, kind), citation)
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
    return GrantHonour(pilot.id, *_honour_meant(state, pilot, title, kind), citation)


def _honour_meant(
    state: State, pilot: Pilot, title: str, kind: HonourKind | None
) -> tuple[HonourKind, str]:
    known = threshold_called(state, pilot.side, title)
    return (kind or known.kind, known.title) if known else (kind or "award", title)


def _pilots_of(state: State, side: str | None) -> list[Pilot]:
    return [p for p in state.all(Pilot) if side is None or plain(p.side) == plain(side)]


def to_grant(proposed: list[Proposed]) -> Layout:
    yield proposals_layout(proposed)
    yield Paragraph("`tracker honours grant WHO [TITLE]` grants them.", "quiet")
