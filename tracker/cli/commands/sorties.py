"""sortie start, join, show and account."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from tracker.cli.decorators import reads, rolls, writes
from tracker.cli.options import Texts, system_option
from tracker.cli.parameters import asks, read_fields
from tracker.cli.root import catalogue, sortie
from tracker.cli.root import sortie as group
from tracker.cli.showing import show_view
from tracker.core import limits
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.importers.assemble_flights import (
    add_allies,
    assemble_flights,
    is_stock_order,
    own_flights,
)
from tracker.squadron.lookup import find_pilot
from tracker.squadron.model.sortie import Briefing, sortie_or_latest, sortie_under_way
from tracker.squadron.sorties.accounts import GiveAccount
from tracker.squadron.sorties.flying import JoinSortie, StartSortie

fly_option = click.option(
    "--fly",
    multiple=True,
    metavar="PILOT:AIRCRAFT",
    help="Who flies what. A pilot alone takes their own aircraft. A crew is PILOT+GUNNER+….",
)
enemy_option = click.option(
    "--enemy", multiple=True, metavar="NxTYPE", help="Add a stock enemy flight, like 3xbf-109e."
)
enemy_side_option = click.option(
    "--enemy-side", metavar="SIDE", help="The stock flight's side. Default: its nation's."
)


@group.command()
@click.argument("name")
@fly_option
@click.option(
    "--line-up",
    "count",
    type=click.IntRange(1),
    metavar="N",
    help="Make it up to N flights: players first, in sound aircraft.",
)
@enemy_option
@enemy_side_option
@asks(
    StartSortie,
    "duty",
    "place",
    "over",
    "distance",
    "enemy_distance",
    "sea",
    "target",
    "flak",
    "run_in",
    "height",
    "time",
    "radar",
    "weather",
    "visibility",
)
@click.option(
    "--ally",
    "allies",
    multiple=True,
    metavar="SIDE|NxTYPE",
    help="A side that flies with the first, or stock friends like 3xhurricane-1.",
)
@system_option
@rolls
def start(
    state: State,
    name: str,
    fly: Texts,
    count: int | None,
    allies: Texts,
    enemy: Texts,
    enemy_side: str | None,
    system: str,
    reason: str | None,
    **typed: Any,
) -> Iterator[Command]:
    if count is None:
        _check_someone_flies(fly, enemy)
    own = own_flights(state, fly, system, count)
    flights = yield from assemble_flights(state, own, catalogue, enemy, enemy_side)
    friends = [text for text in allies if is_stock_order(text)]
    briefing = read_fields(state, Briefing, typed)
    briefing["allies"] = tuple(text for text in allies if text not in friends)
    if friends:
        flights, side = yield from add_allies(state, flights, catalogue(), friends)
        briefing["allies"] += (side,)
    yield StartSortie(Briefing(name.strip(), **briefing), flights, system, reason)


@group.command()
@asks(JoinSortie)
@fly_option
@enemy_option
@enemy_side_option
@rolls
def join(
    state: State,
    fly: Texts,
    enemy: Texts,
    enemy_side: str | None,
    reason: str | None,
) -> Iterator[Command]:
    _check_someone_flies(fly, enemy)
    own = own_flights(state, fly, sortie_under_way(state).system)
    flights = yield from assemble_flights(state, own, catalogue, enemy, enemy_side)
    yield JoinSortie(flights, reason)


def _check_someone_flies(fly: Texts, enemy: Texts) -> None:
    if not fly and not enemy:
        raise click.UsageError("Say who flies: --fly PILOT:AIRCRAFT, or --enemy 2xbf-109e.")


@group.command()
@click.argument("number", type=int, required=False)
@reads
def show(state: State, number: int | None) -> None:
    """Show who flew in a sortie and what became of them. Default: the latest."""
    from tracker.views.notes import notes_section, public_notes
    from tracker.views.sheets import sortie_sheet
    from tracker.views.sorties import sortie_layout, sortie_title

    sortie = sortie_or_latest(state, number)
    notes = notes_section(public_notes(state, sortie.id))
    layout = [sortie_title(sortie), *sortie_layout(state, sortie), notes]
    show_view(sortie_sheet(state, sortie), layout)


@sortie.command()
@click.argument("who")
@click.argument("text", required=False)
@click.option("--sortie", "number", type=int, metavar="N", help="Default: the latest.")
@click.option("--file", type=click.File("rb"), help="Read the text from a UTF-8 file, or from -.")
@click.option("--replace", is_flag=True, help="Print it in place of this pilot's earlier accounts.")
@writes
def account(
    state: State,
    who: str,
    text: str | None,
    number: int | None,
    file: BinaryIO | None,
    replace: bool,
) -> GiveAccount:
    """Add a pilot's own account to a sortie's report."""
    if (text is None) == (file is None):
        raise click.UsageError("Give the account as TEXT or with --file, and not both.")
    words = _read(file) if file else text or ""
    number = (state.get(CampaignInfo).sorties or 1) if number is None else number
    return GiveAccount(find_pilot(state, who).id, number, words.strip(), replace)


def _read(file: BinaryIO) -> str:
    most = 4 * limits.NOTE_LENGTH
    content = file.read(most + 1)
    if len(content) > most:
        raise Refused(f"An account is at most {limits.NOTE_LENGTH:,} characters: shorten it.")
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise Refused("The account is not plain UTF-8 text: save it as that.") from None
