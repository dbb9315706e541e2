"""`tracker sortie start`, `join` and `show`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from tracker.cli.commands.aircraft import system_option
from tracker.cli.decorators import reads, rolls
from tracker.cli.parameters import asks, read_fields
from tracker.cli.root import catalogue
from tracker.cli.root import sortie as group
from tracker.cli.showing import show_view
from tracker.core.command import Command
from tracker.core.state import State
from tracker.importers.assemble_flights import (
    add_allies,
    assemble_flights,
    is_stock_order,
    own_flights,
)
from tracker.squadron.model.sortie import Briefing, sortie_or_latest, sortie_under_way
from tracker.squadron.sorties.flying import JoinSortie, StartSortie
from tracker.squadron.sorties.weather import with_weather

if TYPE_CHECKING:
    pass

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
)
@click.option("--weather", default="clear", help="Such as clear, haze, cloud, rain, fog or night.")
@click.option("--visibility", type=int, help="The penalty to spot. Default: by the weather.")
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
    fly: tuple[str, ...],
    count: int | None,
    allies: tuple[str, ...],
    enemy: tuple[str, ...],
    enemy_side: str | None,
    system: str,
    reason: str | None,
    weather: str,
    visibility: int | None,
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
    brief = with_weather(Briefing(name.strip(), **briefing), weather, visibility)
    yield StartSortie(brief, flights, system, reason)


@group.command()
@asks(JoinSortie)
@fly_option
@enemy_option
@enemy_side_option
@rolls
def join(
    state: State,
    fly: tuple[str, ...],
    enemy: tuple[str, ...],
    enemy_side: str | None,
    reason: str | None,
) -> Iterator[Command]:
    _check_someone_flies(fly, enemy)
    own = own_flights(state, fly, sortie_under_way(state).system)
    flights = yield from assemble_flights(state, own, catalogue, enemy, enemy_side)
    yield JoinSortie(flights, reason)


def _check_someone_flies(fly: tuple[str, ...], enemy: tuple[str, ...]) -> None:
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
