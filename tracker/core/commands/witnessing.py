"""Turning witnessing on, calling the witnesses, their answers, and rolling without them."""

import hashlib
from typing import Annotated

from msgspec import Meta

from tracker.core.command import Command, Events
from tracker.core.errors import Refused, Stale
from tracker.core.limits import Name
from tracker.core.orders import PhraseMixed
from tracker.core.rolling import Dice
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


class SetWitnessing(Command, frozen=True):
    """While it is on, whatever would roll sealed dice in a sortie waits for a witness."""

    verb = "dice witness"
    undoable = False

    on: bool

    def is_ordinary(self, state: State) -> bool:
        return self.on

    def decide(self, state: State, dice: Dice) -> Events:
        if self.on != state.get(Scrutiny).witnessing:
            yield WitnessingSet(self.on)


class SetLogSharing(Command, frozen=True):
    """Let each player download the whole log, up to the last finished sortie."""

    verb = "link share-log"
    undoable = False
    conduct = "play"

    on: bool

    def decide(self, state: State, dice: Dice) -> Events:
        if self.on != state.get(Scrutiny).log_open:
            yield LogSharingSet(self.on)


class CallWitnesses(Command, frozen=True):
    verb = "dice call"
    undoable = False
    conduct = "play"

    declaration: int
    pledges: Annotated[tuple[Pledge, ...], Meta(min_length=1, max_length=MOST_WITNESSES)]

    def decide(self, state: State, dice: Dice) -> Events:
        _check_waiting(state, self.declaration)
        if open_call(state):
            raise Stale(f"The witnesses of #{self.declaration} have been called already.")
        if len({each.witness for each in self.pledges}) < len(self.pledges):
            raise Refused("A witness can pledge only once.")
        yield WitnessesCalled(self.declaration, self.pledges)


class Attest(Command, frozen=True):
    """A witness gives the digits that it pledged. The last to do so releases the orders."""

    verb = "dice attest"
    undoable = False
    conduct = "play"

    declaration: int
    witness: Name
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
    """Let the declared orders run on whatever answers have come."""

    verb = "dice waive"
    # Its event is always noted.
    conduct = "play"
    undoable = False

    declaration: int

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
