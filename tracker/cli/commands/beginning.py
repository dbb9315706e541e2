"""init, rules and rebuild."""

from typing import Any

import click
from click.core import ParameterSource
from msgspec.structs import replace

from tracker.cli import event_output, screen
from tracker.cli.choices import NameIn
from tracker.cli.decorators import json_option, reads, settings, writes
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue, location, opened, tracker
from tracker.core.commands.beginning import PRESETS, SetSwitches, preset
from tracker.core.rulebook import SWITCHES
from tracker.core.state import State
from tracker.importers.dates import parse_date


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
    switches: tuple[str, ...],
    seed: str | None,
    theatre: str | None,
    players: tuple[str, ...],
    as_json: bool,
) -> None:
    """Begin a campaign."""
    from tracker.campaign import Campaign

    chosen, day = settings(switches, "hazards=on"), parse_date(date)
    if theatre is not None:
        typed = {"date": day, "rules": rules}
        source = click.get_current_context().get_parameter_source
        own = {key: value for key, value in typed.items() if source(key) != ParameterSource.DEFAULT}
        _begin_a_war(name, theatre, players, as_json=as_json, switches=chosen, seed=seed, **own)
        return
    if players:
        raise click.UsageError("--player goes with --theatre, which brings the pilots.")
    with Campaign.create(
        location(), name, day, rules=rules, switches=chosen, seed=seed
    ) as campaign:
        if as_json:
            screen.say_json({"events": event_output.log_objects(campaign.events()), "result": {}})
        else:
            event_output.show_entries(campaign.state(), campaign.events())
            event_output.show_next(campaign.state())


def _begin_a_war(
    name: str, theatre: str, players: tuple[str, ...], *, as_json: bool, **options: Any
) -> None:
    from tracker.cli.war_output import BEGINNING
    from tracker.importers.theatres import read_theatre
    from tracker.service.founding import create_war

    beginning = replace(read_theatre(theatre, catalogue()), players=players)
    with create_war(location(), name, beginning, **options) as campaign:
        state, entries = campaign.state(), campaign.events()
        if as_json:
            screen.say_json({"events": event_output.log_objects(entries), "result": {}})
            return
        event_output.show_entries(state, (e for e in entries if not BEGINNING.replaces(e.event)))
        BEGINNING.show(state)
        event_output.show_next(state)


@tracker.group()
def rules() -> None:
    """Show and set the rules' switches."""


@rules.command("show")
@reads
def show_rules(state: State, as_json: bool) -> None:
    """List every switch, with its setting and its choices."""
    if as_json:
        screen.say_json({name: switch.of(state) for name, switch in SWITCHES.items()})
        return
    screen.table(
        ["Switch", "Now", "Choices", "What it does"],
        [(name, s.of(state), "|".join(s.choices), s.text) for name, s in SWITCHES.items()],
    )


@rules.command("set")
@asks(SetSwitches)
@click.argument("switches", nargs=-1, metavar="SWITCH=VALUE...")
@click.option("--preset", "--rules", "base", type=NameIn(PRESETS), help="Start from this preset.")
@writes
def set_rules(state: State, switches: tuple[str, ...], base: str | None) -> SetSwitches:
    if not switches and not base:
        raise click.UsageError("Name a switch, like hazards=on, or a --preset.")
    return SetSwitches((preset(base) if base else {}) | settings(switches, "hazards=on"))


@tracker.command()
@json_option
def rebuild(as_json: bool) -> None:
    """Rebuild every projection from the log."""
    with opened() as campaign, screen.progress("Rebuilding") as progress:
        count = campaign.rebuild(progress)
    if as_json:
        screen.say_json({"events": [], "result": {"replayed": count}})
    else:
        screen.say(f"Rebuilt the projections from {count:,} events.")
