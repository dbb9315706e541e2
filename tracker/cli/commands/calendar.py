"""advance, readiness and establishment."""

from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import asdict, replace

from tracker.cli.commands.aircraft import figures_option, system_option
from tracker.cli.decorators import Epilogue, given, reads, rolls, settings, writes
from tracker.cli.digests import full_option
from tracker.cli.listing import all_option, side_meant, side_option
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue, tracker
from tracker.cli.showing import show_view
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.importers.dates import parse_date
from tracker.importers.stock import nation_for, pattern_for
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.calendar.replacements import Establishment, SetEstablishment, establishment_of
from tracker.squadron.game import default_game
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sides import own_side, side_called

if TYPE_CHECKING:
    from tracker.views.blocks import Layout


@tracker.command()
@asks(Advance)
@click.argument("days", type=int, required=False)
@click.option("--to", "date", metavar="DATE", help="Go to this day, in place of DAYS.")
@full_option
@rolls
def advance(state: State, days: int | None, date: str | None) -> Advance:
    if date is None:
        return Advance(**given(days=days))
    if days is not None:
        raise click.UsageError("Give DAYS or --to, not both.")
    days = days_between(today(state), str(parse_date(date)))
    if days < 1:
        raise Refused(f"It is {today(state)}, and days only go forward: name a later one.")
    return Advance(days)


@tracker.command("readiness")
@side_option
@all_option
@reads
def show_readiness(state: State, side: str | None, everyone: bool) -> None:
    """Show who is fit and what is serviceable, and when the rest will be."""
    from tracker.views.readiness import readiness_sheet

    side = side_meant(state, side)
    show_view(lambda: readiness_sheet(state, side), _readiness(state, side, everyone=everyone))


def _readiness(state: State, side: str | None, *, everyone: bool = False) -> "Layout":
    from tracker.views.blocks import Paragraph
    from tracker.views.readiness import readiness_layout

    sides, date = readiness(state, side, everyone=everyone), today(state)
    if not sides:
        yield Paragraph(f"On {date}, {side or 'the campaign'} has no pilots and no aircraft.")
    yield from readiness_layout(sides, date, naming_the_ready=True)
    if any(a.expected is None for each in sides for a in each.unserviceable):
        yield Paragraph("`tracker hangar queue --all` sets the mechanics to work.", "quiet")


def _show_own_readiness(state: State) -> None:
    from tracker.cli.terminal import print_layout

    print_layout(_readiness(state, own_side(state) or None))


def _readiness_keys(state: State) -> dict[str, Any]:
    from tracker.views.readiness import readiness_sheet

    return asdict(readiness_sheet(state, None))


READINESS = Epilogue(_show_own_readiness, _readiness_keys)


@tracker.group()
def establishment() -> None:
    """Keep a side up to strength with replacements."""


@establishment.command("set")
@asks(SetEstablishment)
@click.argument("side")
@click.option("--pilots", type=int, help="How many it should have. With 0, none are sent.")
@click.option("--aircraft", type=int, help="How many it should have. With 0, none are sent.")
@click.option("--type", help="The type of new aircraft.")
@figures_option
@system_option
@click.option("--nation", help="Whose names they get. Default: the side's, or the type's.")
@click.option("--rank", help="The rank of new pilots.")
@click.option("--squadron", help="The squadron of new pilots.")
@click.option("--skill", type=int, help="Their Piloting, Tactics and Gunner. Default: 12.")
@writes
def set_establishment(
    state: State,
    side: str,
    type: str | None,
    figures: tuple[str, ...],
    system: str,
    nation: str | None,
    rank: str | None,
    squadron: str | None,
    skill: int | None,
    **numbers: int | None,
) -> SetEstablishment:
    book = catalogue()
    side = side_called(state, side.strip())
    wanted = establishment_of(state, side) or Establishment(
        side, 0, 0, Profile("Recruit", side), nation_for(book, side, type)
    )
    sheet = given(rank=rank, squadron=squadron, piloting=skill, tactics=skill, gunner=skill)
    wanted = replace(wanted, recruit=replace(wanted.recruit, **sheet), **given(**numbers))
    if nation:
        wanted = replace(wanted, nation=nation_for(book, side, type, nation))
    if type or figures or system != default_game().name:
        chosen = settings(figures, "handling=1")
        wanted = replace(wanted, pattern=pattern_for(book, system, side, type, chosen))
    return SetEstablishment(wanted)


@establishment.command("show")
@side_option
@reads
def show_establishments(state: State, side: str | None) -> None:
    """Show each side's strength against its establishment."""
    from tracker.views.readiness import strengths, strengths_table

    sides = strengths(state, side_meant(state, side))
    none = "No establishment is set, so nobody is replaced: `tracker establishment set`."
    show_view(sides, [strengths_table(sides) if sides else none])
