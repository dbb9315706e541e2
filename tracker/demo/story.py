"""The demo in brief: the events that a war diary would keep."""

from collections.abc import Iterator

from tracker.campaign import Campaign
from tracker.core.campaign_info import DateReached
from tracker.core.event import Entry, Event
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.demo.cast import SIDE
from tracker.squadron.aircraft.condition import faults_in_brief
from tracker.squadron.aircraft.hangar import RepairsEnded, RepairsQueued
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged
from tracker.squadron.model.claim import ClaimMade
from tracker.squadron.model.pilot_events import (
    PilotJoined,
    PilotStatusChanged,
    PilotWounded,
    ProfileChanged,
)
from tracker.squadron.model.raid import RaidJudged
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.sortie_events import AircraftDowned, SortieBegan
from tracker.squadron.pilots.honours import HonourGranted
from tracker.squadron.pilots.skills import SkillImproved
from tracker.squadron.pilots.survival import PilotRescued
from tracker.squadron.secrecy import may_see
from tracker.squadron.sorties.flying import TookOffUnfit

_OF_EITHER_SIDE = (SortieBegan, AircraftDowned, PilotStatusChanged, PilotRescued, RaidJudged)
_OF_OUR_SIDE = (
    TookOffUnfit,
    PilotWounded,
    PilotJoined,
    ProfileChanged,
    HonourGranted,
    SkillImproved,
    AircraftStatusChanged,
    RepairsQueued,
    RepairsEnded,
)


def story(campaign: Campaign, first: Sortie) -> Iterator[tuple[str, list[str]]]:
    """Each heading, which is a sortie or a day, with its lines. It runs from `first` on."""
    state = now = campaign.state()
    heading, lines = "", list[str]()
    types: list[type[Event]] = [DateReached, ClaimMade, *_OF_EITHER_SIDE, *_OF_OUR_SIDE]
    for entry in campaign.events(first.id, types=types):
        event = entry.event
        if isinstance(event, SortieBegan | DateReached):
            if lines:
                yield heading, lines
            if isinstance(event, DateReached):
                heading, lines, state = event.date, [], now
            else:
                # Everyone goes by the name that they had on the day.
                brief, state = event.briefing, campaign.state(now.get(Sortie, entry.seq).ended)
                heading = f"{event.date} {brief.time}  Sortie {event.number}, {brief.name}"
                lines = [f"{brief.place}: {_line_up(state, state.get(Sortie, entry.seq))}"]
        elif isinstance(event, ClaimMade):
            if event.verdict == "confirmed":
                lines[-1] += f", by {listed(surname_of(state, id) for id in event.pilots)}"
        elif line := _told(state if entry.seq <= state.seq else now, entry):
            lines.append(line)
    yield heading, lines


def _line_up(state: State, sortie: Sortie) -> str:
    ours, theirs = (
        listed(surname_of(state, f.pilot) for f in sortie.flights if f.camp == camp)
        for camp in ("home", "enemy")
    )
    return f"{ours} against {theirs}"


def _told(state: State, entry: Entry) -> str | None:
    event = entry.event
    if isinstance(event, _OF_OUR_SIDE) and not may_see(state, SIDE, entry.owner or 0):
        return None
    if isinstance(event, RepairsEnded) and not event.finished:
        return None
    if isinstance(event, RepairsQueued):
        aircraft = state.get(Aircraft, event.aircraft)
        return f"{aircraft.name} comes home damaged: {faults_in_brief(state, aircraft)}"
    if isinstance(event, TookOffUnfit):
        return f"{name_of(state, event.aircraft)} flies with {'; '.join(event.warnings)}"
    return event.enemy_words(state) or event.words(state)
