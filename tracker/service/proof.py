"""What a player can be shown of the proof while the log holds the other side's secrets."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from tracker.audit.history import entry_at
from tracker.audit.protection import protection_since
from tracker.audit.verdict import Note, Standings, Verdict
from tracker.campaign import Campaign
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import recorded_order
from tracker.core.commands.seals import Reseal
from tracker.core.dice.receipt import Receipt
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.seal import DiceRevealed, DiceSealed, Seal
from tracker.core.errors import Refused
from tracker.core.event import Entry
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.orders import CommandGiven, OrdersDeclared, OrdersWithdrawn, PhraseMixed
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.core.witness import (
    Scrutiny,
    WitnessAnswered,
    WitnessesCalled,
    WitnessesWaived,
    awaiting_phrase,
)
from tracker.service.viewer import Viewer
from tracker.squadron.model.sortie import numbered_sortie

MOST_ASKED = 500
SEALS_SHOWN = 6
_ANSWERS_SOUGHT = 2_000


class OwnVerdict(Struct, frozen=True, kw_only=True):
    """The campaign's verdict through one side's eyes. It is only the word of the GM's machine.

    `rolls` are the viewer's own pilots'. `hidden` counts the notes that their side may not read.
    """

    ok: bool
    words: str
    rolls: Standings
    notes: list[Note]
    hidden: int


class Recorded(Struct, frozen=True, kw_only=True):
    """What the log has where a receipt was taken, for its holder to compare.

    `hash` is None unless orders were declared or witnesses called there. `given` is what the
    dice then got, or None while nothing has come.
    """

    seq: int
    hash: str | None = None
    given: list[str] | None = None
    problem: str | None = None


class OwnRoll(Struct, frozen=True, kw_only=True):
    """A sealed roll, with all that it takes to draw it again from its secret."""

    seq: int
    roll: DiceRolled
    declaration: int | None
    phrase: str
    commitment: str
    secret: str


def own_verdict(campaign: Campaign, state: State, viewer: Viewer, verdict: Verdict) -> OwnVerdict:
    notes = list(filter(None, (_as_seen(campaign, state, viewer, each) for each in verdict.notes)))
    own = [each for each in verdict.rollers if each.who in viewer.pilots]
    words = "Its lines are chained, its dice fit their secrets, and every command obeys the rules."
    if verdict.fault:
        words = f"Event #{verdict.fault.seq} is the first that fails: ask the GM about it."
    return OwnVerdict(
        ok=verdict.ok,
        words=words,
        rolls=Standings.of(own),
        notes=notes,
        hidden=len(verdict.notes) - len(notes),
    )


def _as_seen(campaign: Campaign, state: State, viewer: Viewer, note: Note) -> Note | None:
    """A note is read in full only by a side that may read every event that it speaks of."""
    entry = entry_at(campaign, note.seq)
    if entry is None:
        return None
    whole = isinstance(entry.event, CommandGiven) or note.kind == "correction"
    entries = campaign.command_at(note.seq)[1:] if whole else [entry]
    told = [viewer.told(state, each) for each in entries]
    if told == [each.event.words(state) for each in entries]:
        return note
    return Note(note.seq, note.kind, "; ".join(filter(None, told))) if any(told) else None


def recorded_at(campaign: Campaign, seqs: Iterable[int]) -> list[Recorded]:
    """The hash of no other event is given out, since it would let a hidden line be guessed."""
    asked = sorted(set(seqs))
    if len(asked) > MOST_ASKED:
        raise Refused(f"At most {MOST_ASKED:,} receipts can be looked up at once.")
    last = campaign.checkpoint().seq
    entries = (entry_at(campaign, seq) for seq in asked if 1 <= seq <= last)
    declared = {entry.seq: at for entry in entries if entry and (at := _declaration(entry))}
    protection = protection_since(campaign, min(declared.values(), default=last + 1))
    found = []
    for seq in asked:
        if course := protection.course_at(seq) if seq in declared else None:
            answers = course.answers.values() if course.called == seq else [course.phrase or ""]
            given = list(answers) if course.released else None
            pinned = campaign.checkpoint(seq).hash
            found.append(Recorded(seq=seq, hash=pinned, given=given, problem=course.problem))
        else:
            found.append(Recorded(seq=seq))
    return found


def _declaration(entry: Entry) -> int | None:
    if isinstance(entry.event, WitnessesCalled):
        return entry.event.declaration
    return entry.seq if isinstance(entry.event, OrdersDeclared) else None


def answers_by(campaign: Campaign, viewer: Viewer) -> list[str]:
    """The latest digits and phrases that the log says this player gave to waiting orders."""
    latest = campaign.events(types=[WitnessAnswered, PhraseMixed], reverse=True)
    given = (_given_by(campaign, viewer, entry) for entry in islice(latest, _ANSWERS_SOUGHT))
    return list(filter(None, given))


def missed_by(campaign: Campaign, state: State, viewer: Viewer) -> list[int]:
    """The orders of the latest sortie that waited for witnesses, and ran without this player."""
    info = state.get(CampaignInfo)
    if viewer.is_gm or not (info.sorties and state.get(Scrutiny).witnessing):
        return []
    kinds = OrdersDeclared, WitnessAnswered, PhraseMixed, WitnessesWaived, OrdersWithdrawn
    missed, waiting = [], None
    for entry in campaign.events(numbered_sortie(state, info.sorties).id, state.seq, types=kinds):
        if isinstance(event := entry.event, OrdersDeclared):
            waiting = entry.seq if event.orders.awaits_phrase else None
        elif waiting and (isinstance(event, OrdersWithdrawn) or _given_by(campaign, viewer, entry)):
            waiting = None
        elif waiting and not isinstance(event, WitnessAnswered):
            missed.append(waiting)
            waiting = None
    return missed


def _given_by(campaign: Campaign, viewer: Viewer, entry: Entry) -> str | None:
    """What the viewer added to the dice of waiting orders in this event, if anything."""
    match event := entry.event:
        case WitnessAnswered() if event.witness == viewer.name:
            return event.digits
        case PhraseMixed() if not event.is_digits:
            given = campaign.command_at(entry.command)[0].event
            if isinstance(given, CommandGiven) and given.by == viewer.name:
                return event.phrase if awaiting_phrase(campaign.state(entry.command - 1)) else None
    return None


def kept_in_words(campaign: Campaign, receipt: Receipt) -> tuple[bool, str]:
    """Whether the campaign honours a checkpoint or a receipt that a player kept, and how."""
    pin, last = receipt.checkpoint, campaign.checkpoint().seq
    if pin.seq > last:
        return False, f"The log now ends at #{last}, before your #{pin.seq}: it was cut back."
    # An answer for a line inside a command would let hidden lines be guessed one at a time.
    if campaign.command_at(pin.seq)[-1].seq != pin.seq or not _fits(campaign, pin):
        return False, (
            f"#{pin.seq} does not fit: the log was rewritten at or before it, or that checkpoint"
            " was not given out by this campaign."
        )
    if receipt.phrase:
        declared = next(campaign.events(1, pin.seq, types=[OrdersDeclared], reverse=True), None)
        finding = protection_since(campaign, declared.seq if declared else pin.seq).finding(receipt)
        if finding.problem:
            return False, f"#{pin.seq} fits, but {finding.problem}"
        how = "have not run yet" if finding.waiting else "ran with what you gave"
        return True, f"#{pin.seq} fits, and its orders {how}."
    return True, f"#{pin.seq} fits: nothing up to it has changed."


def _fits(campaign: Campaign, pin: Checkpoint) -> bool:
    return pin.matches(campaign.checkpoint(pin.seq).hash)


def finished_up_to(campaign: Campaign, state: State) -> int | None:
    """The new seal that followed the last sortie to end, unless that ending was undone."""
    for sealed in campaign.events(1, state.seq, types=[DiceSealed], reverse=True):
        given = next(campaign.events(sealed.command, sealed.command)).event
        reseal = recorded_order(given).command if isinstance(given, CommandGiven) else None
        if isinstance(reseal, Reseal) and reseal.occasion == "sortie-end":
            ending = campaign.command_at(sealed.command - 1)[0].seq
            if not is_undone(state, ending):
                return sealed.seq
    return None


def opened_up_to(campaign: Campaign, state: State) -> int | None:
    """The last event that players may download, if the GM has opened the log to them."""
    return finished_up_to(campaign, state) if state.get(Scrutiny).log_open else None


def own_rolls(campaign: Campaign, state: State, viewer: Viewer) -> Iterator[OwnRoll]:
    """Those of the last few finished sorties. A later secret would give the enemy's dice away."""
    last = finished_up_to(campaign, state)
    seals = campaign.events(1, last, types=[DiceSealed], reverse=True) if last else iter(())
    first = min((entry.seq for entry in islice(seals, SEALS_SHOWN + 1)), default=None)
    if first is None:
        return
    kinds = CommandGiven, DiceRevealed, DiceRolled, DiceSealed, PhraseMixed
    seal, declaration = Seal(0), None
    drawn: list[tuple[int, DiceRolled, int | None, str]] = []
    for entry in campaign.events(first, last, types=kinds):
        match event := entry.event:
            case CommandGiven():
                declaration = event.declaration
            case DiceSealed():
                seal, drawn = Seal(0, commitment=event.commitment), []
            case PhraseMixed():
                seal.phrase = event.phrase
            case DiceRolled(source="sealed") if event.who in viewer.pilots:
                drawn.append((entry.seq, event, declaration, seal.phrase))
            case DiceRevealed():
                for seq, roll, declared, phrase in drawn:
                    yield OwnRoll(
                        seq=seq,
                        roll=roll,
                        declaration=declared,
                        phrase=phrase,
                        commitment=seal.commitment,
                        secret=event.secret,
                    )
