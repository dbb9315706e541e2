"""Dirtside II fighter combat."""

from typing import Any, get_args

import click

from tracker.cli.decorators import given, reason_option, rolls, writes
from tracker.cli.lazy_group import GameCommands
from tracker.cli.lines import Values, spelt
from tracker.cli.units import aircraft_or_unit, pilot_or_unit, spell_units
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.gamelib.miniatures.ground import find_unit
from tracker.games.dirtside.rules import artillery, contests, corrections, drops, shots, turns
from tracker.games.dirtside.rules.battle import (
    BatteryPosition,
    Cover,
    TroopsPosition,
    live_openings,
    the_battle,
)
from tracker.games.dirtside.rules.rulebook import NAME, Ecm, Quality
from tracker.squadron.lookup import find_flyer

_POSITIONS = dict.fromkeys((*get_args(TroopsPosition), *get_args(BatteryPosition)))


@click.group()
def dirtside() -> None:
    """Fly a sortie by the Dirtside II fighter rules."""


_spell_units = spell_units(lambda state: the_battle(state).units, "troops", "battery")


def _spell_shot(state: State, values: Values) -> Values:
    """The oldest shot that is owed, and the rear armour, go without saying."""
    owed = [each.id for each in live_openings(state) if each.shooter == values.get("pilot")]
    defaults = {"opening": next(iter(owed), None), "armour": "rear"}
    return {field: None for field, default in defaults.items() if values.get(field) == default}


def _spell_engineers(state: State, values: Values) -> Values:
    return {"present": None, "remove": not values.get("present", True)}


def _battery(state: State, name: str) -> int:
    return find_unit(the_battle(state).batteries, name, "battery").id


@dirtside.command()
@writes
def turn(state: State) -> Command:
    """End the turn, and give each craft a new activation."""
    return turns.BeginBattleTurn()


@dirtside.command()
@click.argument("attacker")
@click.argument("defender")
@click.option("--ignore", is_flag=True, help="The defender keeps its activation, and is shot at.")
@rolls
def dogfight(
    state: State, attacker: str, defender: str, ignore: bool, reason: str | None
) -> Command:
    """Attack a craft. The higher die earns a shot.

    Each pilot rolls ecm and quality. With --json the result has winner and range.
    """
    one, other = find_flyer(state, attacker), find_flyer(state, defender)
    return contests.AttackCraft(one.id, other.id, ignore, reason)


@dirtside.command()
@spelt(_spell_units)
@click.argument("who")
@click.argument("target", metavar="PILOT|TROOPS")
@rolls
def intercept(state: State, who: str, target: str, reason: str | None) -> Command:
    """Cancel an enemy's activation, or catch troops in the air.

    Each pilot rolls ecm and quality, and troops gm.ecm. With --json the result has winner and
    range.
    """
    pilot, found = find_flyer(state, who).id, pilot_or_unit(state, target, the_battle(state).troops)
    if isinstance(found, int):
        return contests.InterceptCraft(pilot, found, reason)
    return contests.InterceptTroops(pilot, found.id, reason)


@dirtside.command()
@spelt(_spell_shot)
@click.argument("who")
@click.option(
    "--result", "outcome", type=click.Choice(get_args(shots.Result)), help="What the shot did."
)
@click.option("--armour", type=click.Choice(get_args(shots.Armour)), help="Default: rear.")
@click.option("--weapon", help="What is fired.")
@click.option("--guided", is_flag=True, help="It is a guided missile system.")
@click.option("--roll", metavar="DICE", help="The firer's dice, like 2d8. Their purpose is shot.")
@click.option("--against", metavar="DICE", help="The target's dice. Their purpose is defence.")
@click.option("--note", help="Anything else, such as the chits drawn.")
@click.option(
    "--earned", "opening", type=int, metavar="SEQ", help="Which shot. Default: the oldest."
)
@rolls
def shot(state: State, who: str, reason: str | None, **details: Any) -> Command:
    """Record the dice and the result of a shot that was earned."""
    return shots.TakeShot(find_flyer(state, who).id, reason=reason, **given(**details))


@dirtside.command()
@click.argument("who")
@click.option("--mission", help="What it is spent on.")
@reason_option
@writes
def activate(state: State, who: str, mission: str | None, reason: str | None) -> Command:
    """Spend an activation on a mission of the parent game."""
    return turns.ActivateCraft(find_flyer(state, who).id, mission, reason)


@dirtside.command()
@click.argument("who")
@reason_option
@writes
def leave(state: State, who: str, reason: str | None) -> Command:
    """Head for home."""
    return turns.LeaveBattle(find_flyer(state, who).id, reason)


@dirtside.command()
@click.argument("name")
@click.option("--side", required=True, help="Whose troops they are.")
@click.option("--quality", type=click.Choice(get_args(Quality)), help="Default: blue.")
@click.option("--leadership", type=int, help="1 is the best and 3 the worst. Default: 2.")
@writes
def troops(state: State, name: str, side: str, **figures: Any) -> Command:
    """Add troops who wait to be dropped."""
    return drops.EmbarkTroops(name.strip(), side.strip(), **given(**figures))


@dirtside.command()
@spelt(_spell_units)
@click.argument("name", metavar="TROOPS")
@click.option("--orbital", is_flag=True, help="From orbit: no roll, and no interception.")
@rolls
def drop(state: State, name: str, orbital: bool, reason: str | None) -> Command:
    """Drop troops. A contested sky takes a reaction roll.

    The roll is gm.reaction. With --json the result has dropped and threat.
    """
    return drops.DropTroops(find_unit(the_battle(state).troops, name, "troops").id, orbital, reason)


@dirtside.command()
@click.argument("name")
@click.option("--side", required=True, help="Whose guns they are.")
@writes
def battery(state: State, name: str, side: str) -> Command:
    """Add off-table artillery, hidden and dug in."""
    return artillery.DeployBattery(name.strip(), side.strip())


@dirtside.command()
@spelt(_spell_engineers)
@click.argument("side")
@click.option("--remove", is_flag=True, help="Take the vehicle away.")
@writes
def engineers(state: State, side: str, remove: bool) -> Command:
    """Give a side's off-table forces an engineering vehicle."""
    return artillery.AssignEngineers(side.strip(), not remove)


@dirtside.command()
@spelt(_spell_units)
@click.argument("name", metavar="BATTERY")
@click.option("--target", help="What it fires at.")
@reason_option
@writes
def fire(state: State, name: str, target: str | None, reason: str | None) -> Command:
    """Fire a battery, which gives it away."""
    return artillery.FireBattery(_battery(state, name), target, reason)


@dirtside.command()
@spelt(_spell_units)
@click.argument("name", metavar="BATTERY")
@writes
def scoot(state: State, name: str) -> Command:
    """Move a battery. Left alone this turn, it hides again."""
    return artillery.Scoot(_battery(state, name))


@dirtside.command()
@spelt(_spell_units)
@click.argument("who")
@click.argument("name", metavar="BATTERY")
@reason_option
@writes
def strike(state: State, who: str, name: str, reason: str | None) -> Command:
    """Make a ground attack on a battery that has fired.

    It spends an activation, and earns a shot. With --json the result has cover.
    """
    return artillery.StrikeBattery(find_flyer(state, who).id, _battery(state, name), reason)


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
