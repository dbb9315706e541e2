"""aircraft add and show, and repair."""

import click
from msgspec.structs import replace

from tracker.cli.choices import NameIn
from tracker.cli.decorators import given, reads, reason_option, settings, writes
from tracker.cli.root import aircraft as group
from tracker.cli.root import catalogue, tracker
from tracker.cli.showing import show_view
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.service.viewer import THE_GM
from tracker.squadron.game import GAMES, default_game, game_called
from tracker.squadron.lookup import find_aircraft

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
def show(state: State, name: str) -> None:
    """Show an aircraft's figures, and the hit behind each defect."""
    from tracker.views.aircraft import aircraft_layout
    from tracker.views.notes import notes_section, public_notes
    from tracker.views.sheets import aircraft_sheet

    aircraft = find_aircraft(state, name)
    notes = notes_section(public_notes(state, aircraft.id))
    show_view(aircraft_sheet(state, aircraft), [*aircraft_layout(state, THE_GM, aircraft), notes])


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
