"""pilot list, aircraft list and sortie list."""

from typing import Any

import click

from tracker.cli import screen
from tracker.cli.decorators import reads
from tracker.cli.listing import (
    all_option,
    match_option,
    show_list,
    side_meant,
    side_option,
    sort_option,
    status_option,
)
from tracker.cli.root import aircraft as aircraft_group
from tracker.cli.root import pilot as pilot_group
from tracker.cli.root import sortie as sortie_group
from tracker.core.phrasing import figure, listed, spaced, tally
from tracker.core.state import State
from tracker.importers.dates import parse_date
from tracker.reports.sheets import aircraft_sheet, pilot_sheet, sortie_sheet
from tracker.service import lists
from tracker.squadron.condition import faults_in_brief
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.sortie import Sortie

_SORTIES_SHOWN = 30


@pilot_group.command("list")
@side_option
@status_option(lists.PILOT_STATUSES)
@match_option("their name, player or squadron")
@sort_option(lists.PILOT_SORT_KEYS, "joined")
@all_option
@reads
def list_pilots(state: State, side: str | None, everyone: bool, as_json: bool, **how: Any) -> None:
    """List the pilots, less those who are gone and old stock enemies."""
    how["side"] = side_meant(state, side, as_json=as_json)
    every = lists.list_pilots(state, everyone=True, **how)
    if as_json:
        screen.say_json([pilot_sheet(state, pilot) for pilot in every])
        return
    shown = every if everyone else lists.list_pilots(state, **how)
    show_list(
        [">#", "Name", "Side", "Status", ">Pil", ">Tac", ">Gun", ">HP", ">Sorties", ">Victories"],
        [
            (
                p.id,
                p.name,
                p.side,
                spaced(p.standing),
                p.profile.piloting,
                p.profile.tactics,
                p.profile.gunner,
                f"{figure(p.hp)}/{p.profile.hp}",
                p.record.sorties,
                tally(p.victories),
            )
            for p in shown
        ],
        of=len(every),
        others="more, gone or not met lately",
    )


@aircraft_group.command("list")
@side_option
@status_option(lists.AIRCRAFT_STATUSES)
@match_option("their name or type")
@click.option("--damaged", is_flag=True, help="Only those in service that need repair.")
@sort_option(lists.AIRCRAFT_SORT_KEYS, "joined")
@all_option
@reads
def list_aircraft(
    state: State, side: str | None, everyone: bool, as_json: bool, **how: Any
) -> None:
    """List the aircraft, less the lost and old stock enemies."""
    how["side"] = side_meant(state, side, as_json=as_json)
    every = lists.list_aircraft(state, everyone=True, **how)
    if as_json:
        screen.say_json([aircraft_sheet(state, aircraft) for aircraft in every])
        return
    shown = every if everyone else lists.list_aircraft(state, **how)
    show_list(
        [">#", "Name", "Type", "Side", "Status", ">Sorties", "Needs repair"],
        [
            (a.id, a.name, a.type, a.side, spaced(a.status), a.sorties, _needs(state, a))
            for a in shown
        ],
        of=len(every),
        others="more, lost or not met lately",
    )


def _needs(state: State, aircraft: Aircraft) -> str:
    return faults_in_brief(state, aircraft) if aircraft.status == "in-service" else ""


@sortie_group.command("list")
@click.option("--since", metavar="DATE", help="Only from this day of the campaign on.")
@click.option("--pilot", metavar="WHO", help="Only those that this pilot flew in.")
@click.option("--aircraft", metavar="NAME", help="Only those that this aircraft flew in.")
@match_option("their name, duty or place")
@sort_option(lists.SORTIE_SORT_KEYS, None)
@all_option
@reads
def list_sorties(
    state: State,
    since: str | None,
    pilot: str | None,
    aircraft: str | None,
    matching: str,
    sort: str | None,
    everyone: bool,
    as_json: bool,
) -> None:
    """List the sorties: the latest 30, or with --sort the first 30."""
    flown_by = [find_pilot(state, pilot).id] if pilot else []
    flown_by += [find_aircraft(state, aircraft).id] if aircraft else []
    day = "" if since is None else str(parse_date(since))
    every = lists.list_sorties(state, since=day, flown_by=flown_by, matching=matching, sort=sort)
    if as_json:
        screen.say_json([sortie_sheet(state, sortie) for sortie in every])
        return
    few = every[:_SORTIES_SHOWN] if sort else every[-_SORTIES_SHOWN:]
    shown = every if everyone else few
    show_list(
        [">No.", "Date", "Name", ">Aircraft", ">Rounds", "Downed"],
        [(s.number, s.date, s.briefing.name, len(s.flights), s.rounds, _downed(s)) for s in shown],
        of=len(every),
        others="more" if sort else "earlier",
    )


def _downed(sortie: Sortie) -> str:
    sides = [flight.side for flight in sortie.flights if flight.status == "downed"]
    return listed(f"{sides.count(side)} {side}" for side in dict.fromkeys(sides))
