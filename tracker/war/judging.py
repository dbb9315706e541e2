"""Settling a mission: at landing, by a sortie that was flown otherwise, or by declining it (H)."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from tracker.core.ask import Ask, Grounds, Override, Reason, Spelling
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.remedy import Draft, Give
from tracker.core.revision import since
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import MissionOutcome
from tracker.squadron.calendar.days import today
from tracker.squadron.model.sortie import Sortie, SortieId
from tracker.war.aftermath import count_the_cost, take_toll, toll_of
from tracker.war.ending import note_the_standing
from tracker.war.finding import Ruling, by_word, finding, raid_of, squadron_in
from tracker.war.mission import (
    Mission,
    MissionAnswered,
    MissionJudged,
    Opposition,
    Verdict,
    bombers_sent,
    mission_flown_as,
    numbered_mission,
    open_mission,
    set_date,
    waiting_mission,
)
from tracker.war.model import War, in_war, number_of_war, the_theatre, the_war
from tracker.war.seating import give_back
from tracker.war.targets import bomb, bomb_again, damage_to, target_outcome
from tracker.war.theatre import RAIDED
from tracker.war.wrecks import reprieve_wrecks, write_off_wrecks

# What declining costs beyond the mission's own points.
PRICE_OF_DECLINING = 1


def war_summary(state: State) -> dict[str, Any]:
    war = state.get(War)
    return {
        "missions": len(war.mission_numbers),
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
        yield from set_date(state, mission, today(state))
        yield _judged(state, mission, "declined", reason=self.reason)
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
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        mission, sortie = waiting_mission(state), state.get(Sortie, self.sortie)
        if sortie.ended is None:
            raise Refused(f"Sortie {sortie.number} is not over", Run("end it", Draft("sortie end")))
        if other := mission_flown_as(state, sortie.id):
            raise Refused(f"Sortie {sortie.number} answered mission {other.id}", "choose another")
        is_raid = mission.tasking.objective in RAIDED
        if self.verdict is None and is_raid and not raid_of(state, mission, sortie):
            raise Refused(
                f"Sortie {sortie.number} does not say what became of the raid",
                Give("verdict", "achieved"),
                Give("verdict", "failed"),
            )
        yield from _check_answer(state, self, mission, sortie)
        yield MissionAnswered(mission.id, sortie.id, sortie.number, mission.briefed)
        yield from set_date(state, mission, sortie.date)
        found = by_word(state, self.verdict) if self.verdict else finding(state, mission, sortie)
        yield _judged(state, mission, found.verdict, found.why)
        yield from _settle(state, dice, mission, sortie, _hits_told(state, mission, sortie))


def _latest_settled(state: State) -> int:
    war = the_war(state)
    settled = war.missions - 1 if war.open and len(war.mission_numbers) > 1 else None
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

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        mission = state.find(Mission, settled.get("mission", 0))
        return {"verdict": mission.verdict} if mission and mission.verdict else {}

    def decide(self, state: State, dice: Dice) -> Events:
        war, mission = the_war(state), state.get(Mission, self.mission)
        if mission.id <= war.before:
            raise Refused(f"Mission {mission.id} belongs to a war that is over.")
        if mission.verdict is None:
            raise Refused(f"Mission {mission.id} is not over", Run("fly it", Draft("mission fly")))
        if self.verdict == mission.verdict:
            raise NothingToDo("That is the verdict already.")
        yield _judged(state, mission, self.verdict, reason=self.reason)


def judge_at_landing(state: State, dice: Dice, sortie: Sortie) -> Events:
    mission = open_mission(state)
    if mission and mission.sortie == sortie.id:
        found, raid = finding(state, mission, sortie), raid_of(state, mission, sortie)
        yield _judged(state, mission, found.verdict, found.why)
        yield from _settle(state, dice, mission, sortie, len(raid.on_target) if raid else 0)


def judge_again(state: State, sorties: Collection[int], amendment: Events) -> Events:
    """A settled mission follows its sortie's record, by as much as the amendment changes that."""
    settled = [(m, state.get(Sortie, m.sortie)) for m in _settled_by(state, sorties) if m.sortie]
    before = [(finding(state, *each), toll_of(state, *each)) for each in settled]
    hits = {mission.id: _hits_that_count(state, mission, sortie) for mission, sortie in settled}
    yield from amendment
    cause = state.seq
    for (mission, sortie), (was, paid) in zip(settled, before, strict=True):
        found = finding(state, mission, sortie)
        overturned = found.verdict not in (was.verdict, mission.verdict)
        retold = found.verdict == mission.verdict and found.why not in (was.why, mission.why)
        if (overturned or retold) and not _is_overruled(state, mission):
            reason = "on its sortie's amended record"
            yield _judged(state, mission, found.verdict, found.why, reason, cause)
        if (hit := _hits_that_count(state, mission, sortie)) != hits[mission.id]:
            yield from bomb_again(state, mission, hit, cause)
        yield from reprieve_wrecks(state, sortie)
        owed = toll_of(state, mission, sortie)
        owed.lost.subtract(paid.lost)
        owed.seen.subtract(paid.seen)
        yield from take_toll(state, owed, cause)


@since(3, before=False)
def _is_overruled(state: State, mission: Mission) -> bool:
    return mission.overruled


def _settled_by(state: State, sorties: Collection[int]) -> list[Mission]:
    """Those of this war alone: the result of one that has ended stands."""
    answered = filter(None, (mission_flown_as(state, sortie) for sortie in sorties))
    return [each for each in answered if each.verdict and each.id > state.get(War).before]


def figures_at_stake(state: State, sorties: Collection[int]) -> dict[tuple[str, str], int | str]:
    """All that `judge_again` may change."""
    war, figures = state.get(War), dict[tuple[str, str], int | str]()
    for mission in _settled_by(state, sorties):
        figures[f"Mission {mission.id}", "verdict"] = str(mission.verdict)
        if target := the_theatre(state).target(mission.tasking.target):
            figures[target.name, "damage"] = damage_to(state, target)
    figures["The war", "score"] = war.score
    for name, unit in war.units.items():
        figures[name, "strength"] = unit.strength
        figures[name, "seen-down"] = unit.seen_down
    return figures


def outcome_of(state: State, sortie: Sortie) -> MissionOutcome | None:
    """What the mission that a sortie answered came to, in this war or an earlier one."""
    mission = mission_flown_as(state, sortie.id)
    if mission is None:
        return None
    state = in_war(state, number_of_war(state, mission.id))
    war = state.get(War)
    ending = war.ending if mission.id == war.missions else None
    return MissionOutcome(
        number=mission.id,
        side=the_theatre(state).home.name,
        aim=mission.tasking.aim,
        verdict=mission.verdict,
        why=mission.why,
        points=mission.points,
        target=target_outcome(state, mission),
        ending=f"{ending.title} ({ending.result})" if ending else "",
    )


@since(3)
def _check_answer(state: State, answer: AnswerMission, mission: Mission, sortie: Sortie) -> Events:
    if answer.verdict is None and not squadron_in(state, sortie):
        raise Refused(
            f"{the_theatre(state).home.name} was not on the home side of sortie {sortie.number}",
            "choose another",
            Give("verdict", words="judge it yourself with {}"),
        )
    if sortie.date != mission.date:
        rule = (
            f"Sortie {sortie.number} is dated {sortie.date}, but mission {mission.id} was set for"
            f" {mission.date}"
        )
        yield from unless_overridden(rule, answer.reason)


def _settle(state: State, dice: Dice, mission: Mission, sortie: Sortie, hits: int) -> Events:
    """What follows from the verdict that has just been given."""
    judged = state.seq
    yield from _bomb(state, mission, hits, judged)
    yield from count_the_cost(state, dice, mission, sortie)
    yield from give_back(state, dice, sortie)
    yield from write_off_wrecks(state)
    yield from note_the_standing(state, mission.id, judged)


def _hits_told(state: State, mission: Mission, sortie: Sortie) -> int:
    """Of a raid that is known only to have got through, half the bombers hit."""
    raid = raid_of(state, mission, sortie)
    if raid and raid.bombed:
        return len(raid.on_target)
    letting_through = {"stop-raid": "failed", "cover-raid": "achieved"}
    got_through = mission.verdict == letting_through.get(mission.tasking.objective)
    unknown = got_through and (raid is None or sortie.recorded)
    return max(_bombers_sent(state, mission) // 2, 1) if unknown else 0


def _hits_that_count(state: State, mission: Mission, sortie: Sortie) -> int:
    """The GM's word that a raid was beaten off sets its bombs aside."""
    raid = raid_of(state, mission, sortie)
    return (
        0 if raid and raid.ruling and not raid.got_through else _hits_told(state, mission, sortie)
    )


def _judged(
    state: State,
    mission: Mission,
    verdict: Verdict,
    why: str = "",
    reason: str | None = None,
    cause: int | None = None,
) -> MissionJudged:
    stake = mission.tasking.points
    declined = -stake - PRICE_OF_DECLINING
    points = {"achieved": stake, "drawn": 0, "failed": -stake, "declined": declined}[verdict]
    score = state.get(War).score - mission.points + points
    return MissionJudged(mission.id, verdict, points, score, reason, cause or mission.briefed, why)


def _bombers_sent(state: State, mission: Mission) -> int:
    return bombers_sent(state, mission.tasking, state.get(Opposition, mission.id).forces)


def _bomb(state: State, mission: Mission, hits: int, cause: int) -> Events:
    if target := the_theatre(state).target(mission.tasking.target):
        yield from bomb(state, target, hits, cause)
