"""The manoeuvre that a pilot means to try next, and what bars each one."""

from typing import Annotated, get_args

from tracker.core.ask import Flyer, in_words
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.names import surname_of
from tracker.core.state import State
from tracker.gamelib.events import FlightEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.fight import Approach, Manoeuvre, the_fight
from tracker.games.dogfight.rules.manoeuvring.attacks import ATTACKS, can_dive_on
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.squadron.model.player import player_flying
from tracker.squadron.model.sortie import Camp, sortie_under_way

MANOEUVRES: dict[Manoeuvre, str] = {
    "barrel-roll": "try a Barrel Roll",
    "wing-over": "try a Wing Over",
    "break-off": "break off",
    "press-in": "press in",
    "hang-back": "hang back",
    "dive-through": "dive through",
    "steady": "fly steadily",
    "straight": "go straight in",
    "sun": "come in out of the sun",
    "climb": "climb first",
}
APPROACHES: tuple[Approach, ...] = get_args(Approach)
_BEFORE_CONTACT = ("straight", *APPROACHES)


class ManoeuvreChosen(FlightEvent, frozen=True):
    category = "action"

    manoeuvre: Manoeuvre | None
    round: int

    def fold(self, state: State) -> None:
        intent = (self.manoeuvre, self.round) if self.manoeuvre else None
        the_fight(state).enter(self.aircraft).intent = intent

    def words(self, state: State) -> str:
        plan = MANOEUVRES[self.manoeuvre] if self.manoeuvre else "fly on as usual"
        when = "" if self.manoeuvre in _BEFORE_CONTACT else f" in round {self.round}"
        return f"{surname_of(state, self.pilot)} means to {plan}{when}"


_CHOICES = in_words({name: name for name in MANOEUVRES} | {"nothing": None})


class Intend(Command, frozen=True):
    """Choose a pilot's manoeuvre ahead of the next round.

    Before the spotting, a leader chooses the approach instead: straight, sun or climb. A later
    choice replaces it, or takes it back.
    """

    verb = "intend"
    noun = "choice of manoeuvre"
    conduct = "play"

    pilot: Flyer
    manoeuvre: Annotated[Manoeuvre | None, _CHOICES]

    def decide(self, state: State, dice: Dice) -> Events:
        plane = plane_of(state, self.pilot)
        if self.manoeuvre and (bar := bar_to_manoeuvre(state, plane, self.manoeuvre)):
            raise Refused(bar)
        if self.manoeuvre != intent_of(plane):
            coming = sortie_under_way(state).rounds + 1
            yield ManoeuvreChosen(plane.pilot.id, plane.id, self.manoeuvre, coming)


def intent_of(plane: FlightView) -> Manoeuvre | None:
    """What its pilot has chosen for the next round, or for the approach while that lasts."""
    name, round = plane.flyer.intent or (None, 0)
    if name in _BEFORE_CONTACT and the_fight(plane.state).contact != "unsought":
        return None
    return name if round > sortie_under_way(plane.state).rounds else None


def leader_of(state: State, camp: Camp) -> FlightView | None:
    """The first of its fighters that a player flies, or else the first of all."""
    fighters = (p for p in planes_flying(state) if p.flight.camp == camp and not p.is_bomber)
    return min(fighters, key=lambda p: not player_flying(state, p.pilot.id), default=None)


def bar_to_manoeuvre(state: State, plane: FlightView, name: Manoeuvre) -> str | None:
    """Why the aircraft cannot try it now, if so."""
    if name in _BEFORE_CONTACT:
        return _bar_to_approach(state, plane, name)
    if name in ("steady", *ATTACKS):
        return _bar_to_attack(state, plane, name)
    if name != "break-off" and not plane.pursuers():
        return f"Only a Defender can {MANOEUVRES[name]}, and nobody is on {plane.name}'s tail."
    if name == "wing-over" and plane.is_bomber:
        return f"{plane.name} flies a bomber, which never becomes the Attacker."
    return None


def _bar_to_attack(state: State, plane: FlightView, name: Manoeuvre) -> str | None:
    if not rulebook.ATTACKS.is_on(state):
        return f"Nobody can {MANOEUVRES[name]} in this campaign: the switch attacks is off."
    foes = [plane_of(state, pairing.defender) for pairing in plane.attacks()]
    if not foes:
        return f"Only an Attacker can {MANOEUVRES[name]}, and {plane.name} is on nobody's tail."
    if plane.marks("dive-through"):
        return f"{plane.name} has dived through, and spends the next round climbing back."
    if name == "dive-through" and not all(can_dive_on(plane, foe) for foe in foes):
        return f"{plane.name} has neither the speed nor the height to dive through."
    return None


def _bar_to_approach(state: State, plane: FlightView, name: Manoeuvre) -> str | None:
    if name == "climb" and not rulebook.APPROACHES.is_on(state):
        return "Nobody can climb first in this campaign: the switch approaches is off."
    if the_fight(state).contact != "unsought":
        return "The approach is over."
    leader = leader_of(state, plane.flight.camp)
    if leader is None or leader.id != plane.id:
        return f"{plane.name} does not lead the fighters, and so does not choose the approach."
    return None
