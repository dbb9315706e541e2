"""aircraft add, show, write-off and history; repair; hangar queue and show."""

import click
from msgspec.structs import replace

from tracker.campaign.biography import biography
from tracker.cli.decorators import reads, writes
from tracker.cli.options import (
    Texts,
    at_option,
    figures_option,
    reason_option,
    side_meant,
    side_option,
    system_option,
)
from tracker.cli.parameters import asks
from tracker.cli.root import aircraft as group
from tracker.cli.root import catalogue, opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.command import Command
from tracker.core.errors import NothingToDo, Refused
from tracker.core.names import plain
from tracker.core.state import State
from tracker.service.typed import given, settings
from tracker.service.viewer import THE_GM
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.aircraft.hangar import QueueRepairs, SetAircraftStatus
from tracker.squadron.game import GAMES, game_called
from tracker.squadron.lookup import find_aircraft
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.secrecy import existing_side
from tracker.views.aircraft import (
    aircraft_layout,
    aircraft_title,
    life_layout,
    life_of,
    queue_table,
    repair_queue,
)
from tracker.views.notes import notes_section, public_notes
from tracker.views.sheets import aircraft_sheet


@group.command()
@click.argument("name")
@click.option("--type", help="A type from `tracker catalogue`.")
@click.option("--side", required=True, help="Whose aircraft it is.")
@figures_option
@system_option
@writes
def add(
    state: State, name: str, type: str | None, side: str, figures: Texts, system: str
) -> Command:
    """Add an aircraft."""
    chosen = settings(figures, "handling=1")
    return game_called(system).new_aircraft(name.strip(), side.strip(), type, chosen, catalogue())


@group.command()
@click.argument("name")
@reads
def show(state: State, name: str) -> None:
    """Show an aircraft's figures, and the hit behind each defect."""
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


@tracker.group()
def hangar() -> None:
    """Queue repairs, which Mechanic rolls work off as days pass."""


@hangar.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--all", "every", is_flag=True, help="Every damaged aircraft.")
@click.option("--side", help="Every damaged aircraft of this side.")
@asks(QueueRepairs, "first", "mechanic")
@writes
def queue(
    state: State,
    names: Texts,
    every: bool,
    side: str | None,
    first: bool,
    mechanic: int | None,
) -> QueueRepairs:
    if bool(names) == bool(every or side):
        raise click.UsageError("Name the aircraft, or else give --all or --side.")
    side = existing_side(state, side or None)
    fleet = [find_aircraft(state, name) for name in names] or [
        each
        for each in state.all(Aircraft)
        if each.status == "in-service"
        and plain(side or each.side) == plain(each.side)
        and faults_of(state, each)
    ]
    if not fleet:
        raise NothingToDo("No such aircraft is damaged.")
    return QueueRepairs(tuple(dict.fromkeys(each.id for each in fleet)), mechanic, first)


@hangar.command("show")
@side_option
@reads
def show_queue(state: State, side: str | None) -> None:
    """Show the repair queue, with the likely day that each will be ready."""
    jobs = repair_queue(state, side_meant(state, side))
    none = "The repair queue is empty: `tracker hangar queue NAME` adds to it."
    show_view(jobs, [queue_table(jobs) if jobs else none])


@group.command("write-off")
@click.argument("name")
@reason_option
@writes
def write_off(state: State, name: str, reason: str | None) -> SetAircraftStatus:
    """Strike an aircraft off as not worth repairing."""
    return SetAircraftStatus(find_aircraft(state, name).id, "written-off", reason)


@group.command()
@click.argument("name")
@at_option
@json_option
def history(name: str, at: int | None) -> None:
    """Tell an airframe's life: pilots, sorties, hits, repairs and fate."""
    with opened() as campaign:
        state = campaign.state(at)
        aircraft = find_aircraft(state, name)
        life = life_of(state, THE_GM, biography(campaign, state, aircraft))
        notes = notes_section(public_notes(state, aircraft.id))
        show_view(life, [aircraft_title(aircraft), *life_layout(state, life), notes])
