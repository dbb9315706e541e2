"""house show, set, honour and tables."""

from typing import get_args

import click
import msgspec

from tracker.cli.decorators import reads, writes
from tracker.cli.options import Texts
from tracker.cli.parameters import asks
from tracker.cli.root import tracker
from tracker.cli.showing import show_view
from tracker.core.state import State
from tracker.importers.theatres import read_tables
from tracker.service.typed import given, settings
from tracker.squadron.calendar.house_rules import SetHouseRules, read_house_rules
from tracker.squadron.life.tables import SetTables
from tracker.squadron.model.career import HonourKind
from tracker.squadron.model.sides import side_called
from tracker.squadron.pilots.thresholds import SetThreshold, Threshold, all_thresholds
from tracker.views.rules import house_layout, house_sheet


@tracker.group()
def house() -> None:
    """Show and change the house rules for the time between sorties."""


@house.command()
@reads
def show(state: State) -> None:
    """List the house rules, the thresholds for honours and the tables."""
    sheet = house_sheet(state)
    show_view(sheet, house_layout(sheet))


@house.command("set")
@asks(SetHouseRules)
@click.argument("rules", nargs=-1, required=True, metavar="RULE=VALUE...")
@writes
def set_rules(state: State, rules: Texts) -> SetHouseRules:
    return SetHouseRules(read_house_rules(settings(rules, "mechanic=14")))


@house.command()
@click.argument("title")
@click.option("--side", default="", help="Whose it is. Default: any side with none of its own.")
@click.option("--kind", type=click.Choice(get_args(HonourKind)), help="Default: award.")
@asks(SetThreshold, "victories", "sorties", "remove")
@writes
def honour(
    state: State, title: str, side: str, remove: bool, **figures: str | int | None
) -> SetThreshold:
    new = Threshold("award", title.strip(), side and side_called(state, side.strip()))
    known = next((each for each in all_thresholds(state) if each.key == new.key), new)
    return SetThreshold(msgspec.structs.replace(known, **given(**figures)), remove)


@house.command()
@click.argument("file")
@asks(SetTables)
@writes
def tables(state: State, file: str) -> SetTables:
    return read_tables(file)
