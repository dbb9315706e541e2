"""Rolling up the next mission (H)."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.core.command import Events, Run
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event, PilotId
from tracker.core.names import plain, surname_of
from tracker.core.phrasing import counted
from tracker.core.remedy import Draft
from tracker.core.revision import revised
from tracker.core.state import State
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.life.downtime import Downtimes, spend_downtime
from tracker.squadron.life.happenings import HAPPENING, squadron_life
from tracker.squadron.life.interlude import Tiding, this_interlude
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import check_between_sorties
from tracker.squadron.pilots.traits import TraitGained
from tracker.war import rulebook
from tracker.war.days import hear_the_news
from tracker.war.ending import par
from tracker.war.judging import WarCommand
from tracker.war.mission import (
    Force,
    MissionBriefed,
    OppositionChosen,
    Sighting,
    Tasking,
    bombers_sent,
    open_mission,
)
from tracker.war.model import War, design_flown_by, design_of, the_theatre, the_war
from tracker.war.rulebook import Deciding, Tables
from tracker.war.seating import MissionOrders, for_the_table, renown
from tracker.war.targets import has_radar, knocked_out
from tracker.war.theatre import LARGEST_FORCE, RAIDED, Duty, Phase
from tracker.war.units import in_the_line, leader_is_fit

SCORE_PER_PRESSURE = 4
MOST_PRESSURE = 5
MISCOUNTS = (-2, -1, -1, 1, 1, 2)
MISSED_A_FORMATION = -4
_LONGEST_ADVANCE = 36_500


class NextMission(WarCommand, frozen=True):
    """Let the days pass up to the next mission, and roll its briefing.

    There always is one, until the war has ended.
    """

    verb = "mission next"
    noun = "next mission"
    conduct = "play"
    purposes = (*rulebook.PLANNING_ROLLS, HAPPENING, *Advance.purposes)

    def decide(self, state: State, dice: Dice) -> Events:
        number = check_nothing_is_open(state).missions + 1
        theatre = the_theatre(state)
        yield from _wait(state, dice)
        yield from spend_downtime(state)
        if state.get(War).mission_numbers:
            yield from squadron_life(state, dice, theatre.home.name)
        yield from hear_the_news(state, Tables(state, dice))
        tables, phase = Tables(state, dice), theatre.phase_on(today(state))
        duty = yield from _duty(tables, phase)
        tasking = yield from _tasking(tables, phase, duty)
        enemy = yield from _opposition(tables, duty, tasking.place)
        tasking, enemy, _ = for_the_table(
            state, MissionOrders(_true_to(state, tasking, enemy), enemy)
        )
        yield OppositionChosen(number, enemy, tables.cause)
        tables.cause = state.seq
        believed = _intelligence(tables, enemy, tasking.place)
        if (yield from _study_the_reports(state, dice)):
            believed = tuple(sighting_of(state, force) for force in enemy)
        yield MissionBriefed(number, theatre.home.name, tasking, believed, tables.cause)


def check_nothing_is_open(state: State) -> War:
    war = the_war(state)
    check_between_sorties(state)
    if mission := open_mission(state):
        raise Refused(
            f"Mission {mission.id}, {mission.tasking.name}, is waiting",
            Run("fly it", Draft("mission fly")),
            Run("decline it", Draft("mission decline")),
        )
    return war


def sighting_of(state: State, force: Force) -> Sighting:
    """Intelligence can name only a unit that the squadron has met."""
    unit = state.get(War).units[force.unit]
    return Sighting(design_of(state, unit.type).title, force.count, force.unit if unit.met else "")


def _wait(state: State, dice: Dice) -> Events:
    """The first mission is flown at once, and none is put off beyond the war's last day."""
    theatre, days = the_theatre(state), 0
    if state.get(War).mission_numbers:
        fewest, most = theatre.phase_on(today(state)).days
        rows = [(n, counted(n, "day"), 1) for n in range(fewest, most + 1)]
        days = yield from Tables(state, dice).choose(rulebook.LULL, rows)
    days = max(days, days_between(today(state), theatre.first_day))
    days = min(days, days_between(today(state), theatre.last_day), _LONGEST_ADVANCE)
    if days > 0:
        yield from Advance(days).decide(state, dice)


def _duty(tables: Tables, phase: Phase) -> Deciding[Duty]:
    """A duty drops out of the table when a side has no unit left for one of its roles."""

    def can_be_flown(duty: Duty) -> bool:
        wanted = [*(("enemy", r) for r in duty.enemy), *(("allies", r) for r in duty.allies)]
        return all(in_the_line(tables.state, side, role) for side, role in wanted)

    duties = list(filter(can_be_flown, phase.missions)) or phase.missions
    rows = [(duty, f"{duty.name} ({phase.name})", duty.weight) for duty in duties]
    return tables.choose(rulebook.DUTY, rows)


def _tasking(tables: Tables, phase: Phase, duty: Duty) -> Deciding[Tasking]:
    site = yield from tables.one_of(rulebook.SITE, duty.at)
    target = the_theatre(tables.state).target(site)
    skies = [(sky, sky, weight) for sky, weight in (phase.weather or {"clear": 1}).items()]
    weather = yield from tables.choose(rulebook.WEATHER, skies)
    heights = range(duty.height[0], duty.height[1] + 1, 1_000)
    height = yield from tables.choose(rulebook.HEIGHT, [(h, f"{h:,} ft", 1) for h in heights])
    hours = range(duty.hours[0], duty.hours[1] + 1)
    times = [f"{hour:02}:{minute:02}" for hour in hours for minute in (0, 15, 30, 45)]
    time = yield from tables.one_of(rulebook.HOUR, times)
    allies = yield from _forces(tables, rulebook.ALLIED_UNIT, "allies", duty.allies)
    return Tasking(
        name=duty.name,
        place=target.place if target else site,
        objective=duty.objective,
        duty=duty.duty,
        target=target.name if target else "",
        height=height,
        weather=weather,
        time=time,
        ours=duty.ours,
        points=duty.points,
        allies=tuple(_within_strength(tables.state, force) for force in allies),
        visibility=the_theatre(tables.state).visibility.get(weather),
    )


@revised(3, was=f"{rulebook.REVISION_2}:unchanged")
def _true_to(state: State, tasking: Tasking, enemy: tuple[Force, ...]) -> Tasking:
    """A raid for which no bombers can be found is a fight to hold."""
    if tasking.objective in RAIDED and not bombers_sent(state, tasking, enemy):
        return replace(tasking, objective="hold", target="")
    return tasking


def _forces(
    tables: Tables, purpose: Purpose, side: str, roles: Mapping[str, int]
) -> Deciding[list[Force]]:
    forces = []
    for role, count in roles.items():
        if units := [unit.name for unit in in_the_line(tables.state, side, role)]:
            forces.append(Force((yield from tables.one_of(purpose, units)), count))
    return forces


def _opposition(tables: Tables, duty: Duty, place: str) -> Deciding[tuple[Force, ...]]:
    """The enemy's effort changes the last of his formations of fighters."""
    state = tables.state
    forces = yield from _forces(tables, rulebook.ENEMY_UNIT, "enemy", duty.enemy)
    fighters = [n for n, f in enumerate(forces) if design_flown_by(state, f.unit).role == "fighter"]
    if fighters:
        force = forces[fighters[-1]]
        grounded = bool(knocked_out(state, "enemy", "airfield", place))
        count = min(max(force.count + _effort(tables) - grounded, 1), LARGEST_FORCE)
        forces[fighters[-1]] = replace(force, count=count)
    for n, force in enumerate(forces):
        if leader_is_fit(state, the_theatre(state).unit(force.unit)):
            forces[n] = replace(force, led=tables.roll(rulebook.LEADER) >= 6)
    return tuple(_within_strength(state, force) for force in forces)


def _effort(tables: Tables) -> int:
    lead = tables.state.get(War).score - par(tables.state)
    pressure = min(abs(lead) // SCORE_PER_PRESSURE, MOST_PRESSURE) * (1 if lead > 0 else -1)
    modifiers = rulebook.PRESSURE(pressure), rulebook.RENOWN(renown(tables.state))
    roll = tables.roll(rulebook.EFFORT, *modifiers)
    return (roll >= 6) + (roll >= 9) - (roll <= 1)


def _within_strength(state: State, force: Force) -> Force:
    return replace(force, count=min(force.count, state.get(War).units[force.unit].strength))


def _intelligence(tables: Tables, enemy: tuple[Force, ...], place: str) -> tuple[Sighting, ...]:
    state, dice = tables.state, tables.dice
    sightings = [sighting_of(state, force) for force in enemy]
    plotted = rulebook.PLOTTED(3 if has_radar(state, "home", place) else 0)
    skill = the_theatre(state).intelligence
    roll = dice.check(GM, rulebook.INTELLIGENCE, skill, plotted, cause=tables.cause)
    tables.cause = roll.seq
    if roll.success or not sightings:
        return tuple(sightings)
    if roll.margin <= MISSED_A_FORMATION and len(sightings) > 1:
        return tuple(sightings[:-1])
    count = sightings[-1].count + MISCOUNTS[min(max(tables.roll(rulebook.MISCOUNT), 1), 6) - 1]
    return (*sightings[:-1], replace(sightings[-1], count=min(max(count, 1), LARGEST_FORCE)))


class ReportsStudied(Event, frozen=True):
    """A pilot has studied for this briefing. If he is `sure` of the enemy, it tells the truth."""

    pilot: PilotId
    sure: bool
    cause: int

    category = "action"
    owned_by = "pilot"

    def fold(self, state: State) -> None:
        began, interlude = state.get(Downtimes).studying.pop(self.pilot, 0), this_interlude(state)
        interlude.tidings = [each for each in interlude.tidings if each.seq != began]
        interlude.hear(Tiding(state.seq, "downtime", self.pilot, f"{self.words(state)}."))

    def words(self, state: State) -> str:
        name = surname_of(state, self.pilot)
        if self.sure:
            return (
                f"{name} pieces the reports together: the briefing is true, and is worth +1 to spot"
            )
        return f"{name} can make no more of the reports than anyone else"


def _study_the_reports(state: State, dice: Dice) -> Deciding[bool]:
    """Whether anyone is sure of the enemy. The GM rolls, so nobody waits for real dice."""
    found = False
    for id, began in list(state.get(Downtimes).studying.items()):
        pilot = state.get(Pilot, id)
        if pilot.status == "active" and plain(pilot.side) == plain(the_theatre(state).home.name):
            roll = dice.check(GM, rulebook.STUDY, pilot.profile.iq, cause=began)
            yield ReportsStudied(id, roll.success, roll.seq)
            if roll.success:
                found = True
                yield TraitGained(id, "Well briefed", 1, ("spot",), None, None, once=True)
    return found
