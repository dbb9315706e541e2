"""What the hits of one burst do to an aircraft."""

import math
from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from tracker.core.command import Events
from tracker.core.dice.notation import parse_notation
from tracker.core.dice.rolling import Dice
from tracker.core.event import PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import figure
from tracker.core.revision import since
from tracker.core.state import State
from tracker.gamelib.events import AircraftEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import AircraftSlowed, Condition
from tracker.games.dogfight.rules.damage.components import roll_component
from tracker.games.dogfight.rules.damage.loss import (
    Blame,
    abandon,
    hold_together,
    without_its_pilot,
)
from tracker.games.dogfight.rules.damage.occupants import (
    PENETRATION_PER_DIE,
    find_occupant,
    hit_occupant,
)
from tracker.games.dogfight.rules.design import Location
from tracker.games.dogfight.rules.fight import the_fight
from tracker.games.dogfight.rules.guns.aiming import AimedBurst
from tracker.games.dogfight.rules.plane import FlightView
from tracker.squadron.model.turn import ask_again

# B554. Every other result is the body.
LOCATIONS: Mapping[int, Location] = {
    6: "wing",
    7: "wing",
    11: "canopy",
    13: "wing",
    14: "wing",
    17: "vitals",
    18: "vitals",
}
WOUNDING = {
    "book": {"pi": "1/3", "pi+": "1/2", "pi++": "1", "vitals": "3"},
    "campaign": {"pi": "1/3", "pi+": "1/2", "pi++": "1/2", "vitals": "1"},
}
ON_FLESH = {"pi": "1", "pi+": "3/2", "pi++": "2"}


class AircraftHit(AircraftEvent, frozen=True):
    """One round strikes an aircraft.

    `injury` is (`damage` − `dr`) × `multiplier` + `follow_up`, less any excess on a wing. It is 0
    if the round went through the canopy and struck someone instead.
    """

    category = "hit"

    shooter: PilotId
    weapon: str
    location: Location
    damage: int
    halved: bool
    dr: int
    multiplier: str
    follow_up: int
    injury: int
    crippling: bool
    hp: int
    cause: int

    @property
    def penetration(self) -> int:
        return max(self.damage - self.dr, 0)

    @property
    def may_find_someone(self) -> bool:
        return self.location in ("body", "canopy") and self.penetration >= PENETRATION_PER_DIE

    def fold(self, state: State) -> None:
        airframe = state.get(Condition, self.aircraft)
        airframe.hp = self.hp
        ask_again(state, self.aircraft, hit=True)
        if self.injury:
            airframe.last_hit = state.seq
            harm = the_fight(state).enter(self.aircraft).harm
            harm[self.shooter] = harm.get(self.shooter, 0) + self.injury

    def words(self, state: State) -> str:
        damage = f"{self.damage}{' (halved by range)' if self.halved else ''}"
        if self.penetration and not self.injury:
            return f"{self.enemy_words(state)}: {damage} − DR {self.dr} strikes someone aboard"
        if not self.injury:
            return f"{self.enemy_words(state)}: {damage} does not get through DR {self.dr}"
        shell = f" + {self.follow_up} follow-up" if self.follow_up else ""
        crippled = ", which cripples it" if self.crippling else ""
        return (
            f"{self.enemy_words(state)}: ({damage} − DR {self.dr}) × {self.multiplier}{shell}"
            f" = {self.injury} injury{crippled}, {figure(self.hp)} HP left"
        )

    def enemy_words(self, state: State) -> str:
        shooter, aircraft = surname_of(state, self.shooter), name_of(state, self.aircraft)
        return f"{shooter} hits {aircraft}'s {self.location}"


def strike(state: State, dice: Dice, shot: AimedBurst, count: int, cause: int) -> Events:
    """The hits land together. Then come the components, the occupants and the airframe."""
    shooter, target, before = shot.shooter.id, shot.target, shot.target.airframe.hp
    penetrating: list[tuple[int, AircraftHit]] = []
    # R: only a burst's first hit that could find someone aboard rolls for it.
    occupant_rolled = False
    fragments: tuple[int, AircraftHit] | None = None
    for _ in range(count):
        hit = _roll_hit(state, dice, shot, cause)
        found = None
        if hit.may_find_someone and not occupant_rolled:
            occupant_rolled = True
            if _is_through_glass(state, hit):
                found = yield from find_occupant(state, dice, shot, hit.cause)
            else:
                fragments = state.seq + 1, hit
        if found:
            yield replace(hit, injury=0, follow_up=0, hp=target.airframe.hp)
            bullet = int(hit.penetration * Fraction(ON_FLESH[shot.group.weapon.wounding]))
            found = found._replace(cause=state.seq)
            yield from hit_occupant(dice, shot, found, hit.penetration, bullet)
            continue
        yield hit
        if hit.injury:
            penetrating.append((state.seq, hit))

    rolls = rulebook.COMPONENT_ROLLS.of(state)
    for seq, hit in {"hit": penetrating, "burst": penetrating[:1], "off": []}[rolls]:
        injury = hit.injury if rolls == "hit" else before - target.airframe.hp
        wing = hit.location == "wing"
        yield from roll_component(dice, shooter, target, wing=wing, injury=injury, hit=seq)

    if fragments:
        seq, hit = fragments
        if found := (yield from find_occupant(state, dice, shot, seq)):
            yield from hit_occupant(dice, shot, found, hit.penetration)
    yield from without_its_pilot(state, dice, target, {shooter: 1})

    for seq, hit in penetrating:
        if hit.crippling and target.flight.flying:
            blame = Blame("wing", seq, {shooter: 1})
            yield from abandon(state, dice, target, "wing shot off", blame)
    if penetrating and target.flight.flying:
        last_hit, _ = penetrating[-1]
        yield from hold_together(state, dice, target, before, last_hit)
    for seq, hit in penetrating:
        if 2 * hit.injury > target.design.hp and target.flight.flying:
            yield from _risk_fire(state, dice, target, hit, seq)
            yield from _risk_power(state, dice, target, hit, seq)


@since(2, before=False)
def _is_through_glass(state: State, hit: AircraftHit) -> bool:
    """B554: a hit on the canopy that finds someone aboard strikes them instead of the airframe."""
    return hit.location == "canopy"


@since(2)
def _risk_power(state: State, dice: Dice, plane: FlightView, hit: AircraftHit, seq: int) -> Events:
    """B554: a major wound to the body may halve Move. R: only once, and the vitals are in it."""
    if hit.location in ("body", "vitals") and plane.flight.flying and not plane.airframe.slowed_by:
        roll = dice.check(plane.pilot.id, rulebook.MOVE, plane.design.ht, cause=seq)
        if roll.failure:
            yield AircraftSlowed(plane.id, roll.seq)


def _roll_hit(state: State, dice: Dice, shot: AimedBurst, cause: int) -> AircraftHit:
    shooter, target, weapon, location = shot.shooter.id, shot.target, shot.group.weapon, shot.called
    if location is None and rulebook.RANDOM_LOCATION.is_on(state):
        place = dice.roll(shooter, rulebook.LOCATION, cause=cause)
        location, cause = LOCATIONS.get(min(place.result, 18)), place.seq
    location = location or "body"
    roll = dice.roll(shooter, rulebook.DAMAGE, dice=parse_notation(weapon.damage), cause=cause)
    halved = shot.pairing.range >= weapon.half_damage
    damage = max(roll.result, 0) // (2 if halved else 1)
    dr = math.ceil(target.design.dr / 2) if location == "canopy" else target.design.dr
    wounding = WOUNDING[rulebook.LETHALITY.of(state)]
    multiplier = wounding["vitals" if location == "vitals" else weapon.wounding]
    injury = follow_up = 0
    if damage > dr:
        if weapon.follow_up:
            shell = parse_notation(weapon.follow_up)
            follow_up = max(
                dice.roll(shooter, rulebook.DAMAGE, dice=shell, cause=roll.seq).result, 0
            )
        injury = max(int((damage - dr) * Fraction(multiplier)), 1) + follow_up
    crippling = location == "wing" and 2 * injury > target.design.hp
    if crippling:
        injury = target.design.hp // 2 + 1
    return AircraftHit(
        aircraft=target.id,
        shooter=shooter,
        weapon=weapon.name,
        location=location,
        damage=damage,
        halved=halved,
        dr=dr,
        multiplier=multiplier,
        follow_up=follow_up,
        injury=injury,
        crippling=crippling,
        hp=target.airframe.hp - injury,
        cause=roll.seq,
    )


def _risk_fire(state: State, dice: Dice, plane: FlightView, hit: AircraftHit, seq: int) -> Events:
    shell = rulebook.SHELL(-3 if hit.follow_up else 0, seq)
    vitals = rulebook.VITALS(-3 if hit.location == "vitals" else 0, seq)
    roll = dice.check(plane.pilot.id, rulebook.FIRE, plane.design.ht, shell, vitals, cause=seq)
    if roll.failure:
        blame = Blame("fire", roll.seq, {hit.shooter: 1})
        yield from abandon(state, dice, plane, "set on fire", blame)
