"""The Attacker's manoeuvres (H): pressing in, hanging back and diving through."""

from typing import get_args

from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.fight import (
    Attack,
    Pairing,
    PairingEvent,
    mark,
    note_fighting,
    the_fight,
)
from tracker.games.dogfight.rules.plane import FlightView

ATTACKS: tuple[Attack, ...] = get_args(Attack)
DIVING_RANGE, DIVING_AIM = 150, -1
# On the burst of one who hangs back, and on a gunner's at him.
LOOSE_AIM = -2


class AttackFlown(PairingEvent, frozen=True):
    """An Attacker begins a round with a manoeuvre. Only a dive changes the `range` by itself."""

    how: Attack
    range: int

    category = "action"

    def fold(self, state: State) -> None:
        mark(state, self.attacker, self.how)
        if self.how == "dive-through":
            mark(state, self.attacker, "climbing", self.defender, later=1)
        the_fight(state).pairing(self.pairing).range = self.range
        note_fighting(state, self.attacker, self.defender)

    def words(self, state: State) -> str:
        attacker, defender = self.names(state)
        return {
            "press-in": f"{attacker} presses in on {defender}",
            "hang-back": f"{attacker} hangs back behind {defender}",
            "dive-through": f"{attacker} dives on {defender}, to fire from {self.range} yards",
        }[self.how]


def attack_flown(pairing: Pairing, how: Attack) -> AttackFlown:
    yards = DIVING_RANGE if how == "dive-through" else pairing.range
    return AttackFlown(pairing.attacker, pairing.defender, pairing.id, how, yards)


def attack_of(plane: FlightView) -> Attack | None:
    """How its pilot is attacking in this round."""
    return next((how for how in ATTACKS if plane.marks(how)), None)


def on_the_burst(attacker: FlightView, *, own: bool) -> list[Modifier]:
    """What his manoeuvre does to his `own` burst, or else to a gunner's at him."""
    hanging = [rulebook.HANGING_BACK(LOOSE_AIM, m.cause) for m in attacker.marks("hang-back")]
    diving = [rulebook.DIVING_THROUGH(DIVING_AIM, m.cause) for m in attacker.marks("dive-through")]
    return (hanging + diving if own else hanging)[:1]


def can_dive_on(plane: FlightView, foe: FlightView) -> bool:
    """It takes the greater speed, or the height, which is spent once he has fought."""
    unspent = plane.id not in the_fight(plane.state).fought
    return plane.speed > foe.speed or (has_the_height(plane) and unspent)


def has_the_height(plane: FlightView) -> bool:
    return the_fight(plane.state).altitude == ("below" if plane.flight.camp == "home" else "above")
