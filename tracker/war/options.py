"""What the war calls for next, between sorties."""

from tracker.core.state import State
from tracker.squadron.model.sortie import Sortie, last_sortie
from tracker.squadron.option import Option
from tracker.war.flying import FlyMission, can_be_flown
from tracker.war.judging import AnswerMission, DeclineMission
from tracker.war.mission import mission_flown_as, open_mission
from tracker.war.model import War, design_of, is_at_war, theatre_in_play
from tracker.war.planning import NextMission
from tracker.war.units import in_the_line


def war_options(state: State) -> list[Option]:
    """None without a war, or after it. The first is always open, so that nobody gets stuck."""
    if not is_at_war(state):
        return []
    mission = open_mission(state)
    if mission is None:
        return [Option("Ask for the next mission", NextMission())]
    answers = [
        Option(f"Let sortie {sortie.number} answer the mission", AnswerMission(sortie.id), "choice")
        for sortie in filter(None, [possible_answer(state)])
    ]
    if not can_be_flown(state):
        return [Option(f"Decline mission {mission.id}: nobody can fly", DeclineMission()), *answers]
    return [
        Option(f"Fly mission {mission.id}, {mission.tasking.name}", FlyMission()),
        Option("Decline it, at a price", DeclineMission(), "choice"),
        *answers,
    ]


def possible_answer(state: State) -> Sortie | None:
    """The latest sortie, if it is of the waiting mission's day or has been played since."""
    mission, sortie = open_mission(state), last_sortie(state)
    if mission is None or mission.sortie or sortie is None:
        return None
    is_timely = sortie.id > mission.briefed or sortie.date == mission.date
    return sortie if is_timely and not mission_flown_as(state, sortie.id) else None


def usual_enemy(state: State) -> str | None:
    """The type of the theatre's enemy fighters today, for a sortie of the GM's own."""
    theatre = theatre_in_play(state)
    if theatre is None:
        return None
    units = in_the_line(state, "enemy") or [u for u in theatre.units if u.side == "enemy"]
    types = [state.get(War).units[unit.name].type for unit in units]
    return next((type for type in types if design_of(state, type).role == "fighter"), types[0])
