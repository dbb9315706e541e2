"""Who rolls dice: the GM, or a pilot. This is all that the core knows of pilots."""

from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM, Who
from tracker.core.rulebook import Modifier
from tracker.core.state import SUBJECTS, State, Subject

PILOT = "pilot"


class Roller(Subject):
    """The base of the subject whose kind is `PILOT`."""

    @property
    def rolls_at_the_table(self) -> bool:
        """Whether their success rolls are made with real dice."""
        raise NotImplementedError

    def modifiers_to(self, state: State, purpose: Purpose) -> list[Modifier]:
        """What they bring to every such roll, whichever rule calls for it."""
        raise NotImplementedError


def check_roller(state: State, who: Who) -> None:
    """Refuse an id that is no pilot's."""
    if who != GM:
        _roller(state, who)


def rolls_at_the_table(state: State, who: Who) -> bool:
    return who != GM and _roller(state, who).rolls_at_the_table


def standing_modifiers(state: State, who: Who, purpose: Purpose) -> list[Modifier]:
    return [] if who == GM else _roller(state, who).modifiers_to(state, purpose)


def standing_bonus(state: State, who: Who, purpose: Purpose) -> int:
    """The sum of the `standing_modifiers`, which `Dice` adds by itself. It is for showing odds."""
    return sum(term.value for term in standing_modifiers(state, who, purpose))


def _roller(state: State, id: int) -> Roller:
    roller = state.get(SUBJECTS[PILOT], id)
    assert isinstance(roller, Roller)
    return roller
