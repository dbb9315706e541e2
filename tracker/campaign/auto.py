"""Keeping one state up to date while standing orders play on."""

from collections.abc import Callable

from tracker.campaign.campaign import Campaign
from tracker.core.event import evolve
from tracker.core.state import State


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
