"""How the war stands, and whether that ends it by the theatre's conditions."""

from tracker.core.command import Events
from tracker.core.event import Event
from tracker.core.phrasing import counted, listed
from tracker.core.state import State
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.model.strength import Prisoners
from tracker.war.mission import Mission, in_points, open_mission
from tracker.war.model import Standing, War, squadron_strength, the_theatre
from tracker.war.targets import is_out
from tracker.war.theatre import Ending, Theatre


class StandingNoted(Event, frozen=True):
    """How things stood after a mission, or with `mission` 0 when the war began."""

    mission: int
    standing: Standing

    category = "routine"

    def fold(self, state: State) -> None:
        if self.mission:
            state.get(Mission, self.mission).after = self.standing
        else:
            state.get(War).opening = self.standing

    def words(self, state: State) -> str:
        now = self.standing
        return (
            f"With its spares the squadron has {counted(now.pilots, 'pilot')} and"
            f" {now.aircraft} aircraft. The enemy has {now.enemy_strength}"
        )


class WarEnded(Event, frozen=True):
    ending: Ending
    score: int
    cause: int

    category = "campaign"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        war = state.get(War)
        war.ending, war.ended = self.ending, today(state)
        war.ended_with = squadron_strength(state)
        # The ending settles their fate, or the years before the next war would free them all.
        state.get(Prisoners).taken.clear()

    def words(self, state: State) -> str:
        ending = self.ending
        result = "a draw" if ending.result == "draw" else ending.result
        return f"The war ends in {result}, at a score of {in_points(self.score)}: {ending.title}"


def standing(state: State) -> Standing:
    """The enemy's strength includes his units that have yet to arrive."""
    theatre, war, has = the_theatre(state), state.get(War), squadron_strength(state)
    enemy = [war.units[unit.name] for unit in theatre.units if unit.side == "enemy"]
    return Standing(
        date=today(state),
        score=war.score,
        pilots=has.pilots + has.spares.pilots,
        aircraft=has.aircraft + has.spares.aircraft,
        enemy_strength=sum(unit.strength for unit in enemy),
        enemy_down=sum(unit.seen_down for unit in enemy),
    )


def par(state: State) -> int:
    """The score of a squadron that is heading straight for the least that wins."""
    theatre, began = the_theatre(state), state.get(War).began
    length = max(days_between(began, theatre.last_day), 1)
    return (theatre.goal or 0) * min(max(days_between(began, today(state)), 0), length) // length


def full_enemy_strength(theatre: Theatre) -> int:
    return sum(unit.strength for unit in theatre.units if unit.side == "enemy")


def note_the_standing(state: State, mission: int, cause: int) -> Events:
    """After a mission. Only now can the war end, so that its last act is always played."""
    now = standing(state)
    yield StandingNoted(mission, now)
    for ending in the_theatre(state).endings:
        if _has_come(state, ending, now):
            yield WarEnded(ending, now.score, cause)
            return


def _has_come(state: State, ending: Ending, now: Standing) -> bool:
    theatre = the_theatre(state)
    at_least, at_most = ending.score_at_least, ending.score_at_most
    enemy, squadron = ending.enemy_at_most, ending.squadron_at_most
    return (
        ending.after <= now.date
        and (at_least is None or now.score >= at_least)
        and (at_most is None or now.score <= at_most)
        and (enemy is None or 100 * now.enemy_strength <= enemy * full_enemy_strength(theatre))
        and (squadron is None or min(now.pilots, now.aircraft) <= squadron)
        and all(is_out(state, t) for t in theatre.targets if t.name in ending.out_of_action)
    )


def conditions_in_words(ending: Ending) -> str:
    conditions = []
    if ending.score_at_least is not None:
        conditions.append(f"a score of {in_points(ending.score_at_least)} or more")
    if ending.score_at_most is not None:
        conditions.append(f"a score of {in_points(ending.score_at_most)} or less")
    if ending.enemy_at_most is not None:
        conditions.append(f"the enemy down to {ending.enemy_at_most}% of his strength")
    if ending.squadron_at_most is not None:
        conditions.append(f"pilots or aircraft down to {ending.squadron_at_most}, with no spares")
    if ending.out_of_action:
        conditions.append(f"{listed(ending.out_of_action)} out of action")
    when = f"from {ending.after}" if ending.after else "at any time"
    return f"{listed(conditions) or 'anything else'}, {when}"


def in_a_line(state: State) -> str:
    war, mission = state.get(War), open_mission(state)
    said = f"{the_theatre(state).title}: the score is {in_points(war.score)}."
    if war.ending:
        return f"{said} It is over: {war.ending.title} ({war.ending.result})."
    return f"{said} Mission {mission.id} waits: {mission.tasking.aim}." if mission else said
