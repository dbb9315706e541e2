"""The dogfight's parsers: catalogue and damage."""

from typing import get_args

import click

from tracker.cli import screen
from tracker.cli.decorators import rolls
from tracker.cli.lazy_group import GameCommands
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue
from tracker.cli.showing import json_option, show_view
from tracker.core.errors import Refused
from tracker.core.phrasing import listed, signed
from tracker.core.state import State
from tracker.games.dogfight.rules.airframe import DefectKind
from tracker.games.dogfight.rules.design import design_from, type_called
from tracker.games.dogfight.rules.rulebook import NAME as DOGFIGHT
from tracker.games.dogfight.rules.workshop import Damage
from tracker.squadron.lookup import find_aircraft


@click.command("catalogue")
@click.argument("type", required=False)
@json_option
def show_catalogue(type: str | None) -> None:
    """List the aircraft types, your own included."""
    from tracker.importers.catalogue import nation_fault
    from tracker.views.blocks import Table, number

    book = catalogue()
    keys = [type_called(book, type)] if type else book["type"]
    designs = {key: design_from(book, key) for key in keys}
    for key, design in designs.items():
        if fault := nation_fault(book, key, design.nation):
            screen.notice(fault)
    table = Table(
        ["Type", "Name", "Role", *map(number, ("mph", "Accel", "HP", "Hnd", "Crew")), "Guns"],
        [
            (
                key,
                d.title,
                d.role,
                d.speed,
                d.accel,
                d.hp,
                signed(d.handling),
                d.crew,
                listed(
                    f"{sum(b.count for b in d.guns if b.weapon == weapon)} × {weapon.name}"
                    for weapon in dict.fromkeys(b.weapon for b in d.guns)
                ),
            )
            for key, d in designs.items()
        ],
    )
    show_view(designs, [table])


@click.command()
@click.argument("name")
@click.argument("what", type=click.Choice([*get_args(DefectKind), "hp"]))
@asks(Damage, "points", "engine")
@rolls
def damage(
    state: State,
    name: str,
    what: DefectKind,
    points: int | None,
    engine: int | None,
    reason: str | None,
) -> Damage:
    if reason is None:
        raise Refused('Damage by the GM needs a reason for the log: add --reason "flak".')
    aircraft = find_aircraft(state, name)
    if aircraft.system != DOGFIGHT:
        raise Refused(
            f"{aircraft.name} flies by the {aircraft.system} rules: damage it with"
            f" `tracker {aircraft.system} correct`."
        )
    return Damage(aircraft.id, what, reason, points, engine)


COMMANDS = GameCommands({"Begin": (show_catalogue,), "The squadron": (damage,)})
