"""Committing to orders before any die is asked for, since a question can give a roll away."""

from typing import Annotated

from tracker.core.ask import Ask, Reason, Spelling
from tracker.core.command import Command, Events, Order, Run, recorded_order
from tracker.core.decide import check_typed, decide, declared_order
from tracker.core.dice.faces import Faces
from tracker.core.dice.repeated import is_rerun
from tracker.core.dice.rollers import rolls_at_the_table
from tracker.core.dice.rolling import Dice
from tracker.core.dice.typed import TypedDice
from tracker.core.errors import Refused
from tracker.core.names import surname_of
from tracker.core.orders import (
    Declared,
    DiceGiven,
    DiceRetyped,
    OrdersDeclared,
    OrdersWithdrawn,
    Pending,
)
from tracker.core.phrasing import listed
from tracker.core.remedy import Action, Draft
from tracker.core.state import State


def open_declaration(state: State) -> int:
    declaration = state.get(Pending).declaration
    if declaration is None:
        raise Refused("No orders are waiting for dice", Action("see what comes next", "status"))
    return declaration


# A line always means the orders that wait, and has no way to name others.
Declaration = Annotated[int, Spelling(usual=open_declaration), Ask(flag=None)]


class Declare(Command, frozen=True):
    verb = "declare"
    line = None
    noun = "a move that has to wait"
    has_form = False
    conduct = "play"
    undoable = False

    orders: Declared

    def decide(self, state: State, dice: Dice) -> Events:
        order = recorded_order(self.orders)
        if not order.command.purposes:
            raise Refused("That rolls no dice, so there is nothing to wait for.")
        # Orders that are not legal are refused before their first roll.
        decide(state, order, Faces())
        yield OrdersDeclared(self.orders)


class Answer(Command, frozen=True):
    """Give dice to the declared orders. Naming the `declaration` guards against a stale answer."""

    verb = "answer"
    noun = "real dice"
    has_form = False
    conduct = "play"
    undoable = False

    declaration: Declaration
    dice: tuple[TypedDice, ...]

    def decide(self, state: State, dice: Dice) -> Events:
        command = _waiting(state, self.declaration).command
        check_typed(state, command, self.dice)
        rolled = [purpose.key for purpose in command.purposes_in(state)]
        for typed in self.dice:
            if typed.purpose not in rolled:
                raise Refused(f"These orders roll {listed(rolled)}, not {typed.purpose}.")
            if not rolls_at_the_table(state, typed.who):
                name = surname_of(state, typed.who)
                raise Refused(
                    f"The tool rolls for {name}: an answer gives only the dice that are waited for."
                )
            yield DiceGiven(typed.who, typed.purpose, typed.numbers, self.declaration)


class Retype(Command, frozen=True):
    """Put right one of the answers, counted from 1, while the orders still wait.

    The questions that came since may have given a sealed roll away, so `verify` lists it.
    """

    verb = "retype"
    line = None
    noun = "a real die put right"
    has_form = False
    undoable = False

    declaration: int
    answer: int
    dice: TypedDice

    def decide(self, state: State, dice: Dice) -> Events:
        command, right = _waiting(state, self.declaration).command, self.dice
        check_typed(state, command, (right,))
        typed = dict(enumerate(state.get(Pending).answers, 1)).get(self.answer)
        if typed is None or (typed.who, typed.purpose) != (right.who, right.purpose):
            roll = f"{surname_of(state, right.who)}'s {right.purpose} roll"
            raise Refused(f"No answer was given there for {roll}, so there is none to put right.")
        if typed != right:
            yield DiceRetyped(
                who=right.who,
                purpose=right.purpose,
                before=typed.numbers,
                numbers=right.numbers,
                declaration=self.declaration,
                answer=self.answer,
            )


class Withdraw(Command, frozen=True):
    """Take back declared orders. The log shows that you did."""

    verb = "withdraw"
    title = "Withdraw the orders"
    noun = "withdrawal of the waiting move"
    button = "Withdraw"
    hint = "The log will show that you did."
    undoable = False

    declaration: Declaration
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        _waiting(state, self.declaration)
        if is_rerun(state, self.declaration):
            raise Refused(
                "Luck is no undo, so these orders stand", Run("give their dice", Draft("answer"))
            )
        yield OrdersWithdrawn(self.declaration, self.reason)


def _waiting(state: State, declaration: int) -> Order:
    order = declared_order(state)
    if order is None or order.declaration != declaration:
        raise Refused(f"The orders of #{declaration} are not waiting any more.")
    return order
