"""The one mechanic of all combat: weapon dice against a single Duck & Cover die."""

from typing import NamedTuple

from tracker.core.dice.notation import Notation
from tracker.core.dice.roll import Who
from tracker.core.dice.rolling import Dice
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.gamelib.miniatures.handfuls import parse_handful
from tracker.games.fire_and_dice.rules import rulebook

ROLLS = (rulebook.WEAPONS, rulebook.DUCK)


class Volley(NamedTuple):
    """A handful of dice against one Duck & Cover roll.

    `hits` is how many dice did damage, and `cause` is the Duck & Cover roll.
    """

    scores: tuple[int, ...]
    duck: int
    hits: int
    damage: int
    cause: int


def roll_volley(
    state: State, dice: Dice, firer: Who, weapons: str, target: Who, duck: int, cause: int | None
) -> Volley | None:
    """Each die that beats the Duck & Cover roll does the difference in damage.

    Nothing is rolled for the unarmed. A modifier on the weapons counts on each die.
    """
    scores: list[int] = []
    for kind in parse_handful(weapons):
        roll = dice.roll(firer, rulebook.WEAPONS, dice=kind, each_face=True, cause=cause)
        faces = roll.faces or ()
        scores += [face + roll.result - sum(faces) for face in faces]
    if not scores:
        return None
    cover = dice.roll(target, rulebook.DUCK, dice=Notation(1, duck), cause=state.seq)
    hits = [score - cover.result for score in scores if score > cover.result]
    if hits and rulebook.WEAPON_DICE.of(state) == "best":
        hits = [max(hits)]
    return Volley(tuple(scores), cover.result, len(hits), sum(hits), cover.seq)


def told(scores: tuple[int, ...], duck: int, damage: int) -> str:
    return f"{listed(map(str, scores))} against {duck}, for {damage or 'no'} damage"
