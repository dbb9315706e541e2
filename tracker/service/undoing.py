"""Undoing, as one, all the commands that were given as one action."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign import Campaign
from tracker.campaign.actions import action_began
from tracker.core.command import recorded_order
from tracker.core.command_names import order_name
from tracker.core.commands.undoing import Undo
from tracker.core.dice.roll import GM
from tracker.core.names import surname_of
from tracker.core.orders import CommandGiven, Pending
from tracker.core.phrasing import counted, listed
from tracker.core.state import State
from tracker.core.undo import Latest, is_undone
from tracker.service.viewer import Viewer
from tracker.squadron.sorties.turn import REFEREE

_GIVERS = {GM: "the GM", REFEREE: "the referee"}
_MOST_NAMED = 3


class Undoable(NamedTuple):
    """The latest standing command, and in `words` all that undoing its action takes back."""

    command: int
    words: str


def undoable(campaign: Campaign, state: State, viewer: Viewer) -> Undoable | None:
    """Only the GM can undo, and only he may learn what another side's order was."""
    latest = state.get(Latest).command
    if latest is None or not viewer.is_gm or state.get(Pending).declaration:
        return None
    entries = campaign.events(action_began(campaign.database, latest), latest, types=[CommandGiven])
    orders = [
        entry.event
        for entry in entries
        if isinstance(entry.event, CommandGiven)
        and entry.event.undoable
        and not is_undone(state, entry.seq)
    ]
    givers = dict.fromkeys(_GIVERS.get(each.by, each.by) for each in orders)
    return Undoable(latest, f"{_named(state, orders)}, by {listed(givers)}")


def _named(state: State, orders: list[CommandGiven]) -> str:
    """The latest comes first, as it is the first to go."""
    if len(orders) == 1 and isinstance(pilot := recorded_order(orders[0]).command.given_for(), int):
        return f"{order_name(orders[0].name)} for {surname_of(state, pilot)}"
    kinds = Counter(order_name(each.name) for each in reversed(orders))
    names = [f"{name} ×{count}" if count > 1 else name for name, count in kinds.items()]
    others = sum(list(kinds.values())[_MOST_NAMED:])
    return listed([*names[:_MOST_NAMED], *([counted(others, "other order")] if others else [])])


def undo_action(campaign: Campaign, state: State, undo: Undo) -> Iterator[Undo]:
    """For `submit`: that undo, and then one for each earlier command of the same action."""
    undone = state.get(Latest).command
    yield undo
    while undone and (left := left_standing(campaign, state, undone)):
        yield replace(undo, command=left)


def left_standing(campaign: Campaign, state: State, undone: int) -> int | None:
    """The latest standing command, if it was given in one action with the `undone` one."""
    latest = state.get(Latest).command
    return latest if latest and action_began(campaign.database, undone) <= latest < undone else None
