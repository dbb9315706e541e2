"""An aircraft's condition as JSON, as gauges, and with the cause of each figure."""

from collections.abc import Iterator
from typing import Any

import msgspec

from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import because, counted, figure, signed
from tracker.core.state import State
from tracker.games.dogfight.rules.airframe import Defect
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.leaks import fuel_rounds_left
from tracker.games.dogfight.rules.design import Weapon
from tracker.games.dogfight.rules.fight import run_in_left, the_fight
from tracker.games.dogfight.rules.guns.bombing import carries_bombs
from tracker.games.dogfight.rules.plane import AircraftView, GunGroup, planes_flying
from tracker.squadron.model.aircraft import DefectRecord
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.readings import Fault, Gauge, Track, countdown

# The boxes of a printed sheet.
_MOST_SECONDS, _LEAK_ROUNDS, _OIL_ROUNDS = 50, 12, 16


def sheet(machine: AircraftView) -> dict[str, Any]:
    design, airframe = machine.design, machine.airframe
    return {
        "hp": airframe.hp,
        "handling": _handling(machine),
        "speed": machine.speed,
        "accel": machine.accel,
        "instrument_penalty": -len(machine.instruments()),
        "radio_works": machine.radio_works,
        "fuel_leak": bool(airframe.having("fuel-leak")),
        "fuel_rounds_left": fuel_rounds_left(machine),
        "oil_rounds": _oil_rounds(machine),
        "engines": [engine.state for engine in airframe.engines],
        "throttle": "half" if machine.flyer.throttled else "full",
        "guns": [
            {
                "weapon": group.weapon.name,
                "station": group.station,
                "count": len(group.guns),
                "working": len(_working(machine, group)),
                "rounds": sum(airframe.ammunition[gun] for gun in _working(machine, group)),
            }
            for group in machine.gun_groups(ready=False)
        ],
        "defects": [_defect_sheet(machine, defect) for defect in airframe.defects],
        "design": msgspec.to_builtins(design),
    }


def gauges(machine: AircraftView) -> list[Gauge]:
    design, airframe, handling = machine.design, machine.airframe, _handling(machine)
    fuel = fuel_rounds_left(machine)
    shown = [
        hp_gauge(machine),
        Gauge("Handling", signed(handling), handling < design.handling),
        Gauge("Speed", f"{machine.speed} mph", machine.speed < design.speed),
        ammunition_gauge(machine),
    ]
    troubles = {
        "Fuel": airframe.having("fuel-leak")
        and ("leaking" if fuel is None else f"{counted(fuel, 'round')} left"),
        "Oil": oil_trouble(machine),
        "Throttle": machine.flyer.throttled and "half",
        "Engines": machine.engines_running < design.engines
        and ", ".join(engine.state for engine in airframe.engines),
        "Instruments": machine.instruments() and signed(-len(machine.instruments())),
        "Radio": not machine.radio_works and "dead",
        "Guns": (out := len(airframe.having("weapon")) + len(airframe.jammed)) and f"{out} out",
    }
    return shown + [
        Gauge(label, str(text), True, remark=True) for label, text in troubles.items() if text
    ]


def hp_gauge(machine: AircraftView) -> Gauge:
    hp, full = machine.airframe.hp, machine.design.hp
    return Gauge("HP", f"{figure(hp)}/{full}", alarm=2 * hp <= full, value=hp, full=full)


def ammunition_gauge(machine: AircraftView) -> Gauge:
    usable = [gun for group in machine.gun_groups() for gun in group.guns]
    rounds = sum(machine.airframe.ammunition[gun] for gun in usable)
    load = sum(battery.rounds for battery in machine.design.barrels)
    return Gauge("Ammunition", f"{rounds:,}", alarm=4 * rounds < load, value=rounds, full=load)


def oil_trouble(machine: AircraftView) -> str | None:
    counter = _oil_rounds(machine)
    return None if counter is None else f"leaking, counter {counter}"


def particulars(machine: AircraftView) -> list[str]:
    design, ammunition = machine.design, machine.airframe.ammunition
    lines = [
        f"Accel {machine.accel}, DR {design.dr}, HT {design.ht}, Stability {design.stability},"
        f" size {signed(design.size)}, crew {design.crew}"
    ]
    for group in machine.gun_groups(ready=False):
        working = _working(machine, group)
        rounds = counted(sum(ammunition[gun] for gun in working), "round")
        guns = f"{len(working)} of {len(group.guns)} {group.weapon.name}"
        lines.append(f"{guns}{because(group.station)}: {rounds}")
    return lines


def tracks(machine: AircraftView) -> Iterator[Track]:
    design, airframe = machine.design, machine.airframe
    at_zero = "At 0 or less, roll HT each round."
    yield countdown("Aircraft HP", design.hp, airframe.hp, -design.hp, at_zero)
    for group in machine.gun_groups(ready=False):
        working, load = _working(machine, group), design.barrels[group.guns[0]].rounds
        left = max((airframe.ammunition[gun] for gun in working), default=0)
        seconds = -(-load // (group.weapon.rof * _MOST_SECONDS)) or 1
        boxes = range(load, 0, -group.weapon.rof * seconds)
        yield Track(
            f"Ammunition{because(group.station)}",
            boxes,
            sum(box > left for box in boxes),
            f"{len(working)} × {group.weapon.name}, with {counted(left, 'round')} each. A box is"
            f" {counted(seconds, 'second')} of fire. {_figures(group.weapon)}",
        )
    fuel, leaks = fuel_rounds_left(machine), airframe.having("fuel-leak")
    drained = 0 if fuel is None else _LEAK_ROUNDS - fuel
    how = "Leaking. Roll 2d6 at take-off" if leaks else "No leak. After one, roll 2d6"
    left_now = f"{how} for the rounds left." if fuel is None else "Leaking. The rounds left."
    yield Track("Fuel leak", range(_LEAK_ROUNDS, -1, -1), drained, left_now)
    leaking = {leak.part for leak in airframe.having("oil-leak")}
    for number, engine in enumerate(airframe.engines):
        counter = (engine.oil_rounds or 0) if number in leaking else 0
        state = f"Leaking, counter {counter}" if number in leaking else "No leak"
        yield Track(
            f"Oil rounds, engine {number + 1}" if design.engines > 1 else "Oil rounds",
            range(1, max(counter + 4, _OIL_ROUNDS) + 1),
            counter,
            f"{state}. With a leak, roll HT − counter / 2 each round at full throttle.",
        )


def _figures(weapon: Weapon) -> str:
    follow_up = f" and {weapon.follow_up}" if weapon.follow_up else ""
    return (
        f"Damage {weapon.damage} {weapon.wounding}{follow_up}, Acc {weapon.acc}, range"
        f" {weapon.half_damage:,}/{weapon.max_range:,}, RoF {weapon.rof}, Rcl {weapon.rcl}."
    )


def situation(state: State) -> list[str]:
    return [*_approach(state), *_run_in(state)]


def _run_in(state: State) -> list[str]:
    rounds = run_in_left(state)
    if rounds > 0 and any(map(carries_bombs, planes_flying(state))):
        return [f"The bombers are {counted(rounds, 'round')} from the target."]
    return []


def _approach(state: State) -> list[str]:
    fight = the_fight(state)
    if fight.contact == "joined" or not fight.altitude:
        return ["No contact yet."] if fight.contact == "none" else []
    place = f"The enemy is {fight.altitude}" + (
        f", heading {fight.heading}" if fight.heading else ""
    )
    seen = {"none": "; no contact yet", "mutual": "; both sides have seen each other"}
    return [f"{place}{seen.get(fight.contact, '')}."]


def faults(machine: AircraftView) -> list[Fault]:
    airframe, full = machine.airframe, machine.design.hp
    found = [
        Fault(f"{_effect(machine, d)}{_origin(machine, d)}", d.cause or d.id, d.kind, d.id)
        for d in airframe.defects
    ]
    if airframe.hp < full:
        slowed = " and half speed" if airframe.slowed_by else ""
        found.append(Fault(f"{figure(airframe.hp)} of {full} HP{slowed}", airframe.last_hit, "hp"))
    return found


def _defect_sheet(machine: AircraftView, defect: Defect) -> dict[str, Any]:
    state = machine.state
    return {
        "id": defect.id,
        "kind": defect.kind,
        "words": _effect(machine, defect),
        "date": defect.date,
        "sortie": _sortie_number(state, defect),
        "shooter": defect.shooter and name_of(state, defect.shooter),
        "cause": defect.cause,
        "reason": defect.reason,
    }


def _handling(machine: AircraftView) -> int:
    return sum(modifier.value for modifier in machine.handling())


def _oil_rounds(machine: AircraftView) -> int | None:
    counters = (engine.oil_rounds for engine in machine.airframe.engines)
    return max((counter for counter in counters if counter is not None), default=None)


def _working(machine: AircraftView, group: GunGroup) -> list[int]:
    sound = set(machine.unbroken_guns()) - set(machine.airframe.jammed)
    return [gun for gun in group.guns if gun in sound]


def _effect(machine: AircraftView, defect: Defect) -> str:
    detail = COMPONENTS[defect.kind].effect
    if defect.kind == "weapon" and defect.part is not None:
        detail = machine.design.barrels[defect.part].weapon.name
    elif defect.kind == "oil-leak" and defect.part is not None:
        which = f"engine {defect.part + 1}, " if machine.design.engines > 1 else ""
        detail = f"{which}counter {machine.airframe.engines[defect.part].oil_rounds}"
    return COMPONENTS[defect.kind].words + because(detail)


def _origin(machine: AircraftView, defect: Defect) -> str:
    state = machine.state
    when = (
        f"in sortie {number}" if (number := _sortie_number(state, defect)) else f"on {defect.date}"
    )
    source = f"{surname_of(state, defect.shooter)}'s fire" if defect.shooter else defect.reason
    return f" from {source} {when}" if source else f" {when}"


def _sortie_number(state: State, defect: Defect) -> int | None:
    """That of the sortie in whose record it stands, where a correction may have put it."""
    sortie = state.get(DefectRecord, defect.id).sortie
    return sortie and state.get(Sortie, sortie).number
