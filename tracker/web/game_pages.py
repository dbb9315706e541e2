"""What a game adds to the web pages: a `GamePages`, which its `Game.web` may name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tracker.core.state import State
from tracker.squadron.game import GAMES, Game
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie

# Ids and names, under the heading of each group.
Groups = dict[str, list[tuple[int, str]]]


@dataclass(frozen=True)
class Form:
    """The wording of a command's form, whose fields are worked out from the command's own.

    `start` gives the values to begin from, for those that the address has fixed.
    With a `sortie`, only those who flew in it can be chosen. `names` gives, for the pilots whom
    the form could be about, the names that a field of text can hold.
    """

    title: str
    button: str = ""
    hint: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    folded: tuple[str, ...] = ()
    omitted: tuple[str, ...] = ()
    start: Callable[[State, Mapping[str, Any]], Mapping[str, Any]] | None = None
    # Fields that a program may not know of. Where it sends none of them, they keep their values.
    optional: tuple[str, ...] = ()
    sortie: Callable[[State, Mapping[str, Any]], Sortie] | None = None
    names: Mapping[str, Callable[[State, list[int]], list[str]]] = field(default_factory=dict)
    # A link to this form beside the command's button on the board, and the fields that it keeps.
    link: str = ""
    link_keeps: tuple[str, ...] = ()


OVERRIDE = {"reason": "Reason, to override a rule"}


@dataclass(frozen=True, kw_only=True)
class GamePages:
    """Forms are named by their command's verb."""

    forms: Mapping[str, Form] = field(default_factory=dict)
    # The forms under the board's "More orders". By default, those of all the game's commands.
    in_flight: tuple[str, ...] | None = None
    # The buttons on an aircraft's page and on a pilot's, with their labels.
    on_aircraft: Mapping[str, str] = field(default_factory=dict)
    on_pilot: Mapping[str, str] = field(default_factory=dict)
    # The buttons under a player's choices, for forms that name the `pilot`.
    in_cockpit: Mapping[str, str] = field(default_factory=dict)
    # The game's own fields of a pilot's sheet: in a sentence, and their labels in a form.
    about_pilot: Callable[[State, Pilot], str] | None = None
    sheet_labels: Mapping[str, str] = field(default_factory=dict)
    # Whether each pilot's choices stand on that pilot's card, being too many for one list.
    choices_on_cards: bool = False
    # Whether the board offers the odds of the whole fight.
    has_odds: bool = False
    # The units on the ground, and the names of the commands' fields that hold one's id.
    ground_units: Callable[[State], Groups] | None = None
    unit_fields: tuple[str, ...] = ()
    # The figures that a new aircraft's form asks for, with examples. By default, `Game.figures`.
    figures: Mapping[str, str] | None = None
    # Types to suggest, where a new aircraft can be of any.
    usual_types: tuple[str, ...] = ()
    # Whether its types are the catalogue's, so that an enemy can be drawn from stock.
    has_stock: bool = False


def pages_of(game: Game) -> GamePages:
    pages: GamePages = game.web.load() if game.web else GamePages()
    return pages


def every_games_pages() -> list[GamePages]:
    return [pages_of(game) for game in GAMES.values()]
