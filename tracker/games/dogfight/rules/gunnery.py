"""Firing a burst, and dodging it."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, Self

from msgspec.structs import replace

from tracker.core.ask import Ask, Flyer, Override, OwnFlyer
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.rolling import Check, Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.limits import Name
from tracker.core.names import name_of, plain, surname_of
from tracker.core.phrasing import counted, listed
from tracker.core.remedy import Advice, Draft
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.gamelib.gurps import ranged
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import Condition, GunJammed
from tracker.games.dogfight.rules.attacks import on_the_burst
from tracker.games.dogfight.rules.bombing import cover_for
from tracker.games.dogfight.rules.bursts_ahead import foresee_bursts
from tracker.games.dogfight.rules.design import Location
from tracker.games.dogfight.rules.fight import Burst, Pairing, alert, mark, note_fighting, the_fight
from tracker.games.dogfight.rules.hits import TO_HIT, AircraftHit, strike
from tracker.games.dogfight.rules.pairings import (
    Engage,
    Leave,
    attacks_by,
    on_the_tail_of,
    pull_out,
)
from tracker.games.dogfight.rules.plane import FlightView, GunGroup, plane_of, planes_flying
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import flight_of

POINT_BLANK = 20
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
            now = state.get(CampaignInfo).round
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


class HitsDodged(Event, frozen=True):
    pilot: PilotId
    shooter: PilotId
    dodged: int
    left: int
    cause: int

    owned_by = "pilot"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        state.get(Pilot, self.shooter).record.hits -= self.dodged

    def words(self, state: State) -> str:
        dodged = f"{self.dodged} of them" if self.left else "the burst"
        return f"{surname_of(state, self.pilot)} dodges {dodged}"


class AimedBurst(NamedTuple):
    """One burst as it is lined up."""

    plane: FlightView
    shooter: Pilot
    target: FlightView
    pairing: Pairing
    group: GunGroup
    half: bool = False
    called: Location | None = None
    # The target's yards per second as it was lined up, if the first burst could slow it.
    target_speed: int | None = None

    @property
    def spent(self) -> tuple[tuple[int, int], ...]:
        return self._rounds_in(seconds=2 if rulebook.LONG_BURSTS.is_on(self.plane.state) else 1)

    @property
    def shots(self) -> int:
        """The rounds that can hit. However long the burst, it bears for one second."""
        return sum(rounds for _, rounds in self._rounds_in(seconds=1))

    def _rounds_in(self, seconds: int) -> tuple[tuple[int, int], ...]:
        rate = max(self.group.weapon.rof // 2, 1) if self.half else self.group.weapon.rof
        ammunition = self.plane.airframe.ammunition
        return tuple((gun, min(rate * seconds, ammunition[gun])) for gun in self.group.guns)

    @property
    def skill(self) -> int:
        """Fixed guns are aimed by flying, so Piloting limits Gunner (B467)."""
        profile = self.shooter.profile
        return profile.gunner if self.group.station else min(profile.gunner, profile.piloting)

    @property
    def target_number(self) -> int:
        """What the attack needs, before any modifier of the GM's."""
        return self.skill + sum(modifier.value for modifier in self.modifiers())

    def modifiers(self) -> list[Modifier]:
        state, design, target = self.plane.state, self.plane.design, self.target
        skids = self.plane.marks("hazard")
        aim = design.sights
        # H: a gunner who swings his gun after a crossing fighter has no time to Aim.
        if rulebook.AIMING.of(state) == "free" and not self.group.station:
            aim += self.group.weapon.acc
        speed = target.yards_per_second if self.target_speed is None else self.target_speed
        modifiers = [
            ranged.AIM(0 if skids else ranged.steadied(aim, design.stability)),
            ranged.SIZE(target.design.size),
            ranged.speed_range((self.pairing.range or POINT_BLANK) + speed),
            ranged.rapid_fire(self.shots),
            ranged.CALLED_SHOT(TO_HIT[self.called or "body"]),
            *cover_for(target, self.plane),
            *on_the_burst(target if self.group.station else self.plane, own=not self.group.station),
            *self.plane.shock(self.shooter.id),
            *(rulebook.HAZARD(skid.value, skid.cause) for skid in skids),
        ]
        if rulebook.CONVERGENCE.is_on(state):
            modifiers.append(rulebook.SPREAD(-(self.pairing.range // 100)))
        spoiled = self.pairing.spoiled
        if spoiled and spoiled.round == state.get(CampaignInfo).round and not self.group.station:
            modifiers.append(rulebook.BARREL_ROLL(spoiled.penalty, spoiled.cause))
        return modifiers


def _fixed_guns(state: State, pilots: list[int]) -> list[str]:
    planes = (plane for plane in planes_flying(state) if plane.pilot.id in pilots)
    return [group.weapon.name for plane in planes for group in plane.fixed_guns()]


class Fire(Command, frozen=True):
    """An Attacker fires.

    Each group of fixed guns fires a burst.
    """

    verb = "fire"
    title = "Fire"
    noun = "shot"
    link = "Aim…"
    shown_on = ("board",)
    conduct = "play"
    purposes = rulebook.BURST_ROLLS

    pilot: OwnFlyer
    target: Annotated[
        Flyer | None,
        Ask("Which Defender, of several. Default: the nearest.", players=True, folded=True),
    ] = None
    half: Annotated[bool, Ask("At half the rate of fire.", label="At half rate", players=True)] = (
        False
    )
    aim_at: Annotated[Location | None, Ask("A called shot.", players=True)] = None
    guns: Annotated[
        Name | None,
        Ask(
            "Only these guns, like ff. Default: all that are fixed.",
            label="Guns, if not all",
            players=True,
            metavar="NAME",
            names=_fixed_guns,
        ),
    ] = None
    reason: Annotated[Override, Ask(folded=True)] = None

    def given_for(self) -> int:
        return self.pilot

    def resolved(self, state: State) -> Self:
        attacks = attacks_by(state, plane_of(state, self.pilot))
        if self.target or not attacks:
            return self
        now = state.get(CampaignInfo).round
        nearest = min(attacks, key=lambda pairing: (pairing.lull == now, pairing.range))
        return replace(self, target=nearest.defender)

    def decide(self, state: State, dice: Dice) -> Events:
        plane = plane_of(state, self.pilot)
        pairing = self._pairing(state, plane)
        if bar := bar_to_firing(state, plane, pairing):
            yield from unless_overridden(bar, self.reason)
        for shot in self.shots(state, plane, pairing):
            if shot.target.flight.flying:
                yield from fire_burst(state, dice, shot)
        yield from pull_out(state, plane)

    def look_ahead(self, ahead: Lookahead) -> None:
        plane = plane_of(ahead.state, self.pilot)
        foresee_bursts(ahead, self.shots(ahead.state, plane, self._pairing(ahead.state, plane)))

    def shots(self, state: State, plane: FlightView, pairing: Pairing) -> list[AimedBurst]:
        groups = plane.fixed_guns()
        if not groups:
            raise Refused(
                f"{plane.name} has no gun that can fire",
                "break off",
                Run("head for home", Leave(plane.pilot.id)),
            )
        wanted = plain(self.guns or "").replace(" ", "")
        named = [group for group in groups if wanted in plain(group.weapon.name).replace(" ", "")]
        if not named:
            ready = listed((group.weapon.name for group in groups), "or")
            raise Refused(f"{plane.name} has no {self.guns!r} that can fire: choose {ready}.")
        reaching = [group for group in named if pairing.range <= group.weapon.max_range]
        if not reaching:
            raise Refused(f"No gun reaches {pairing.range:,} yards: close the range first.")
        target = plane_of(state, pairing.defender)
        return [
            AimedBurst(
                plane=plane,
                shooter=plane.pilot,
                target=target,
                pairing=pairing,
                group=g,
                half=self.half,
                called=self.aim_at,
                target_speed=target.yards_per_second,
            )
            for g in reaching
        ]

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        hits = [event for event in events if isinstance(event, AircraftHit)]
        downed = flight_of(state, self.target or self.pilot).status == "downed"
        return {"hits": len(hits), "injury": sum(hit.injury for hit in hits), "downed": downed}

    def _pairing(self, state: State, plane: FlightView) -> Pairing:
        quarry = self.target and plane_of(state, self.target).pilot.id
        for pairing in attacks_by(state, plane):
            if pairing.defender == quarry:
                return pairing
        if not quarry and on_the_tail_of(state, plane):
            raise Refused(
                f"{plane.name} is the Defender, and only the Attacker fires",
                Run("win the initiative in a round", Draft("round")),
                Run("set the roles", Draft("engage")),
            )
        whom = surname_of(state, quarry) if quarry else "anyone"
        attack = Engage(plane.pilot.id, quarry) if quarry else Draft("engage")
        raise Refused(
            f"{plane.name} is not attacking {whom}", Run("set up the attack first", attack)
        )


def bar_to_firing(state: State, plane: FlightView, pairing: Pairing) -> str | None:
    """Why the Attacker cannot fire in this pairing now, if so."""
    if plane.marks("fired"):
        return Advice(
            f"{plane.name} has already fired this round", Run("fly the next", Draft("round"))
        )
    if pairing.lull == state.get(CampaignInfo).round:
        return "Nobody in a pairing fires in the round of its new initiative"
    if pairing.formed == state.get(CampaignInfo).round and rulebook.LINE_UP.is_on(state):
        return Advice(f"{plane.name} has yet to line up", Run("fly a round", Draft("round")))
    if plane.marks("dive") or plane.marks("blackout"):
        return f"{plane.name} has lost this round's shot to a dive or a blackout"
    return None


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
        dodge = _dodge(state, dice, target, burst)
        if dodge.success:
            dodged = hits if dodge.critical_success else min(1 + dodge.margin, hits)
            hits -= dodged
            yield HitsDodged(target.pilot.id, shooter, dodged, hits, dodge.seq)
    yield from strike(
        state,
        dice,
        shooter,
        target,
        weapon,
        count=hits,
        yards=shot.pairing.range,
        called=shot.called,
        cause=burst,
    )


def _dodge(state: State, dice: Dice, plane: FlightView, burst: int) -> Check:
    pilot, profile = plane.pilot, plane.pilot.profile
    base = profile.piloting // 2
    terms = [*plane.handling(), rulebook.COMBAT_REFLEXES(int(profile.combat_reflexes))]
    fp = profile.fp - the_fight(state).fatigue.get(pilot.id, 0)
    if 3 * pilot.hp < profile.hp or 3 * fp < profile.fp:
        dodge = base + sum(term.value for term in terms)
        terms.append(rulebook.REELING(-max(dodge // 2, 0)))
    return dice.check(pilot.id, rulebook.DODGE, base, *terms, cause=burst)
