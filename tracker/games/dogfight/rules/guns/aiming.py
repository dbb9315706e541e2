"""A burst as it is lined up: its rounds, and what the attack roll needs."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from tracker.core.ask import Ask
from tracker.core.rulebook import Modifier
from tracker.gamelib import ranged
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.design import Location
from tracker.games.dogfight.rules.fight import Pairing, this_round
from tracker.games.dogfight.rules.guns.bombing import cover_for
from tracker.games.dogfight.rules.manoeuvring.attacks import on_the_burst
from tracker.games.dogfight.rules.plane import FlightView, GunGroup
from tracker.squadron.model.pilot import Pilot

POINT_BLANK = 20
TO_HIT: Mapping[Location, int] = {"body": 0, "wing": -2, "canopy": -3, "vitals": -3}
HalfRate = Annotated[bool, Ask("At half the rate of fire.", label="At half rate", players=True)]
CalledShot = Annotated[Location | None, Ask("A called shot.", players=True)]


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
        if spoiled and spoiled.round == this_round(state) and not self.group.station:
            modifiers.append(rulebook.BARREL_ROLL(spoiled.penalty, spoiled.cause))
        return modifiers
