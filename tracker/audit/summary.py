"""The verdict on a log that has been read to its end, or to its first fault."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.audit.observations import Observations, roller
from tracker.audit.verdict import Fault, Rolls, Verdict
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.receipt import Receipt
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.phrasing import counted, listed
from tracker.core.state import State

_MOST_NAMED = 8


def summed_up(
    state: State,
    observed: Observations,
    fault: Fault | None,
    held: Sequence[Receipt],
    *,
    head: Checkpoint,
    commands: int,
    stored: bool,
) -> Verdict:
    """`head` and `commands` are the sound part's. `stored` is whether it is a campaign's log."""
    receipts = sorted((each for each in held if each.phrase), key=lambda r: r.checkpoint.seq)
    findings = [(r.checkpoint.seq, observed.protection.finding(r)) for r in receipts]
    # A receipt that fails matters more than stored rows, which a rebuild mends.
    if fault is None or fault.check == "projections":
        broken = (Fault(seq, None, "receipt", f.problem) for seq, f in findings if f.problem)
        fault = next(broken, fault)
    standings = observed.tally.standings(state, observed.protection)
    rolls = observed.tally.rolls(standings)
    if fault:
        return Verdict(fault, head, commands, 0, rolls)
    pinned = max((each.checkpoint.seq for each in held), default=0)
    verdict = Verdict(None, head, commands, pinned, rolls)
    waiting = sum(finding.waiting for _, finding in findings)
    return replace(
        verdict,
        proved=list(_proved(verdict, observed, len(receipts) - waiting, stored=stored)),
        testimony=list(_testimony(state, observed, rolls, len(receipts))),
        unrevealed=list(_unrevealed(observed, rolls)),
        unproved=list(_unproved(state, verdict, waiting)),
        notes=observed.notes(state),
        rollers=standings,
        phrases=observed.phrases(),
    )


def _proved(
    verdict: Verdict, observed: Observations, honoured: int, *, stored: bool
) -> Iterator[str]:
    rolls = verdict.rolls
    yield f"All {verdict.head.seq:,} events are chained by their hashes."
    if verdict.pinned:
        yield f"Nothing up to #{verdict.pinned} has changed since your checkpoint was taken."
    if honoured:
        yield f"{counted(honoured, 'receipt')}: the orders ran as declared, with what you gave."
    commands = counted(verdict.commands, "command")
    yield f"{commands}, judged again by the rules, gave the same events."
    if rolls.proved:
        sealed = counted(rolls.proved, "sealed roll")
        secrets = counted(observed.reveals, "revealed secret")
        yield f"{sealed} came from {secrets}, committed to beforehand, with no roll skipped."
    if rolls.unforeseeable:
        yield (
            f"{counted(rolls.unforeseeable, 'roll')} followed a fresh phrase or a witness, for"
            " orders that were fixed before it and left no choice."
        )
    if rolls.carried:
        carried = counted(rolls.carried, "carried roll")
        yield f"{carried} repeated the faces that an undo or Luck kept."
    if stored:
        yield "The stored state is what the log gives."


def _testimony(state: State, observed: Observations, rolls: Rolls, receipts: int) -> Iterator[str]:
    by = observed.tally.typed_by()
    typed = [f"{roller(state, who)} {count:,}" for who, count in by[:_MOST_NAMED]]
    if others := len(by) - len(typed):
        typed.append(counted(others, "other"))
    if typed:
        yield f"{counted(rolls.table, 'roll')} of real dice, typed in: {listed(typed)}."
    if observed.testified:
        yield f"{counted(observed.testified, 'record')} of play that the log did not see."
    if rolls.unforeseeable and len(observed.phrases()) > receipts:
        yield (
            "That a phrase or a witness was really a player's, unless that player's receipt"
            " says so."
        )
    yield "Who gave each command and when, and every figure that the GM entered."


def _unrevealed(observed: Observations, rolls: Rolls) -> Iterator[str]:
    early = observed.protection.unrevealed
    among = f" ({early:,} unforeseeable)" if early else ""
    if rolls.unrevealed:
        yield (
            f"{counted(rolls.unrevealed, 'sealed roll')} under seal #{observed.seal}{among},"
            " until the sortie ends or the GM reveals its secret."
        )


def _unproved(state: State, verdict: Verdict, waiting: int) -> Iterator[str]:
    if state.get(CampaignInfo).seeded:
        yield (
            "The dice are seeded: whoever knows the seed knew every roll, so they are no evidence."
        )
    if abandoned := verdict.rolls.abandoned:
        yield f"{counted(abandoned, 'sealed roll')} under an abandoned seal can never be checked."
    if waiting:
        yield f"{counted(waiting, 'receipt')} for orders that have not run yet."
    if verdict.pinned < verdict.head.seq:
        loose = f"what follows #{verdict.pinned}" if verdict.pinned else "the log"
        yield f"No checkpoint covers {loose}, so a consistent rewrite or a cut end would not show."
