"""advance, readiness and establishment."""

from typing import Any

import click
import msgspec
from msgspec.structs import replace

from tracker.cli import screen
from tracker.cli.commands.aircraft import figures_option, system_option
from tracker.cli.decorators import Epilogue, given, reads, rolls, settings, writes
from tracker.cli.digests import full_option
from tracker.cli.listing import all_option, side_meant, side_option
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue, tracker
from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed, signed
from tracker.core.state import State
from tracker.importers.dates import parse_date
from tracker.importers.stock import nation_for, pattern_for
from tracker.squadron.calendar import Advance
from tracker.squadron.days import days_between, today
from tracker.squadron.game import default_game
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sides import own_side, side_called
from tracker.squadron.model.strength import strength_of
from tracker.squadron.readiness import Readiness, Ready, readiness
from tracker.squadron.replacements import (
    Establishment,
    Establishments,
    SetEstablishment,
    establishment_of,
    numbers_in_words,
)

_MOST_NAMED = 16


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
def show_readiness(state: State, side: str | None, everyone: bool, as_json: bool) -> None:
    """Show who is fit and what is serviceable, and when the rest will be."""
    side = side_meant(state, side, as_json=as_json)
    if as_json:
        screen.say_json(_readiness_sheet(state, side))
    else:
        _show_readiness(state, side, everyone=everyone)


def _readiness_sheet(state: State, side: str | None = None) -> dict[str, Any]:
    sides = readiness(state, side, everyone=True)
    return {"date": today(state), "readiness": msgspec.to_builtins(sides)}


def _show_readiness(state: State, side: str | None = None, *, everyone: bool = False) -> None:
    sides = readiness(state, side, everyone=everyone)
    if not sides:
        screen.say(f"On {today(state)}, {side or 'the campaign'} has no pilots and no aircraft.")
    for each in sides:
        _show_side(state, each)
    if any(a.expected is None for each in sides for a in each.unserviceable):
        screen.say("`tracker hangar queue --all` sets the mechanics to work.", dim=True)


def _show_side(state: State, side: Readiness) -> None:
    pilots, fleet = len(side.fit) + len(side.unfit), len(side.serviceable) + len(side.unserviceable)
    screen.say(f"{side.side} on {today(state)}", bold=True)
    screen.say(f"  Fit, {len(side.fit)} of {pilots}{_names(side.fit)}")
    if side.tired:
        tired = (f"{each.name} ({signed(each.penalty)})" for each in side.tired)
        screen.say(f"  Tired: {', '.join(tired)}")
    screen.say(f"  Serviceable, {len(side.serviceable)} of {fleet}{_names(side.serviceable)}")
    for unready in side.unfit, side.unserviceable:
        for each in unready[-_MOST_NAMED:]:
            screen.say(f"  {each.name} ({each.why}): {each.outlook}", fg="yellow")
        if len(unready) > _MOST_NAMED:
            screen.say(f"  and {len(unready) - _MOST_NAMED:,} more, which --json lists")
    for order in side.replacements:
        screen.say(f"  Due on {order.due}: {numbers_in_words(order.pilots, order.aircraft)}")


def _names(ready: list[Ready]) -> str:
    names = [each.name for each in ready[:_MOST_NAMED]]
    if len(ready) > _MOST_NAMED:
        names.append(f"{len(ready) - _MOST_NAMED:,} more")
    return f": {listed(names)}" if names else ""


READINESS = Epilogue(
    lambda state: _show_readiness(state, own_side(state) or None), _readiness_sheet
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
def show_establishments(state: State, side: str | None, as_json: bool) -> None:
    """Show each side's strength against its establishment."""
    side = side_meant(state, side, as_json=as_json)
    rows = [
        {
            "side": wanted.side,
            "pilots": wanted.pilots,
            "pilots_on_strength": len(strength_of(state, key).pilots),
            "aircraft": wanted.aircraft,
            "aircraft_on_strength": len(strength_of(state, key).aircraft),
            "type": wanted.pattern and wanted.pattern.title,
        }
        for key, wanted in state.get(Establishments).sides.items()
        if side is None or plain(side) == key
    ]
    if as_json:
        screen.say_json(rows)
    elif rows:
        screen.table(
            ["Side", ">Pilots wanted", ">Has", ">Aircraft wanted", ">Has", "Type"],
            [["" if cell is None else cell for cell in row.values()] for row in rows],
        )
    else:
        screen.say("No establishment is set, so nobody is replaced: `tracker establishment set`.")
