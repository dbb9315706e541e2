"""An option: one thing that could be done next, as a game lists it for every front end."""

from typing import Literal

from msgspec import Struct

from tracker.core.command import Command
from tracker.core.phrasing import because
from tracker.core.remedy import Draft

OptionKind = Literal[
    "ready",  # ends the turn
    "onward",  # moves the sortie on, and is the GM's to give
    "choice",  # a decision that the moment calls for
    "result",  # what happened on the table, which only the GM can say
    "spare",  # a legal move that nothing calls for just now
]


class Option(Struct, frozen=True):
    """A legal move, in `words` and as a command. A `Draft` has still to be filled in.

    The player of its `pilot` may take a choice or a spare move, unless it is `gm_only`.
    """

    words: str
    command: Command | Draft
    kind: OptionKind = "onward"
    pilot: int | None = None
    # Whether it is a choice that standing orders would take.
    advised: bool = False
    odds: str = ""
    # Odds are for the GM alone, unless they rest on nothing but the pilot's own figures.
    odds_are_own: bool = False
    gm_only: bool = False
    # Its words on a button that stands under the pilot's name, among others of that `heading`.
    label: str = ""
    heading: str = ""
    # For a setting, whether it is on. Taking the option then turns it off.
    chosen: bool | None = None
    # For a shot, how far it is, in the game's unit.
    range: int | None = None
    # What it gains and what it risks, in a line.
    hint: str = ""

    @property
    def with_odds(self) -> str:
        return f"{self.words}{because(self.odds)}"
