"""A table: rows of things that can happen to a pilot, as a GM or a theatre writes them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tracker.core.limits import DICE_TEXT_LENGTH, Name, Note, OptionalName

MOST_ROWS = 100
MOST_TABLES = 50
# The one on which a theatre rolls before each mission.
LIFE = "life"

Circumstance = Literal[
    "wounded",
    "tired",
    "new",
    "seasoned",
    "unplayed",
    "scored",
    "new-ace",
    "shot-down",
    "damaged",
    "comrade-missing",
    "comrade-killed",
    "comrade-captured",
]
_Change = Annotated[int, Meta(ge=-100, le=100)]
_Days = Annotated[int, Meta(ge=0, le=365)]


class _Written(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a user's file."""


class RowTrait(_Written, frozen=True):
    """A trait that a row gives: for so many `days`, for the next sortie `once`, or for good."""

    name: Name
    modifier: _Change
    rolls: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=50)]
    days: _Days = 0
    once: bool = False


class Row(_Written, frozen=True):
    """One happening, which takes the results `up_to` a number if its table has dice.

    It befalls only a pilot of whom `when` is true, and only in a war's `phase`. The other fields
    are its effects: `leave` is in days, and `points` are character points.
    """

    text: Note
    up_to: int | None = None
    when: Circumstance | None = None
    phase: OptionalName = ""
    trait: RowTrait | None = None
    strain: _Change = 0
    wound: Annotated[int, Meta(ge=0, le=100)] = 0
    leave: _Days = 0
    defect: OptionalName = ""
    repair: bool = False
    spare_pilots: _Change = 0
    spare_aircraft: _Change = 0
    points: Annotated[int, Meta(ge=0, le=100)] = 0

    @property
    def has_effects(self) -> bool:
        return self != Row(self.text, self.up_to, self.when, self.phase)

    @property
    def needs_a_pilot(self) -> bool:
        return bool(self.has_effects or self.when) or any(map(self.names, ("pilot", "aircraft")))

    def names(self, blank: str) -> bool:
        """Whether its text has that blank to fill in, such as {pilot}."""
        return f"{{{blank}}}" in self.text


class RollTable(_Written, frozen=True):
    """Without `dice`, one of the rows that fit is drawn by lot."""

    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=MOST_ROWS)]
    dice: Annotated[str, Meta(max_length=DICE_TEXT_LENGTH)] = ""


RollTables = Annotated[dict[Name, RollTable], Meta(max_length=MOST_TABLES)]
