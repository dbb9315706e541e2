"""A sortie's debrief: who flew, the raids, and each claim beside its evidence."""

from msgspec.structs import asdict

from tracker.campaign import Campaign
from tracker.campaign.debrief import ClaimReview, Debrief, debrief
from tracker.core.state import State
from tracker.service.feed import ShownLine, lines_of
from tracker.service.viewer import Viewer
from tracker.squadron.model.raid import bombers_in_words
from tracker.squadron.model.sortie import Sortie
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


class DebriefSheet(View, frozen=True):
    """`sortie` is its number."""

    sortie: int
    claims: list[ReviewedClaim]
    raids: list[RaidSheet]
    _debrief: Debrief


def debrief_of(campaign: Campaign, state: State, viewer: Viewer, sortie: Sortie) -> DebriefSheet:
    held = debrief(campaign, state, sortie)
    claims = []
    for review in held.claims:
        lines = list(lines_of(state, viewer, review.evidence))
        claims.append(
            ReviewedClaim(
                **asdict(claim_sheet(state, review.claim)),
                findings=review.findings,
                evidence=[line.seq for line in lines],
                _review=review,
                _lines=lines,
            )
        )
    raids = [raid_sheet(state, raid) for raid in held.raids]
    return DebriefSheet(sortie.number, claims, raids, held)


def debrief_layout(state: State, sheet: DebriefSheet, *, full: bool) -> Layout:
    """Only the `full` evidence has each single burst and hit."""
    yield sortie_title(sheet._debrief.sortie)
    yield section("Who flew", _flights(state, sheet._debrief))
    claims = [section("", _claim(state, c, full), name=f"claim-{c.id}") for c in sheet.claims]
    nothing = Paragraph("" if claims else "Nobody claims anything.", "quiet")
    yield section("Claims", [*claims, nothing], slot=Slot("claims"))


def _flights(state: State, held: Debrief) -> Layout:
    yield fates_table(state, held.sortie)
    for raid in held.raids:
        yield Paragraph(f"{raid.words(state)}.", slot=Slot("raid", raid))
        yield items(f"{line}." for line in bombers_in_words(state, raid))


def _claim(state: State, claim: ReviewedClaim, full: bool) -> Layout:
    key = {entry.seq for entry in claim._review.key_evidence}
    yield claim_line(state, claim._review.claim)
    yield items(map(quiet, claim.findings))
    evidence = Events([line for line in claim._lines if full or line.seq in key])
    yield section("The evidence", [evidence], folded=True)
