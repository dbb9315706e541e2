"""Downtime: what a pilot has chosen to do between two sorties, and what comes of it (H).

It rolls no dice, so it never waits for anyone's.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Literal, get_args

from msgspec import Struct

from tracker.core.command import Events
from tracker.core.event import AircraftId, Event, PilotId, with_cause
from tracker.core.names import surname_of
from tracker.core.phrasing import counted, listed
from tracker.core.state import Implicit, State
from tracker.squadron.aircraft.condition import needs_repair
from tracker.squadron.aircraft.hangar import AircraftWorkedOn, RepairQueue, RepairsQueued
from tracker.squadron.life.interlude import Tiding, this_interlude
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotHealed
from tracker.squadron.pilots.skills import PointsAwarded
from tracker.squadron.pilots.strain import OFF_FOR_LEAVE, strain_change
from tracker.squadron.pilots.traits import TraitGained

Activity = Literal["rest", "practise", "tinker", "coach", "intelligence"]
ACTIVITIES: tuple[Activity, ...] = get_args(Activity)

REST_HEALS = 2
PRACTICE_STRAIN = 3
PRACTICES_FOR_A_POINT = 3
TINKERING_HOURS = 8
COACHED = "Coached"


class Plan(Struct, frozen=True):
    """A choice that has yet to be carried out, and the event that made it."""

    seq: int
    activity: Activity
    pupil: int | None
    aircraft: int | None


class Downtimes(Implicit):
    """By pilot, the `plans` that wait and the `practices` towards his next point.

    `studying` has the event at which he began on the reports for the next briefing.
    """

    kind = "downtimes"

    plans: dict[int, Plan] = {}
    practices: dict[int, int] = {}
    studying: dict[int, int] = {}


class DowntimeChosen(Event, frozen=True):
    """It takes the place of any earlier choice. Without an `activity`, he does nothing special."""

    pilot: PilotId
    activity: Activity | None
    pupil: PilotId | None
    aircraft: AircraftId | None

    category = "action"
    owned_by = "pilot"

    def fold(self, state: State) -> None:
        plans = state.get(Downtimes).plans
        plans.pop(self.pilot, None)
        if self.activity:
            plans[self.pilot] = Plan(state.seq, self.activity, self.pupil, self.aircraft)

    def words(self, state: State) -> str:
        pupil = surname_of(state, self.pupil) if self.pupil else "whoever needs it"
        deeds = {
            "tinker": "help the fitters",
            "coach": f"coach {pupil}",
            "intelligence": "study the enemy",
            None: "do nothing special",
        }
        return f"{surname_of(state, self.pilot)} will {deeds.get(self.activity, self.activity)}"


class DowntimeSpent(Event, frozen=True):
    """A pilot's plan is carried out, or without an `activity` has lapsed. Its effects follow."""

    pilot: PilotId
    activity: Activity | None
    outcome: str
    cause: int

    category = "action"
    owned_by = "pilot"
    wording = ("outcome",)

    def fold(self, state: State) -> None:
        downtimes, interlude = state.get(Downtimes), this_interlude(state)
        downtimes.plans.pop(self.pilot, None)
        if self.activity == "practise":
            downtimes.practices[self.pilot] = downtimes.practices.get(self.pilot, 0) + 1
        elif self.activity == "intelligence":
            downtimes.studying[self.pilot] = state.seq
        interlude.spent.append(self.pilot)
        interlude.hear(Tiding(state.seq, "downtime", self.pilot, f"{self.words(state)}."))

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} {self.outcome}"


def spend_downtime(state: State, activities: Collection[Activity] = ACTIVITIES) -> Events:
    """Carry out the plans: when days pass, or at the latest at a briefing or a take-off."""
    for id, plan in list(state.get(Downtimes).plans.items()):
        pilot = state.get(Pilot, id)
        if plan.activity not in activities:
            continue
        if not is_free_to(pilot, plan.activity):
            yield DowntimeSpent(id, None, "is not there to do what was planned", plan.seq)
            continue
        outcome, events = _DEEDS[plan.activity](state, pilot, plan)
        yield DowntimeSpent(id, plan.activity, outcome, plan.seq)
        spent = state.seq
        yield from (with_cause(event, spent) for event in events if event)


def is_free_to(pilot: Pilot, activity: Activity) -> bool:
    """One who is on leave can only rest."""
    return pilot.status == "active" or (pilot.serving and activity == "rest")


def practices_to_go(state: State, pilot: int) -> int:
    """How many more it takes for his next point, counting the one that earns it."""
    done = state.get(Downtimes).practices.get(pilot, 0)
    return PRACTICES_FOR_A_POINT - done % PRACTICES_FOR_A_POINT


_Outcome = tuple[str, Iterable[Event | None]]


def _rest(state: State, pilot: Pilot, plan: Plan) -> _Outcome:
    eased = strain_change(state, pilot, -OFF_FOR_LEAVE)
    healed = min(REST_HEALS, pilot.profile.hp - pilot.hp)
    gains = [f"sheds {-eased.points} strain" if eased else "", f"heals {healed}" if healed else ""]
    healing = PilotHealed(pilot.id, healed, pilot.hp + healed, None) if healed else None
    return f"rests, and {listed(filter(None, gains)) or 'is as fresh as can be'}", [eased, healing]


def _practise(state: State, pilot: Pilot, plan: Plan) -> _Outcome:
    tired, left = strain_change(state, pilot, PRACTICE_STRAIN), practices_to_go(state, pilot.id) - 1
    cost = f" at a cost of {tired.points} strain" if tired else ""
    if left:
        return f"practises{cost}, and is {counted(left, 'practice')} from a point", [tired]
    point = PointsAwarded(pilot.id, 1, "practice")
    return f"practises{cost}, and earns a character point", [tired, point]


def _tinker(state: State, pilot: Pilot, plan: Plan) -> _Outcome:
    aircraft = state.find(Aircraft, plan.aircraft or 0)
    if not (aircraft and needs_repair(state, aircraft)):
        return "helps the fitters, but has no damaged aircraft to mend", []
    job, minutes = state.get(RepairQueue).job_for(aircraft.id), 60 * TINKERING_HOURS
    work = AircraftWorkedOn(aircraft.id, minutes, minutes + (job.banked if job else 0))
    outcome = f"puts in {TINKERING_HOURS} hours on {aircraft.name}, which the fitters take first"
    return outcome, [RepairsQueued(aircraft.id, None, first=True), work]


def _coach(state: State, pilot: Pilot, plan: Plan) -> _Outcome:
    pupil = state.find(Pilot, plan.pupil or 0)
    if not (pupil and pupil.status == "active"):
        return "finds nobody to coach", []
    lesson = TraitGained(pupil.id, COACHED, 1, ("tactics",), None, None, once=True)
    return f"coaches {surname_of(state, pupil.id)}, who has {lesson.trait(0).effect}", [lesson]


def _study(state: State, pilot: Pilot, plan: Plan) -> _Outcome:
    return "sits up with the intelligence officer, over the reports for the next briefing", []


_DEEDS: dict[Activity, Callable[[State, Pilot, Plan], _Outcome]] = {
    "rest": _rest,
    "practise": _practise,
    "tinker": _tinker,
    "coach": _coach,
    "intelligence": _study,
}
