"""Sealing the dice, revealing their secret, and mixing in a player's phrase."""

from typing import Annotated, Literal

from tracker.core.ask import Ask
from tracker.core.command import Command, Events, Run
from tracker.core.dice.rolling import Dice
from tracker.core.dice.seal import DiceRevealed, DiceSealed, Seal, SealAbandoned, commitment_to
from tracker.core.errors import Refused
from tracker.core.limits import Hash, Note
from tracker.core.orders import PhraseMixed
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.core.witness import open_call

Occasion = Literal["beginning", "sortie-end", "asked", "restored", "imported", "salvaged", "copied"]


class Reseal(Command, frozen=True):
    """Close the present seal, by revealing its `secret` if that is at hand, and set a new one."""

    verb = "dice seal"
    line = None
    noun = "a new seal on the dice"
    has_form = False
    conduct = "play"
    undoable = False

    occasion: Occasion
    secret: Hash | None
    commitment: Hash

    def decide(self, state: State, dice: Dice) -> Events:
        seal = state.get(Seal)
        if self.secret is not None:
            if commitment_to(bytes.fromhex(self.secret)) != seal.commitment:
                raise Refused(f"The secret is not the one that #{seal.seq} committed to.")
            yield DiceRevealed(self.secret, seal.seq)
        elif seal.commitment:
            yield SealAbandoned(seal.seq)
        yield DiceSealed(self.commitment)


class MixPhrase(Command, frozen=True):
    """Mix a player's phrase into the sealed dice."""

    verb = "dice mix"
    title = "Mix in a phrase"
    noun = "a phrase for the dice"
    button = "Mix"
    hint = "Any words will do. They change every sealed roll from here on."
    shown_on = ("board",)
    conduct = "play"
    undoable = False

    # It is logged in its one spelling. An older log's is judged as it was recorded.
    phrase: Annotated[Note, Ask(players=True)]

    def decide(self, state: State, dice: Dice) -> Events:
        if call := open_call(state):
            raise Refused(
                f"The witnesses give the phrase for the orders of #{call.declaration}",
                "wait for them",
                Run("roll without them", Draft("dice waive")),
            )
        yield PhraseMixed(self.phrase)
