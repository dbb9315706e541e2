"""Who chases whom: forming pairings, initiative, and leaving the fight."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from tracker.core.ask import Ask, Flyer, Override
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.phrasing import listed
from tracker.core.remedy import Advice, Draft
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.fight import (
    Pairing,
    PairingEvent,
    alert,
    live_pairings,
    the_fight,
    this_round,
)
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.squadron.model.sortie import flight_of, sortie_under_way
from tracker.squadron.model.sortie_events import FlightLeft
from tracker.squadron.model.turn import ask_again, ask_everyone

STARTING_RANGE = 500
Range = Annotated[int, Meta(ge=0, le=100_000)]
StartingRange = Annotated[Range, Ask(label="Starting range, in yards")]
Reversal = Literal["initiative", "overshoot", "wing-over", "flew-past"]
Parting = Literal["switched", "broken-off", "shaken-off", "dived-past"]
MPH_A_POINT = 25
FASTEST, SLOWEST = 4, -2
_TACTICS_DEFAULT = -6


class PairingFormed(Event, frozen=True):
    attacker: PilotId
    defender: PilotId
    range: int
    cause: int | None

    owned_by = "attacker"
    category = "action"
    public = True
    outlasts_rulings = True

    def fold(self, state: State) -> None:
        fight = the_fight(state)
        if not fight.pairings:
            ask_everyone(state)
        ask_again(state, flight_of(state, self.defender).aircraft)
        fight.contact = "joined"
        alert(state, self.attacker)
        now = this_round(state)
        fight.pairings.append(
            Pairing(state.seq, self.attacker, self.defender, self.range, self.range, formed=now)
        )

    def words(self, state: State) -> str:
        attacker, defender = surname_of(state, self.attacker), surname_of(state, self.defender)
        return f"{attacker} attacks {defender} from {self.range:,} yards"


class PairingEnded(PairingEvent, frozen=True):
    how: Parting
    cause: int | None

    category = "action"

    def fold(self, state: State) -> None:
        fight = the_fight(state)
        fight.pairings.remove(fight.pairing(self.pairing))

    def words(self, state: State) -> str:
        attacker, defender = self.names(state)
        if self.how == "shaken-off":
            return f"{defender} shakes off {attacker}"
        if self.how == "dived-past":
            return f"{attacker} dives on past {defender}, and has to climb back"
        return f"{attacker} breaks off from {defender}"


class RolesSettled(PairingEvent, frozen=True):
    """A pairing starts afresh. With a `lull`, nobody in it fires this round."""

    range: int
    swapped: bool
    lull: bool
    how: Reversal
    cause: int | None

    category = "action"

    def fold(self, state: State) -> None:
        pairing = the_fight(state).pairing(self.pairing)
        pairing.attacker, pairing.defender, pairing.range = self.attacker, self.defender, self.range
        pairing.lull = this_round(state) if self.lull else None
        pairing.spoiled = None
        alert(state, self.attacker)

    def words(self, state: State) -> str:
        attacker, defender = self.names(state)
        verb = "turns the tables on" if self.swapped else "comes round again on"
        past = ""
        if self.how == "flew-past":
            past = f"{defender if self.swapped else attacker} overshoots, and "
        return f"{past}{attacker} {verb} {defender}, at {self.range:,} yards"


class Engage(Command, frozen=True):
    """Set up a pairing, or switch targets.

    An Attacker who was chasing another turns to the new Defender.
    """

    verb = "engage"
    title = "Engage"
    noun = "new attack"
    hint = "Set up a pairing, or switch targets."
    shown_on = ("board",)
    conduct = "play"

    attacker: Flyer
    defender: Flyer
    range: StartingRange = STARTING_RANGE
    reason: Override = None

    def is_ordinary(self, state: State) -> bool:
        """Once rounds are being flown, any other range is one that nobody has rolled for."""
        return self.range == STARTING_RANGE or not sortie_under_way(state).rounds

    def decide(self, state: State, dice: Dice) -> Events:
        attacker, defender = plane_of(state, self.attacker), plane_of(state, self.defender)
        if attacker.id == defender.id:
            raise Refused(f"{attacker.name} cannot attack the same aircraft: name an opponent.")
        if attacker.flight.camp == defender.flight.camp:
            rule = f"{attacker.name} and {defender.name} are on the same side"
            yield from unless_overridden(rule, self.reason)
        if attacker.is_bomber:
            rule = f"{attacker.name} flies a bomber, which never becomes the Attacker"
            yield from unless_overridden(rule, self.reason)
        for diver in (plane for plane in (attacker, defender) if is_out_of_reach(plane)):
            rule = Advice(f"{diver.name} has yet to climb back", Run("fly on", Draft("round")))
            yield from unless_overridden(rule, self.reason)
        hunter, quarry = attacker.pilot.id, defender.pilot.id
        for pairing in live_pairings(state):
            is_reversed = (pairing.attacker, pairing.defender) == (quarry, hunter)
            if pairing.attacker == hunter or is_reversed:
                yield ended(pairing, "switched")
        yield PairingFormed(hunter, quarry, self.range, None)


class Leave(Command, frozen=True):
    """Head for home, with nobody on your tail.

    One who is being chased has to break off in a round instead.
    """

    verb = "leave"
    title = "Leave the fight"
    noun = "leaving the fight"
    button = "Leave"
    shown_on = ("board",)
    conduct = "play"

    pilot: Flyer
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        plane = plane_of(state, self.pilot)
        if chasers := plane.pursuers():
            names = listed(surname_of(state, pairing.attacker) for pairing in chasers)
            attempt = Draft("round", {"break_off": (plane.pilot.id,)})
            bar = Advice(
                f"{plane.name} must first shake off {names}", Run("try to break off", attempt)
            )
            yield from unless_overridden(bar, self.reason)
        yield FlightLeft(plane.pilot.id, plane.id, self.reason or "heads for home", None)


def ended(pairing: Pairing, how: Parting, cause: int | None = None) -> PairingEnded:
    return PairingEnded(pairing.attacker, pairing.defender, pairing.id, how, cause)


def pull_out(plane: FlightView) -> Events:
    """H: a dive ends its pairing, with the burst or else with the round."""
    for dive in plane.marks("dive-through")[:1]:
        yield from (ended(p, "dived-past") for p in plane.attacks() if p.id < dive.cause)


def is_out_of_reach(plane: FlightView) -> bool:
    """H: one who has dived through neither attacks nor is attacked until he has climbed back."""
    return bool(plane.marks("dive-through"))


def foes_in_reach(plane: FlightView) -> list[FlightView]:
    foes = (foe for foe in planes_flying(plane.state) if foe.flight.camp != plane.flight.camp)
    return [foe for foe in foes if not is_out_of_reach(foe)]


def climb_back(state: State, dice: Dice, plane: FlightView) -> Events:
    """H: if he and his quarry are both still free, they roll initiative, and his speed tells."""
    for climb in plane.marks("climbing"):
        paired = {pilot for p in live_pairings(state) for pilot in (p.attacker, p.defender)}
        if flight_of(state, climb.value).flying and not paired & {plane.pilot.id, climb.value}:
            quarry = plane_of(state, climb.value)
            first, cause = attacks_afresh(
                dice, plane, quarry, rulebook.SPEED(max(speed_points(plane, quarry), 0))
            )
            hunter, hunted = (plane, quarry) if first else (quarry, plane)
            yield PairingFormed(hunter.pilot.id, hunted.pilot.id, STARTING_RANGE, cause)


def speed_points(plane: FlightView, foe: FlightView) -> int:
    """H: what the difference in their present speeds is worth to the first."""
    lead = plane.speed - foe.speed
    points = abs(lead) // MPH_A_POINT
    return min(points, FASTEST) if lead > 0 else max(-points, SLOWEST)


def attacks_afresh(
    dice: Dice, plane: FlightView, foe: FlightView, *edge: Modifier
) -> tuple[bool, int]:
    """New initiative between two aircraft, which a bomber never wins."""
    now = plane.state.seq
    return (True, now) if foe.is_bomber else wins_initiative(dice, [plane], [foe], *edge, cause=now)


def wins_initiative(
    dice: Dice,
    side: Sequence[FlightView],
    other: Sequence[FlightView],
    *edge: Modifier,
    cause: int | None = None,
) -> tuple[bool, int]:
    """Whether `side` wins, and the deciding roll.

    The first of each side is its leader. An `edge` is for `side` alone.
    """
    while True:
        ours, theirs = (
            dice.roll(
                us[0].pilot.id, rulebook.INITIATIVE, *_on_initiative(us, them), *own, cause=cause
            )
            for us, them, own in ((side, other, edge), (other, side, ()))
        )
        if ours.result != theirs.result:
            return (True, ours.seq) if ours.result > theirs.result else (False, theirs.seq)


def _on_initiative(side: Sequence[FlightView], other: Sequence[FlightView]) -> list[Modifier]:
    leader, fight = side[0].pilot.profile, the_fight(side[0].state)
    sunlit = fight.sun == side[0].flight.camp and not fight.fought
    anyone_quick = any(plane.pilot.profile.combat_reflexes for plane in side)
    return [
        rulebook.COMBAT_REFLEXES(2 if leader.combat_reflexes else int(anyone_quick)),
        rulebook.CLEVERER(int(leader.iq > other[0].pilot.profile.iq)),
        rulebook.TRAINED(int(leader.tactics > leader.iq + _TACTICS_DEFAULT)),
        rulebook.OUT_OF_THE_SUN(2 * (sunlit and rulebook.APPROACHES.is_on(side[0].state))),
    ]
