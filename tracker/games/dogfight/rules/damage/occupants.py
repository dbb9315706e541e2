"""Whether a hit finds someone aboard (B555)."""

from bisect import bisect_right
from collections.abc import Generator
from typing import NamedTuple

from tracker.core.command import Events
from tracker.core.dice.notation import Notation, nearest_face
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event
from tracker.core.names import name_of, surname_of
from tracker.core.revision import revised
from tracker.core.state import State
from tracker.gamelib.events import AircraftEvent, PilotEvent
from tracker.gamelib.hit_location.places import place_struck
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.wounds import wound
from tracker.games.dogfight.rules.fight import the_fight
from tracker.games.dogfight.rules.guns.aiming import AimedBurst
from tracker.squadron.model.pilot import Pilot

PENETRATION_PER_DIE = 5
# The smallest crews that are each one step easier to hit.
_CROWDS = (2, 3, 6)
_MOST_WOUND_DICE = 100


class Found(NamedTuple):
    """The seat of whoever a hit has found, with the pilot's as 1."""

    seat: int
    cause: int


class OccupantsMissed(AircraftEvent, frozen=True):
    category = "routine"

    needed: int
    cause: int

    def words(self, state: State) -> str:
        return f"Nobody in {name_of(state, self.aircraft)} is hit: that took {self.needed} or less"


class ArmourHeld(PilotEvent, frozen=True):
    category = "action"

    place: str
    cause: int

    def words(self, state: State) -> str:
        return f"The seat armour saves {surname_of(state, self.pilot)}'s {self.place}"


class CrewmanHit(AircraftEvent, frozen=True):
    """Someone aboard who is not on the roster is out of action, and so is any gun of theirs."""

    category = "damage"

    seat: int
    cause: int

    def fold(self, state: State) -> None:
        the_fight(state).enter(self.aircraft).seats_hit.append(self.seat)

    def words(self, state: State) -> str:
        return f"The crewman in seat {self.seat} of {name_of(state, self.aircraft)} is hit"


def find_occupant(
    state: State, dice: Dice, shot: AimedBurst, cause: int
) -> Generator[Event, None, Found | None]:
    """Roll whether a hit finds someone aboard, and whom."""
    shooter, target, design = shot.shooter.id, shot.target, shot.target.design
    needed = max(6 + _for_size(state, design.size) + bisect_right(_CROWDS, design.crew), 3)
    roll = dice.roll(shooter, rulebook.OCCUPANT, cause=cause)
    if roll.result > needed:
        yield OccupantsMissed(target.id, needed, roll.seq)
        return None
    if design.crew == 1:
        return Found(1, roll.seq)
    roll = dice.roll(shooter, rulebook.CREWMAN, dice=Notation(1, design.crew), cause=roll.seq)
    return Found(nearest_face(roll.result, design.crew), roll.seq)


@revised(2, was=f"{rulebook.REVISION_1}:for_size")
def _for_size(state: State, size: int) -> int:
    """B555: one easier for each SM below +5, and one harder for each above."""
    return 5 - size


def hit_occupant(
    dice: Dice, shot: AimedBurst, found: Found, penetration: int, bullet: int | None = None
) -> Events:
    """Fragments do 1d cutting per full 5 points. A `bullet` is the injury of a direct hit."""
    shooter, target, state, seat = shot.shooter.id, shot.target, shot.target.state, found.seat
    if seat > len(target.flight.crew):
        yield CrewmanHit(target.id, seat, found.cause)
        return
    person = state.get(Pilot, target.flight.crew[seat - 1])
    if person.status == "killed":
        return
    roll = dice.roll(shooter, rulebook.WOUND_LOCATION, cause=found.cause)
    place, covered = place_struck(roll.result, target.design.seat_armour if seat == 1 else ())
    if covered:
        yield ArmourHeld(person.id, place, roll.seq)
        return
    capped = rulebook.LETHALITY.of(state) == "campaign"
    injury = bullet
    if injury is None or capped:
        count = min(penetration // PENETRATION_PER_DIE, 1 if capped else _MOST_WOUND_DICE)
        roll = dice.roll(shooter, rulebook.WOUND, dice=Notation(count), cause=roll.seq)
        injury = roll.result * 3 // 2
    if injury > 0:
        yield from wound(
            state, dice, target, person, injury, place, shooter=shooter, cause=roll.seq
        )
