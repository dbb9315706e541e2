"""house show, set and honour."""

from typing import get_args

import click
import msgspec

from tracker.cli import screen
from tracker.cli.decorators import given, reads, settings, writes
from tracker.cli.parameters import asks
from tracker.cli.root import tracker
from tracker.core.state import State
from tracker.squadron.house import (
    MEANINGS,
    SetHouseRules,
    figures_of,
    house_rules,
    read_house_rules,
    shown,
)
from tracker.squadron.model.career import HonourKind
from tracker.squadron.model.sides import own_side, side_called
from tracker.squadron.thresholds import SetThreshold, Threshold, all_thresholds


@tracker.group()
def house() -> None:
    """Show and change the house rules for the time between sorties."""


@house.command()
@reads
def show(state: State, as_json: bool) -> None:
    """List the house rules, and the thresholds for honours."""
    figures, thresholds = figures_of(house_rules(state)), all_thresholds(state)
    if as_json:
        sheet = {"origin": "H", "rules": figures, "thresholds": msgspec.to_builtins(thresholds)}
        screen.say_json(sheet | {"side": own_side(state) or None})
        return
    if side := own_side(state):
        screen.say(f"The campaign's own side is {side}.\n")
    screen.table(
        ["House rule (H)", ">Now", "What it is"],
        [(name, shown(value), MEANINGS[name]) for name, value in figures.items()],
    )
    screen.say()
    ordered = sorted(thresholds, key=lambda t: (t.side, t.kind, t.sorties, t.victories))
    screen.table(
        ["Honour (H)", "Kind", "Side", "Takes"],
        [(each.title, each.kind, each.side or "any other", each.needs) for each in ordered],
    )


@house.command("set")
@asks(SetHouseRules)
@click.argument("rules", nargs=-1, required=True, metavar="RULE=VALUE...")
@writes
def set_rules(state: State, rules: tuple[str, ...]) -> SetHouseRules:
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
