"""Dirtside's parsers, for the lines that can name either a craft or a ground unit."""

from typing import Any, get_args

import click

from tracker.cli.decorators import rolls, writes
from tracker.cli.lazy_group import GameCommands, VerbGroup
from tracker.cli.parameters import asks
from tracker.cli.units import aircraft_or_unit, pilot_or_unit
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.games.dirtside.rules import contests, corrections
from tracker.games.dirtside.rules.battle import BatteryPosition, Cover, TroopsPosition, the_battle
from tracker.games.dirtside.rules.rulebook import NAME, Ecm
from tracker.service.typed import given
from tracker.squadron.lookup import find_flyer

_POSITIONS = dict.fromkeys((*get_args(TroopsPosition), *get_args(BatteryPosition)))


@click.group(cls=VerbGroup)
def dirtside() -> None:
    """Fly a sortie by the Dirtside II fighter rules."""


@dirtside.command()
@asks(contests.InterceptCraft)
@click.argument("who")
@click.argument("target", metavar="PILOT|TROOPS")
@rolls
def intercept(state: State, who: str, target: str, reason: str | None) -> Command:
    pilot, found = find_flyer(state, who).id, pilot_or_unit(state, target, the_battle(state).troops)
    if isinstance(found, int):
        return contests.InterceptCraft(pilot, found, reason)
    return contests.InterceptTroops(pilot, found.id, reason)


@dirtside.command()
@click.argument("name", metavar="CRAFT|UNIT")
@click.option("--ecm", type=click.Choice(get_args(Ecm)), help="A craft's ECM.")
@click.option("--damaged/--sound", default=None, help="A craft's condition.")
@click.option("--activated/--ready", default=None, help="A craft's activation in this turn.")
@click.option("--position", type=click.Choice(list(_POSITIONS)), help="Where a unit is.")
@click.option("--cover", type=click.Choice(get_args(Cover)), help="A battery's cover.")
@click.option("--reason", required=True, metavar="TEXT", help="Why, for the log.")
@writes
def correct(state: State, name: str, reason: str, **changes: Any) -> Command:
    """Set a craft or a unit right, by the GM's word."""
    found = aircraft_or_unit(state, name, NAME, lambda: the_battle(state).units)
    kind = corrections.CorrectCraft if isinstance(found, int) else corrections.CorrectUnit
    for option in sorted(given(**changes).keys() - kind.__struct_fields__):
        raise Refused(f"--{option} is not one of {name}'s figures: leave it out.")
    return kind(found if isinstance(found, int) else found.id, reason, **given(**changes))


COMMANDS = GameCommands({"Other rule texts": (dirtside,)})
