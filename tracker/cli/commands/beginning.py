"""init, rules and rebuild."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource
from msgspec.structs import replace

from tracker.cli import event_output, screen
from tracker.cli.choices import NameIn
from tracker.cli.decorators import Epilogue, reads, settings, writes
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue, location, opened, tracker
from tracker.cli.showing import json_option, show_result, show_view
from tracker.core.commands.beginning import PRESETS, SetSwitches, preset
from tracker.core.state import State
from tracker.importers.dates import parse_date
from tracker.views.rules import switches_in, switches_table

if TYPE_CHECKING:
    from tracker.campaign import Campaign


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
) -> None:
    """Begin a campaign."""
    from tracker.campaign import Campaign

    chosen, day = settings(switches, "hazards=on"), parse_date(date)
    if theatre is not None:
        typed = {"date": day, "rules": rules}
        source = click.get_current_context().get_parameter_source
        own = {key: value for key, value in typed.items() if source(key) != ParameterSource.DEFAULT}
        _begin_a_war(name, theatre, players, switches=chosen, seed=seed, **own)
        return
    if players:
        raise click.UsageError("--player goes with --theatre, which brings the pilots.")
    with Campaign.create(
        location(), name, day, rules=rules, switches=chosen, seed=seed
    ) as campaign:
        _show_beginning(campaign)


def _begin_a_war(name: str, theatre: str, players: tuple[str, ...], **options: Any) -> None:
    from tracker.cli.war_output import BEGINNING
    from tracker.importers.theatres import read_theatre
    from tracker.service.founding import create_war

    beginning = replace(read_theatre(theatre, catalogue()), players=players)
    with create_war(location(), name, beginning, **options) as campaign:
        _show_beginning(campaign, BEGINNING)


def _show_beginning(campaign: "Campaign", *epilogues: Epilogue) -> None:
    state, entries = campaign.state(), list(campaign.events())

    def tell() -> None:
        told = (e for e in entries if not any(each.replaces(e.event) for each in epilogues))
        event_output.show_entries(state, told)
        for epilogue in epilogues:
            epilogue.show(state)
        event_output.show_next(state)

    show_view({"events": event_output.log_objects(entries), "result": {}}, tell)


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
def set_rules(state: State, switches: tuple[str, ...], base: str | None) -> SetSwitches:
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
