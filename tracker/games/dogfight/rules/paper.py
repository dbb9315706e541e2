"""Damage that was rolled on paper, marked on an airframe without rolling again."""

from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.games.dogfight.rules.airframe import DefectSuffered, HitPointsSet, OilCounted
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.components import can_get_no_worse, given_defect
from tracker.games.dogfight.rules.damage.leaks import FuelCounted
from tracker.games.dogfight.rules.damage.wounds import FATAL_MULTIPLE
from tracker.games.dogfight.rules.design import Design
from tracker.games.dogfight.rules.plane import AircraftView
from tracker.games.dogfight.rules.workshop import AddAircraft, Repair
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.sorties.paper.game_rules import Harm, Harming, PaperRules

_MOST_HITS = 100
_ALSO_CALLED = {
    "controls": r"controls?|rudder|ailerons?|elevators?",
    "fuel-leak": r"(fuel|petrol|gas)( tank)?( leak(s|ing)?)?|tank",
    "weapon": r"weapons?|guns?|cannon",
    "radio": r"radio|wireless|r/t",
    "instruments": r"instruments?",
    "oil-leak": r"oil( leak(s|ing)?)?",
}


class DogfightOnPaper(PaperRules):
    kinds = {kind: _ALSO_CALLED.get(kind, kind.replace("-", " ")) for kind in COMPONENTS} | {
        "hp": r"hp|hit points?|points?|pts"
    }
    points = "hp"

    def suffer(self, state: State, aircraft: Aircraft, harm: Harm, reason: str | None) -> Harming:
        machine = AircraftView(state, aircraft.id)
        if harm.kind not in self.kinds:
            raise Refused(f"There is no damage {harm.kind!r}: choose {listed(self.kinds, 'or')}.")
        if harm.engine and harm.kind != "oil-leak":
            raise Refused(f"Only an oil leak is in one engine: leave it out for {harm.kind}.")
        if harm.kind == "hp":
            return (yield from _lose_hp(machine, harm.amount, reason))
        if harm.kind in ("oil-leak", "fuel-leak"):
            return (yield from _leak(machine, harm, reason))
        times = len(machine.airframe.having(harm.kind)) + (harm.amount or 1)
        if harm.amount == 0 or times > _MOST_HITS:
            raise Refused(f"{aircraft.name} can have {harm.kind} hit 1 to {_MOST_HITS} times.")
        repairs = []
        for _ in range(harm.amount or 1):
            repairs += yield from _break(machine, given_defect(machine, harm.kind, reason))
        return repairs

    def nominal(self, name: str, side: str, title: str) -> Command:
        # H: a middling fighter's figures, since it will never fly here.
        return AddAircraft(name, side, Design(title, hp=65, speed=320, accel=7))


def _lose_hp(machine: AircraftView, points: int | None, reason: str | None) -> Harming:
    name, before = machine.aircraft.name, machine.airframe.hp
    if not points:
        raise Refused(f"Say how many HP {name} lost, as in hp:12.")
    if before - points <= -FATAL_MULTIPLE * machine.design.hp:
        raise Refused(f"{name} has {before} HP, and cannot outlast {points}: record it as lost.")
    yield HitPointsSet(machine.id, before, before - points, reason, None)
    return [Repair(machine.id, "hp", points=points)]


def _leak(machine: AircraftView, harm: Harm, reason: str | None) -> Harming:
    """The amount is its counter. That of fuel is rolled at take-off, so only a sortie keeps one."""
    leak = given_defect(machine, harm.kind, reason, engine=harm.engine)
    repairs = yield from _break(machine, leak)
    counter, engine = harm.amount, leak.part
    if counter is None:
        return repairs
    if engine is not None and counter != machine.airframe.engines[engine].oil_rounds:
        yield OilCounted(machine.id, engine, counter, None)
    if harm.kind == "fuel-leak" and machine.airborne:
        yield FuelCounted(machine.id, counter, machine.state.seq)
    return repairs


def _break(machine: AircraftView, defect: DefectSuffered) -> Harming:
    if can_get_no_worse(machine, defect):
        return []
    yield defect
    return [Repair(machine.id, defect.kind, defect=machine.state.seq)]
