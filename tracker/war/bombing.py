"""What a mission's bombs did to its target, and how that follows its sortie's record (H)."""

from tracker.core.command import Events
from tracker.core.event import Event
from tracker.core.phrasing import counted
from tracker.core.revision import revised
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import TargetOutcome
from tracker.war.mission import Mission
from tracker.war.model import War, the_theatre
from tracker.war.rulebook import REVISION_2
from tracker.war.targets import COSTS, Bombing, after_hits, damage_to, set_damage


class BombingReassessed(Event, frozen=True):
    """A mission's bombs are now held to have taken the damage from `before` to `after`."""

    mission: int
    target: str
    before: int
    after: int
    cause: int

    category = "campaign"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        state.add(Bombing(self.mission, self.before, self.after))

    def words(self, state: State) -> str:
        points = self.after - self.before
        harm = f"{counted(points, 'point')} of damage" if points else "no damage"
        return f"Mission {self.mission} is now held to have done {harm} to {self.target}"


@revised(3, was=f"{REVISION_2}:nothing_happened")
def bomb_again(state: State, mission: Mission, hits: int, cause: int) -> Events:
    """Today's damage moves by as much as the mission's does, but keeps what later raids did."""
    target = the_theatre(state).target(mission.tasking.target)
    if target is None:
        return
    done, today = state.get(Bombing, mission.id), damage_to(state, target)
    before = done.before if done.after else today
    after = after_hits(target, before, hits)
    if change := after - (done.after or before):
        later = (
            state.get(Mission, id) for id in range(mission.id + 1, state.get(War).missions + 1)
        )
        raids = (
            state.get(Bombing, m.id) for m in later if m.tasking.target == mission.tasking.target
        )
        theirs = min(sum(raid.after - raid.before for raid in raids), today)
        points = after_hits(target, today, change) if change > 0 else max(today + change, theirs)
        yield BombingReassessed(mission.id, target.name, before, after, cause)
        if points != today:
            yield from set_damage(state, target, points, state.seq)


def target_outcome(state: State, mission: Mission) -> TargetOutcome | None:
    """What a mission did to its target, if it did anything."""
    target, done = the_theatre(state).target(mission.tasking.target), state.get(Bombing, mission.id)
    if target is None or done.after == done.before:
        return None
    out = done.before < target.withstands <= done.after
    cost = COSTS.get((target.side, target.kind), "") if out else ""
    return TargetOutcome(target.name, done.after - done.before, out, cost)
