"""Undoing, as one, all the commands that were given as one action."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.campaign import Campaign
from tracker.campaign.actions import action_began
from tracker.core.commands.undoing import Undo
from tracker.core.state import State
from tracker.core.undo import Latest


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
