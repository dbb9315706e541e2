"""Turning witnessing on, calling the witnesses, their answers, and rolling without them."""

import hashlib
from typing import Annotated

from msgspec import Meta

from tracker.core.ask import Ask, in_words
from tracker.core.command import Command, Events
from tracker.core.commands.declarations import Declaration
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused, Stale
from tracker.core.limits import Name
from tracker.core.orders import PhraseMixed
from tracker.core.state import State
from tracker.core.witness import (
    MOST_WITNESSES,
    LogSharingSet,
    Pledge,
    Scrutiny,
    WitnessAnswered,
    WitnessesCalled,
    WitnessesWaived,
    WitnessingSet,
    awaiting_phrase,
    open_call,
)

Digits = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
OnOrOff = Annotated[bool, in_words({"on": True, "off": False})]


class SetWitnessing(Command, frozen=True):
    """Have players' open pages witness each roll of a sortie.

    Orders that roll are then declared, and run once the pages have answered through `tracker
    serve`. Nobody can know those dice beforehand, and each page keeps receipts.
    """

    verb = "dice witness"
    title = "Witnessing"
    noun = "witnessing"
    button = "Save"
    undoable = False

    on: OnOrOff

    def is_ordinary(self, state: State) -> bool:
        return self.on

    def decide(self, state: State, dice: Dice) -> Events:
        if self.on != state.get(Scrutiny).witnessing:
            yield WitnessingSet(self.on)


class SetLogSharing(Command, frozen=True):
    """Let players download the log, up to the last finished sortie.

    It shows every side's figures up to there.
    """

    verb = "link share-log"
    title = "Open the log to the players"
    noun = "players' access to the log"
    button = "Save"
    undoable = False
    conduct = "play"

    on: OnOrOff

    def decide(self, state: State, dice: Dice) -> Events:
        if self.on != state.get(Scrutiny).log_open:
            yield LogSharingSet(self.on)


class CallWitnesses(Command, frozen=True):
    """Call witnesses by hand, as players' pages do by themselves.

    Each pledge is the SHA-256 of 32 random hex digits, which that witness shows only afterwards.
    """

    verb = "dice call"
    noun = "a call for witnesses"
    has_form = False
    undoable = False
    conduct = "play"

    declaration: Declaration
    pledges: Annotated[tuple[Pledge, ...], Meta(min_length=1, max_length=MOST_WITNESSES)]

    def decide(self, state: State, dice: Dice) -> Events:
        _check_waiting(state, self.declaration)
        if open_call(state):
            raise Stale(f"The witnesses of #{self.declaration} have been called already.")
        if len({each.witness for each in self.pledges}) < len(self.pledges):
            raise Refused("A witness can pledge only once.")
        yield WitnessesCalled(self.declaration, self.pledges)


class Attest(Command, frozen=True):
    """Give the digits that a witness pledged.

    The last witness to do so releases the orders.
    """

    verb = "dice attest"
    noun = "a witness's answer"
    has_form = False
    undoable = False
    conduct = "play"

    declaration: Declaration
    witness: Annotated[Name, Ask(flag="NAME")]
    digits: Digits

    def decide(self, state: State, dice: Dice) -> Events:
        _check_waiting(state, self.declaration)
        call = open_call(state)
        if not call or Pledge(self.witness, pledge_of(self.digits)) not in call.pledges:
            raise Refused(f"{self.witness} has not pledged that answer to #{self.declaration}.")
        if self.witness not in call.absent:
            raise Stale(f"{self.witness} has answered already.")
        yield WitnessAnswered(self.declaration, self.witness, self.digits)
        if not call.absent:
            yield PhraseMixed(call.phrase)


class WaiveWitnesses(Command, frozen=True):
    """Roll without the phrase or witnesses that are waited for.

    The declared orders run on whatever answers have come.
    """

    verb = "dice waive"
    title = "Roll anyway"
    noun = "rolling without the witnesses"
    hint = "The log will show that you did not wait."
    # Its event is always noted.
    conduct = "play"
    undoable = False

    declaration: Declaration

    def decide(self, state: State, dice: Dice) -> Events:
        _check_waiting(state, self.declaration)
        call = open_call(state)
        yield WitnessesWaived(self.declaration, call.absent if call else ())
        if call and call.phrase:
            yield PhraseMixed(call.phrase)


def pledge_of(digits: str) -> str:
    return hashlib.sha256(digits.encode()).hexdigest()


def _check_waiting(state: State, declaration: int) -> None:
    if awaiting_phrase(state) != declaration:
        raise Stale(f"The orders of #{declaration} are not waiting for a phrase or a witness.")
