"""Dogfights and interceptions: each side's highest die decides who shoots, and from how far."""

from collections.abc import Sequence
from typing import Annotated, Any

from tracker.core.ask import Ask, Flyer, Override
from tracker.core.command import Command, Events, unless_overridden
from tracker.core.dice.notation import Notation
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice, Roll
from tracker.core.errors import Refused
from tracker.core.event import Event, PilotId
from tracker.core.limits import Note
from tracker.core.names import name_of, surname_of
from tracker.core.state import State
from tracker.gamelib.events import PilotEvent
from tracker.gamelib.miniatures.flights import check_hostile, foe_of
from tracker.games.dirtside.rules import rulebook
from tracker.games.dirtside.rules.battle import (
    Activation,
    Troops,
    TroopsId,
    spent_on,
    the_battle,
    this_turn,
)
from tracker.games.dirtside.rules.craft import CraftState
from tracker.games.dirtside.rules.rulebook import ECM_DIE, QUALITY_DIE, range_won
from tracker.games.dirtside.rules.shots import ShotEarned, shot_at
from tracker.games.dirtside.rules.turns import (
    ActivationSpent,
    craft_of,
    in_a_turn,
    ready_to_activate,
    unless_activated,
)
from tracker.games.dirtside.rules.units import troops_numbered
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight


class DogfightDecided(Event, frozen=True):
    """The result of an opposed roll, with each side's highest die.

    The defender is a pilot, or else the `troops` so called.
    """

    attacker: PilotId
    defender: PilotId | None
    troops: str | None
    attacker_die: int
    defender_die: int
    cause: int

    owned_by = "attacker"
    category = "action"
    public = True

    def words(self, state: State) -> str:
        attacker = surname_of(state, self.attacker)
        defender = surname_of(state, self.defender) if self.defender else self.troops
        margin = self.attacker_die - self.defender_die
        if not margin:
            verdict = "a tie, and nobody shoots"
        elif margin < 0 and self.troops:
            verdict = "the troops slip past, but cannot fire back"
        else:
            verdict = f"{attacker if margin > 0 else defender} wins by {abs(margin)}"
        return f"{attacker} {self.attacker_die} against {defender} {self.defender_die}: {verdict}"


class AttackIgnored(Event, frozen=True):
    defender: PilotId
    attacker: PilotId

    owned_by = "defender"
    category = "action"
    public = True

    def words(self, state: State) -> str:
        defender, attacker = surname_of(state, self.defender), surname_of(state, self.attacker)
        return f"{defender} ignores {attacker}, and spends no activation"


class ActivationCancelled(PilotEvent, frozen=True):
    """A ground attack that the activation had announced is taken back with it."""

    interceptor: PilotId
    cause: int

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        battle = the_battle(state)
        battle.activations[self.pilot] = Activation(this_turn(state), "intercepted")
        for battery in battle.batteries:
            for opening in battle.openings[:]:
                if (opening.shooter, opening.unit) == (self.pilot, battery.id):
                    battle.openings.remove(opening)
                    battery.attackers.pop(self.pilot, None)

    def words(self, state: State) -> str:
        pilot, interceptor = surname_of(state, self.pilot), surname_of(state, self.interceptor)
        return f"{pilot}'s activation is cancelled by {interceptor}"


class Contest(Command, frozen=True):
    conduct = "play"
    purposes = (rulebook.ECM, rulebook.QUALITY)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        for event in events:
            if isinstance(event, ShotEarned):
                return {"winner": name_of(state, event.shooter), "range": event.range}
        return {"winner": None, "range": None}


class AttackCraft(Contest, frozen=True):
    """Attack a craft. The higher die earns a shot.

    Each pilot rolls ecm and quality. With --json the result has winner and range.
    """

    verb = "dirtside dogfight"
    title = "Dogfight"
    noun = "dogfight"
    shown_on = ("board",)

    attacker: Flyer
    defender: Flyer
    ignore: Annotated[
        bool,
        Ask("The defender keeps its activation, and is shot at.", label="The defender ignores it"),
    ] = False
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        attacker = craft_of(state, self.attacker)
        defender = foe_of(state, attacker, self.defender)
        yield from ready_to_activate(state, attacker, self.reason)
        yield ActivationSpent(attacker.pilot, "dogfight")
        cause = state.seq
        if self.ignore:
            yield AttackIgnored(defender.pilot, attacker.pilot)
            yield shot_at(state, attacker, defender, rulebook.FOOT)
            return
        # R: a craft that has already been activated still fights back.
        if not spent_on(state, defender.pilot):
            yield ActivationSpent(defender.pilot, "defence")
        yield from _fight(state, dice, attacker, defender, cause)


class InterceptCraft(Contest, frozen=True):
    """Cancel an enemy's activation, or catch troops in the air.

    The activation may be one that is about to be made, or has just been announced. Each pilot rolls
    ecm and quality, and troops gm.ecm. With --json the result has winner and range.
    """

    verb = "dirtside intercept"
    title = "Intercept"
    noun = "interception"

    interceptor: PilotId
    target: PilotId
    reason: Note | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        interceptor = craft_of(state, self.interceptor)
        target = foe_of(state, interceptor, self.target)
        yield from in_a_turn(state)
        yield from unless_activated(state, interceptor, self.reason)
        if bar := bar_to_intercepting(state, target):
            yield from unless_overridden(bar, self.reason)
        yield ActivationSpent(interceptor.pilot, "interception")
        yield ActivationCancelled(target.pilot, interceptor.pilot, state.seq)
        yield from _fight(state, dice, interceptor, target, state.seq)


class InterceptTroops(Contest, frozen=True):
    verb = "dirtside intercept troops"
    line = "dirtside intercept"
    noun = "interception of troops"

    interceptor: PilotId
    troops: TroopsId
    reason: Note | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight, troops = craft_of(state, self.interceptor), troops_numbered(state, self.troops)
        check_hostile(state, flight, troops)
        _check_descending(troops)
        yield from in_a_turn(state)
        yield from unless_activated(state, flight, self.reason)
        yield ActivationSpent(flight.pilot, "interception")
        cause, die = state.seq, Notation(1, ECM_DIE[rulebook.TROOPS_ECM])
        ours = _highest_die(state, dice, flight, cause)
        theirs = dice.roll(GM, rulebook.ECM, dice=die, cause=cause)
        best = ours if ours.result >= theirs.result else theirs
        yield DogfightDecided(flight.pilot, None, troops.name, ours.result, theirs.result, best.seq)
        if ours.result > theirs.result:
            yield shot_at(state, flight, troops, range_won(ours.result - theirs.result))


def bar_to_intercepting(state: State, target: Flight) -> str | None:
    use, name = spent_on(state, target.pilot), surname_of(state, target.pilot)
    if use == "interception":
        return f"{name} made an interception, which cannot be intercepted"
    if use and the_battle(state).announced != target.pilot:
        return f"{name}'s activation is over, so only a dogfight can reach that craft this turn"
    return None


def _check_descending(troops: Troops) -> None:
    if troops.orbital:
        raise Refused(f"{troops.name} dropped from orbit, which nothing can intercept.")
    if troops.position != "descending":
        raise Refused(
            f"{troops.name} are {troops.position}: troops are intercepted only on their way down."
        )


def _fight(state: State, dice: Dice, attacker: Flight, defender: Flight, cause: int) -> Events:
    ours, theirs = (_highest_die(state, dice, each, cause) for each in (attacker, defender))
    margin = ours.result - theirs.result
    best = ours if margin >= 0 else theirs
    yield DogfightDecided(
        attacker.pilot, defender.pilot, None, ours.result, theirs.result, best.seq
    )
    if margin:
        winner, loser = (attacker, defender) if margin > 0 else (defender, attacker)
        yield shot_at(state, winner, loser, range_won(abs(margin)))


def _highest_die(state: State, dice: Dice, flight: Flight, cause: int) -> Roll:
    ecm = Notation(1, ECM_DIE[state.get(CraftState, flight.aircraft).ecm])
    quality = Notation(1, QUALITY_DIE[state.get(Pilot, flight.pilot).profile.quality])
    rolls = (
        dice.roll(flight.pilot, rulebook.ECM, dice=ecm, cause=cause),
        dice.roll(flight.pilot, rulebook.QUALITY, dice=quality, cause=cause),
    )
    return max(rolls, key=lambda roll: roll.result)
