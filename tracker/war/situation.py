"""The war as the GM or the squadron sees it: what every screen, page and script is given."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.core.errors import Refused
from tracker.core.names import name_of
from tracker.core.phrasing import capitalised
from tracker.core.state import State
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.calendar.supply import Spares
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import is_same_side
from tracker.squadron.model.sortie import Sortie
from tracker.war.briefing import MissionSheet, mission_sheet
from tracker.war.ending import conditions_in_words, par, standing
from tracker.war.epilogue import Afterword, afterword
from tracker.war.mission import Mission, Verdict, open_mission
from tracker.war.model import (
    Concluded,
    Standing,
    War,
    design_of,
    squadron_strength,
    the_theatre,
    theatre_in_play,
)
from tracker.war.targets import COSTS, back_in_action_on, damage_to, is_out
from tracker.war.theatre import Result, Target, Unit
from tracker.war.units import grudges_held

_MOST_FOES = 10


class TargetRow(Struct, frozen=True):
    """A target as it is shown. It has `back_on` and `cost` only while it is out of action."""

    name: str
    place: str
    kind: str
    side: str
    damage: int
    state: Literal["sound", "damaged", "out of action"]
    back_on: str | None
    cost: str

    @property
    def title(self) -> str:
        return capitalised(self.name)


class UnitRow(Struct, frozen=True):
    """An enemy's `strength` and `quality` are the GM's alone."""

    name: str
    side: str
    type: str
    seen_down: int
    strength: int | None
    full_strength: int | None
    quality: str | None
    arrives: str | None

    @property
    def strength_in_words(self) -> str:
        if self.strength is None:
            return "not known"
        return (
            f"{self.strength} to come"
            if self.arrives
            else f"{self.strength} of {self.full_strength}"
        )


class Foe(Struct, frozen=True):
    """An enemy pilot whom the squadron knows by name. `victims` are its own."""

    id: int
    name: str
    rank: str
    unit: str
    status: str
    sorties: int
    victories: float
    exact_victories: str
    victims: list[str]


class MissionRow(Struct, frozen=True):
    """A past mission as it is listed. `sortie` is the number of the sortie that answered it."""

    number: int
    date: str
    name: str
    aim: str
    verdict: Verdict
    why: str
    points: int
    sortie: int | None


class NewsRow(Struct, frozen=True):
    date: str
    text: str
    points: int


class Condition(Struct, frozen=True):
    result: Result
    title: str
    when: str


class Moment(Struct, frozen=True):
    """A point of the charts. The `enemy_strength` is the GM's alone."""

    date: str
    score: int
    pilots: int
    aircraft: int
    enemy_strength: int | None
    enemy_down: int


class Situation(Struct, frozen=True, kw_only=True):
    """The war as one viewer sees it.

    `missions` counts those that have been briefed, and `mission` is the one that waits or is being
    flown. It is the war of that `number`, which came after the `earlier` ones.
    """

    number: int
    earlier: list[Concluded]
    theatre: str
    squadron: str
    date: str
    last_day: str
    days_left: int
    phase: str
    phase_text: str
    score: int
    par: int
    missions: int
    ending: Result | None
    ending_title: str
    epilogue: str
    afterword: Afterword | None
    pilots: int
    aircraft: int
    spares: Spares
    mission: MissionSheet | None
    targets: list[TargetRow]
    units: list[UnitRow]
    foes: list[Foe]
    record: list[MissionRow]
    news: list[NewsRow]
    conditions: list[Condition]
    history: list[Moment]

    @property
    def chronicle(self) -> list[NewsRow | MissionRow]:
        """The news and the missions in order. A day's news comes before its mission."""
        rows: list[NewsRow | MissionRow] = [*self.news, *self.record]
        return sorted(rows, key=lambda row: row.date)


def may_see_the_war(state: State, side: str | None) -> bool:
    """Whether there is a war, and `side` is the GM or the squadron's."""
    theatre = theatre_in_play(state)
    return theatre is not None and (side is None or is_same_side(state, side, theatre.home.name))


def check_may_see_the_war(state: State, side: str | None) -> None:
    home = the_theatre(state).home.name
    if not may_see_the_war(state, side):
        raise Refused(f"Only {home} and the GM may see how the war stands.")


def situation(state: State, side: str | None) -> Situation:
    """With a `side`, it holds only what the squadron has been told or has met."""
    theatre, war, is_gm = the_theatre(state), state.get(War), side is None
    check_may_see_the_war(state, side)
    date, waiting = war.ended or today(state), open_mission(state)
    phase, has = theatre.phase_on(date), squadron_strength(state)
    missions = [state.get(Mission, number) for number in war.mission_numbers]
    standings = [war.opening, *(m.after for m in missions), None if war.ending else standing(state)]
    return Situation(
        number=war.number,
        earlier=war.earlier,
        theatre=theatre.title,
        squadron=theatre.squadron.name,
        date=date,
        last_day=theatre.last_day,
        days_left=0 if war.ending else max(days_between(date, theatre.last_day), 0),
        phase=phase.name,
        phase_text=phase.text,
        score=war.score,
        par=par(state),
        missions=len(missions),
        ending=war.ending.result if war.ending else None,
        ending_title=war.ending.title if war.ending else "",
        epilogue=war.ending.text if war.ending else "",
        afterword=afterword(state),
        pilots=has.pilots,
        aircraft=has.aircraft,
        spares=has.spares,
        mission=mission_sheet(state, waiting, side) if waiting else None,
        targets=[_target_row(state, target) for target in theatre.targets],
        units=[
            _unit_row(state, unit, is_gm=is_gm)
            for unit in theatre.units
            if is_gm or war.units[unit.name].met
        ],
        foes=_foes(state),
        record=[_mission_row(state, each, each.verdict) for each in missions if each.verdict],
        news=[NewsRow(each.date, each.text, each.points) for each in war.news],
        conditions=[Condition(e.result, e.title, conditions_in_words(e)) for e in theatre.endings],
        history=list(dict.fromkeys(_moment(each, is_gm=is_gm) for each in standings if each)),
    )


def _target_row(state: State, target: Target) -> TargetRow:
    damage, out = damage_to(state, target), is_out(state, target)
    return TargetRow(
        name=target.name,
        place=target.place,
        kind=target.kind,
        side=target.side,
        damage=damage,
        state="out of action" if out else "damaged" if damage else "sound",
        back_on=back_in_action_on(state, target) if out else None,
        cost=COSTS.get((target.side, target.kind), "") if out else "",
    )


def _unit_row(state: State, unit: Unit, *, is_gm: bool) -> UnitRow:
    known, open_book = state.get(War).units[unit.name], is_gm or unit.side == "allies"
    return UnitRow(
        name=unit.name,
        side=unit.side,
        type=design_of(state, known.type).title if open_book else known.seen_flying,
        seen_down=known.seen_down,
        strength=known.strength if open_book else None,
        full_strength=unit.strength if open_book else None,
        quality=unit.quality if open_book else None,
        arrives=unit.arrives if unit.arrives > today(state) else None,
    )


def _foes(state: State) -> list[Foe]:
    """Leaders who have been met and those who have shot one of the squadron down, worst first."""
    war = state.get(War)
    enemies = [war.units[each.name] for each in the_theatre(state).units if each.side == "enemy"]
    victims: dict[int, list[int]] = {unit.leader: [] for unit in enemies if unit.leader}
    for grudge in grudges_held(state):
        victims.setdefault(grudge.pilot, []).append(grudge.victim)

    def notoriety(id: int) -> tuple[int, int]:
        players = sum(bool(state.get(Pilot, each).profile.player) for each in victims[id])
        return players, len(victims[id])

    worst = sorted(victims, key=notoriety, reverse=True)[:_MOST_FOES]
    return [
        Foe(
            id=pilot.id,
            name=pilot.name,
            rank=pilot.profile.rank,
            unit=pilot.profile.squadron,
            status=pilot.status,
            sorties=pilot.record.sorties,
            victories=float(pilot.victories),
            exact_victories=str(pilot.victories),
            victims=[name_of(state, id) for id in dict.fromkeys(victims[pilot.id])],
        )
        for pilot in (state.get(Pilot, id) for id in worst)
    ]


def _mission_row(state: State, mission: Mission, verdict: Verdict) -> MissionRow:
    return MissionRow(
        number=mission.id,
        date=mission.date,
        name=mission.tasking.name,
        aim=mission.tasking.aim,
        verdict=verdict,
        why=mission.why,
        points=mission.points,
        sortie=state.get(Sortie, mission.sortie).number if mission.sortie else None,
    )


def _moment(then: Standing, *, is_gm: bool) -> Moment:
    moment = Moment(**asdict(then))
    return moment if is_gm else replace(moment, enemy_strength=None)
