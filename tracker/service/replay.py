"""Looking back at the fight as it stands in the record, which is without what was undone."""

from tracker.campaign import Campaign
from tracker.core.orders import CommandGiven
from tracker.core.state import State
from tracker.core.undo import Latest, is_undone


def standing_state(campaign: Campaign, present: State, at: int) -> State:
    """The state after event `at`, less any commands that have been undone since."""
    state = campaign.state(at)
    while (latest := state.get(Latest).command) and is_undone(present, latest):
        state = campaign.state(latest - 1)
    return state


def step_back(state: State) -> int | None:
    """The event before the latest command."""
    latest = state.get(Latest).command
    return latest - 1 if latest else None


def step_on(campaign: Campaign, present: State, state: State) -> int:
    """The last event of the next standing command. After the last of them comes the present."""
    for entry in campaign.events(state.get(Latest).command or 1, types=[CommandGiven]):
        given = entry.event
        assert isinstance(given, CommandGiven)
        end = entry.seq + given.events - 1
        if end > state.seq and given.undoable and not is_undone(present, entry.seq):
            return present.seq if entry.seq == present.get(Latest).command else end
    return present.seq
