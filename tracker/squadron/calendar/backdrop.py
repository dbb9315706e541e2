"""The hook by which something larger than the squadron, such as a war, follows its days."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.registry import Registry, all_contents
from tracker.core.state import State
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.table import RollTable

SO_RULED = "It was so ruled"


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

    @property
    def is_explained(self) -> bool:
        """Whether `why` tells what happened, and not only that it was the GM's word."""
        return bool(self.why) and not self.why.startswith(SO_RULED)


class Setting(NamedTuple):
    """The `tables` that a backdrop brings, its present `phase`, and its count of missions.

    `posted` is the day on which the squadron came to it from an earlier one, if it did.
    """

    tables: Mapping[str, RollTable]
    phase: str
    missions: int
    posted: str = ""


@dataclass(frozen=True, kw_only=True)
class Backdrop:
    """The functions that the squadron calls. A package lists one in its contents.

    They roll no dice of their own.
    """

    name: str
    is_present: Callable[[State], bool]
    # The next day on which the calendar must stop, if any. One gone by means tomorrow.
    next_day_of_note: Callable[[State], str | None]
    # A new day has come, and the squadron has not begun its work.
    pass_a_day: Callable[[State, Dice], Events]
    # Everyone is down, and the sortie is over.
    after_landing: Callable[[State, Dice, Sortie], Events]
    # A player's pilot has just joined the roster.
    make_room_for: Callable[[State, Dice, Pilot], Events]
    # Passes on the events that amend these sorties, and then adds what follows from them.
    follow_amendment: Callable[[State, Collection[int], Events], Events]
    # The figures that amending these sorties could move, by whose they are and what they are.
    figures: Callable[[State, Collection[int]], dict[tuple[str, str], int | str]]
    # Whether it has mechanics of its own for an aircraft, which then needs no queue.
    mends_overnight: Callable[[State, int], bool]
    # These two are asked even when it is not present. `outcome` is of any mission that was flown.
    outcome: Callable[[State, Sortie], MissionOutcome | None]
    setting: Callable[[State], Setting | None]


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
