"""Playing on by standing orders, through ordinary commands."""

from collections.abc import Callable, Iterator

from tracker.campaign.campaign import Campaign
from tracker.campaign.transaction import Outcome
from tracker.core.command import Command
from tracker.core.event import evolve
from tracker.core.state import State
from tracker.squadron.sorties.auto import standing_commands


def following(campaign: Campaign) -> Callable[[], State]:
    """Gives the state now, each time it is called: one state, which catches up with the log.

    A fresh one would read every aircraft in the air again after each shot.
    """
    state = campaign.state()

    def look() -> State:
        for entry in campaign.events(state.seq + 1):
            evolve(state, entry.event)
        return state

    return look


def fly_on(
    look: Callable[[], State], execute: Callable[[Command], Outcome], rounds: int | None = None
) -> Iterator[Outcome]:
    """Fly until the fight is over, or for that many more `rounds` with their shooting.

    Raises DiceMissing where a table-dice pilot has to roll.
    """
    return map(execute, standing_commands(look, rounds))
