"""What follows the war's commands on a terminal: a briefing, the squadron or the ending."""

from typing import Any

from tracker.cli import screen
from tracker.cli.decorators import Epilogue
from tracker.cli.terminal import print_layout
from tracker.core.commands.beginning import preset
from tracker.core.event import Event
from tracker.core.phrasing import counted
from tracker.core.rulebook import SWITCHES
from tracker.core.state import State
from tracker.squadron.life.downtime import DowntimeSpent
from tracker.squadron.life.interlude import Happened
from tracker.squadron.pilots.traits import TraitGained
from tracker.views.blocks import Paragraph
from tracker.views.war import briefing_layout, ending_layout
from tracker.war.beginning import PRESET
from tracker.war.briefing import mission_sheet
from tracker.war.mission import Mission, MissionBriefed, OppositionChosen, open_mission
from tracker.war.model import War, the_theatre
from tracker.war.planning import ReportsStudied
from tracker.war.situation import situation

_IN_THE_BRIEFING = (
    MissionBriefed,
    OppositionChosen,
    Happened,
    DowntimeSpent,
    ReportsStudied,
    TraitGained,
)


def _show_the_briefing(state: State) -> None:
    if mission := open_mission(state):
        screen.say()
        print_layout([briefing_layout(mission_sheet(state, mission, None))])


def _briefing_sheet(state: State) -> dict[str, Any]:
    mission = open_mission(state)
    return {"briefing": mission and mission_sheet(state, mission, None)}


def _goes_without_saying(event: Event) -> bool:
    """The days' work and the tables' rolls stay in the log, and the briefing is laid out below."""
    routine = event.categorise() in ("roll", "routine", "upkeep", "repair")
    return routine or isinstance(event, _IN_THE_BRIEFING)


def _is_mustering(event: Event) -> bool:
    """Those who join the other units are named as they take off."""
    return event.categorise() in ("roster", "upkeep") and not event.grave


def _show_the_squadron(state: State) -> None:
    screen.say()
    print_layout([Paragraph(the_theatre(state).summary, prose=True)])
    war = situation(state, None)
    screen.say(f"{war.squadron} has {counted(war.pilots, 'pilot')} and {war.aircraft} aircraft.")
    if any(SWITCHES[name].of(state) != value for name, value in preset(PRESET).items()):
        screen.say(f"Theatres are balanced for `tracker rules set --preset {PRESET}`.", dim=True)


def show_any_ending(state: State, sortie: int | None = None) -> None:
    """With a `sortie`, only if that was the war's last mission."""
    war = state.get(War)
    if war.ending and sortie in (None, state.get(Mission, war.missions).sortie):
        screen.say()
        print_layout([ending_layout(situation(state, None))])
        screen.say("`tracker war` tells what became of everyone, and where they can go.", dim=True)


BRIEFING = Epilogue(_show_the_briefing, _briefing_sheet, _goes_without_saying)
BEGINNING = Epilogue(_show_the_squadron, replaces=lambda event: event.categorise() != "campaign")
SETTLED = Epilogue(show_any_ending)
TAKE_OFF = Epilogue(replaces=_is_mustering)
