"""What a mission's sortie does to the units that flew in it (H)."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.names import plain
from tracker.core.state import State
from tracker.squadron.aircraft.condition import is_down_to
from tracker.squadron.aircraft.hangar import SetAircraftStatus
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import Claim, Result
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight, Sortie
from tracker.squadron.pilots.honours import proposals
from tracker.squadron.pilots.skills import SkillImproved, weakest_skill
from tracker.squadron.sorties.claims import JudgeClaim
from tracker.war.mission import Mission, Opposition
from tracker.war.model import War, design_flown_by, the_theatre
from tracker.war.units import EnemyRemembered, change_strength

LEARNS_EVERY = 4
LEARNS_UP_TO = 14


class Toll(NamedTuple):
    """By unit, the strength that a sortie cost it, and how many were seen to go down."""

    lost: Counter[str]
    seen: Counter[str]


def toll_of(state: State, mission: Mission, sortie: Sortie) -> Toll:
    """Other units made up the enemy's numbers if the mission grew, and share his losses."""
    toll, task = Toll(Counter(), Counter()), mission.tasking
    for flight in sortie.flights:
        if unit := _unit_of(state, mission, flight):
            aircraft, pilot = state.get(Aircraft, flight.aircraft), state.get(Pilot, flight.pilot)
            # One who was made up for a paper sortie leaves the campaign even if he got home.
            pilot_lost = not (pilot.serving or pilot.stranger)
            toll.lost[unit] += aircraft.status != "in-service" or pilot_lost
            toll.seen[unit] += flight.status == "downed"
    share = Fraction(min(task.grown_from or task.ours, task.ours), task.ours)
    for unit, lost in toll.lost.items():
        if the_theatre(state).unit(unit).side == "enemy":
            toll.lost[unit] = round(lost * share)
    return toll


def take_toll(state: State, toll: Toll, cause: int) -> Events:
    for unit, lost in toll.lost.items():
        yield from change_strength(state, unit, -lost, cause, seen=toll.seen[unit])


def count_the_cost(state: State, dice: Dice, mission: Mission, sortie: Sortie) -> Events:
    for flight in sortie.flights:
        aircraft = state.get(Aircraft, flight.aircraft)
        is_wreck = aircraft.status == "in-service" and is_down_to(state, aircraft, 0)
        if is_wreck and _unit_of(state, mission, flight):
            scrap = SetAircraftStatus(aircraft.id, "written-off", "beyond repair")
            yield from scrap.decide(state, dice)
    yield from take_toll(state, toll_of(state, mission, sortie), sortie.id)
    members = {id for unit in state.get(War).units.values() for id in unit.pilots}
    yield from _settle_claims(state, dice, sortie, members)
    yield from _remember(state, sortie)
    for flight in sortie.flights:
        if flight.pilot in members:
            yield from _learn(state, dice, state.get(Pilot, flight.pilot))


def _unit_of(state: State, mission: Mission, flight: Flight) -> str | None:
    """An enemy of no unit, as on paper, counts against one that flies its type."""
    units, theatre = state.get(War).units, the_theatre(state)
    for name, unit in units.items():
        if flight.aircraft in unit.aircraft:
            return name
    if flight.camp == "home":
        return None
    sent = [force.unit for force in state.get(Opposition, mission.id).forces]
    enemies = [unit.name for unit in theatre.units if unit.side == "enemy"]
    type = state.get(Aircraft, flight.aircraft).type
    alike = (name for name in (*sent, *enemies) if design_flown_by(state, name).title == type)
    return next(alike, None)


def _settle_claims(state: State, dice: Dice, sortie: Sortie, members: set[int]) -> Events:
    """The GM is not asked to judge the claims of other units."""
    for claim in [state.get(Claim, id) for id in sortie.claims]:
        if claim.verdict == "open" and members.issuperset(claim.pilots):
            victim = sortie.flight_of(claim.victim)
            result: Result = "destroyed" if victim and victim.status == "downed" else "damaged"
            yield from JudgeClaim(claim.id, claim.pilots, result, "confirmed").decide(state, dice)


def _remember(state: State, sortie: Sortie) -> Events:
    home = plain(the_theatre(state).home.name)
    for claim in (state.get(Claim, id) for id in sortie.claims):
        victim = sortie.flight_of(claim.victim)
        if claim.share and victim and plain(victim.side) == home:
            yield from (EnemyRemembered(id, victim.pilot, claim.id) for id in claim.pilots)


def _learn(state: State, dice: Dice, pilot: Pilot) -> Events:
    """A survivor's weakest skill improves every fourth sortie, and honours come unasked."""
    weakest, level = weakest_skill(pilot)
    since = pilot.record.sorties - state.get(Career, pilot.id).improved_at
    if pilot.serving and since >= LEARNS_EVERY and level < LEARNS_UP_TO:
        yield SkillImproved(pilot.id, weakest, level + 1, None)
    for proposal in proposals(state, [pilot]):
        if proposal.kind != "skill":
            yield from proposal.command.decide(state, dice)
