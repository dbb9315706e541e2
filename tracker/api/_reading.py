"""Reading a state as ids and plain values, so that how it is kept stays free to change."""

import datetime
from typing import Any

import msgspec

from tracker.campaign import Campaign
from tracker.campaign.recap import recap
from tracker.core.command import Command
from tracker.core.orders import Pending
from tracker.core.state import State
from tracker.reports.stats import gather_stats
from tracker.squadron.game import game_in_play
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.sortie import Sortie, numbered_sortie
from tracker.squadron.pilots.luck import advised_luck
from tracker.views import sheets
from tracker.war.model import in_war
from tracker.war.situation import situation


def pilot_id(state: State, name: str) -> int:
    """By full name, callsign, an old name, or any unique word or prefix."""
    return find_pilot(state, name).id


def aircraft_id(state: State, name: str) -> int:
    """By name, an old name, or any unique word or prefix."""
    return find_aircraft(state, name).id


def sortie_id(state: State, number: int) -> int:
    """People count sorties from 1, while commands and events name a sortie by its id."""
    return numbered_sortie(state, number).id


def pilot_profile(state: State, pilot: int) -> Profile:
    """The profile as it stands, from which to make the one that `ChangePilot` takes."""
    return state.get(Pilot, pilot).profile


def status_sheet(state: State) -> dict[str, Any]:
    """What `tracker status --json` prints."""
    # Its "next" holds lines to type, which only the command line can write.
    from tracker.cli.hints import next_lines

    return _plain(sheets.status_sheet(state) | {"next": next_lines(state)})


def pilot_sheet(state: State, pilot: int) -> dict[str, Any]:
    """What `tracker pilot show --json` prints for the pilot with this id."""
    return _plain(sheets.pilot_sheet(state, state.get(Pilot, pilot)))


def pilot_sheets(state: State) -> list[dict[str, Any]]:
    """Every pilot's sheet, oldest first."""
    return [pilot_sheet(state, pilot.id) for pilot in state.all(Pilot)]


def aircraft_sheet(state: State, aircraft: int) -> dict[str, Any]:
    """What `tracker aircraft show --json` prints for the aircraft with this id."""
    return _plain(sheets.aircraft_sheet(state, state.get(Aircraft, aircraft)))


def aircraft_sheets(state: State) -> list[dict[str, Any]]:
    """Every aircraft's sheet, oldest first."""
    return [aircraft_sheet(state, aircraft.id) for aircraft in state.all(Aircraft)]


def sortie_sheet(state: State, sortie: int) -> dict[str, Any]:
    """What `tracker sortie show --json` prints for the sortie with this id."""
    return _plain(sheets.sortie_sheet(state, state.get(Sortie, sortie)))


def sortie_sheets(state: State) -> list[dict[str, Any]]:
    """Every sortie's sheet, oldest first."""
    return [sortie_sheet(state, sortie.id) for sortie in state.all(Sortie)]


def war_sheet(state: State, side: str | None = None, number: int | None = None) -> dict[str, Any]:
    """What `tracker war [NUMBER] --json` prints. With a `side`, only what the players know."""
    return _plain(situation(state if number is None else in_war(state, number), side))


def stats_sheet(
    campaign: Campaign,
    *,
    side: str | None = None,
    since: datetime.date | None = None,
    war: int | None = None,
) -> dict[str, Any]:
    """What `tracker stats --json` prints."""
    return _plain(gather_stats(campaign, side, since, war))


def recap_sheet(
    campaign: Campaign, *, side: str | None = None, since: int | None = None
) -> dict[str, Any]:
    """What `tracker recap --json` prints. `since` is an event, from whose command it starts."""
    return _plain(recap(campaign, side, since))


def next_command(state: State) -> Command | None:
    """What standing orders would do next in the sortie, as `tracker auto` does.

    It is None on the ground, when the fight is over, and while something waits for the table.
    """
    system = game_in_play(state)
    if system is None or state.get(Pending).orders:
        return None
    return advised_luck(state) or system.by_standing_orders(state)


def _plain(sheet: object) -> dict[str, Any]:
    """A copy in JSON's own types, which shares no list with the state."""
    return msgspec.json.decode(msgspec.json.encode(sheet), type=dict[str, Any])
