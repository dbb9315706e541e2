"""Who is fit and what is serviceable, and when the rest will be."""

import math

from msgspec import Struct

from tracker.core.dice.odds import success_odds
from tracker.core.names import plain
from tracker.core.phrasing import figure, spaced
from tracker.core.state import State
from tracker.squadron.aircraft.condition import faults_in_brief
from tracker.squadron.aircraft.mechanics import days_to_repair
from tracker.squadron.calendar.backdrop import is_mended_overnight
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.calendar.replacements import Establishments
from tracker.squadron.calendar.supply import Requisition, Requisitions
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.strength import Absences
from tracker.squadron.pilots.strain import strain_of
from tracker.squadron.present import present_aircraft, present_pilots


class Ready(Struct, frozen=True):
    id: int
    name: str


class Unready(Struct, frozen=True):
    """Why a pilot or an aircraft is not ready to fly.

    `expected` is the likely day of being ready, if there is one. `outlook` puts it in words.
    """

    id: int
    name: str
    why: str
    expected: str | None
    outlook: str


class Tired(Struct, frozen=True):
    """One of the fit, who would fly at a `penalty` for so much `strain`."""

    id: int
    name: str
    strain: int
    penalty: int


class Readiness(Struct):
    """One side's."""

    side: str
    fit: list[Ready] = []
    unfit: list[Unready] = []
    serviceable: list[Ready] = []
    unserviceable: list[Unready] = []
    replacements: list[Requisition] = []
    tired: list[Tired] = []


def readiness(state: State, side: str | None, *, everyone: bool = False) -> list[Readiness]:
    """Every side that has anyone or anything left, or only one `side`.

    Stock enemies whom nobody has met lately count only with `everyone`.
    """
    pilots = state.all(Pilot) if everyone else present_pilots(state)
    fleet = state.all(Aircraft) if everyone else present_aircraft(state)
    sides: dict[str, Readiness] = {}

    def of(name: str) -> Readiness:
        return sides.get(plain(name)) or sides.setdefault(plain(name), Readiness(name))

    def asked_for(name: str) -> bool:
        return side is None or plain(name) == plain(side)

    for pilot in (each for each in pilots if asked_for(each.side)):
        if pilot.standing == "active":
            of(pilot.side).fit.append(Ready(pilot.id, pilot.name))
            if (strain := strain_of(state, pilot)).penalty:
                tired = Tired(pilot.id, pilot.name, strain.points, strain.penalty)
                of(pilot.side).tired.append(tired)
        elif unfit := _unfit(state, pilot):
            of(pilot.side).unfit.append(unfit)
    days = days_to_repair(state)
    for aircraft in fleet:
        if aircraft.status == "in-service" and asked_for(aircraft.side):
            if unserviceable := _unserviceable(state, aircraft, days.get(aircraft.id)):
                of(aircraft.side).unserviceable.append(unserviceable)
            else:
                of(aircraft.side).serviceable.append(Ready(aircraft.id, aircraft.name))
    for wanted in state.get(Establishments).sides.values():
        if asked_for(wanted.side):
            of(wanted.side).replacements = state.get(Requisitions).of(wanted.side)
    return list(sides.values())


def _unfit(state: State, pilot: Pilot) -> Unready | None:
    """Nothing, for one who is gone for good."""
    absence = state.get(Absences).pilots.get(pilot.id)
    if not (pilot.serving or absence or pilot.status == "missing"):
        return None
    why = spaced(pilot.standing)
    if pilot.wounds:
        why += f", {figure(pilot.hp)} of {pilot.profile.hp} HP"
    if absence and absence.where != "leave":
        return Unready(pilot.id, pilot.name, why, None, f"news perhaps on {absence.due}")
    if pilot.status != "active" and not absence:
        return Unready(pilot.id, pilot.name, why, None, "until the GM says otherwise")
    healed = _healed_by(state, pilot)
    if healed is None:
        return Unready(pilot.id, pilot.name, why, None, "too frail to heal by rest")
    if absence and absence.due >= healed:
        return Unready(pilot.id, pilot.name, why, absence.due, f"back on {absence.due}")
    return Unready(pilot.id, pilot.name, why, healed, f"fit about {healed}")


def _healed_by(state: State, pilot: Pilot) -> str | None:
    lost, chance = pilot.profile.hp - pilot.hp, success_odds(pilot.profile.ht)
    if not (lost and chance):
        return None if lost else today(state)
    return days_after(today(state), math.ceil(lost / chance) + (pilot.flew_wounded == today(state)))


def _unserviceable(state: State, aircraft: Aircraft, days: int | None) -> Unready | None:
    why = faults_in_brief(state, aircraft)
    if aircraft.is_away_on(today(state)):
        back = max(aircraft.away_until or "", days_after(today(state), days or 0))
        why = "; ".join(filter(None, ("at another airfield", why)))
        return Unready(aircraft.id, aircraft.name, why, back, f"back on {aircraft.away_until}")
    if not why:
        return None
    if is_mended_overnight(state, aircraft.id):
        tomorrow = days_after(today(state), 1)
        return Unready(aircraft.id, aircraft.name, why, tomorrow, "mended overnight")
    if days is None:
        return Unready(aircraft.id, aircraft.name, why, None, "not in the repair queue")
    done = days_after(today(state), days)
    return Unready(aircraft.id, aircraft.name, why, done, f"ready about {done}")
