"""The step from an order to decided or waiting, without any store."""

import pytest

from tests.duel import Duel
from tracker.core.command import Order
from tracker.core.commands.declarations import Answer
from tracker.core.commands.seals import MixPhrase
from tracker.core.dice.faces import SealedFaces
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import Refused
from tracker.core.event import evolve
from tracker.core.required_dice import DiceMissing
from tracker.core.step import step, waiting_in
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.rounds import Round

FACES = SealedFaces(bytes(32))


class Unseen(SealedFaces):
    def sealed(self, wanted, n, phrase):
        raise AssertionError("a sealed die was looked at")


@pytest.fixture
def duel():
    return Duel().keller(table_dice=True).start(100)


@pytest.fixture
def bursts(monkeypatch):
    """One item for each time that a `fire` is decided."""
    calls, decide = [], Fire.decide
    monkeypatch.setattr(Fire, "decide", lambda *args: calls.append(1) or decide(*args))
    return calls


def take(duel, order, **how):
    taken = step(duel.state, order, FACES, **how)
    for decision in taken.decisions:
        for event in decision.events:
            evolve(duel.state, event)
    return taken


def a_hit(duel):
    bell = duel["bell"]
    hit, easy = TypedDice(bell, "attack", (9,)), TypedModifier(bell, "attack", 5, "close")
    return Order(Fire(bell), (hit,), (easy,))


def dodge(duel, waiting):
    return Order(Answer(waiting.declaration, (TypedDice(duel["keller"], "dodge", (12,)),)))


def verbs(taken):
    return [decision.command.verb for decision in taken.decisions]


def test_it_leaves_the_state_as_it_was(duel):
    duel.state.settle()
    seq = duel.state.seq
    assert verbs(step(duel.state, a_hit(duel), FACES, wait=True)) == ["declare"]
    assert (duel.state.seq, duel.state.settle()) == (seq, [])


def test_a_fire_is_decided_twice_to_declare_it_and_once_for_its_answer(duel, bursts):
    declared = take(duel, a_hit(duel), wait=True)
    assert [each.purpose for each in declared.waiting.needed] == ["dodge"]
    assert len(bursts) == 2
    answered = take(duel, dodge(duel, declared.waiting))
    assert (verbs(answered), answered.waiting, len(bursts)) == (["answer", "fire"], None, 3)


def test_what_it_says_is_waiting_is_what_the_state_then_waits_for(duel):
    waiting = take(duel, Order(Round()), wait=True).waiting
    assert [each.purpose for each in waiting.needed] == ["tactics", "piloting"]
    assert waiting == waiting_in(duel.state, FACES)


def test_no_sealed_die_is_looked_at_to_refuse_a_script_or_to_await_a_phrase(duel):
    order, unseen = Order(Fire(duel["bell"])), Unseen(bytes(32))
    with pytest.raises(DiceMissing):
        step(duel.state, order, unseen)
    assert step(duel.state, order, unseen, await_phrase=True).waiting.needed == ()


def test_a_phrase_may_follow_a_question_that_any_dice_would_have_raised(duel):
    take(duel, Order(Round()), wait=True)
    assert verbs(take(duel, Order(MixPhrase("tally-ho")))) == ["dice mix"]


def test_an_answer_is_refused_for_a_roll_that_the_orders_cannot_make(duel):
    waiting = take(duel, Order(Round()), wait=True).waiting
    with pytest.raises(Refused, match=r"do not wait for keller\.dodge"):
        take(duel, dodge(duel, waiting))
