"""A whole war by standing orders, through ordinary commands: in a campaign, or in memory."""

from collections.abc import Callable, Iterator
from itertools import count

from tracker.campaign import Campaign
from tracker.core.command import Command
from tracker.core.state import State
from tracker.demo.after_sortie import judge_claims
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.pilots.honours import proposals
from tracker.squadron.sorties.auto import standing_commands
from tracker.squadron.sorties.flying import EndSortie
from tracker.war.mission import open_mission
from tracker.war.model import War, the_theatre
from tracker.war.options import war_options
from tracker.war.planning import NextMission


def one_mission(state: State) -> Iterator[Command]:
    """From the briefing to the debrief. Each command must be carried out before the next."""
    if open_mission(state) is None:
        yield NextMission()
    onward = war_options(state)[0].command
    assert isinstance(onward, Command)
    yield onward
    sortie = current_sortie(state)
    if sortie is None:
        return
    yield from standing_commands(lambda: state)
    yield EndSortie()
    yield from judge_claims(state, sortie)
    ours = (flight for flight in sortie.flights if flight.side == sortie.flights[0].side)
    crews = [state.get(Pilot, id) for flight in ours for id in flight.crew]
    yield from (proposal.command for proposal in proposals(state, crews))


def fly_missions(
    campaign: Campaign, most: int | None, progress: Callable[[int, int], None]
) -> None:
    """Play on to the ending, or for that many missions. Progress is counted in days."""
    for _ in count() if most is None else range(most):
        with campaign.transaction() as transaction:
            state = transaction.state
            for command in one_mission(state):
                transaction.execute(command)
            transaction.forgo_backup()
            war, last_day = state.get(War), the_theatre(state).last_day
        progress(days_between(war.began, today(state)), days_between(war.began, last_day))
        if war.ending:
            return
