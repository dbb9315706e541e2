"""Fire and Dice."""

from typing import Any, get_args

import click

from tracker.cli.decorators import given, reason_option, rolls, settings, writes
from tracker.cli.lazy_group import GameCommands
from tracker.cli.lines import Values, spelt
from tracker.cli.units import aircraft_or_unit, spell_units
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.gamelib.miniatures.ground import find_unit
from tracker.gamelib.miniatures.handfuls import parse_die
from tracker.games.fire_and_dice.rules import combat, corrections, ground, turns
from tracker.games.fire_and_dice.rules.cards import card_from
from tracker.games.fire_and_dice.rules.damage import Carded
from tracker.games.fire_and_dice.rules.raid import Altitude, the_raid
from tracker.games.fire_and_dice.rules.rulebook import NAME
from tracker.squadron.lookup import find_flyer

_ALTITUDES = click.Choice(get_args(Altitude))
evade_option = click.option(
    "--evade", is_flag=True, help="A bomber that is attacked holds its fire and keeps its pass."
)


@click.group(NAME)
def group() -> None:
    """Fly a sortie by the Fire and Dice rules."""


_spell_units = spell_units(lambda state: the_raid(state).units, "unit")


def _spell_pass(state: State, values: Values) -> Values:
    return {"unit": None, "target": _spell_units(state, values).get("unit")}


def _unit(state: State, name: str) -> int:
    return find_unit(the_raid(state).units, name, "ground unit").id


@group.command()
@reason_option
@writes
def turn(state: State, reason: str | None) -> Command:
    """Begin the next turn. Pursuers climb after their quarry."""
    return turns.BeginRaidTurn(reason)


@group.command()
@click.argument("attacker")
@click.argument("defender")
@evade_option
@rolls
def engage(state: State, attacker: str, defender: str, evade: bool, reason: str | None) -> Command:
    """Two aircraft fire at each other at once.

    Each rolls weapons and duck. With --json the result has damage, driven_off, destroyed and
    pass_lost.
    """
    one, other = find_flyer(state, attacker), find_flyer(state, defender)
    return combat.EngageAircraft(one.id, other.id, evade, reason)


@group.command()
@click.argument("who")
@reason_option
@writes
def patrol(state: State, who: str, reason: str | None) -> Command:
    """A fighter loiters, ready to intercept."""
    return turns.BeginPatrol(find_flyer(state, who).id, reason)


@group.command()
@click.argument("who")
@click.argument("target")
@evade_option
@rolls
def intercept(state: State, who: str, target: str, evade: bool, reason: str | None) -> Command:
    """A fighter on patrol interrupts an enemy, and engages it.

    It may do so even though it has acted. The rolls and the result are those of `engage`.
    """
    one, other = find_flyer(state, who), find_flyer(state, target)
    return combat.InterceptFromPatrol(one.id, other.id, evade, reason)


@group.command()
@click.argument("who")
@click.argument("level", type=_ALTITUDES)
@reason_option
@writes
def altitude(state: State, who: str, level: Altitude, reason: str | None) -> Command:
    """Climb off the table, or come down over it."""
    return turns.ChangeAltitude(find_flyer(state, who).id, level, reason)


@group.command()
@click.argument("who")
@reason_option
@writes
def leave(state: State, who: str, reason: str | None) -> Command:
    """Head for home."""
    return turns.LeaveRaid(find_flyer(state, who).id, reason)


@group.command()
@click.argument("name")
@click.option("--side", required=True, help="Whose unit it is.")
@click.option("--duck", default="d6", show_default=True, metavar="DIE", help="Its Duck & Cover.")
@click.option("--strength", type=int, help="The damage that destroys it. Default: 3.")
@click.option("--weapons", metavar="DICE", help="Its anti-aircraft dice, like 2d8.")
@click.option("--reach", type=_ALTITUDES, help="How high those guns reach. Default: low.")
@writes
def unit(state: State, name: str, side: str, duck: str, **figures: Any) -> Command:
    """Place a ground target or an anti-aircraft unit."""
    return ground.PlaceUnit(name.strip(), side.strip(), parse_die(duck), **given(**figures))


@group.command("pass")
@spelt(_spell_pass)
@click.argument("who")
@click.option("--target", metavar="UNIT", help="Without one, you resolve the attack yourself.")
@reason_option
@writes
def begin_pass(state: State, who: str, target: str | None, reason: str | None) -> Command:
    """Begin a ground attack, which the enemy can interrupt."""
    unit = None if target is None else _unit(state, target)
    return ground.BeginPass(find_flyer(state, who).id, unit, reason)


@group.command()
@click.argument("who")
@rolls
def strike(state: State, who: str) -> Command:
    """Complete a pass: bomb or strafe its target.

    The rolls are weapons and gm.duck. With --json the result has damage and destroyed.
    """
    return ground.CompletePass(find_flyer(state, who).id)


@group.command()
@spelt(_spell_units)
@click.argument("name", metavar="UNIT")
@click.argument("target")
@click.option("--range", "distance", type=int, help="At low altitude, it may be up to 36.")
@rolls
def flak(state: State, name: str, target: str, distance: int | None, reason: str | None) -> Command:
    """An anti-aircraft unit fires.

    The rolls are gm.weapons and duck. With --json the result has damage and destroyed.
    """
    return ground.FireFlak(_unit(state, name), find_flyer(state, target).id, distance, reason)


@group.command()
@click.argument("name", metavar="AIRCRAFT|UNIT")
@click.option("--damage", type=int, help="Its damage in all.")
@click.option("--set", "figures", multiple=True, metavar="FIGURE=VALUE", help="A card's figure.")
@click.option("--altitude", type=_ALTITUDES, help="An aircraft's altitude.")
@click.option("--patrol/--no-patrol", "patrolling", default=None, help="Whether it is on patrol.")
@click.option("--acted/--ready", default=None, help="Whether it has acted in this turn.")
@click.option("--reason", required=True, metavar="TEXT", help="Why, for the log.")
@writes
def correct(
    state: State, name: str, figures: tuple[str, ...], reason: str, **options: Any
) -> Command:
    """Set an aircraft or a unit right, by the GM's word."""
    found = aircraft_or_unit(state, name, NAME, lambda: the_raid(state).units)
    changes = given(**options)
    if not isinstance(found, int):
        if figures or changes.keys() != {"damage"}:
            raise Refused(f"Only the damage of {found.name} can be set: give --damage alone.")
        return corrections.CorrectGroundUnit(found.id, changes["damage"], reason)
    if figures:
        present = state.get(Carded, found).card.figures
        changes["card"] = card_from(settings(figures, "duck=d8"), present)
    return corrections.CorrectCardedAircraft(found, reason, **changes)


COMMANDS = GameCommands({"Other rule texts": (group,)})
