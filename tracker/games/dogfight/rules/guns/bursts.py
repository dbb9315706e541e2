"""One burst, from fixed guns or from a gunner: the attack roll, and the Dodge."""

from tracker.core.command import Events
from tracker.core.dice.rolling import Check, Dice
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.gamelib import ranged
from tracker.gamelib.events import PilotEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import Condition, GunJammed
from tracker.games.dogfight.rules.damage.hits import strike
from tracker.games.dogfight.rules.fight import (
    Burst,
    alert,
    mark,
    note_fighting,
    the_fight,
    this_round,
)
from tracker.games.dogfight.rules.guns.aiming import AimedBurst
from tracker.games.dogfight.rules.plane import FlightView, GunGroup, plane_of
from tracker.squadron.model.pilot import Pilot

MALFUNCTION = 17


class BurstFired(Event, frozen=True):
    """Like guns fire one burst.

    `spent` is each gun's number with the rounds that it fired. `hits` are before any Dodge.
    """

    shooter: PilotId
    aircraft: AircraftId
    target: AircraftId
    pairing: int
    weapon: str
    station: str | None
    range: int
    spent: tuple[tuple[int, int], ...]
    hits: int
    cause: int

    owned_by = "shooter"
    category = "action"
    public = True

    @property
    def shots(self) -> int:
        return sum(rounds for _, rounds in self.spent)

    def fold(self, state: State) -> None:
        note_fighting(state, self.aircraft, self.target)
        ammunition = state.get(Condition, self.aircraft).ammunition
        for gun, rounds in self.spent:
            ammunition[gun] -= rounds
        record = state.get(Pilot, self.shooter).record
        record.bursts += 1
        record.hits += self.hits
        alert(state, self.target)
        if self.station is None:
            mark(state, self.shooter, "fired")
            now = this_round(state)
            the_fight(state).last_bursts[self.aircraft] = Burst(state.seq, now, self.range)

    def words(self, state: State) -> str:
        shooter = surname_of(state, self.shooter)
        who = (
            f"{name_of(state, self.aircraft)}'s {self.station} gunner" if self.station else shooter
        )
        outcome = f"{self.hits} on target" if self.hits else "a miss"
        return (
            f"{who} fires {counted(self.shots, 'round')} of {self.weapon} at"
            f" {name_of(state, self.target)} from {self.range:,} yards: {outcome}"
        )


class HitsDodged(PilotEvent, frozen=True):
    shooter: PilotId
    dodged: int
    left: int
    cause: int

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        state.get(Pilot, self.shooter).record.hits -= self.dodged

    def words(self, state: State) -> str:
        dodged = f"{self.dodged} of them" if self.left else "the burst"
        return f"{surname_of(state, self.pilot)} dodges {dodged}"


def fire_burst(state: State, dice: Dice, shot: AimedBurst) -> Events:
    shooter, target, weapon = shot.shooter.id, shot.target, shot.group.weapon
    attack = dice.check(shooter, rulebook.ATTACK, shot.skill, *shot.modifiers())
    hits = ranged.hits_scored(attack, weapon.rcl, shot.shots)
    caught = target.is_caught_unaware
    yield BurstFired(
        shooter=shooter,
        aircraft=shot.plane.id,
        target=target.id,
        pairing=shot.pairing.id,
        weapon=weapon.name,
        station=shot.group.station,
        range=shot.pairing.range,
        spent=shot.spent,
        hits=hits,
        cause=attack.seq,
    )
    burst = state.seq
    if attack.total >= MALFUNCTION and rulebook.JAMS.is_on(state):
        yield GunJammed(shot.plane.id, shot.group.guns[0], attack.seq)
    if hits and not (attack.critical_success or caught or target.marks("blackout")):
        dodge = _dodge(dice, target, burst)
        if dodge.success:
            dodged = hits if dodge.critical_success else min(1 + dodge.margin, hits)
            hits -= dodged
            yield HitsDodged(target.pilot.id, shooter, dodged, hits, dodge.seq)
    yield from strike(state, dice, shot, hits, burst)


def _dodge(dice: Dice, plane: FlightView, burst: int) -> Check:
    pilot, profile = plane.pilot, plane.pilot.profile
    base = profile.piloting // 2
    terms = [*plane.handling(), rulebook.COMBAT_REFLEXES(int(profile.combat_reflexes))]
    if plane.pilot_is_badly_wounded or 3 * plane.fp_left < profile.fp:
        dodge = base + sum(term.value for term in terms)
        terms.append(rulebook.REELING(-max(dodge // 2, 0)))
    return dice.check(pilot.id, rulebook.DODGE, base, *terms, cause=burst)


def return_fire(state: State, dice: Dice, plane: FlightView) -> Events:
    """H: one station bears on each pursuer, the nearest first, inside its guns' 1/2D range."""
    if plane.marks("dive"):
        return
    now = this_round(state)
    pursuers = sorted(
        (pairing for pairing in plane.pursuers() if pairing.lull != now),
        key=lambda pairing: pairing.range,
    )
    for group in plane.gun_groups():
        bears = group.station and pursuers and pursuers[0].range < group.weapon.half_damage
        if bears and is_manned(plane, group):
            pairing = pursuers.pop(0)
            target = plane_of(state, pairing.attacker)
            shot = AimedBurst(plane, gunner_of(plane, group), target, pairing, group)
            yield from fire_burst(state, dice, shot)


def gunner_of(plane: FlightView, group: GunGroup) -> Pilot:
    """A gunner who is not on the roster shoots with the pilot's skill, and to his credit."""
    crew = plane.flight.crew
    return plane.state.get(Pilot, crew[group.seat - 1] if group.seat <= len(crew) else crew[0])


def is_manned(plane: FlightView, group: GunGroup) -> bool:
    return plane.is_awake(gunner_of(plane, group)) and group.seat not in plane.flyer.seats_hit
