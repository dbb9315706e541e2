"""The hook by which something larger than the squadron, such as a war, follows its days."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.registry import Registry, all_contents
from tracker.core.state import State
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.table import RollTable


class TargetOutcome(NamedTuple):
    """What a sortie's bombs did: so many `points` of damage, which may have put it `out`.

    `cost` is what its side loses while it is out of action.
    """

    name: str
    points: int
    out: bool
    cost: str


class MissionOutcome(NamedTuple):
    """What a sortie that answered a mission came to. Only the `side` that was briefed may know.

    It has no `verdict` while it is flown. `why` is a sentence, if any reason is known.
    `ending` is set if the war ended with it.
    """

    number: int
    side: str
    aim: str
    verdict: str | None
    why: str
    points: int
    target: TargetOutcome | None
    ending: str


class Setting(NamedTuple):
    """The `tables` that a backdrop brings, its present `phase`, and its count of missions."""

    tables: Mapping[str, RollTable]
    phase: str
    missions: int


class Backdrop:
    """A package lists one in its contents. It rolls no dice of its own in these steps."""

    name: str

    def is_present(self, state: State) -> bool:
        raise NotImplementedError

    def next_day_of_note(self, state: State) -> str | None:
        """The next day on which the calendar must stop, if any. One gone by means tomorrow."""
        raise NotImplementedError

    def pass_a_day(self, state: State, dice: Dice) -> Events:
        """A new day has come, and the squadron has not begun its work."""
        raise NotImplementedError

    def after_landing(self, state: State, dice: Dice, sortie: Sortie) -> Events:
        """Everyone is down, and the sortie is over."""
        raise NotImplementedError

    def make_room_for(self, state: State, dice: Dice, pilot: Pilot) -> Events:
        """A player's pilot has just joined the roster."""
        raise NotImplementedError

    def follow_amendment(self, state: State, sorties: Collection[int], events: Events) -> Events:
        """Pass on the `events` that amend these sorties, and then add what follows from them."""
        raise NotImplementedError

    def figures(self, state: State, sorties: Collection[int]) -> dict[tuple[str, str], int | str]:
        """Those that amending these sorties could move, by whose they are and what they are."""
        raise NotImplementedError

    def outcome(self, state: State, sortie: Sortie) -> MissionOutcome | None:
        """The mission that a sortie answered, if any. It is asked even when it is not present."""
        raise NotImplementedError

    def setting(self, state: State) -> Setting | None:
        """It is asked even when it is not present."""
        raise NotImplementedError

    def mends_overnight(self, state: State, aircraft: int) -> bool:
        """Whether it has mechanics of its own for an aircraft, which then needs no queue."""
        raise NotImplementedError


BACKDROPS: Registry[str, Backdrop] = Registry(
    "backdrops", lambda: ((one.name, one) for each in all_contents() for one in each.backdrops)
)


def backdrops_of(state: State) -> Iterator[Backdrop]:
    return (backdrop for backdrop in BACKDROPS.values() if backdrop.is_present(state))


def setting_of(state: State) -> Setting:
    settings = (backdrop.setting(state) for backdrop in BACKDROPS.values())
    return next(filter(None, settings), Setting({}, "", 0))


def with_consequences(state: State, sorties: Collection[int], events: Events) -> Events:
    """The events that amend these sorties' records, and what the backdrops make of that."""
    for backdrop in backdrops_of(state):
        events = backdrop.follow_amendment(state, sorties, events)
    return events


def is_mended_overnight(state: State, aircraft: int) -> bool:
    return any(backdrop.mends_overnight(state, aircraft) for backdrop in backdrops_of(state))
