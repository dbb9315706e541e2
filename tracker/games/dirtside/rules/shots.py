"""The shot that a craft has earned. The parent game resolves it, and the log records it."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from msgspec.structs import replace

from tracker.core.ask import Ask, Flyer, Override
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.limits import Name, Note
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import because, spaced
from tracker.core.remedy import Draft, Give
from tracker.core.state import State
from tracker.gamelib.miniatures.handfuls import NO_DICE, parse_handful
from tracker.games.dirtside.rules import rulebook
from tracker.games.dirtside.rules.battle import (
    COVER_WORDS,
    Battery,
    Cover,
    Opening,
    Troops,
    live_openings,
    the_battle,
    this_turn,
)
from tracker.games.dirtside.rules.craft import CraftConditionSet
from tracker.games.dirtside.rules.units import ground_unit
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight, flight_in_the_air, flight_of
from tracker.squadron.sorties.losses import bring_down

Result = Literal["miss", "out-of-range", "no-effect", "damaged", "destroyed"]
Armour = Literal["side", "rear"]
HITS = ("no-effect", "damaged", "destroyed")


class ShotEarned(Event, frozen=True):
    """A pilot wins a shot at an `aircraft`, or at the ground `unit` called `name`.

    Only artillery has `cover`.
    """

    shooter: PilotId
    aircraft: AircraftId | None
    unit: int | None
    name: str | None
    range: int | None
    cover: Cover | None
    cause: int

    owned_by = "shooter"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        battle = the_battle(state)
        opening = Opening(state.seq, self.shooter, self.aircraft, self.unit, self.range)
        battle.openings.append(opening)
        for battery in battle.batteries:
            if battery.id == self.unit:
                battery.attackers[self.shooter] = this_turn(state)

    def words(self, state: State) -> str:
        shot = f"{surname_of(state, self.shooter)} has a shot at {_target(state, self)}"
        if self.cover:
            return f"{shot}, which is {COVER_WORDS[self.cover]}"
        armour = ", on the side or rear armour" if self.aircraft else ""
        return f"{shot} from {self.range} inches{armour}"


class ShotRolled(Event, frozen=True):
    """The dice are down, and the GM has yet to say what they did."""

    shooter: PilotId
    opening: int
    cause: int

    owned_by = "shooter"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        battle = the_battle(state)
        battle.announced = None
        for opening in battle.openings:
            if opening.id == self.opening:
                opening.rolled = self.cause

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.shooter)}'s shot waits for the GM's result"


class ShotTaken(Event, frozen=True):
    shooter: PilotId
    aircraft: AircraftId | None
    unit: int | None
    name: str | None
    opening: int
    range: int | None
    armour: Armour | None
    weapon: str | None
    guided: bool
    result: Result
    note: str | None
    cause: int

    owned_by = "shooter"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        battle, record = the_battle(state), state.get(Pilot, self.shooter).record
        _close(state, self.opening)
        record.bursts += self.result != "out-of-range"
        record.hits += self.result in HITS
        for unit in battle.units:
            if unit.id == self.unit and self.result == "destroyed":
                unit.position = "destroyed"

    def words(self, state: State) -> str:
        weapon = self.weapon or ("a guided missile" if self.guided else None)
        return (
            f"{surname_of(state, self.shooter)} attacks {_target(state, self)}"
            + (f"'s {self.armour} armour" if self.armour else "")
            + (f" with {weapon}" if weapon else "")
            + (f" from {self.range} inches" if self.range else "")
            + f": {spaced(self.result)}{because(self.note)}"
        )


class ShotForgone(Event, frozen=True):
    shooter: PilotId
    cause: int

    owned_by = "shooter"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        _close(state, self.cause)

    def words(self, state: State) -> str:
        return f"The turn ends with no result for {surname_of(state, self.shooter)}'s shot"


def shot_at(
    state: State, shooter: Flight, target: Flight | Troops | Battery, inches: int | None
) -> ShotEarned:
    """The shot that the latest event has earned."""
    if isinstance(target, Flight):
        return ShotEarned(shooter.pilot, target.aircraft, None, None, inches, None, state.seq)
    cover = target.cover if isinstance(target, Battery) else None
    return ShotEarned(shooter.pilot, None, target.id, target.name, inches, cover, state.seq)


def _target(state: State, shot: ShotEarned | ShotTaken) -> str:
    return name_of(state, shot.aircraft) if shot.aircraft else str(shot.name)


def _close(state: State, id: int) -> None:
    battle = the_battle(state)
    battle.openings = [opening for opening in battle.openings if opening.id != id]
    battle.announced = None


class TakeShot(Command, frozen=True):
    """Record the dice and the result of a shot that was earned.

    Roll the parent game's dice, enter what the shot did, or both.
    """

    verb = "dirtside shot"
    title = "Enter a shot"
    noun = "shot"
    button = "Enter"
    hint = "Roll the parent game's dice, enter what the shot did, or both."
    shown_on = ("board",)
    conduct = "play"
    purposes = (rulebook.SHOT, rulebook.DEFENCE)

    pilot: Flyer
    outcome: Annotated[Result | None, Ask("What the shot did.", flag="--result")] = None
    opening: Annotated[
        int | None,
        Ask("Which shot. Default: the oldest.", flag="--earned", metavar="SEQ", omitted=True),
    ] = None
    armour: Annotated[Armour | None, Ask("The armour that is hit. Default: rear.")] = None
    weapon: Annotated[Name | None, Ask("What is fired.", folded=True)] = None
    guided: Annotated[bool, Ask("It is a guided missile system.", folded=True)] = False
    roll: Annotated[
        Name,
        Ask(
            "The firer's dice, like 2d8. Their purpose is shot.",
            label="Shooter's dice",
            metavar="DICE",
        ),
    ] = NO_DICE
    against: Annotated[
        Name,
        Ask("The target's dice. Their purpose is defence.", label="Target's dice", metavar="DICE"),
    ] = NO_DICE
    note: Annotated[Note | None, Ask("Anything else, such as the chits drawn.", folded=True)] = None
    reason: Annotated[Override, Ask(folded=True)] = None

    def resolved(self, state: State) -> Self:
        opening = self._opening(state)
        armour = self.armour or ("rear" if opening.aircraft else None)
        return replace(self, opening=opening.id, armour=armour)

    def decide(self, state: State, dice: Dice) -> Events:
        opening = self._opening(state)
        firing, defending = parse_handful(self.roll), parse_handful(self.against)
        if not (self.outcome or firing or defending):
            raise Refused(
                "Nothing is said about the shot",
                Give("outcome", words="give its {}"),
                Give("roll", words="give its dice as {}", besides=(Give("against"),)),
            )
        victim = flight_of(state, opening.aircraft) if opening.aircraft else None
        unit = None if victim else ground_unit(state, opening.unit or 0)
        if unit and self.armour:
            raise Refused(f"Side or rear is chosen only against a craft: {unit.name} is none.")
        if self.guided and isinstance(unit, Troops):
            yield from unless_overridden("Guided missiles cannot hit infantry", self.reason)
        defender: Who = victim.pilot if victim else GM
        cause = opening.rolled or opening.id
        for kind in firing:
            cause = dice.roll(opening.shooter, rulebook.SHOT, dice=kind, cause=opening.id).seq
        for kind in defending:
            cause = dice.roll(defender, rulebook.DEFENCE, dice=kind, cause=opening.id).seq
        if self.outcome is None:
            yield ShotRolled(opening.shooter, opening.id, cause)
            return
        yield ShotTaken(
            shooter=opening.shooter,
            aircraft=opening.aircraft,
            unit=opening.unit,
            name=unit.name if unit else None,
            opening=opening.id,
            range=opening.range,
            armour=self.armour,
            weapon=self.weapon,
            guided=self.guided,
            result=self.outcome,
            note=self.note,
            cause=cause,
        )
        if victim and self.outcome == "damaged":
            yield CraftConditionSet(victim.aircraft, True, None, state.seq)
        elif victim and self.outcome == "destroyed":
            harm = {opening.shooter: 1}
            yield from bring_down(state, victim, "shot down", harm=harm, cause=state.seq)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"outcome": self.outcome}

    def _opening(self, state: State) -> Opening:
        openings, pilot = live_openings(state), flight_in_the_air(state, self.pilot).pilot
        for opening in openings:
            if opening.shooter == pilot and self.opening in (None, opening.id):
                return opening
        which = f" #{self.opening}" if self.opening else ""
        raise Refused(
            f"{surname_of(state, pilot)} has no shot{which} to take",
            Run("earn one in a dogfight", Draft("dirtside dogfight")),
            "by an interception or a strike",
        )
