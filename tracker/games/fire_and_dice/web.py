"""Fire and Dice's part of the web pages."""

from tracker.core.state import State
from tracker.games.fire_and_dice.rules.cards import STOCK_CARDS
from tracker.games.fire_and_dice.rules.raid import the_raid
from tracker.web.game_pages import GamePages, Groups


def _ground_units(state: State) -> Groups:
    return {"Units": [(each.id, each.name) for each in the_raid(state).units]}


_EXAMPLES = {
    "weapons": "2d6+1d8",
    "guns": "in place of weapons: 4",
    "positions": "that share the guns: 2",
    "duck": "d12",
    "engines": "1",
    "role": "fighter, bomber or dive-bomber",
    "bombs": "3d8",
}


PAGES = GamePages(
    choices_on_cards=True,
    has_odds=True,
    ground_units=_ground_units,
    figures=_EXAMPLES,
    usual_types=tuple(STOCK_CARDS),
)
