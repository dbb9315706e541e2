"""A sortie's debrief: who flew, the raids, and each claim beside its evidence."""

from msgspec.structs import asdict

from tracker.campaign import Campaign
from tracker.campaign.debrief import ClaimReview, review_claims
from tracker.campaign.sortie_history import SortieHistory
from tracker.core.names import name_of
from tracker.core.state import State
from tracker.service.feed import ShownLine, lines_of
from tracker.service.viewer import Viewer
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.sorties.record import RaidRecord, SortieRecord
from tracker.views.blocks import Events, Layout, Paragraph, Slot, items, quiet, section
from tracker.views.sheets import ClaimSheet, RaidSheet, claim_sheet, raid_sheet
from tracker.views.sorties import claim_line, fates_table, sortie_title
from tracker.views.value import View


class ReviewedClaim(ClaimSheet, frozen=True):
    """`evidence` are the events that bear on the claim."""

    findings: list[str]
    evidence: list[int]
    _review: ClaimReview
    _lines: list[ShownLine]
    _key_lines: list[ShownLine]


class DebriefSheet(View, frozen=True):
    """`sortie` is its number."""

    sortie: int
    claims: list[ReviewedClaim]
    raids: list[RaidSheet]
    _record: SortieRecord


def debrief_of(campaign: Campaign, state: State, viewer: Viewer, sortie: Sortie) -> DebriefSheet:
    history = SortieHistory(campaign, state, sortie)
    claims = []
    for review in review_claims(state, history):
        lines = list(lines_of(state, viewer, review.evidence))
        claims.append(
            ReviewedClaim(
                **asdict(claim_sheet(state, review.claim)),
                findings=review.findings,
                evidence=list(dict.fromkeys(line.seq for line in lines)),
                _review=review,
                _lines=lines,
                _key_lines=list(lines_of(state, viewer, review.key_evidence)),
            )
        )
    raids = [raid_sheet(state, raid) for raid in history.record.raids]
    return DebriefSheet(sortie.number, claims, raids, history.record)


def debrief_layout(state: State, sheet: DebriefSheet, *, full: bool) -> Layout:
    """Only the `full` evidence has each single burst and hit."""
    yield sortie_title(sheet._record.sortie)
    yield section("Who flew", _flights(state, sheet._record))
    claims = [section("", _claim(state, c, full), name=f"claim-{c.id}") for c in sheet.claims]
    nothing = Paragraph("" if claims else "Nobody claims anything.", "quiet")
    yield section("Claims", [*claims, nothing], slot=Slot("claims"))


def _flights(state: State, record: SortieRecord) -> Layout:
    yield fates_table(state, record)
    for raid in record.raids:
        yield Paragraph(f"{raid.words}.", slot=Slot("raid", raid))
        yield items(_bomber(state, record, raid, bomber) for bomber in raid.parts)


def _bomber(state: State, record: SortieRecord, raid: RaidRecord, bomber: int) -> str:
    line = f"{name_of(state, bomber)} {raid.parts[bomber]}"
    for flight in record.downed():
        if flight.aircraft == bomber:
            line += f"{'' if bomber in raid.downed else ', and then came down'}: {flight.out_how}"
    return f"{line}."


def _claim(state: State, claim: ReviewedClaim, full: bool) -> Layout:
    yield claim_line(state, claim._review.claim)
    yield items(map(quiet, claim.findings))
    evidence = Events(claim._lines if full else claim._key_lines)
    yield section("The evidence", [evidence], folded=True)
