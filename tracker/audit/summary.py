"""The verdict on a log that has been read to its end, or to its first fault."""

from collections.abc import Sequence

from tracker.audit.observations import Observations, roller
from tracker.audit.verdict import Fault, Rolls, Verdict
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.receipt import Receipt
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.phrasing import counted, listed
from tracker.core.state import State

_MOST_NAMED = 8


class Summary:
    """`head` and `commands` are the sound part's. `stored` is whether it is a campaign's log."""

    def __init__(
        self,
        state: State,
        observed: Observations,
        held: Sequence[Receipt],
        *,
        head: Checkpoint,
        commands: int,
        stored: bool,
    ) -> None:
        self._state = state
        self._observed = observed
        self._head = head
        self._commands = commands
        self._stored = stored
        self._pinned = max((each.checkpoint.seq for each in held), default=0)
        receipts = sorted((each for each in held if each.phrase), key=lambda r: r.checkpoint.seq)
        self._findings = [(r.checkpoint.seq, observed.protection.finding(r)) for r in receipts]
        self._waiting = sum(finding.waiting for _, finding in self._findings)

    def verdict(self, fault: Fault | None) -> Verdict:
        observed, state = self._observed, self._state
        standings = observed.tally.standings(state, observed.protection)
        rolls = observed.tally.rolls(standings)
        # A receipt that fails matters more than stored rows, which a rebuild mends.
        if fault is None or fault.check == "projections":
            fault = self._broken_receipt() or fault
        sound = fault is None
        return Verdict(
            fault=fault,
            head=self._head,
            commands=self._commands,
            pinned=self._pinned if sound else 0,
            rolls=rolls,
            proved=self._proved(rolls) if sound else [],
            testimony=self._testimony(rolls) if sound else [],
            unrevealed=self._unrevealed(rolls) if sound else [],
            unproved=self._unproved(rolls) if sound else [],
            notes=observed.notes(state) if sound else [],
            rollers=standings if sound else [],
            phrases=observed.phrases() if sound else [],
        )

    def _broken_receipt(self) -> Fault | None:
        broken = ((seq, each.problem) for seq, each in self._findings if each.problem)
        return next((Fault(seq, None, "receipt", problem) for seq, problem in broken), None)

    def _proved(self, rolls: Rolls) -> list[str]:
        secrets = counted(self._observed.reveals, "revealed secret")
        honoured = len(self._findings) - self._waiting
        return _those_that_hold(
            {
                f"All {self._head.seq:,} events are chained by their hashes.": True,
                f"Nothing up to #{self._pinned} has changed since your checkpoint was"
                " taken.": self._pinned,
                f"{counted(honoured, 'receipt')}: the orders ran as declared, with what you"
                " gave.": honoured,
                f"{counted(self._commands, 'command')}, judged again by the rules, gave the same"
                " events.": True,
                f"{counted(rolls.proved, 'sealed roll')} came from {secrets}, committed to"
                " beforehand, with no roll skipped.": rolls.proved,
                f"{counted(rolls.unforeseeable, 'roll')} followed a fresh phrase or a witness, for"
                " orders that were fixed before it and left no choice.": rolls.unforeseeable,
                f"{counted(rolls.carried, 'carried roll')} repeated the faces that an undo or Luck"
                " kept.": rolls.carried,
                "The stored state is what the log gives.": self._stored,
            }
        )

    def _testimony(self, rolls: Rolls) -> list[str]:
        by = self._observed.tally.typed_by()
        typed = [f"{roller(self._state, who)} {count:,}" for who, count in by[:_MOST_NAMED]]
        if others := len(by) - len(typed):
            typed.append(counted(others, "other"))
        unvouched = len(self._observed.phrases()) > len(self._findings)
        return _those_that_hold(
            {
                f"{counted(rolls.table, 'roll')} of real dice, typed in: {listed(typed)}.": typed,
                f"{counted(self._observed.testified, 'record')} of play that the log did not"
                " see.": self._observed.testified,
                "That a phrase or a witness was really a player's, unless that player's receipt"
                " says so.": rolls.unforeseeable and unvouched,
                "Who gave each command and when, and every figure that the GM entered.": True,
            }
        )

    def _unrevealed(self, rolls: Rolls) -> list[str]:
        early = self._observed.protection.unrevealed
        among = f" ({early:,} unforeseeable)" if early else ""
        sentence = (
            f"{counted(rolls.unrevealed, 'sealed roll')} under seal #{self._observed.seal}{among},"
            " until the sortie ends or the GM reveals its secret."
        )
        return [sentence] if rolls.unrevealed else []

    def _unproved(self, rolls: Rolls) -> list[str]:
        loose = f"what follows #{self._pinned}" if self._pinned else "the log"
        return _those_that_hold(
            {
                "The dice are seeded: whoever knows the seed knew every roll, so they are no"
                " evidence.": self._state.get(CampaignInfo).seeded,
                f"{counted(rolls.abandoned, 'sealed roll')} under an abandoned seal can never be"
                " checked.": rolls.abandoned,
                f"{counted(self._waiting, 'receipt')} for orders that have not run"
                " yet.": self._waiting,
                f"No checkpoint covers {loose}, so a consistent rewrite or a cut end would not"
                " show.": self._pinned < self._head.seq,
            }
        )


def _those_that_hold(sentences: dict[str, object]) -> list[str]:
    return [sentence for sentence, holds in sentences.items() if holds]
