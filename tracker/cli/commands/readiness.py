"""readiness and establishment."""

from typing import Any

import click
from msgspec.structs import asdict

from tracker.cli.decorators import Epilogue, reads, writes
from tracker.cli.options import (
    Texts,
    all_option,
    figures_option,
    side_meant,
    side_option,
    system_option,
)
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue, tracker
from tracker.cli.showing import show_view
from tracker.cli.terminal import print_layout
from tracker.core.state import State
from tracker.service.establishment import changed_establishment
from tracker.service.typed import settings
from tracker.squadron.calendar.days import today
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.calendar.replacements import SetEstablishment
from tracker.squadron.model.sides import own_side
from tracker.views.blocks import Layout, Paragraph
from tracker.views.readiness import readiness_layout, readiness_sheet, strengths, strengths_table


@tracker.command("readiness")
@side_option
@all_option
@reads
def show_readiness(state: State, side: str | None, everyone: bool) -> None:
    """Show who is fit and what is serviceable, and when the rest will be."""
    side = side_meant(state, side)
    show_view(lambda: readiness_sheet(state, side), _readiness(state, side, everyone=everyone))


def _readiness(state: State, side: str | None, *, everyone: bool = False) -> Layout:
    sides, date = readiness(state, side, everyone=everyone), today(state)
    if not sides:
        yield Paragraph(f"On {date}, {side or 'the campaign'} has no pilots and no aircraft.")
    yield from readiness_layout(sides, date, naming_the_ready=True)
    if any(a.expected is None for each in sides for a in each.unserviceable):
        yield Paragraph("`tracker hangar queue --all` sets the mechanics to work.", "quiet")


READINESS = Epilogue(
    show=lambda state: print_layout(_readiness(state, own_side(state) or None)),
    sheet=lambda state: asdict(readiness_sheet(state, None)),
)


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
def set_establishment(state: State, figures: Texts, **changes: Any) -> SetEstablishment:
    chosen = settings(figures, "handling=1")
    return changed_establishment(state, catalogue(), figures=chosen, **changes)


@establishment.command("show")
@side_option
@reads
def show_establishments(state: State, side: str | None) -> None:
    """Show each side's strength against its establishment."""
    sides = strengths(state, side_meant(state, side))
    none = "No establishment is set, so nobody is replaced: `tracker establishment set`."
    show_view(sides, [strengths_table(sides) if sides else none])
