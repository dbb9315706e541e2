"""What a roll is for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct

from tracker.core.dice.notation import THREE_D6, Notation
from tracker.core.rulebook import Origin


@dataclass(frozen=True)
class Purpose:
    """What a roll is for. `dice` is None where they vary.

    A roll of `fate` is a rare consequence, such as a parachute opening. A table-dice pilot is
    asked for it whenever someone can answer, but a script does not have to supply it beforehand.
    """

    key: str
    origin: Origin
    text: str
    dice: Notation | None = THREE_D6
    defence: bool = False
    fate: bool = False


class RollsDice(Struct, frozen=True):
    """All that the dice know of a command."""

    # Every roll that it can make, in any game.
    purposes: ClassVar[Sequence[Purpose]] = ()

    def takes_faces_of(self, verb: str) -> bool:
        """Whether it uses the faces that an undone command of that name has left."""
        raise NotImplementedError

    @property
    def looks_ahead(self) -> bool:
        """Whether it can tell beforehand which success rolls it could make."""
        raise NotImplementedError
