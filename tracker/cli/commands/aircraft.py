"""aircraft add and show, and repair."""

import click
from msgspec.structs import replace

from tracker.cli import screen
from tracker.cli.board import show_notes
from tracker.cli.choices import NameIn
from tracker.cli.decorators import given, reads, reason_option, settings, writes
from tracker.cli.root import aircraft as group
from tracker.cli.root import catalogue, tracker
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.phrasing import counted, spaced
from tracker.core.state import State
from tracker.reports.sheets import aircraft_sheet
from tracker.squadron.days import days_after, today
from tracker.squadron.game import GAMES, default_game, game_called
from tracker.squadron.lookup import find_aircraft
from tracker.squadron.mechanics import days_to_repair

system_option = click.option(
    "--system", type=NameIn(GAMES), default=default_game().name, help="The rules it flies by."
)
figures_option = click.option(
    "--set",
    "figures",
    multiple=True,
    metavar="FIGURE=VALUE",
    help="Change a figure: hp, dr, ht, handling, stability, size, speed, accel and so on.",
)


@group.command()
@click.argument("name")
@click.option("--type", help="A type from `tracker catalogue`.")
@click.option("--side", required=True, help="Whose aircraft it is.")
@figures_option
@system_option
@writes
def add(
    state: State, name: str, type: str | None, side: str, figures: tuple[str, ...], system: str
) -> Command:
    """Add an aircraft."""
    chosen = settings(figures, "handling=1")
    return game_called(system).new_aircraft(name.strip(), side.strip(), type, chosen, catalogue())


@group.command()
@click.argument("name")
@reads
def show(state: State, name: str, as_json: bool) -> None:
    """Show an aircraft's figures, and the hit behind each defect."""
    aircraft = find_aircraft(state, name)
    if as_json:
        screen.say_json(aircraft_sheet(state, aircraft))
        return
    system = game_called(aircraft.system)
    screen.say(
        f"{aircraft.name} (#{aircraft.id}), {aircraft.type}, {aircraft.side}:"
        f" {aircraft.fate or spaced(aircraft.status)}, {counted(aircraft.sorties, 'sortie')}",
        bold=True,
    )
    for gauge in system.gauges(state, aircraft):
        screen.say(f"  {gauge.label:12} {gauge.text}", fg="red" if gauge.alarm else None)
    for line in system.particulars(state, aircraft):
        screen.say(line)
    faults = system.faults(state, aircraft)
    screen.say("Damage:" if faults else "No damage.", bold=True)
    for fault in faults:
        cause = f"#{fault.cause} " if fault.cause else ""
        screen.say(f"  {cause}{fault.text}")
    if days := days_to_repair(state).get(aircraft.id):
        screen.say(f"In the repair queue, and ready about {days_after(today(state), days)}.")
    show_notes(state, aircraft.id)


class _Repairable(click.types.StringParamType):
    """What to repair. The help lists every game's words, and the aircraft's own game judges it."""

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        words = dict.fromkeys(word for game in GAMES.values() for word in game.repairs)
        return "|".join([*words, "all"])


@tracker.command()
@click.argument("name")
@click.argument("what", type=_Repairable())
@click.option("--defect", type=int, metavar="SEQ", help="Which one. Default: the oldest.")
@click.option("--points", type=int, help="With hp: how many to restore. Default: all.")
@reason_option
@writes
def repair(state: State, name: str, what: str, **details: int | str | None) -> Command:
    """Repair one defect at once, or all of them."""
    aircraft = find_aircraft(state, name)
    command = game_called(aircraft.system).repair(state, aircraft, what)
    for option in given(**details).keys() - command.__struct_fields__:
        raise Refused(f"A {aircraft.system} repair has no --{option}: leave it out.")
    return replace(command, **given(**details))
