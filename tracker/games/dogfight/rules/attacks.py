"""The Attacker's manoeuvres (H): pressing in, hanging back and diving through."""

from typing import get_args

from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.fight import Attack, Pairing, mark, note_fighting, the_fight
from tracker.games.dogfight.rules.plane import FlightView

ATTACKS: tuple[Attack, ...] = get_args(Attack)
DIVING_RANGE, DIVING_AIM = 150, -1
# On the burst of one who hangs back, and on a gunner's at him.
LOOSE_AIM = -2


class AttackFlown(Event, frozen=True):
    """An Attacker begins a round with a manoeuvre. Only a dive changes the `range` by itself."""

    attacker: PilotId
    defender: PilotId
    pairing: int
    how: Attack
    range: int

    owned_by = "attacker"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        mark(state, self.attacker, self.how)
        if self.how == "dive-through":
            mark(state, self.attacker, "climbing", self.defender, later=1)
        the_fight(state).pairing(self.pairing).range = self.range
        note_fighting(state, self.attacker, self.defender)

    def words(self, state: State) -> str:
        does = {
            "press-in": "presses in on {}",
            "hang-back": "hangs back behind {}",
            "dive-through": f"dives on {{}}, to fire from {self.range} yards",
        }[self.how]
        return f"{surname_of(state, self.attacker)} {does.format(surname_of(state, self.defender))}"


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
