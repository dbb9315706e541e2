"""The demo's squadron and its sorties."""

import datetime
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from tracker.campaign import Campaign, Transaction
from tracker.campaign.auto import fly_on
from tracker.model.aircraft import Aircraft
from tracker.model.pilot import Pilot, Profile
from tracker.model.sortie import Briefing
from tracker.rosters.catalogue import load_catalogue
from tracker.rosters.stock import nation_called, stock_flights
from tracker.rules.dogfight.design import design_from
from tracker.rules.dogfight.stock import AddFlights
from tracker.rules.dogfight.workshop import AddAircraft, Repair
from tracker.rules.squadron.pilots import AddPilot
from tracker.rules.squadron.recruits import unused_names, unused_serials
from tracker.rules.squadron.sorties import Assignment, EndSortie, StartSortie
from tracker.rules.system import Catalogue, system_called

NAME = "Summer 1940 (demo)"
SIDE = "RAF"
FOUNDERS = (
    Profile("Ann Bell", SIDE, piloting=14, tactics=13, gunner=14, per=12),
    Profile("Jan Nowak", SIDE, piloting=13, gunner=13, combat_reflexes=True),
    Profile("Sean O'Brien", SIDE, piloting=13, tactics=11, gunner=13),
)
MISSIONS = (
    (
        Briefing("Convoy patrol", "Patrol", "Off Dover", "sea", 8_000, "haze", -1, "08:40"),
        "2xbf-109e",
    ),
    (
        Briefing("Scramble", "Interception", "Over Ashford", time="13:15", radar=(SIDE,)),
        "3xbf-109e",
    ),
    (
        Briefing("Raiders", "Interception", "Thames estuary", time="17:30", radar=(SIDE,)),
        "2xhe-111h",
    ),
)


def begin(path: Path, seed: str) -> Campaign:
    campaign = Campaign.create(path, NAME, datetime.date(1940, 7, 10), seed=seed)
    with campaign.transaction() as table:
        for profile in FOUNDERS:
            table.execute(AddPilot(profile))
    return campaign


def fly_sorties(campaign: Campaign, count: int) -> Iterator[int]:
    """Fly that many sorties, and yield each one's number when it is stored."""
    book = load_catalogue()
    for briefing, enemy in islice(cycle(MISSIONS), count):
        with campaign.transaction() as table:
            ours = _ready(table, book)
            theirs = AddFlights(stock_flights(table.state, book, [enemy]))
            table.execute(theirs)
            table.execute(StartSortie(briefing, (*ours, *theirs.assignments(table.state))))
            list(fly_on(lambda: table.state, table.execute))
            number = table.execute(EndSortie()).result["sortie"]
        yield number


def _ready(table: Transaction, book: Catalogue) -> list[Assignment]:
    state, nation = table.state, nation_called(book, "British")

    def pilots() -> list[Pilot]:
        return [p for p in state.all(Pilot) if p.side == SIDE and p.standing == "active"]

    def fleet() -> list[Aircraft]:
        return [a for a in state.all(Aircraft) if a.side == SIDE and a.status == "in-service"]

    while len(pilots()) < len(FOUNDERS):
        table.execute(AddPilot(Profile(next(unused_names(state, nation)), SIDE)))
    while len(fleet()) < len(FOUNDERS):
        serial = next(unused_serials(state, nation))
        table.execute(AddAircraft(serial, SIDE, design_from(book, "spitfire-1")))
    for aircraft in fleet():
        if system_called(aircraft.system).faults(state, aircraft):
            table.execute(Repair(aircraft.id, "all"))
    return [Assignment(a.id, (p.id,)) for p, a in zip(pilots(), fleet(), strict=False)]
