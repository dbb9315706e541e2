"""What a game adds to the web pages: a `GamePages`, which its `Game.web` may name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tracker.core.state import State
from tracker.squadron.game import GAMES, Game
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.present import present_aircraft

# Ids and names, under the heading of each group.
Groups = dict[str, list[tuple[int, str]]]


@dataclass(frozen=True, kw_only=True)
class GamePages:
    """All but its commands' forms, which come from their classes."""

    # The game's own fields of a pilot's sheet, in a sentence.
    about_pilot: Callable[[State, Pilot], str] | None = None
    # Whether each pilot's choices stand on that pilot's card, being too many for one list.
    choices_on_cards: bool = False
    # Whether the board offers the odds of the whole fight.
    has_odds: bool = False
    # The units on the ground, for the fields that hold one's id.
    ground_units: Callable[[State], Groups] | None = None
    # The figures that a new aircraft's form asks for, with examples. By default, `Game.figures`.
    figures: Mapping[str, str] | None = None
    # Types to suggest, where a new aircraft can be of any.
    usual_types: tuple[str, ...] = ()
    # Whether its types are the catalogue's, so that an enemy can be drawn from stock.
    has_stock: bool = False


def pages_of(game: Game) -> GamePages:
    pages: GamePages = game.web.load() if game.web else GamePages()
    return pages


def games_in_use(state: State) -> list[Game]:
    """Those by whose rules any of the campaign's present aircraft fly."""
    flown = {each.system for each in present_aircraft(state)}
    return [game for game in GAMES.values() if game.name in flown]
