"""A day's work on the repair queue, and how long the rest is likely to take."""

import heapq
import math
from collections.abc import Generator, Iterator
from functools import cache

from tracker.core.command import Events
from tracker.core.dice.odds import success_odds, total_odds
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Check, Dice
from tracker.core.dice.success import SUCCESSES, judge
from tracker.core.event import Event, with_cause
from tracker.core.names import plain
from tracker.core.rulebook import Rule
from tracker.core.state import State
from tracker.squadron.aircraft.condition import faults_of, hit_points, needs_repair
from tracker.squadron.aircraft.hangar import AircraftWorkedOn, Job, RepairQueue, RepairsEnded
from tracker.squadron.calendar.house_rules import House, house_rules
from tracker.squadron.calendar.supply import supply_of
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.readings import Fault

MECHANIC = Purpose(
    "mechanic", "G", "Half an hour restores the margin in HP (B484). A defect takes hours (H)."
)
WRECKED = Rule("major-repair", "G", "−2 to repair an aircraft at 0 HP or less (B484).")
PATCH_MINUTES = 30


def work_for_a_day(state: State, dice: Dice) -> Events:
    """Each side's crews take its jobs in order. One that finishes goes on to the next."""
    house = house_rules(state)
    hours_left: dict[str, list[int]] = {}
    for job in list(state.get(RepairQueue).jobs):
        aircraft = state.get(Aircraft, job.aircraft)
        if aircraft.status != "in-service":
            yield RepairsEnded(aircraft.id, finished=False)
            continue
        fresh = [_working_minutes(state, house, aircraft)] * house.repair_crews
        crews = hours_left.setdefault(plain(aircraft.side), fresh)
        crews.sort()
        if crews[-1] and faults_of(state, aircraft):
            crews[-1] -= yield from _work(state, dice, house, job, crews[-1])
        if not faults_of(state, aircraft):
            yield RepairsEnded(aircraft.id, finished=True)


def days_to_repair(state: State) -> dict[int, int]:
    """For each queued aircraft, the days that it needs with average dice."""
    house, days = house_rules(state), {}
    busy_until: dict[str, list[float]] = {}
    for job, aircraft in _live_jobs(state):
        crews = busy_until.setdefault(plain(aircraft.side), [0.0] * house.repair_crews)
        done = crews[0] + max(_likely_minutes(state, house, job, aircraft) - job.banked, 1)
        heapq.heapreplace(crews, done)
        days[aircraft.id] = math.ceil(done / _working_minutes(state, house, aircraft))
    return days


def days_of_work(state: State, aircraft: Aircraft) -> int:
    """The days that one crew would need for an aircraft with average dice, if it began at once."""
    house = house_rules(state)
    job = state.get(RepairQueue).job_for(aircraft.id) or Job(0, aircraft.id)
    minutes = _likely_minutes(state, house, job, aircraft) - job.banked
    return math.ceil(minutes / _working_minutes(state, house, aircraft))


def _working_minutes(state: State, house: House, aircraft: Aircraft) -> int:
    """A crew's day, which is halved while its side's repairs are slowed."""
    return house.work_hours * (30 if supply_of(state, aircraft.side).slow_repairs else 60)


def _live_jobs(state: State) -> Iterator[tuple[Job, Aircraft]]:
    for job in state.get(RepairQueue).jobs:
        aircraft = state.get(Aircraft, job.aircraft)
        if needs_repair(state, aircraft):
            yield job, aircraft


def _work(
    state: State, dice: Dice, house: House, job: Job, minutes: int
) -> Generator[Event, None, int]:
    """Work on one job, and return how many of the crew's minutes it took."""
    aircraft, left = state.get(Aircraft, job.aircraft), job.banked + minutes
    while (faults := faults_of(state, aircraft)) and left >= _minutes_for(house, faults[0]):
        left -= _minutes_for(house, faults[0])
        hp = hit_points(state, aircraft)
        wrecked = WRECKED(-2 if hp and hp.left <= 0 else 0, faults[-1].cause)
        roll = dice.check(GM, MECHANIC, job.mechanic or house.mechanic, wrecked, cause=job.id)
        if roll.success:
            yield from _mend(state, dice, aircraft, faults[0], roll)
    spent = minutes if faults else max(minutes - left, 0)
    yield AircraftWorkedOn(aircraft.id, spent, left if faults else 0)
    return spent


def _mend(state: State, dice: Dice, aircraft: Aircraft, fault: Fault, roll: Check) -> Events:
    game = game_called(aircraft.system)
    if fault.repair == "hp":
        repair = game.patch(state, aircraft, max(roll.margin, 1))
    else:
        repair = game.repair(state, aircraft, fault.repair)
    for event in repair.decide(state, dice):
        yield with_cause(event, roll.seq)


def _minutes_for(house: House, fault: Fault) -> int:
    return PATCH_MINUTES if fault.repair == "hp" else 60 * house.defect_hours


def _likely_minutes(state: State, house: House, job: Job, aircraft: Aircraft) -> float:
    skill = job.mechanic or house.mechanic
    hp, full = hit_points(state, aircraft) or (1, 1)
    defects = sum(fault.repair != "hp" for fault in faults_of(state, aircraft))
    tries = defects / success_odds(skill if hp > 0 else skill - 2)
    patches = max(1 - hp, 0) / _likely_patch(skill - 2) + (full - max(hp, 1)) / _likely_patch(skill)
    return float(tries) * 60 * house.defect_hours + patches * PATCH_MINUTES


@cache
def _likely_patch(skill: int) -> float:
    """The HP that one roll restores, on average."""
    judged = ((judge(total, skill), chance) for total, chance in total_odds(3, 6).items())
    return float(sum(max(m, 1) * chance for (m, outcome), chance in judged if outcome in SUCCESSES))
