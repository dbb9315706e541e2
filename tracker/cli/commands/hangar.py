"""hangar queue and show; aircraft write-off and history."""

import click

from tracker.cli.decorators import at_option, reads, reason_option, writes
from tracker.cli.listing import side_meant, side_option
from tracker.cli.parameters import asks
from tracker.cli.root import aircraft as aircraft_group
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.errors import NothingToDo
from tracker.core.names import plain
from tracker.core.state import State
from tracker.service.viewer import THE_GM
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.aircraft.hangar import QueueRepairs, SetAircraftStatus
from tracker.squadron.lookup import find_aircraft
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.secrecy import side_called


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
    names: tuple[str, ...],
    every: bool,
    side: str | None,
    first: bool,
    mechanic: int | None,
) -> QueueRepairs:
    if bool(names) == bool(every or side):
        raise click.UsageError("Name the aircraft, or else give --all or --side.")
    side = side_called(state, side or None)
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
    from tracker.views.aircraft import queue_table, repair_queue

    jobs = repair_queue(state, side_meant(state, side))
    none = "The repair queue is empty: `tracker hangar queue NAME` adds to it."
    show_view(jobs, [queue_table(jobs) if jobs else none])


@aircraft_group.command("write-off")
@click.argument("name")
@reason_option
@writes
def write_off(state: State, name: str, reason: str | None) -> SetAircraftStatus:
    """Strike an aircraft off as not worth repairing."""
    return SetAircraftStatus(find_aircraft(state, name).id, "written-off", reason)


@aircraft_group.command()
@click.argument("name")
@at_option
@json_option
def history(name: str, at: int | None) -> None:
    """Tell an airframe's life: pilots, sorties, hits, repairs and fate."""
    from tracker.campaign.biography import biography
    from tracker.views.aircraft import aircraft_title, life_layout, life_of
    from tracker.views.notes import notes_section, public_notes

    with opened() as campaign:
        state = campaign.state(at)
        aircraft = find_aircraft(state, name)
        life = life_of(state, THE_GM, biography(campaign, state, aircraft))
        notes = notes_section(public_notes(state, aircraft.id))
        show_view(life, [aircraft_title(aircraft), *life_layout(state, life), notes])
