"""The parser of Fire and Dice, for the line that can name an aircraft or a ground unit."""

from typing import Any, get_args

import click

from tracker.cli.decorators import writes
from tracker.cli.lazy_group import GameCommands, VerbGroup
from tracker.cli.units import aircraft_or_unit
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.games.fire_and_dice.rules import corrections
from tracker.games.fire_and_dice.rules.cards import card_from
from tracker.games.fire_and_dice.rules.damage import Carded
from tracker.games.fire_and_dice.rules.raid import Altitude, the_raid
from tracker.games.fire_and_dice.rules.rulebook import NAME
from tracker.service.typed import given, settings


@click.group(NAME, cls=VerbGroup)
def group() -> None:
    """Fly a sortie by the Fire and Dice rules."""


@group.command()
@click.argument("name", metavar="AIRCRAFT|UNIT")
@click.option("--damage", type=int, help="Its damage in all.")
@click.option("--set", "figures", multiple=True, metavar="FIGURE=VALUE", help="A card's figure.")
@click.option("--altitude", type=click.Choice(get_args(Altitude)), help="An aircraft's altitude.")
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
