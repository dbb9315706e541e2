"""The dogfight between sorties: catalogue, pilot orders, damage and rearm."""

from typing import Any, get_args

import click
import msgspec
from msgspec.structs import replace

from tracker.cli import screen
from tracker.cli.decorators import given, json_option, reason_option, rolls, writes
from tracker.cli.root import catalogue
from tracker.core.errors import Refused
from tracker.core.phrasing import listed, signed
from tracker.core.state import State
from tracker.games.dogfight.rules.airframe import DefectKind
from tracker.games.dogfight.rules.design import design_from, type_called
from tracker.games.dogfight.rules.orders import (
    BailOutOrder,
    SetStandingOrders,
    WayHomeOrder,
    orders_of,
)
from tracker.games.dogfight.rules.rulebook import NAME as DOGFIGHT
from tracker.games.dogfight.rules.workshop import Damage, Rearm
from tracker.squadron.lookup import find_aircraft, find_pilot


@click.command("catalogue")
@click.argument("type", required=False)
@json_option
def show_catalogue(type: str | None, as_json: bool) -> None:
    """List the aircraft types, your own included."""
    from tracker.importers.catalogue import nation_fault

    book = catalogue()
    keys = [type_called(book, type)] if type else book["type"]
    designs = {key: design_from(book, key) for key in keys}
    for key, design in designs.items():
        if fault := nation_fault(book, key, design.nation):
            screen.notice(fault)
    if as_json:
        screen.say_json(msgspec.to_builtins(designs))
        return
    screen.table(
        ["Type", "Name", "Role", ">mph", ">Accel", ">HP", ">Hnd", ">Crew", "Guns"],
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


@click.command()
@click.argument("who")
@click.option("--fire-within", type=int, metavar="YARDS", help="Hold fire beyond this range.")
@click.option("--half-rate/--full-rate", default=None, help="The rate of fire.")
@click.option("--throttle-back/--keep-throttle", default=None, help="What to do on an oil leak.")
@click.option("--leave-at", type=int, metavar="PERCENT", help="Break off at this share of HP.")
@click.option("--manoeuvres/--no-manoeuvres", default=None, help="Barrel Rolls and Wing Overs.")
@click.option(
    "--bail-out",
    type=click.Choice(get_args(BailOutOrder)),
    help="Whether to jump, on having to come down. best goes by the odds.",
)
@click.option(
    "--way-home", type=click.Choice(get_args(WayHomeOrder)), help="The throttle on the way home."
)
@writes
def orders(state: State, who: str, **orders: Any) -> SetStandingOrders:
    """Set the standing orders by which `auto` flies a pilot."""
    pilot = find_pilot(state, who)
    return SetStandingOrders(pilot.id, replace(orders_of(state, pilot.id), **given(**orders)))


@click.command()
@click.argument("name")
@click.argument("what", type=click.Choice([*get_args(DefectKind), "hp"]))
@click.option("--points", type=int, help="With hp: how many are lost.")
@click.option(
    "--engine", type=int, help="With oil-leak: which engine. Default: the first sound one."
)
@rolls
def damage(
    state: State,
    name: str,
    what: DefectKind,
    points: int | None,
    engine: int | None,
    reason: str | None,
) -> Damage:
    """Damage an aircraft by the GM's word, such as for flak."""
    if reason is None:
        raise Refused('Damage by the GM needs a reason for the log: add --reason "flak".')
    aircraft = find_aircraft(state, name)
    if aircraft.system != DOGFIGHT:
        raise Refused(
            f"{aircraft.name} flies by the {aircraft.system} rules: damage it with"
            f" `tracker {aircraft.system} correct`."
        )
    return Damage(aircraft.id, what, reason, points, engine)


@click.command()
@click.argument("name")
@reason_option
@writes
def rearm(state: State, name: str, reason: str | None) -> Rearm:
    """Rearm an aircraft that landed with --no-rearm."""
    return Rearm(find_aircraft(state, name).id, reason)
