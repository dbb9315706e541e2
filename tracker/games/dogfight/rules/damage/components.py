"""Random damage: what a burst breaks."""

from tracker.core.command import Events
from tracker.core.dice.notation import Notation, nearest_face
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import DefectAverted, DefectSuffered
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.leaks import start_losing_fuel
from tracker.games.dogfight.rules.plane import AircraftView, FlightView

# Only a GM's modifier can make every result impossible, and that must not roll for ever.
_MOST_REROLLS = 100


def roll_component(
    dice: Dice, shooter: int | None, target: FlightView, *, wing: bool, injury: int, hit: int
) -> Events:
    """Without a `shooter`, as for flak, the GM rolls."""
    place = "wing" if wing else "body"
    guns = [gun for gun in target.unbroken_guns() if target.design.barrels[gun].place == place]
    kinds = list(COMPONENTS)
    in_reach = [kind for kind in kinds if COMPONENTS[kind].in_a_wing or not wing]
    possible = [kind for kind in in_reach if kind != "weapon" or guns]
    for _ in range(_MOST_REROLLS):
        roll = dice.roll(shooter or GM, rulebook.COMPONENT, cause=hit)
        kind = kinds[nearest_face(roll.result, len(kinds)) - 1]
        if kind in possible:
            break
    else:
        return
    part = None
    if kind == "weapon":
        if 5 * injury <= target.design.hp:
            why = f"{injury} injury is not over a fifth of its HP, so the gun still works"
            yield DefectAverted(target.id, kind, why, roll.seq)
            return
        part = guns[0]
    elif kind == "oil-leak":
        part = _which_engine(dice, shooter or GM, target, roll.seq)
    defect = DefectSuffered(target.id, kind, part, shooter, reason=None, cause=roll.seq, hit=hit)
    yield from suffer(dice, target, defect)


def given_defect(
    machine: AircraftView, kind: str, reason: str | None, *, engine: int | None = None
) -> DefectSuffered:
    """A defect that no hit caused: in the first gun that works, or in the first sound engine."""
    name, engines, part = machine.aircraft.name, machine.design.engines, None
    if kind == "weapon":
        if not machine.unbroken_guns():
            raise Refused(f"{name} has no gun left to damage: leave that out.")
        part = machine.unbroken_guns()[0]
    elif kind == "oil-leak":
        part = (engine or machine.first_sound_engine()) - 1
        if part >= engines:
            raise Refused(f"{name} has no engine {engine}: it has {engines}.")
    return DefectSuffered(machine.id, kind, part, shooter=None, reason=reason, cause=None, hit=None)


def can_get_no_worse(machine: AircraftView, defect: DefectSuffered) -> bool:
    same = [each for each in machine.airframe.having(defect.kind) if each.part == defect.part]
    most = COMPONENTS[defect.kind].most
    return most is not None and len(same) >= most


def suffer(dice: Dice, machine: AircraftView, defect: DefectSuffered) -> Events:
    """Add a defect, unless the part can get no worse. In flight, a fuel leak starts its counter."""
    if can_get_no_worse(machine, defect):
        yield DefectAverted(machine.id, defect.kind, COMPONENTS[defect.kind].no_worse, defect.cause)
        return
    yield defect
    if defect.kind == "fuel-leak" and (flight := machine.airborne):
        yield from start_losing_fuel(dice, FlightView(machine.state, flight), machine.state.seq)


def _which_engine(dice: Dice, shooter: Who, target: FlightView, cause: int) -> int:
    engines = target.design.engines
    if engines == 1:
        return 0
    roll = dice.roll(shooter, rulebook.ENGINE, dice=Notation(1, engines), cause=cause)
    return nearest_face(roll.result, engines) - 1
