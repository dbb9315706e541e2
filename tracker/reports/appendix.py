"""The evidence behind a report: the sortie's events in their own words, and what came later."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.chronicle import Chronicle, RuleOverridden
from tracker.model.claim import Claim, ClaimJudged
from tracker.model.event import Entry
from tracker.model.orders import CommandGiven, OrdersWithdrawn
from tracker.model.phrasing import counted, listed
from tracker.model.raid import RaidJudged, raids_in
from tracker.model.roll import DiceRolled
from tracker.model.secrecy import tell
from tracker.model.sortie import RoundBegan, Sortie
from tracker.model.undo import CommandUndone, FacesDiscarded, FacesLapsed, is_undone
from tracker.reports.dossier import Dossier
from tracker.rules.disputes.dispute import (
    CorrectionMade,
    DisputeOpened,
    disputes_about,
    disputes_between,
)
from tracker.rules.squadron.notes import notes_about
from tracker.rules.table.accounts import AccountGiven, Accounts

IRREGULAR = (
    CommandUndone,
    FacesDiscarded,
    FacesLapsed,
    OrdersWithdrawn,
    RuleOverridden,
    CorrectionMade,
)
_SOURCES = {"sealed": "sealed", "table": "thrown at the table", "carried": "carried over an undo"}


class Line(NamedTuple):
    """`kind` is "roll", "round", "grave", "claim" or "event". A dispute is `about` an event."""

    seq: int
    words: str
    kind: str = "event"
    undone: bool = False
    about: int = 0


class Account(NamedTuple):
    pilot: str
    paragraphs: list[str]
    seq: int


def lines(dossier: Dossier) -> list[Line]:
    """All but the bare records of standing commands, which their events speak for."""
    return [
        Line(entry.seq, dossier.told[entry.seq], _kind(entry), entry.command in dossier.undone)
        for entry in dossier.entries
        if entry.seq in dossier.told
        and (not isinstance(entry.event, CommandGiven) or entry.command in dossier.undone)
    ]


def irregularities(dossier: Dossier) -> list[Line]:
    """What a wary player would want pointed out."""
    return [
        Line(entry.seq, dossier.told[entry.seq], undone=entry.command in dossier.undone)
        for entry in dossier.entries
        if isinstance(entry.event, IRREGULAR) and entry.seq in dossier.told
    ]


def rulings(dossier: Dossier) -> list[Line]:
    """Disputes about the sortie and later words on its claims, up to today."""
    now, found = dossier.now, {}
    for entry in (*_disputes(dossier), *_corrections(dossier), *_judgements(dossier)):
        # A claim is between those who flew, who are called what the rest of the report calls them.
        kind = "claim" if isinstance(entry.event, ClaimJudged) else "event"
        if words := tell(dossier.then if kind == "claim" else now, entry, dossier.side):
            about = entry.event.event if isinstance(entry.event, DisputeOpened) else 0
            found[entry.seq] = Line(entry.seq, words, kind, is_undone(now, entry.command), about)
    return sorted(found.values())


def _disputes(dossier: Dossier) -> Iterator[Entry]:
    campaign, now = dossier.campaign, dossier.now
    later = [id for id in now.get(Sortie, dossier.sortie.id).claims if id > dossier.then.seq]
    disputes = disputes_between(now, dossier.entries[0].seq, dossier.then.seq)
    for dispute in disputes + [each for claim in later for each in disputes_about(now, claim)]:
        for remark in dispute.remarks:
            yield from campaign.events(remark.seq, remark.seq)
        for correction in dispute.corrections:
            yield from campaign.command_at(correction)[1:]


def _corrections(dossier: Dossier) -> Iterator[Entry]:
    """Those made to the sortie without a dispute. They are sought only if it has changed."""
    campaign, id = dossier.campaign, dossier.sortie.id
    if dossier.now.get(Sortie, id) == dossier.sortie:
        return
    for made in campaign.events(dossier.then.seq + 1, dossier.now.seq, types=[CorrectionMade]):
        entries = campaign.command_at(made.seq)
        before, after = (campaign.state(seq) for seq in (made.command - 1, entries[-1].seq))
        if before.get(Sortie, id) != after.get(Sortie, id):
            yield from entries[1:]


def accounts(dossier: Dossier) -> list[Account]:
    found = []
    for filed in dossier.now.get(Accounts, dossier.sortie.id).filed:
        entry = next(dossier.campaign.events(filed.event, filed.event))
        if isinstance(entry.event, AccountGiven) and tell(dossier.then, entry, dossier.side):
            paragraphs = _paragraphs(entry.event.text)
            found.append(Account(dossier.styled(filed.pilot), paragraphs, entry.seq))
    for note in notes_about(dossier.now, dossier.sortie.id):
        found.append(Account(note.author, _paragraphs(note.text), note.id))
    return found


def _paragraphs(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def provenance(dossier: Dossier) -> str:
    """Where the dice came from, and what that is worth."""
    sources = [roll.source for _, roll in dossier.each(DiceRolled)]
    if not sources:
        return "No dice were rolled."
    kinds = [f"{sources.count(key):,} {words}" for key, words in _SOURCES.items() if key in sources]
    whence = listed(kinds) if len(kinds) > 1 else "all " * (len(sources) > 1) + _SOURCES[sources[0]]
    said = [f"{counted(len(sources), 'roll')}, {whence}."]
    if dossier.then.get(Chronicle).seeded:
        said.append("This campaign's dice come from a known seed, so they are no evidence.")
    elif "sealed" in sources and not dossier.sortie.ended:
        said.append("Sealed dice can be checked once the sortie is over.")
    if "table" in sources:
        said.append("Dice thrown at the table rest on the word of whoever typed them.")
    return " ".join(said)


def _kind(entry: Entry) -> str:
    if isinstance(entry.event, DiceRolled):
        return "roll"
    if isinstance(entry.event, RoundBegan):
        return "round"
    return "grave" if entry.event.grave else "event"


def _judgements(dossier: Dossier) -> Iterator[Entry]:
    """The type index is read only if a raid or a claim has changed since."""
    now = dossier.now
    claims = (now.get(Claim, id) for id in now.get(Sortie, dossier.sortie.id).claims)
    changed = {
        claim.id: claim
        for claim in claims
        if claim != (dossier.then.find(Claim, claim.id) or _as_made(dossier, claim.id))
    }
    if raids_in(now, dossier.sortie.id) != raids_in(dossier.then, dossier.sortie.id):
        for entry in dossier.campaign.events(dossier.then.seq + 1, now.seq, types=[RaidJudged]):
            if isinstance(entry.event, RaidJudged) and entry.event.sortie == dossier.sortie.id:
                yield entry
    if not changed:
        return
    for entry in dossier.campaign.events(dossier.then.seq + 1, now.seq, types=[ClaimJudged]):
        ruling = entry.event
        if isinstance(ruling, ClaimJudged) and ruling.claim in changed:
            if is_undone(now, entry.command):
                continue
            yield entry
            if dossier.campaign.state(entry.seq).get(Claim, ruling.claim) == changed[ruling.claim]:
                del changed[ruling.claim]
                if not changed:
                    return


def _as_made(dossier: Dossier, claim: int) -> Claim:
    return dossier.campaign.state(claim).get(Claim, claim)
