"""The evidence behind a report: the sortie's events in their own words, and what came later."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.core.campaign_info import CampaignInfo, RuleOverridden
from tracker.core.dice.kept import FacesDiscarded, FacesLapsed
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.seal import DiceSealed, Seal
from tracker.core.event import Entry
from tracker.core.orders import CommandGiven, OrdersWithdrawn, PhraseMixed
from tracker.core.phrasing import counted, listed
from tracker.core.state import State
from tracker.core.undo import CommandUndone, is_undone
from tracker.core.witness import WitnessAnswered, WitnessesWaived
from tracker.reports.sortie_data import SortieData
from tracker.squadron.corrections.dispute import CorrectionMade, DisputeOpened
from tracker.squadron.corrections.rereading import repeats_a_roll
from tracker.squadron.model.amended import Amended
from tracker.squadron.model.claim import ClaimJudged
from tracker.squadron.model.sortie_events import RoundBegan
from tracker.squadron.notes import notes_about
from tracker.squadron.order_words import with_order_name
from tracker.squadron.secrecy import tell
from tracker.squadron.sorties.accounts import AccountGiven, Accounts

IRREGULAR = (
    CommandUndone,
    FacesDiscarded,
    FacesLapsed,
    OrdersWithdrawn,
    RuleOverridden,
    CorrectionMade,
    WitnessesWaived,
)
_SOURCES = {
    "sealed": "sealed",
    "table": "thrown at the table",
    "carried": "carried over an undo or a call on Luck",
}
_MOST_QUOTED = 12
_LONGEST_QUOTE = 200


class AppendixRow(NamedTuple):
    """One line of a report's appendix.

    `kind` is "roll", "round", "grave", "claim" or "event", or "corrected" for what a ruling has
    put in the log's place. A dispute is `about` an event. `void` says why a line no longer counts.
    """

    seq: int
    words: str
    kind: str = "event"
    void: str = ""
    about: int = 0


class Account(NamedTuple):
    pilot: str
    paragraphs: list[str]
    seq: int


def lines(data: SortieData) -> list[AppendixRow]:
    """All but the bare records of standing commands, which their events speak for."""
    history = data.history
    overturned = {e.seq for ruled in history.reread.values() for e in ruled.gone + ruled.altered}
    logged = [
        AppendixRow(
            entry.seq,
            _words(data, entry),
            _kind(entry),
            "overturned" if entry.seq in overturned else _undone(data.then, entry),
        )
        for entry in history.entries
        if entry.seq in data.told
        and (not isinstance(entry.event, CommandGiven) or entry.command in history.undone)
    ]
    ruled = [
        AppendixRow(f.seq, f"As corrected: {f.words}", "corrected")
        for f in data.facts
        if f.corrected
    ]
    return sorted(logged + ruled, key=lambda line: line.seq)


def _undone(state: State, entry: Entry) -> str:
    return "undone" if is_undone(state, entry.command) else ""


def irregularities(data: SortieData) -> list[AppendixRow]:
    """What a wary player would want pointed out."""
    return [
        AppendixRow(entry.seq, _words(data, entry), void=_undone(data.then, entry))
        for entry in data.history.entries
        if isinstance(entry.event, IRREGULAR) and entry.seq in data.told
    ]


def _words(data: SortieData, entry: Entry) -> str:
    reread = entry.command in data.history.reread and isinstance(entry.event, DiceRolled)
    words = tell(data.now, entry, data.side) if reread else None
    return with_order_name(entry.event, words or data.told[entry.seq])


def rulings(data: SortieData) -> list[AppendixRow]:
    """Disputes about the sortie and later words on its claims, up to today."""
    now, found = data.now, {}
    for entry in _said_of_it(data):
        # A claim is between those who flew, who are called what the rest of the report calls them.
        kind = "claim" if isinstance(entry.event, ClaimJudged) else "event"
        words = tell(data.then if kind == "claim" else now, entry, data.side)
        if words and not repeats_a_roll(entry.event):
            about = entry.event.event if isinstance(entry.event, DisputeOpened) else 0
            found[entry.seq] = AppendixRow(entry.seq, words, kind, _undone(now, entry), about)
    return sorted(found.values())


def _said_of_it(data: SortieData) -> Iterator[Entry]:
    """Its disputes and corrections, and the words on its claims and raids since it closed."""
    campaign = data.campaign
    for dispute in data.history.disputes:
        for remark in dispute.remarks(data.now):
            yield from campaign.events(remark.seq, remark.seq)
        for correction in dispute.corrections:
            yield from campaign.command_at(correction)[1:]
    for command in data.history.corrections:
        yield from command[1:]
    for seq in data.now.get(Amended, data.sortie.id).judgements:
        if seq > data.then.seq:
            yield from campaign.events(seq, seq)


def accounts(data: SortieData) -> list[Account]:
    found = []
    for filed in data.now.get(Accounts, data.sortie.id).filed:
        entry = next(data.campaign.events(filed.event, filed.event))
        if isinstance(entry.event, AccountGiven) and tell(data.then, entry, data.side):
            paragraphs = _paragraphs(entry.event.text)
            found.append(Account(data.styled(filed.pilot), paragraphs, entry.seq))
    for note in notes_about(data.now, data.sortie.id):
        found.append(Account(note.author, _paragraphs(note.text), note.id))
    return found


def _paragraphs(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def provenance(data: SortieData) -> str:
    """Where the dice came from, and what that is worth."""
    sources = [roll.source for _, roll in data.each(DiceRolled)]
    if data.sortie.recorded:
        return "This sortie was played on paper, so all of it is testimony: no die is on record."
    if not sources:
        return "No dice were rolled."
    kinds = [f"{sources.count(key):,} {words}" for key, words in _SOURCES.items() if key in sources]
    whence = (
        listed(kinds)
        if len(kinds) > 1
        else ("all " if len(sources) > 1 else "") + _SOURCES[sources[0]]
    )
    said = [f"{counted(len(sources), 'roll')}, {whence}."]
    if data.then.get(CampaignInfo).seeded:
        said.append("This campaign's dice come from a known seed, so they are no evidence.")
    elif "sealed" in sources and not data.sortie.ended:
        said.append("Sealed dice can be checked once the sortie is over.")
    if phrases := mixed_in(data):
        said.append(phrases)
    if "table" in sources:
        said.append("Dice thrown at the table rest on the word of whoever typed them.")
    return " ".join(said)


def _kind(entry: Entry) -> str:
    if isinstance(entry.event, DiceRolled):
        return "roll"
    if isinstance(entry.event, RoundBegan):
        return "round"
    return "grave" if entry.event.grave else "event"


def mixed_in(data: SortieData, since: int = 0) -> str:
    """Whose words went into the sealed rolls from event `since` on, if anyone's did."""
    phrase = PhraseMixed(data.campaign.state(data.sortie.id).get(Seal).phrase)
    answers: dict[str, str] = {}
    used: dict[PhraseMixed, None] = {}
    for entry in data.history.entries:
        match event := entry.event:
            case PhraseMixed():
                phrase = event
            case DiceSealed():
                phrase = PhraseMixed("")
            case WitnessAnswered():
                answers[event.digits] = event.witness
            case DiceRolled(source="sealed") if phrase.phrase and entry.seq >= since:
                used[phrase] = None
    witnesses = {answers.get(each) for mixed in used for each in mixed.phrase.split()}
    quoted = [_quoted(each.phrase) for each in used if each.phrase.split()[0] not in answers]
    if len(quoted) > _MOST_QUOTED:
        quoted[: -_MOST_QUOTED + 1] = [counted(len(quoted) - _MOST_QUOTED + 1, "earlier phrase")]
    said = [f"Mixed into the dice: {listed(quoted)}."] if quoted else []
    if named := sorted(filter(None, witnesses)):
        said.append(f"Witnessed by {listed(named)}.")
    return " ".join(said)


def _quoted(phrase: str) -> str:
    return f"“{phrase[:_LONGEST_QUOTE]}{'…' if phrase[_LONGEST_QUOTE:] else ''}”"
