"""A whole war by standing orders, through ordinary commands: in a campaign, or in memory."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise

from tracker.campaign import Campaign
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.demo.after_sortie import judge_claims
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.points import LEVEL, points_of
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.pilots.honours import proposals
from tracker.squadron.pilots.skills import ImproveSkill, weakest_skill
from tracker.squadron.sorties.auto import standing_commands
from tracker.squadron.sorties.flying import EndSortie
from tracker.war.beginning import BeginWar
from tracker.war.mission import open_mission
from tracker.war.model import War, the_theatre
from tracker.war.options import war_options
from tracker.war.planning import NextMission
from tracker.war.theatre import Theatre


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
    yield from _spend_points(state, crews)


def _spend_points(state: State, pilots: list[Pilot]) -> Iterator[ImproveSkill]:
    """A player's pilot buys what experience would have given him."""
    for pilot in pilots:
        skill, level = weakest_skill(pilot)
        can_pay = pilot.serving and points_of(state, pilot.id).unspent >= LEVEL
        if can_pay and level < house_rules(state).improve_up_to:
            yield ImproveSkill(pilot.id, skill, spend=True)


def check_in_order(theatres: Sequence[Theatre]) -> None:
    """Before any is played, so that no war is fought only to be followed by a refusal."""
    for one, after in pairwise(theatres):
        if after.first_day <= one.last_day:
            raise Refused(f"{after.title} does not begin after {one.title}", "give them in order")


def fly_missions(
    campaign: Campaign,
    most: int | None,
    progress: Callable[[int, int], None],
    postings: Sequence[BeginWar] = (),
) -> None:
    """Play to the ending and on through the `postings`, or for that many missions in all.

    Progress is counted in each war's days.
    """
    ahead = list(postings)
    for _ in count() if most is None else range(most):
        with campaign.transaction() as transaction:
            state = transaction.state
            if state.get(War).ending:
                transaction.execute(ahead.pop(0))
            for command in one_mission(state):
                transaction.execute(command)
            transaction.forgo_backup()
            war, last_day = state.get(War), the_theatre(state).last_day
        progress(days_between(war.began, today(state)), days_between(war.began, last_day))
        if war.ending and not ahead:
            return
