"""Targets: what bombs do to them, their mending, and what each costs while it is out (H)."""

from tracker.core.command import Events
from tracker.core.event import Event
from tracker.core.phrasing import capitalised, counted
from tracker.core.revision import since
from tracker.core.state import Implicit, State
from tracker.squadron.calendar.backdrop import TargetOutcome
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.calendar.supply import SupplyHindered, supply_of
from tracker.war.mission import Mission
from tracker.war.model import Damage, War, the_theatre
from tracker.war.theatre import Target

# What it costs the side that owns it while a target of each kind is out of action.
COSTS = {
    ("home", "radar"): "no radar bonus where it reaches",
    ("home", "airfield"): "repairs go at half speed",
    ("home", "supply"): "no replacements arrive",
    ("enemy", "radar"): "the enemy has no radar bonus where it reaches",
    ("enemy", "airfield"): "the enemy sends one fighter fewer where it reaches",
    ("enemy", "supply"): "the enemy's units get no new aircraft",
}


class Bombing(Implicit):
    """A target's damage `before` and `after` one mission's bombs. Its id is the mission's."""

    kind = "bombing"

    before: int = 0
    after: int = 0


class TargetDamaged(Event, frozen=True):
    """A target's damage has changed.

    `damage` is the new total, and `cost` names the effect of its being out of action.
    """

    target: str
    damage: int
    out_of_action: bool
    mends_on: str
    cost: str
    cause: int | None

    category = "campaign"
    public = True
    grave = True
    wording = ("cost",)

    def fold(self, state: State) -> None:
        war = state.get(War)
        mission, before = state.find(Mission, war.missions), war.damage.get(self.target)
        if mission and self.cause == (mission.judged or 0):
            state.add(Bombing(mission.id, before.points if before else 0, self.damage))
        war.damage[self.target] = Damage(self.damage, self.mends_on, state.seq)

    def words(self, state: State) -> str:
        said = f"{capitalised(self.target)}: {'out of action' if self.out_of_action else 'damaged'}"
        return f"{said}, so {self.cost}" if self.cost else said


class TargetMended(Event, frozen=True):
    """A target has been repaired a little.

    `damage` is the new total. It is `back_in_action` if it was out of action until now.
    """

    target: str
    damage: int
    back_in_action: bool
    mends_on: str
    cause: int

    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        damage = state.get(War).damage
        if self.damage:
            damage[self.target] = Damage(self.damage, self.mends_on, damage[self.target].cause)
        else:
            del damage[self.target]

    def words(self, state: State) -> str:
        progress = "partly mended" if self.damage else "mended"
        return (
            f"{capitalised(self.target)}: {'back in action' if self.back_in_action else progress}"
        )


def damage_to(state: State, target: Target) -> int:
    damage = state.get(War).damage.get(target.name)
    return damage.points if damage else 0


def is_out(state: State, target: Target) -> bool:
    return damage_to(state, target) >= target.withstands


def back_in_action_on(state: State, target: Target) -> str:
    """For a target that is out of action."""
    damage = state.get(War).damage[target.name]
    return days_after(damage.mends_on, (damage.points - target.withstands) * target.mend_days)


def targets_of(state: State, side: str, kind: str, place: str | None = None) -> list[Target]:
    """A side's targets of a kind. With a `place`, only those that reach it."""
    return [
        target
        for target in the_theatre(state).targets
        if (target.side, target.kind) == (side, kind) and (place is None or target.reaches(place))
    ]


def knocked_out(state: State, side: str, kind: str, place: str | None = None) -> list[Target]:
    return [target for target in targets_of(state, side, kind, place) if is_out(state, target)]


def has_radar(state: State, side: str, place: str) -> bool:
    return any(not is_out(state, radar) for radar in targets_of(state, side, "radar", place))


def bomb(state: State, target: Target, hits: int, cause: int | None) -> Events:
    if hits:
        yield from set_damage(
            state, target, after_hits(target, damage_to(state, target), hits), cause
        )


def after_hits(target: Target, before: int, hits: int) -> int:
    """Each hit is a point of damage, up to one more than puts it out of action."""
    return max(min(before + hits, target.withstands + 1), before)


def set_damage(state: State, target: Target, points: int, cause: int | None) -> Events:
    mends_on, out = days_after(today(state), target.mend_days), points >= target.withstands
    before = state.get(War).damage.get(target.name)
    if before and points < before.points:
        back = is_out(state, target) and not out
        yield TargetMended(target.name, points, back, mends_on, before.cause)
    elif points:
        cost = COSTS.get((target.side, target.kind), "") if out else ""
        yield TargetDamaged(target.name, points, out, mends_on, cost, cause)
    yield from _hinder_the_squadron(state)


def mend_targets(state: State) -> Events:
    for target in the_theatre(state).targets:
        damage = state.get(War).damage.get(target.name)
        if damage and damage.mends_on <= today(state):
            yield from set_damage(state, target, damage.points - 1, None)


def _hinder_the_squadron(state: State) -> Events:
    side = the_theatre(state).home.name
    slow = bool(knocked_out(state, "home", "airfield"))
    convoys = knocked_out(state, "home", "supply")
    held_until = max((back_in_action_on(state, each) for each in convoys), default=None)
    supply = supply_of(state, side)
    if (slow, held_until) != (supply.slow_repairs, supply.held_until):
        yield SupplyHindered(side, slow, held_until, state.seq)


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


@since(3)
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
