"""A briefing, and how the war stands, on a terminal."""

import shutil
import textwrap
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import msgspec

from tracker.cli import screen
from tracker.cli.decorators import Epilogue
from tracker.core.commands.beginning import preset
from tracker.core.event import Event
from tracker.core.phrasing import counted, tally
from tracker.core.rulebook import SWITCHES
from tracker.core.state import State
from tracker.war.beginning import PRESET
from tracker.war.briefing import MissionSheet, mission_sheet
from tracker.war.mission import Mission, MissionBriefed, OppositionChosen, in_points, open_mission
from tracker.war.model import War, the_theatre
from tracker.war.situation import Situation, foe_in_words, situation

_MOST_FOES = 3
_LATEST = 5


def _paragraph(text: str, heading: str = "") -> None:
    lead = f"  {heading:13}" if heading else ""
    width = min(max(shutil.get_terminal_size().columns, 40), 100)
    for line in textwrap.wrap(text, width, initial_indent=lead, subsequent_indent=" " * len(lead)):
        screen.say(line)


def show_briefing(sheet: MissionSheet) -> None:
    verdict = f" ({sheet.verdict})" if sheet.verdict else ""
    screen.say(f"{sheet.title}{verdict}", bold=True)
    for heading, text in sheet.lines:
        _paragraph(text, heading)
    if sheet.line_up_in_words:
        _paragraph(sheet.line_up_in_words, "Line-up")
    if sheet.truth:
        _paragraph(f"{sheet.truth}. Why this mission: tracker explain {sheet.briefed}", "GM only")


def show_war(war: Situation) -> None:
    screen.say(f"{war.theatre}, {war.date}: {war.phase}", bold=True)
    left = (
        ""
        if war.ending
        else f", with {counted(war.days_left, 'day')} to go. Par is {in_points(war.par)}"
    )
    settled = counted(len(war.record), "mission")
    screen.say(f"The score is {in_points(war.score)} after {settled}{left}.")
    screen.say(
        f"{war.squadron} has {counted(war.pilots, 'pilot')} and {war.aircraft} aircraft, and"
        f" can draw on {war.spares.pilots} and {war.spares.aircraft} more."
    )
    _table(
        ["Target", "State", ""],
        (
            (t.name, f"{t.state} until {t.back_on}" if t.back_on else t.state, t.cost)
            for t in war.targets
            if t.damage
        ),
    )
    _table(
        ["Unit", "Side", "Type", ">Seen down", ">Strength"],
        ((u.name, u.side, u.type, u.seen_down, u.strength_in_words) for u in war.units),
    )
    _table(
        ["Known enemy", "Status", ">Victories"],
        (
            (foe_in_words(foe), foe.status, tally(Fraction(foe.exact_victories)))
            for foe in war.foes[:_MOST_FOES]
        ),
    )
    _table(
        [">No.", "Date", "Mission", "Verdict", ">Points"],
        ((m.number, m.date, m.name, m.verdict, in_points(m.points)) for m in war.record[-_LATEST:]),
    )
    if war.ending:
        show_ending(war)
    else:
        _table(["Ending", "Comes with"], ((c.result, c.when) for c in war.conditions))


def show_course(war: Situation) -> None:
    """The whole war in brief."""
    screen.say(f"{war.theatre}: the score is {in_points(war.score)} on {war.date}", bold=True)
    _table(
        [">No.", "Date", "Mission", "Verdict", ">Points"],
        (
            (m.number, m.date, f"{m.name}: {m.aim}", m.verdict, in_points(m.points))
            for m in war.record
        ),
    )
    if war.ending:
        show_ending(war)
    screen.say()


def show_ending(war: Situation) -> None:
    screen.say(f"\n{str(war.ending).capitalize()}: {war.ending_title}", bold=True)
    _paragraph(war.epilogue)


def _table(headings: list[str], rows: Iterable[tuple[object, ...]]) -> None:
    if shown := list(rows):
        screen.say()
        screen.table(headings, shown)


def _show_the_briefing(state: State) -> None:
    if mission := open_mission(state):
        screen.say()
        show_briefing(mission_sheet(state, mission))


def _briefing_sheet(state: State) -> dict[str, Any]:
    mission = open_mission(state)
    return {"briefing": msgspec.to_builtins(mission and mission_sheet(state, mission))}


def _goes_without_saying(event: Event) -> bool:
    """The days' work and the tables' rolls stay in the log, and the briefing is laid out below."""
    routine = event.categorise() in ("roll", "routine", "upkeep", "repair")
    return routine or isinstance(event, MissionBriefed | OppositionChosen)


def _is_mustering(event: Event) -> bool:
    """Those who join the other units are named as they take off."""
    return event.categorise() in ("roster", "upkeep") and not event.grave


def _show_the_squadron(state: State) -> None:
    screen.say()
    _paragraph(the_theatre(state).summary)
    war = situation(state)
    screen.say(f"{war.squadron} has {counted(war.pilots, 'pilot')} and {war.aircraft} aircraft.")
    if any(SWITCHES[name].of(state) != value for name, value in preset(PRESET).items()):
        screen.say(f"Theatres are balanced for `tracker rules set --preset {PRESET}`.", dim=True)


def show_any_ending(state: State, sortie: int | None = None) -> None:
    """With a `sortie`, only if that was the war's last mission."""
    war = state.get(War)
    if war.ending and sortie in (None, state.get(Mission, war.missions).sortie):
        show_ending(situation(state))


BRIEFING = Epilogue(_show_the_briefing, _briefing_sheet, _goes_without_saying)
BEGINNING = Epilogue(_show_the_squadron, lambda state: {}, lambda e: e.categorise() != "campaign")
SETTLED = Epilogue(show_any_ending, lambda state: {})
TAKE_OFF = Epilogue(lambda state: None, lambda state: {}, _is_mustering)
