"""The Attacker's order to fire, and what bars it."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Self

from msgspec.structs import replace

from tracker.core.ask import Ask, Flyer, Override, OwnFlyer
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.names import plain, surname_of
from tracker.core.phrasing import listed
from tracker.core.remedy import Advice, Draft
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.ahead.bursts import foresee_bursts
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.games.dogfight.rules.fight import Pairing, this_round
from tracker.games.dogfight.rules.guns.aiming import AimedBurst, CalledShot, HalfRate
from tracker.games.dogfight.rules.guns.bursts import fire_burst
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage, Leave, pull_out
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.squadron.model.sortie import flight_of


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
    half: HalfRate = False
    aim_at: CalledShot = None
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
        attacks = plane_of(state, self.pilot).attacks()
        if self.target or not attacks:
            return self
        now = this_round(state)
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
        yield from pull_out(plane)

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
        burst = partial(AimedBurst, plane, plane.pilot, target, pairing)
        return [burst(group, self.half, self.aim_at, target.yards_per_second) for group in reaching]

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        hits = [event for event in events if isinstance(event, AircraftHit)]
        downed = flight_of(state, self.target or self.pilot).status == "downed"
        return {"hits": len(hits), "injury": sum(hit.injury for hit in hits), "downed": downed}

    def _pairing(self, state: State, plane: FlightView) -> Pairing:
        quarry = self.target and plane_of(state, self.target).pilot.id
        for pairing in plane.attacks():
            if pairing.defender == quarry:
                return pairing
        if not quarry and plane.pursuers():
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
    if pairing.lull == this_round(state):
        return "Nobody in a pairing fires in the round of its new initiative"
    if pairing.formed == this_round(state) and rulebook.LINE_UP.is_on(state):
        return Advice(f"{plane.name} has yet to line up", Run("fly a round", Draft("round")))
    if plane.marks("dive") or plane.marks("blackout"):
        return f"{plane.name} has lost this round's shot to a dive or a blackout"
    return None
