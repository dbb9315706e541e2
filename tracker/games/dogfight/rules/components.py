"""Random damage: what a burst breaks."""

from tracker.core.command import Events
from tracker.core.dice.notation import Notation, nearest_face
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.rolling import Dice
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import DefectAverted, DefectSuffered
from tracker.games.dogfight.rules.component_table import COMPONENTS
from tracker.games.dogfight.rules.leaks import start_losing_fuel
from tracker.games.dogfight.rules.plane import AircraftView, FlightView

# Only a GM's modifier can make every result impossible, and that must not roll for ever.
_MOST_REROLLS = 100


def roll_component(
    state: State,
    dice: Dice,
    shooter: int | None,
    target: FlightView,
    *,
    wing: bool,
    injury: int,
    hit: int,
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
    yield from suffer(
        state,
        dice,
        target,
        DefectSuffered(
            aircraft=target.id,
            kind=kind,
            part=part,
            shooter=shooter,
            reason=None,
            cause=roll.seq,
            hit=hit,
        ),
    )


def suffer(state: State, dice: Dice, machine: AircraftView, defect: DefectSuffered) -> Events:
    """Add a defect, unless the part can get no worse. In flight, a fuel leak starts its counter."""
    same = [each for each in machine.airframe.having(defect.kind) if each.part == defect.part]
    component = COMPONENTS[defect.kind]
    if component.most and len(same) >= component.most:
        yield DefectAverted(machine.id, defect.kind, component.no_worse, defect.cause)
        return
    yield defect
    if defect.kind == "fuel-leak" and (flight := machine.airborne):
        yield from start_losing_fuel(dice, FlightView(state, flight), state.seq)


def _which_engine(dice: Dice, shooter: Who, target: FlightView, cause: int) -> int:
    engines = target.design.engines
    if engines == 1:
        return 0
    roll = dice.roll(shooter, rulebook.ENGINE, dice=Notation(1, engines), cause=cause)
    return nearest_face(roll.result, engines) - 1
