"""The one step from an order to what is decided, or waits. It is pure: the caller stores it.

A question can give a sealed roll away: to be asked for a Dodge is to learn of a hit. So an order
that needs a real die is declared before anything is asked, and runs once it has them all.
"""

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Order
from tracker.core.commands.declarations import Answer, Declare
from tracker.core.commands.seals import MixPhrase
from tracker.core.decide import Decision, DiceNeeded, decide, declared_order, play, play_through
from tracker.core.dice.faces import Faces, SealedFaces, SimulatedFaces, Wanted
from tracker.core.dice.phrase import normalised
from tracker.core.dice.roll import DiceRolled, Who
from tracker.core.dice.typed import TypedDice
from tracker.core.errors import Refused
from tracker.core.event import evolve
from tracker.core.limits import checked
from tracker.core.orders import Pending
from tracker.core.phrasing import listed
from tracker.core.rehearsal import check_fit
from tracker.core.remedy import Give, Omit
from tracker.core.required_dice import (
    certain_dice,
    check_all_given,
    dice_key,
    foreseen_dice,
    rehearsed_dice,
)
from tracker.core.state import State
from tracker.core.witness import Scrutiny


class Waiting(Struct, frozen=True):
    """Declared orders that cannot run yet.

    The first of `needed` is the roll that they stop at, and any others are sure to follow. With
    none needed, they wait for a player's phrase.
    """

    declaration: int
    order: Order
    needed: tuple[Wanted, ...]


class Step(Struct, frozen=True):
    """The commands to append, in order, and the declared orders that wait after them.

    The first is the order itself or its declaration. Any others are declared orders that it let
    run.
    """

    decisions: tuple[Decision, ...]
    waiting: Waiting | None = None


def step(
    state: State, order: Order, faces: Faces, *, wait: bool = False, await_phrase: bool = False
) -> Step:
    """Decide an order or declare it, or raise Refused. `state` is left as it is.

    Without `wait` there is nobody to ask, so it is refused if it could need a table die that it
    was not given. With `await_phrase`, or if witnesses have to see it, it is declared in any case.
    """
    if isinstance(order.command, MixPhrase):
        order = replace(order, command=_in_one_spelling(order.command))
        _check_nothing_given_away(state, faces)
    elif isinstance(order.command, Answer):
        _check_asked_for(state, order.command, faces)
    check_fit(state, order)
    if await_phrase or _needs_witnesses(state, order):
        declared = _declare(state, order, faces, stop=None)
        declared.decisions[0].notices.extend(_check_phrase_matters(state, order))
        return declared
    if not wait and state.get(CampaignInfo).table_dice:
        check_all_given(state, order)
    after = state.fork()
    decision = play(after, order, faces, patient=wait)
    if isinstance(decision, DiceNeeded):
        return _declare(state, order, faces, stop=decision)
    decisions = [decision]
    while isinstance(resumed := _resume(after, faces), Decision):
        decisions.append(resumed)
        for event in resumed.events:
            evolve(after, event)
    return Step(tuple(decisions), resumed)


def waiting_in(state: State, faces: Faces) -> Waiting | None:
    """The declared orders that wait, if any."""
    resumed = _resume(state, faces)
    return resumed if isinstance(resumed, Waiting) else None


def _declare(state: State, order: Order, faces: Faces, *, stop: DiceNeeded | None) -> Step:
    """The orders wait at the roll where they came to a `stop`, or else for a phrase."""
    whole = replace(order, command=order.command.resolved(state))
    declare = Declare(whole.declared(awaits_phrase=stop is None))
    after = state.fork()
    decision = play_through(after, Order(declare, by=order.by).checked(), Faces())
    declared = declared_order(after)
    assert declared is not None
    return Step((decision,), _waiting(after, declared, faces, stop))


def _resume(state: State, faces: Faces) -> Decision | Waiting | None:
    """Run the declared orders as far as they will go."""
    if (order := declared_order(state)) is None:
        return None
    reached = _run(state, order, faces)
    return reached if isinstance(reached, Decision) else _waiting(state, order, faces, reached)


def _run(state: State, order: Order, faces: Faces) -> Decision | DiceNeeded | None:
    """None while the declared order awaits a phrase."""
    declared = state.get(Pending).orders
    return None if declared and declared.awaits_phrase else decide(state, order, faces)


def _waiting(state: State, order: Order, faces: Faces, stop: DiceNeeded | None) -> Waiting:
    assert order.declaration is not None
    if stop is None:
        needed: tuple[Wanted, ...] = ()
    elif isinstance(faces, SealedFaces):
        needed = (stop.wanted, *certain_dice(state, order, besides=stop.wanted))
    else:
        # Without the secret, as in an imported log, the sealed dice are yet to be rolled afresh.
        needed = tuple((foreseen_dice(state, order) | rehearsed_dice(state, order)).elements())
    return Waiting(order.declaration, order, needed)


def _check_nothing_given_away(state: State, faces: Faces) -> None:
    """A new phrase changes the sealed dice, so it must not follow a hint of what they show."""
    order = declared_order(state)
    if order is None or not isinstance(stop := _run(state, order, faces), DiceNeeded):
        return
    if _roll_of(stop.wanted) not in map(_roll_of, certain_dice(state, order)):
        raise Refused(
            "The die that is waited for gives a sealed roll away, and a phrase would"
            " change that roll: answer first."
        )


def _check_asked_for(state: State, answer: Answer, faces: Faces) -> None:
    """Any other die could replace a sealed roll that the question has given away."""
    order = declared_order(state)
    if order is None or order.declaration != answer.declaration:
        return
    foreseen = foreseen_dice(state, order)
    if not _unasked(answer, *foreseen):
        return
    reached = _run(state, order, faces)
    first = [reached.wanted] if isinstance(reached, DiceNeeded) else []
    if isinstance(reached, Decision) or not _unasked(answer, *first, *foreseen):
        return
    asked = (*first, *foreseen, *rehearsed_dice(state, order))
    if stray := _unasked(answer, *asked):
        keys = dict.fromkeys(dice_key(state, *_roll_of(each)) for each in asked)
        raise Refused(
            f"The orders do not wait for {dice_key(state, *_roll_of(stray))}:"
            f" give {listed(keys, 'or') or 'a phrase'}."
        )


def _unasked(answer: Answer, *asked: Wanted) -> TypedDice | None:
    rolls = set(map(_roll_of, asked))
    return next((typed for typed in answer.dice if _roll_of(typed) not in rolls), None)


def _roll_of(dice: Wanted | TypedDice) -> tuple[Who, str]:
    return dice.who, dice.purpose


class _Forgiving(SimulatedFaces):
    forgiving = True


def _in_one_spelling(mix: MixPhrase) -> MixPhrase:
    if not (phrase := normalised(mix.phrase)):
        raise Refused("That phrase has nothing in it that can be seen: give some words.")
    return checked(MixPhrase(phrase), "The phrase")


def _needs_witnesses(state: State, order: Order) -> bool:
    """Whether witnessing is on, and this order of a sortie has dice yet to be rolled."""
    if not (order.command.purposes and state.get(Scrutiny).witnessing):
        return False
    in_a_sortie = state.get(CampaignInfo).sortie is not None
    return in_a_sortie and not isinstance(decide(state, order, Faces()), Decision)


def _check_phrase_matters(state: State, order: Order) -> list[str]:
    """Refuse to ask a player for a phrase that kept faces would make idle. Returns any notices."""
    rehearsed = play_through(state.fork(), order, _Forgiving(0))
    rolls = [event for event in rehearsed.events if isinstance(event, DiceRolled)]
    carried = next((roll.carried_from for roll in rolls if roll.carried_from), None)
    if carried and not _needs_witnesses(state, order):
        raise Refused(
            f"The undone roll #{carried} still stands, and no phrase can change it",
            Omit("await_phrase"),
            Give("reroll", words="throw it away with {}", besides=(Give("reason"),)),
        )
    if isinstance(decide(state, order, Faces()), Decision):
        return ["These orders roll no sealed dice, so the phrase will not change them."]
    return []
