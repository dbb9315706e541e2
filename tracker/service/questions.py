"""The real dice that declared orders wait for, and the answer that typed dice make."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign import Waiting
from tracker.core.command import Order
from tracker.core.commands.declarations import Answer, Retype
from tracker.core.decide import declared_order
from tracker.core.dice.faces import Wanted
from tracker.core.dice.roll import FREE_ROLL, is_secret_roll
from tracker.core.dice.typed import TypedDice
from tracker.core.errors import Refused, Stale
from tracker.core.names import surname_of
from tracker.core.orders import Pending
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.service.permissions import Forbidden
from tracker.service.viewer import Viewer
from tracker.squadron.game import game_in_play
from tracker.squadron.typed_dice import fitted_to, parse_dice, parse_numbers, read_roll

_PLACES = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Question(NamedTuple):
    """A roll that is waited for. `key` counts the dice already given, so an answer fits once."""

    key: str
    wanted: Wanted

    @property
    def earlier(self) -> int:
        """How many such rolls of the same pilot's come before it."""
        return int(self.key.rpartition(":")[2])


def questions_for(state: State, viewer: Viewer, waiting: Waiting | None) -> list[Question]:
    """Everyone's questions. Those put to the enemy do not say what has to be rolled."""
    if waiting is None:
        return []
    given = Counter((typed.who, typed.purpose) for typed in waiting.order.dice)
    questions = []
    for wanted in waiting.needed:
        roll = wanted.who, wanted.purpose
        seen = isinstance(wanted.who, str) or viewer.sees(state, wanted.who)
        key = f"{wanted.who}:{wanted.purpose}:{given[roll]}"
        questions.append(Question(key, wanted if seen else _overheard(wanted)))
        given[roll] += 1
    return questions


def occasion(state: State, order: Order, wanted: Wanted, earlier: int | None = None) -> str:
    """What tells a question from its like, as in "the second, facing Bell".

    `earlier` counts such rolls before it, if they are not just those that the order holds.
    """
    if earlier is None:
        earlier = sum(
            (each.who, each.purpose) == (wanted.who, wanted.purpose) for each in order.dice
        )
    place = f"the {_PLACES[earlier - 1]}" if earlier <= len(_PLACES) else f"number {earlier + 1}"
    foes = listed(surname_of(state, foe) for foe in _foes(state, order, wanted))
    return ", ".join(filter(None, (place if earlier else "", foes and f"facing {foes}")))


def rule_for(state: State, order: Order, wanted: Wanted) -> str:
    """What such a roll decides."""
    purposes = order.command.purposes_in(state)
    return next((each.text for each in purposes if each.key == wanted.purpose), "")


def _foes(state: State, order: Order, wanted: Wanted) -> list[int]:
    """Whoever gave the order that calls for the roll, or else those paired with the roller."""
    game, actor = game_in_play(state), order.command.given_for()
    alone = wanted.purpose == FREE_ROLL or is_secret_roll(wanted.who, wanted.purpose)
    if alone or game is None:
        return []
    pairs = [(each.attacker, each.defender) for each in game.engagements(state)]
    if isinstance(actor, int):
        pairs = [pair for pair in pairs if pair[0] == actor]
    return [foe for pair in pairs if wanted.who in pair for foe in pair if foe != wanted.who]


def answers_for(state: State, viewer: Viewer) -> list[tuple[int, TypedDice]]:
    """The viewer's own answers to the orders that wait, each with its number."""
    return [
        (n, each) for n, each in enumerate(state.get(Pending).answers, 1) if viewer.flies(each.who)
    ]


def retyped(
    state: State, viewer: Viewer, declaration: int | None, answer: int, text: str
) -> Retype:
    """The command that puts one of those answers right."""
    typed, order = dict(answers_for(state, viewer)).get(answer), declared_order(state)
    if order is None or order.declaration is None or order.declaration != declaration:
        raise Stale("Those orders are not waiting any more, so only an undo puts that right.")
    if typed is None:
        raise Forbidden
    right = TypedDice(typed.who, typed.purpose, parse_numbers(text))
    return Retype(order.declaration, answer, fitted_to(right, order.command.purposes_in(state)))


def latest_retyped(state: State, declaration: int, texts: tuple[str, ...]) -> list[Retype]:
    """Put right the last answer for each roll that is named, as in `bell.dodge=9`."""
    order, answers = declared_order(state), state.get(Pending).answers
    purposes = order.command.purposes_in(state) if order else ()
    latest = {(each.who, each.purpose): number for number, each in enumerate(answers, 1)}
    right = (fitted_to(parse_dice(state, text), purposes) for text in texts)
    return [Retype(declaration, latest.get((each.who, each.purpose), 0), each) for each in right]


def _overheard(wanted: Wanted) -> Wanted:
    secret = is_secret_roll(wanted.who, wanted.purpose)
    return replace(wanted, purpose=FREE_ROLL if secret else wanted.purpose, target=None)


def answer_from(
    state: State,
    viewer: Viewer,
    waiting: Waiting | None,
    declaration: int | None,
    typed: Mapping[str, str],
) -> Answer:
    """The dice `typed` under each question's key, if they are the viewer's and still waited for."""
    own = {str(pilot) for pilot in viewer.pilots}
    if not viewer.is_gm and any(key.partition(":")[0] not in own for key in typed):
        raise Forbidden
    if waiting is None or waiting.declaration != declaration:
        raise Stale("Those orders are not waiting any more: look again first.")
    if not typed:
        raise Refused("Type the dice first: each face, like 4 3 2, or their total, like 9.")
    asked = questions_for(state, viewer, waiting)
    if typed.keys() - {question.key for question in asked}:
        raise Stale("That roll is not waited for any more: look again first.")
    dice, skipped = [], set()
    for key, wanted in asked:
        roll = wanted.who, wanted.purpose
        if key not in typed:
            skipped.add(roll)
        elif roll in skipped:
            raise Refused(f"Fill in the first {wanted.purpose} roll before the second.")
        else:
            dice.append(read_roll(typed[key], wanted))
    return Answer(waiting.declaration, tuple(dice))
