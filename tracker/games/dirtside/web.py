"""Dirtside's part of the web pages."""

from tracker.core.state import State
from tracker.games.dirtside.rules.battle import the_battle
from tracker.squadron.model.pilot import Pilot
from tracker.web.game_pages import GamePages, Groups


def _about_pilot(state: State, pilot: Pilot) -> str:
    return f"In Dirtside: {pilot.profile.quality}, leadership {pilot.profile.leadership}."


def _ground_units(state: State) -> Groups:
    battle = the_battle(state)
    return {
        "Troops": [(each.id, each.name) for each in battle.troops],
        "Batteries": [(each.id, each.name) for each in battle.batteries],
    }


PAGES = GamePages(
    about_pilot=_about_pilot,
    choices_on_cards=True,
    ground_units=_ground_units,
    figures={"ecm": "none, basic, enhanced or superior"},
)
