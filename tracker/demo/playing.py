"""The demo's squadron, flown through its missions week after week."""

import datetime
from collections.abc import Iterator
from pathlib import Path

from tracker.campaign import Campaign, Transaction
from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import State
from tracker.demo import cast
from tracker.demo.after_sortie import after_sortie
from tracker.demo.cast import SIDE, Mission
from tracker.demo.opposition import Opposition, can_fly
from tracker.importers.catalogue import load_catalogue
from tracker.importers.stock import nation_for, pattern_for
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.house_rules import SetHouseRules
from tracker.squadron.calendar.replacements import Establishment, SetEstablishment
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.model.strength import strength_of
from tracker.squadron.pilots.profiles import AddPilot
from tracker.squadron.sorties.auto import standing_commands
from tracker.squadron.sorties.flying import Assignment, EndSortie, StartSortie

_FEWEST_TO_FLY = 2


def begin(path: Path, seed: str) -> Campaign:
    book = load_catalogue()
    pattern = pattern_for(book, "dogfight", SIDE, cast.FIGHTER, {})
    nation = nation_for(book, SIDE, None)
    strength = len(cast.FOUNDERS), len(cast.SERIALS)
    campaign = Campaign.create(path, cast.NAME, datetime.date(1940, 7, 10), rules="war", seed=seed)
    with campaign.transaction() as table:
        table.execute(SetHouseRules(cast.HOUSE_RULES))
        for profile in cast.FOUNDERS:
            table.execute(AddPilot(profile))
        for serial in cast.SERIALS:
            table.execute(pattern.command(serial, SIDE))
        establishment = Establishment(SIDE, *strength, cast.RECRUIT, nation, pattern)
        table.execute(SetEstablishment(establishment))
    return campaign


def fly_sorties(campaign: Campaign, count: int) -> Iterator[int]:
    """Fly that many more sorties, and yield each one's number when it is stored.

    The days of rest come before a sortie, so the last one's damage is left for the reader.
    """
    opposition = Opposition(campaign.state(), load_catalogue())
    for _ in range(count):
        with campaign.transaction() as table:
            number = _fly(table, opposition)
            table.forgo_backup()
        yield number


def _fly(table: Transaction, opposition: Opposition) -> int:
    state = table.state
    flown = state.get(CampaignInfo).sorties
    if flown and (rest := _mission(flown - 1).rest):
        table.execute(Advance(rest))
    mission = _mission(flown)
    while len(ours := _line_up(state, mission)) < _FEWEST_TO_FLY:
        table.execute(Advance(1))
    table.execute(StartSortie(mission.briefing, (*ours, *opposition.flights(table, mission))))
    for command in standing_commands(lambda: state):
        table.execute(command)
    table.execute(EndSortie(mission.minutes))
    for command in after_sortie(state, numbered_sortie(state, flown + 1)):
        table.execute(command)
    return flown + 1


def _mission(flown: int) -> Mission:
    return cast.MISSIONS[flown % len(cast.MISSIONS)]


def _line_up(state: State, mission: Mission) -> list[Assignment]:
    """The two senior pilots who are fit, then the others in turn, in aircraft that can fly."""
    strength = strength_of(state, SIDE)
    pilots = [id for id in strength.pilots if state.get(Pilot, id).standing == "active"]
    fleet = [id for id in strength.aircraft if can_fly(state, state.get(Aircraft, id))]
    pilots[2:] = sorted(pilots[2:], key=lambda id: state.get(Pilot, id).last_flown or 0)
    pairs = zip(fleet, pilots[: mission.ours], strict=False)
    return [Assignment(aircraft, (pilot,)) for aircraft, pilot in pairs]
