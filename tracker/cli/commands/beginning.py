"""init, rules and rebuild."""

import click
from msgspec.structs import replace

from tracker.campaign import Campaign, Outcome
from tracker.cli import screen
from tracker.cli.decorators import reads, report, writes
from tracker.cli.options import NameIn, Texts, was_typed
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue, location, opened, tracker
from tracker.cli.showing import json_option, show_result, show_view
from tracker.core.commands.beginning import PRESETS, SetSwitches, preset
from tracker.core.state import State
from tracker.importers.dates import parse_date
from tracker.importers.theatres import read_theatre
from tracker.service.founding import create_war
from tracker.service.typed import given, settings
from tracker.views.rules import switches_in, switches_table


@tracker.command()
@click.argument("name")
@click.option("--date", default="1940-07-10", show_default=True, help="The campaign's first day.")
@click.option("--rules", "--preset", type=NameIn(PRESETS), default="campaign", help="The preset.")
@click.option("--set", "switches", multiple=True, metavar="SWITCH=VALUE", help="Set a switch.")
@click.option("--seed", help="Make the dice repeat, for demos and tests. They then prove nothing.")
@click.option(
    "--theatre",
    metavar="THEATRE|FILE",
    help="Begin a war, with a full squadron, on its first day and by the war preset.",
)
@click.option("--player", "players", multiple=True, metavar="NAME", help="Gets one of its pilots.")
@json_option
def init(
    name: str,
    date: str,
    rules: str,
    switches: Texts,
    seed: str | None,
    theatre: str | None,
    players: Texts,
) -> None:
    """Begin a campaign."""
    chosen, day = settings(switches, "hazards=on"), parse_date(date)
    if theatre is not None:
        own = given(
            date=day if was_typed("date") else None, rules=rules if was_typed("rules") else None
        )
        war = replace(read_theatre(theatre, catalogue()), players=players)
        campaign = create_war(location(), name, war, switches=chosen, seed=seed, **own)
    elif players:
        raise click.UsageError("--player goes with --theatre, which brings the pilots.")
    else:
        campaign = Campaign.create(location(), name, day, rules=rules, switches=chosen, seed=seed)
    with campaign:
        report(campaign, [Outcome(list(campaign.events()), result={}, notices=[], waiting=None)])


@tracker.group()
def rules() -> None:
    """Show and set the rules' switches."""


@rules.command("show")
@reads
def show_rules(state: State) -> None:
    """List every switch, with its setting and its choices."""
    chosen = switches_in(state)
    show_view(chosen, [switches_table(chosen)])


@rules.command("set")
@asks(SetSwitches)
@click.argument("switches", nargs=-1, metavar="SWITCH=VALUE...")
@click.option("--preset", "--rules", "base", type=NameIn(PRESETS), help="Start from this preset.")
@writes
def set_rules(state: State, switches: Texts, base: str | None) -> SetSwitches:
    if not switches and not base:
        raise click.UsageError("Name a switch, like hazards=on, or a --preset.")
    return SetSwitches((preset(base) if base else {}) | settings(switches, "hazards=on"))


@tracker.command()
@json_option
def rebuild() -> None:
    """Rebuild every projection from the log."""
    with opened() as campaign, screen.progress("Rebuilding") as progress:
        count = campaign.rebuild(progress)
    show_result({"replayed": count}, f"Rebuilt the projections from {count:,} events.")
