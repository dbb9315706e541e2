"""Opening, discussing and closing a dispute. None of these changes the game."""

from collections.abc import Sequence
from typing import Annotated, Any

from tracker.core.ask import Ask, EventNumber, Reason, Spelling
from tracker.core.command import Command, Events, Run
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name, Note
from tracker.core.names import plain
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.squadron.corrections.dispute import (
    Dispute,
    DisputeCommented,
    DisputeOpened,
    DisputeRuled,
    DisputeWithdrawn,
    Ruling,
    disputes_about,
    find_dispute,
)

_READERS = (
    "Your words are read by the GM and by your own side. The other side sees only that you spoke."
    " The GM's go to the side that opened the dispute, or else to the campaign's own."
)
# A dispute is typed as its own number, or as that of the event in dispute.
DisputeNumber = Annotated[
    EventNumber,
    Spelling(read=lambda state, number: find_dispute(state, number).id),
    Ask(players=True, flag="NUMBER"),
]


class OpenDispute(Command, frozen=True):
    """Dispute an event. Play can go on meanwhile."""

    verb = "dispute open"
    title = "Open a dispute"
    noun = "new dispute"
    button = "Open"
    hint = _READERS
    conduct = "play"
    undoable = False

    event: Annotated[EventNumber, Ask(players=True, flag="SEQ")]
    by: Annotated[Name, Ask(label="Raised by, if not you", players=True)]
    reason: Annotated[
        Note, Ask("What is wrong with it.", label="What is wrong", players=True, flag="--reason")
    ]

    def given_for(self) -> str:
        return self.by

    def decide(self, state: State, dice: Dice) -> Events:
        last = state.seq - 1
        if not 1 <= self.event <= last:
            raise Refused(f"There is no event #{self.event}: the log runs from #1 to #{last}.")
        for other in disputes_about(state, self.event):
            if other.status(state) == "open" and plain(other.by) == plain(self.by):
                raise Refused(
                    f"{other.by} already disputes #{self.event}",
                    Run("add to it", Draft("dispute comment", {"dispute": other.id})),
                )
        yield DisputeOpened(self.event, self.by, self.reason)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"dispute": state.seq - len(events) + 2, "status": "open"}


class _InADispute(Command, frozen=True):
    """A step in a dispute that has been opened. Its summary for scripts is how that stands."""

    conduct = "play"
    undoable = False

    dispute: DisputeNumber

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"dispute": self.dispute, "status": state.get(Dispute, self.dispute).status(state)}


class CommentOnDispute(_InADispute, frozen=True):
    """Add a comment. NUMBER is the dispute's, or the event's."""

    verb = "dispute comment"
    title = "Comment"
    noun = "comment on a dispute"
    hint = _READERS

    by: Annotated[Name, Ask(label="Said by, if not you", players=True)]
    text: Annotated[Note, Ask(label="Comment", players=True)]

    def given_for(self) -> str:
        return self.by

    def decide(self, state: State, dice: Dice) -> Events:
        state.get(Dispute, self.dispute)
        yield DisputeCommented(self.dispute, self.by, self.text)


class WithdrawDispute(_InADispute, frozen=True):
    """Drop a dispute without a ruling."""

    verb = "dispute withdraw"
    title = "Withdraw the dispute"
    noun = "withdrawal of a dispute"
    button = "Withdraw"
    hint = _READERS

    by: Annotated[Name, Ask(players=True, omitted=True)]
    reason: Annotated[Reason, Ask(players=True)] = None

    def given_for(self) -> str:
        return self.by

    def decide(self, state: State, dice: Dice) -> Events:
        dispute = still_open(state, self.dispute)
        if plain(self.by) not in (plain(dispute.by), "gm"):
            raise Refused(
                f"Dispute #{dispute.id} is {dispute.by}'s: only they or the GM withdraw it."
            )
        yield DisputeWithdrawn(self.dispute, self.by, self.reason)


class RuleOnDispute(_InADispute, frozen=True):
    """A ruling of "corrected" must be followed at once by a `Correct` that names the dispute."""

    verb = "dispute rule"
    noun = "ruling on a dispute"
    has_form = False

    dispute: int
    ruling: Ruling
    reason: Note
    by: Name = "gm"

    def decide(self, state: State, dice: Dice) -> Events:
        event = still_open(state, self.dispute).event
        yield DisputeRuled(self.dispute, event, self.by, self.ruling, self.reason)


def still_open(state: State, id: int) -> Dispute:
    dispute = state.get(Dispute, id)
    if (status := dispute.status(state)) != "open":
        how = "withdrawn" if status == "withdrawn" else "ruled on"
        raise Refused(f"Dispute #{id} has been {how}: open a new one about #{dispute.event}.")
    return dispute
