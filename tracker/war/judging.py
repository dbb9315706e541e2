"""Settling a mission: at landing, by a sortie that was flown otherwise, or by declining it (H)."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from tracker.core.ask import Ask, Grounds, Reason, Spelling
from tracker.core.command import Command, Events, Run
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.remedy import Draft, Give
from tracker.core.state import State
from tracker.squadron.model.raid import RaidJudged, on_target, raids_in
from tracker.squadron.model.sortie import Sortie, SortieId
from tracker.war.aftermath import count_the_cost, take_toll, toll_of
from tracker.war.ending import note_the_standing
from tracker.war.mission import (
    Force,
    Mission,
    MissionAnswered,
    MissionJudged,
    Opposition,
    Verdict,
    mission_flown_as,
    numbered_mission,
    open_mission,
    waiting_mission,
)
from tracker.war.model import War, design_of, the_theatre, the_war
from tracker.war.targets import bomb
from tracker.war.theatre import RAIDED

Ruling = Literal["achieved", "failed"]

# What declining costs beyond the mission's own points.
PRICE_OF_DECLINING = 1


def war_summary(state: State) -> dict[str, Any]:
    war = state.get(War)
    return {
        "missions": war.missions,
        "score": war.score,
        "ending": war.ending and war.ending.result,
    }


class WarCommand(Command, frozen=True):
    """A command whose summary for scripts is how the war stands."""

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return war_summary(state)


class DeclineMission(WarCommand, frozen=True):
    """Stay on the ground. It costs a point more than failing, and a raid bombs unopposed."""

    verb = "mission decline"
    title = "Decline the mission"
    noun = "declining the mission"
    button = "Decline"
    hint = "It costs a point more than failing, and an enemy raid bombs unopposed."
    conduct = "play"

    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        mission = waiting_mission(state)
        yield _judged(state, mission, "declined", self.reason, mission.briefed)
        judged = state.seq
        if mission.tasking.objective == "stop-raid":
            yield from _bomb(state, mission, _bombers_sent(state, mission), judged)
        yield from note_the_standing(state, mission.id, judged)


class AnswerMission(WarCommand, frozen=True):
    """Settle the waiting mission by a sortie that is over, as on paper. Default: the latest."""

    verb = "mission answer"
    title = "Answer the mission"
    noun = "answer to the mission"
    button = "Settle it"
    hint = "The sortie counts as the mission, and its losses as the enemy's."
    conduct = "testimony"

    sortie: SortieId
    verdict: Annotated[
        Ruling | None,
        Ask("Your word. Default: by the sortie.", label="Verdict, if not by the sortie"),
    ] = None

    def decide(self, state: State, dice: Dice) -> Events:
        mission, sortie = waiting_mission(state), state.get(Sortie, self.sortie)
        if sortie.ended is None:
            raise Refused(f"Sortie {sortie.number} is not over", Run("end it", Draft("sortie end")))
        if other := mission_flown_as(state, sortie.id):
            raise Refused(f"Sortie {sortie.number} answered mission {other.id}", "choose another")
        is_raid = mission.tasking.objective in RAIDED
        if self.verdict is None and is_raid and not _raid(state, mission, sortie):
            raise Refused(
                f"Sortie {sortie.number} does not say what became of the raid",
                Give("verdict", "achieved"),
                Give("verdict", "failed"),
            )
        yield MissionAnswered(mission.id, sortie.id, sortie.number, mission.briefed)
        verdict = self.verdict or _finding(state, mission, sortie)
        yield from _settle(state, dice, mission, sortie, verdict)


def _latest_settled(state: State) -> int:
    war = the_war(state)
    settled = war.missions - 1 if war.open and war.missions > 1 else None
    return numbered_mission(state, settled).id


class JudgeMission(WarCommand, frozen=True):
    """Overrule the verdict on a mission, and so the score."""

    verb = "mission judge"
    title = "Overrule the verdict"
    noun = "verdict on the mission"
    button = "Judge"
    hint = "Only the score changes."

    mission: Annotated[
        int,
        Meta(ge=1),
        Spelling(usual=_latest_settled),
        Ask("Its number. Default: the latest settled.", flag="--mission"),
    ]
    verdict: Ruling
    reason: Grounds

    def decide(self, state: State, dice: Dice) -> Events:
        the_war(state)
        mission = state.get(Mission, self.mission)
        if mission.verdict is None:
            raise Refused(f"Mission {mission.id} is not over", Run("fly it", Draft("mission fly")))
        if self.verdict == mission.verdict:
            raise NothingToDo("That is the verdict already.")
        yield _judged(state, mission, self.verdict, self.reason, mission.briefed)


def judge_at_landing(state: State, dice: Dice, sortie: Sortie) -> Events:
    mission = open_mission(state)
    if mission and mission.sortie == sortie.id:
        yield from _settle(state, dice, mission, sortie, _finding(state, mission, sortie))


def judge_again(state: State, sorties: Collection[int], amendment: Events) -> Events:
    """A settled mission follows its sortie's record, by as much as the amendment changes that.

    The bombs that fell stay where they fell.
    """
    answered = (mission_flown_as(state, sortie) for sortie in sorties)
    settled = [(m, state.get(Sortie, m.sortie)) for m in answered if m and m.sortie and m.verdict]
    before = [(_finding(state, *each), toll_of(state, *each)) for each in settled]
    yield from amendment
    cause = state.seq
    for (mission, sortie), (finding, paid) in zip(settled, before, strict=True):
        if (found := _finding(state, mission, sortie)) not in (finding, mission.verdict):
            yield _judged(state, mission, found, "on its sortie's amended record", cause)
        owed = toll_of(state, mission, sortie)
        owed.lost.subtract(paid.lost)
        owed.seen.subtract(paid.seen)
        yield from take_toll(state, owed, cause)


def figures_at_stake(
    state: State, sorties: Collection[int]
) -> Iterator[tuple[tuple[str, str], int | str]]:
    """All that `judge_again` may change."""
    war = state.get(War)
    for sortie in sorties:
        if (mission := mission_flown_as(state, sortie)) and mission.verdict:
            yield (f"Mission {mission.id}", "verdict"), mission.verdict
    yield ("The war", "score"), war.score
    for name, unit in war.units.items():
        yield (name, "strength"), unit.strength
        yield (name, "seen-down"), unit.seen_down


def _settle(state: State, dice: Dice, mission: Mission, sortie: Sortie, verdict: Ruling) -> Events:
    yield _judged(state, mission, verdict, None, mission.briefed)
    judged = state.seq
    yield from _bomb(state, mission, _hits(state, mission, sortie), judged)
    yield from count_the_cost(state, dice, mission, sortie)
    yield from note_the_standing(state, mission.id, judged)


def _finding(state: State, mission: Mission, sortie: Sortie) -> Ruling:
    """The verdict that the sortie's record gives.

    Fighters answer for whether a raid reaches its target. Its aim decides only the damage.
    """
    raid = _raid(state, mission, sortie)
    downed = [flight.camp for flight in sortie.flights if flight.status == "downed"]
    ours, theirs = downed.count("home"), downed.count("enemy")
    got_through = bool(raid and raid.got_through)
    achieved = {
        "stop-raid": not got_through,
        "cover-raid": got_through,
        "win-fight": theirs > ours,
        "hold": theirs >= ours,
        "survive": not ours,
    }[mission.tasking.objective]
    return "achieved" if achieved else "failed"


def _hits(state: State, mission: Mission, sortie: Sortie) -> int:
    """Of a raid that is known only to have got through, half the bombers hit."""
    raid = _raid(state, mission, sortie)
    if raid and raid.bombed:
        return len(on_target(state, raid))
    letting_through = {"stop-raid": "failed", "cover-raid": "achieved"}
    got_through = mission.verdict == letting_through.get(mission.tasking.objective)
    unknown = got_through and (raid is None or sortie.recorded)
    return max(_bombers_sent(state, mission) // 2, 1) if unknown else 0


def _raid(state: State, mission: Mission, sortie: Sortie) -> RaidJudged | None:
    """The raid that the mission is about, if it is about one."""
    camps = {flight.side: flight.camp for flight in sortie.flights}
    raided = RAIDED.get(mission.tasking.objective)
    raids = raids_in(state, sortie.id) if raided else ()
    return next((raid for raid in raids if camps[raid.side] != raided), None)


def _judged(
    state: State, mission: Mission, verdict: Verdict, reason: str | None, cause: int
) -> MissionJudged:
    stake = mission.tasking.points
    points = {"achieved": stake, "failed": -stake, "declined": -stake - PRICE_OF_DECLINING}[verdict]
    score = state.get(War).score - mission.points + points
    return MissionJudged(mission.id, verdict, points, score, reason, cause)


def _bombers_sent(state: State, mission: Mission) -> int:
    def is_bomber(force: Force) -> bool:
        return design_of(state, state.get(War).units[force.unit].type).role == "bomber"

    ours = mission.tasking.objective == "cover-raid"
    forces = mission.tasking.allies if ours else state.get(Opposition, mission.id).forces
    return sum(force.count for force in forces if is_bomber(force))


def _bomb(state: State, mission: Mission, hits: int, cause: int) -> Events:
    if target := the_theatre(state).target(mission.tasking.target):
        yield from bomb(state, target, hits, cause)
