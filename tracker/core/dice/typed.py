"""What a GM types with a command: real dice, and modifiers of his own."""

from typing import Annotated, Protocol

from msgspec import Meta, Struct

from tracker.core import limits
from tracker.core.dice.purpose import RollsDice
from tracker.core.dice.roll import Who
from tracker.core.limits import Name


class TypedDice(Struct, frozen=True, forbid_unknown_fields=True):
    """Physical dice: every face, or a single number for their total."""

    who: Who
    purpose: Name
    numbers: Annotated[tuple[int, ...], Meta(min_length=1, max_length=limits.DICE_COUNT)]


class TypedModifier(Struct, frozen=True, forbid_unknown_fields=True):
    """The GM's own modifier to every such roll in one command."""

    who: Who
    purpose: Name
    value: Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)]
    label: Name


class OrderToRoll(Protocol):
    """All that the dice know of an order."""

    @property
    def command(self) -> RollsDice: ...

    @property
    def dice(self) -> tuple[TypedDice, ...]: ...

    @property
    def mods(self) -> tuple[TypedModifier, ...]: ...

    @property
    def reroll(self) -> str | None: ...

    @property
    def declaration(self) -> int | None: ...
