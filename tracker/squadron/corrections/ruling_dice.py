"""The dice that were rolled for rulings. Nothing takes them back, so nobody can roll for better."""

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo, Moment
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import Who
from tracker.core.dice.typed import TypedDice
from tracker.core.event import Event
from tracker.core.names import surname_of
from tracker.core.phrasing import spaced
from tracker.core.state import Implicit, Revisited, State
from tracker.core.undo import is_undone

RULING = Purpose(
    "ruling", "H", "A roll that a ruling calls for, and that was never made in play.", dice=None
)


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the rolls that a command never made. `earlier` counts those like it before it."""

    who: Who
    purpose: str
    dice: int
    sides: int
    earlier: int


class KeptForRuling(Struct, frozen=True):
    """What event `roll` showed for a `place`, with `real` dice or with the tool's."""

    place: Place
    numbers: tuple[int, ...]
    roll: int
    real: bool

    @property
    def typed(self) -> TypedDice:
        return TypedDice(self.place.who, self.place.purpose, self.numbers)


class RulingDice(Implicit):
    """The dice for rulings on one command, whose id it has. That was given at `moment`."""

    kind = "ruling-dice"
    outlasts_undo = True

    moment: Moment = Moment()
    kept: list[KeptForRuling] = []


class RulingDiceKept(Event, frozen=True):
    """The roll `cause` fills a `place` in every ruling on `command`, given at `moment`."""

    owned_by = "who"
    category = "dispute"

    command: int
    moment: Moment
    who: Who
    purpose: str
    dice: int
    sides: int
    earlier: int
    numbers: tuple[int, ...]
    real: bool
    cause: int

    def fold(self, state: State) -> None:
        place = Place(self.who, self.purpose, self.dice, self.sides, self.earlier)
        held = state.get(RulingDice, self.command)
        held.moment = self.moment
        held.kept.append(KeptForRuling(place, self.numbers, self.cause, self.real))

    def words(self, state: State) -> str:
        roll = f"{surname_of(state, self.who)}'s {spaced(self.purpose)} roll"
        return f"In any ruling on #{self.command}, {roll} is {shown(self.numbers)}"


def kept_for(state: State, disputed: Revisited) -> dict[Place, KeptForRuling]:
    """The dice that stand for a ruling on a command.

    Those of a command that was undone at the same moment stand too, or giving it again would
    shed them.
    """
    command, moment = disputed.entries[0].seq, disputed.before.get(CampaignInfo).moment
    return {
        each.place: each
        for held in state.all(RulingDice)
        if held.id == command
        or (held.id < command and held.moment == moment and is_undone(state, held.id))
        for each in held.kept
    }


def is_kept(state: State, roll: int, dice: TypedDice) -> bool:
    """Whether event `roll` showed these dice for a ruling."""
    every = (each for held in state.all(RulingDice) for each in held.kept)
    return any((each.roll, each.typed) == (roll, dice) for each in every)


def shown(numbers: tuple[int, ...]) -> str:
    faces = "·".join(map(str, numbers))
    return f"{faces} = {sum(numbers)}" if len(numbers) > 1 else faces
