"""theatre list, show, begin, adjust and trial; war."""

from itertools import chain
from typing import get_args

import click
from msgspec.structs import replace

from tracker.cli import event_output, screen
from tracker.cli.commands.missions import side_option
from tracker.cli.decorators import reads, rolls, writes
from tracker.cli.options import Texts
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.limits import converted
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.importers.theatres import read_theatre, shipped, theatre_text
from tracker.service.typed import settings
from tracker.squadron.pilots.quality import Quality
from tracker.views.blocks import Layout, Title, items, section
from tracker.views.war import TheatreSummary, theatre_layout, theatres_layout, war_layout
from tracker.war.beginning import BeginWar
from tracker.war.mission import in_points
from tracker.war.mission_edits import AdjustWar
from tracker.war.model import War, in_war, the_theatre
from tracker.war.situation import Situation, situation
from tracker.war.typed import name_among

_LATEST = 5
_theatre_argument = click.argument("name", metavar="THEATRE|FILE")


@tracker.group()
def theatre() -> None:
    """List, check and take on the theatres of war."""


@theatre.command("list")
@json_option
def list_theatres() -> None:
    """List the theatres that come with the tool."""
    theatres = [TheatreSummary.of(*each) for each in shipped(catalogue()).items()]
    show_view(theatres, theatres_layout(theatres))


@theatre.command()
@_theatre_argument
@click.option("--toml", is_flag=True, help="Print its file, to start one of your own from.")
@json_option
def show(name: str, toml: bool) -> None:
    """Check a theatre, and show its phases, units and endings."""
    found = read_theatre(name, catalogue())

    def print_the_file() -> None:
        screen.say_document(theatre_text(name).replace("\r\n", "\n").rstrip())

    show_view(found.theatre, print_the_file if toml else theatre_layout(found))


@theatre.command()
@_theatre_argument
@asks(BeginWar, "side")
@click.option("--player", "players", multiple=True, metavar="NAME", help="Gets a new pilot.")
@rolls
def begin(state: State, name: str, side: str | None, players: Texts) -> BeginWar:
    return replace(read_theatre(name, catalogue()), side=side, players=players)


@theatre.command()
@asks(AdjustWar, "points", "spare_pilots", "spare_aircraft", "reason")
@click.option("--damage", multiple=True, metavar="TARGET=N", help="Set a target's damage.")
@click.option("--strength", multiple=True, metavar="UNIT=N", help="Set a unit's strength.")
@writes
def adjust(state: State, damage: Texts, strength: Texts, **figures: object) -> AdjustWar:
    war = the_theatre(state)
    targets, units = [each.name for each in war.targets], [each.name for each in war.units]
    damaged, strong = settings(damage, "dover=1").items(), settings(strength, "jg 90=12").items()
    figures["damage"] = {name_among(name, targets, "target"): n for name, n in damaged}
    figures["strength"] = {name_among(name, units, "unit"): n for name, n in strong}
    return converted(figures, AdjustWar, "The change")


@theatre.command()
@_theatre_argument
@click.option(
    "--seeds", type=click.IntRange(1, 1_000), default=10, show_default=True, help="How many wars."
)
@click.option(
    "--quality",
    type=click.Choice(get_args(Quality)),
    help="Make the whole squadron of one quality.",
)
@click.option(
    "--players", type=click.IntRange(0, 24), default=0, help="How many players are to have a seat."
)
@click.option(
    "--after",
    multiple=True,
    metavar="THEATRE|FILE",
    help="Fight this war first, and post its survivors. It can be given again.",
)
@json_option
def trial(
    name: str, seeds: int, quality: Quality | None, players: int, after: tuple[str, ...]
) -> None:
    """Play whole wars in memory by standing orders, and count who wins."""
    from tracker.demo import trial as trials

    first, *later = (
        trials.with_pilots(read_theatre(each, catalogue()), quality) for each in (*after, name)
    )
    beginning = later[-1] if later else first
    with screen.progress("Fighting") as progress:
        found = trials.trial(trials.with_players(first, players), seeds, progress, later)
    outcomes = f"{found.victory} won, {found.draw} drawn and {found.defeat} lost."
    lengths = (
        f"They took {found.fewest_missions} to {found.most_missions} missions, and the median"
        f" score was {in_points(found.median_score)}."
    )
    if players:
        lengths += f" The players had {found.seats_filled:,} of their {found.seats:,} seats."
    show_view(
        found, [Title(f"{beginning.theatre.title}: {counted(seeds, 'war')}", outcomes), lengths]
    )


@tracker.command("war")
@click.argument("number", type=int, required=False)
@side_option
@reads
def show_the_war(state: State, number: int | None, side: str | None) -> None:
    """Show how the war stands, or how it ended. NUMBER names an earlier one, from 1."""
    war = situation(state if number is None else in_war(state, number), side)
    is_over = war.ending and war.number == state.get(War).number
    show_view(war, chain(war_layout(war, most=_LATEST), _onward(war) if is_over else ()))
    if side is None and not war.ending:
        event_output.show_next(state)


def _onward(war: Situation) -> Layout:
    later = shipped(catalogue(), after=war.date)
    lines = [f"`tracker theatre begin {name}`: {each.title}" for name, each in later.items()]
    lines.append(f"`tracker theatre begin FILE`: one of your own that begins after {war.date}")
    yield section("The GM can post the squadron to another theatre", [items(lines)])
