"""hangar queue and show; aircraft write-off and history."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from tracker.cli import screen
from tracker.cli.decorators import at_option, json_option, reads, reason_option, writes
from tracker.cli.listing import side_meant, side_option
from tracker.cli.parameters import asks
from tracker.cli.root import aircraft as aircraft_group
from tracker.cli.root import opened, tracker
from tracker.core.errors import NothingToDo
from tracker.core.names import name_of, plain, surname_of
from tracker.core.phrasing import counted, listed, spaced
from tracker.core.state import State
from tracker.squadron.condition import faults_in_brief, faults_of
from tracker.squadron.days import days_after, duration, today
from tracker.squadron.hangar import QueueRepairs, RepairQueue, SetAircraftStatus
from tracker.squadron.house import house_rules
from tracker.squadron.lookup import find_aircraft
from tracker.squadron.mechanics import days_to_repair
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.secrecy import side_called

if TYPE_CHECKING:
    from tracker.campaign.biography import Biography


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
def show_queue(state: State, side: str | None, as_json: bool) -> None:
    """Show the repair queue, with the likely day that each will be ready."""
    side, rows = side_meant(state, side, as_json=as_json), []
    for id, days in days_to_repair(state).items():
        aircraft, job = state.get(Aircraft, id), state.get(RepairQueue).job_for(id)
        if job and plain(side or aircraft.side) == plain(aircraft.side):
            rows.append(
                {
                    "aircraft": aircraft.name,
                    "side": aircraft.side,
                    "mechanic": job.mechanic or house_rules(state).mechanic,
                    "expected": days_after(today(state), days),
                    "words": faults_in_brief(state, aircraft),
                }
            )
    if as_json:
        screen.say_json(rows)
    elif rows:
        headings = ["Aircraft", "Side", ">Mechanic", "Ready about", "Faults"]
        screen.table(headings, [list(row.values()) for row in rows])
    else:
        screen.say("The repair queue is empty: `tracker hangar queue NAME` adds to it.")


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
def history(name: str, at: int | None, as_json: bool) -> None:
    """Tell an airframe's life: pilots, sorties, hits, repairs and fate."""
    from tracker.campaign.biography import biography

    with opened() as campaign:
        state = campaign.state(at)
        life = biography(campaign, state, find_aircraft(state, name))
        if as_json:
            screen.say_json(_life_sheet(state, life))
        else:
            _show_life(state, life)


def _life_sheet(state: State, life: "Biography") -> dict[str, Any]:
    aircraft = life.aircraft
    return {
        "id": aircraft.id,
        "name": aircraft.name,
        "joined": aircraft.joined,
        "status": aircraft.status,
        "fate": aircraft.fate,
        "minutes": aircraft.minutes,
        "sorties": [sortie.number for sortie, _ in life.sorties],
        "pilots": {name_of(state, id): count for id, count in life.pilots.items()},
        "hits": len(life.of_kind("hit")),
        "happenings": [
            {
                "seq": each.entry.seq,
                "date": each.date,
                "sortie": each.sortie,
                "kind": each.kind,
                "text": each.entry.event.words(state),
            }
            for each in life.happenings
        ],
    }


def _show_life(state: State, life: "Biography") -> None:
    aircraft = life.aircraft
    screen.say(f"{aircraft.name} (#{aircraft.id}), {aircraft.type}, {aircraft.side}", bold=True)
    screen.say(
        f"{counted(aircraft.sorties, 'sortie')}, {duration(aircraft.minutes)} in the air,"
        f" {counted(len(life.of_kind('hit')), 'hit')} taken,"
        f" {counted(sum(bool(claim.share) for claim in life.claims), 'enemy', 'enemies')} downed"
    )
    if life.pilots:
        flown = Counter(life.pilots).most_common()
        screen.say(f"Flown by {listed(f'{name_of(state, id)} ({n})' for id, n in flown)}")
    rows = [(aircraft.id, aircraft.joined, "Delivered")]
    rows += [
        (s.id, s.date, f"Sortie {s.number}, {s.briefing.name}, with {surname_of(state, f.pilot)}")
        for s, f in life.sorties
    ]
    rows += [(h.entry.seq, h.date, f"  {h.entry.event.words(state)}") for h in life.happenings]
    rows += [(note.id, note.date, f"Note by {note.author}: {note.text}") for note in life.notes]
    rows.sort(key=lambda row: (row[1], row[0]))
    screen.table([">#", "Date", ""], [(*row[:2], row[2].replace("\n", " ")) for row in rows])
    screen.say(f"Fate: {aircraft.fate or spaced(aircraft.status)}", bold=True)
