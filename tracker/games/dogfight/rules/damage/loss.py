"""The ways in which an aircraft is lost, and what becomes of its crew (H)."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.core.command import Events
from tracker.core.dice.notation import Notation
from tracker.core.dice.rolling import Check, Dice
from tracker.core.names import name_of
from tracker.core.revision import revised, since
from tracker.core.state import State
from tracker.gamelib.events import AircraftEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.coming_down import (
    is_ditching,
    on_airfield_landing,
    on_forced_landing,
    rather_jumps,
)
from tracker.games.dogfight.rules.damage.wounds import FATAL_MULTIPLE, multiples_crossed, wound
from tracker.games.dogfight.rules.home.journey import CameInToLand, arrive
from tracker.games.dogfight.rules.plane import FlightView
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged
from tracker.squadron.model.sortie_events import BailedOut
from tracker.squadron.sorties.losses import CameDown, LossTraced, bring_down


class Blame(NamedTuple):
    """What a loss is put down to.

    `why` is one of the `LOSS_CAUSES`, `cause` is the event that did it, and `harm` is the damage
    done by each pilot who shares the credit.
    """

    why: str
    cause: int | None
    harm: Mapping[int, int]


class AircraftDisabled(AircraftEvent, frozen=True):
    """An airframe at 0 HP or less gives out. It can only glide."""

    category = "damage"
    public = True
    grave = True

    cause: int

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} is disabled, and cannot stay in the air"


def abandon(state: State, dice: Dice, plane: FlightView, how: str, blame: Blame) -> Events:
    """The aircraft is lost in the air. Whoever is conscious bails out."""
    yield from _lose(state, plane, how, blame)
    for person in plane.crew():
        downed = plane.flight.out_event or state.seq
        if not plane.is_awake(person):
            yield PilotStatusChanged(person.id, "killed", "went down with the aircraft", downed)
            continue
        yield BailedOut(person.id, downed)
        skill = person.profile.parachuting
        roll = dice.check(person.id, rulebook.PARACHUTE, skill, cause=state.seq)
        if roll.critical_failure:
            yield PilotStatusChanged(person.id, "killed", "the parachute failed", roll.seq)
        elif roll.failure:
            yield from _hurt(state, dice, plane, person, "parachute landing", roll)


def hold_together(state: State, dice: Dice, plane: FlightView, before: int, cause: int) -> Events:
    """HT at each multiple of HP below 0 that was just reached, and no hope at five times."""
    full, now = plane.design.hp, plane.airframe.hp
    if now > -FATAL_MULTIPLE * full:
        for _ in multiples_crossed(before, now, full):
            roll = dice.check(plane.pilot.id, rulebook.AIRFRAME, plane.design.ht, cause=cause)
            if roll.failure:
                cause = roll.seq
                break
        else:
            return
    blame = Blame("airframe", cause, plane.flyer.harm)
    yield from abandon(state, dice, plane, "shot to pieces", blame)


@revised(2, was=f"{rulebook.REVISION_1}:disable")
def disable(state: State, dice: Dice, plane: FlightView, cause: int) -> Events:
    """B483: a machine that fails HT at 0 HP or less stops working, and is not destroyed."""
    yield AircraftDisabled(plane.id, cause)
    yield from come_down(state, dice, plane, Blame("airframe", state.seq, plane.flyer.harm))


@revised(2, was=f"{rulebook.REVISION_1}:come_down")
def come_down(state: State, dice: Dice, plane: FlightView, blame: Blame) -> Events:
    """The aircraft can fly no further. It lands where it is, unless the pilot would rather jump."""
    if plane.journey and not plane.journey.miles_left:
        yield from land_at_airfield(state, dice, plane, blame, glide=True)
    elif rather_jumps(plane, plane.ground_below):
        yield from abandon(state, dice, plane, "abandoned", blame)
    else:
        yield from force_land(state, dice, plane, blame)


def force_land(state: State, dice: Dice, plane: FlightView, blame: Blame) -> Events:
    pilot, ground = plane.pilot, plane.ground_below
    terms = on_forced_landing(plane, ground)
    roll = dice.check(pilot.id, rulebook.LANDING, pilot.profile.piloting, *terms, cause=blame.cause)
    if ditching := is_ditching(state, ground):
        how = "crashed into the sea" if roll.failure else "ditched"
    else:
        how = "wrecked in a forced landing" if roll.failure else "force-landed"
    blame, wrecked = blame._replace(cause=roll.seq), roll.failure or ditching
    yield from _lose(state, plane, how, blame, wrecked=wrecked, ditched=roll.success and ditching)
    if roll.critical_failure and rulebook.WAY_HOME.is_on(state):
        end = "drowned" if ditching else "crashed"
        for person in plane.crew():
            yield PilotStatusChanged(person.id, "killed", end, plane.flight.out_event)
    elif roll.failure:
        yield from _pile_up(state, dice, plane, roll)


def land_at_airfield(
    state: State, dice: Dice, plane: FlightView, blame: Blame, *, glide: bool
) -> Events:
    """A landing that takes a Piloting roll. With `glide`, it has to be made at the first try."""
    yield CameInToLand(plane.pilot.id, plane.id, glide, blame.cause)
    pilot, terms = plane.pilot, on_airfield_landing(plane, glide=glide)
    roll = dice.check(pilot.id, rulebook.LANDING, pilot.profile.piloting, *terms, cause=state.seq)
    if roll.success:
        yield from arrive(state, plane, roll.seq)
    else:
        yield from _lose(state, plane, "crashed on landing", blame._replace(cause=roll.seq))
        yield from _pile_up(state, dice, plane, roll)


def without_its_pilot(
    state: State, dice: Dice, plane: FlightView, harm: Mapping[int, int]
) -> Events:
    """An aircraft goes down as soon as its pilot is dead or unconscious."""
    if plane.airborne and not plane.is_awake(plane.pilot):
        how = "pilot killed" if plane.pilot.status == "killed" else "pilot unconscious"
        yield from abandon(state, dice, plane, how, Blame("pilot", state.seq, harm))


def crash(state: State, plane: FlightView) -> Events:
    """Into the ground, with no time to get out. Those who had damaged it share the credit."""
    blame = Blame("dive", state.seq, plane.flyer.harm)
    yield from _lose(state, plane, "dived into the ground", blame)
    for person in plane.crew():
        yield PilotStatusChanged(person.id, "killed", "crashed", plane.flight.out_event)


def _lose(
    state: State,
    plane: FlightView,
    how: str,
    blame: Blame,
    *,
    wrecked: bool = True,
    ditched: bool = False,
) -> Events:
    """Nobody of the enemy's sees a loss on the way home."""
    miles, ground, harm = plane.miles_from_base, plane.ground_below, dict(blame.harm)
    yield from bring_down(
        state, plane.flight, how, harm=harm, cause=blame.cause, wrecked=wrecked, seen=miles is None
    )
    if ditched or miles is not None:
        yield CameDown(plane.id, ground, miles, ditched, plane.flight.out_event)
    yield from _trace(state, plane, blame.why)


@since(2)
def _trace(state: State, plane: FlightView, why: str) -> Events:
    yield LossTraced(plane.id, why, plane.flight.out_event)


def _pile_up(state: State, dice: Dice, plane: FlightView, landing: Check) -> Events:
    for person in plane.crew():
        yield from _hurt(state, dice, plane, person, "crash landing", landing)


def _hurt(
    state: State, dice: Dice, plane: FlightView, person: Pilot, place: str, failed: Check
) -> Events:
    """A failed landing does 1d, and a critical failure 3d."""
    injury = Notation(3 if failed.critical_failure else 1)
    roll = dice.roll(person.id, rulebook.CRASH, dice=injury, cause=failed.seq)
    if roll.result > 0:
        yield from wound(state, dice, plane, person, roll.result, place, cause=roll.seq)
