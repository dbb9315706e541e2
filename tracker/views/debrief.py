"""A sortie's debrief: the verdict, each player's fate, the claims, and what waits for the GM."""

from msgspec.structs import asdict

from tracker.campaign import Campaign
from tracker.campaign.debrief import ClaimReview, review_claims
from tracker.campaign.sortie_history import SortieHistory
from tracker.core.names import name_of
from tracker.core.phrasing import counted, listed, spaced, victories_in_words
from tracker.core.state import State
from tracker.service.feed import ShownLine, lines_of
from tracker.service.viewer import Viewer
from tracker.squadron.calendar.backdrop import MissionOutcome
from tracker.squadron.life.interlude import Tiding, tidings_of, under_headings
from tracker.squadron.model.pilot import GONE, Pilot
from tracker.squadron.model.player import player_flying
from tracker.squadron.model.sortie import Flight, Sortie
from tracker.squadron.pilots.successors import lost_pilot
from tracker.squadron.sorties.record import RaidRecord, SortieRecord, mission_for
from tracker.views.blocks import (
    Events,
    Facts,
    Item,
    Items,
    Layout,
    Link,
    Paragraph,
    Slot,
    Tone,
    items,
    quiet,
    section,
    strong,
)
from tracker.views.honours import Proposed, proposal_line, proposed_for
from tracker.views.news import FATES, News, bombing_in_words, verdict_in_words
from tracker.views.sheets import ClaimSheet, RaidSheet, claim_sheet, raid_sheet
from tracker.views.sorties import claim_line, fates_table, losses_in_words, sortie_title
from tracker.views.value import View
from tracker.war.mission import in_points
from tracker.war.model import War, in_war, number_of_war

_TONES: dict[str | None, Tone] = {"achieved": "good", "failed": "alarm"}


class ReviewedClaim(ClaimSheet, frozen=True):
    """`evidence` are the events that bear on the claim."""

    findings: list[str]
    evidence: list[int]
    _review: ClaimReview
    _lines: list[ShownLine]
    _key_lines: list[ShownLine]


class MissionSheet(View, frozen=True):
    """`target` is set if the mission harmed one. `score` is the war's, today."""

    number: int
    verdict: str | None
    why: str
    points: int
    score: int
    target: str | None
    target_out: bool
    _outcome: MissionOutcome


class PlayersFate(View, frozen=True):
    """`fate` is killed, captured, missing or wounded, or null for one who came through."""

    player: str
    pilot: str
    fate: str | None
    words: str
    _id: int


class DebriefSheet(View, frozen=True, kw_only=True):
    """`sortie` is its number, and `disputes` are the open ones. `news` has the gravest first.

    `before` is the downtime and the happenings that led up to it.
    """

    sortie: int
    mission: MissionSheet | None
    news: list[str]
    players: list[PlayersFate]
    claims: list[ReviewedClaim]
    raids: list[RaidSheet]
    before: list[Tiding]
    disputes: list[int]
    proposals: list[Proposed]
    _record: SortieRecord


def debrief_of(campaign: Campaign, state: State, viewer: Viewer, sortie: Sortie) -> DebriefSheet:
    history = SortieHistory(campaign, state, sortie)
    record = history.record
    news, mission = News(state, record, viewer.side), mission_for(record, viewer.side)
    crews = (state.get(Pilot, id) for flight in record.flights for id in flight.crew)
    return DebriefSheet(
        sortie=sortie.number,
        mission=_mission(state, mission) if mission else None,
        news=news.gravest_first(),
        players=[
            _player(state, viewer, record, news, flight, member)
            for flight in record.flights
            for member in flight.crew
            if flight.player and player_flying(record.landing, member)
        ],
        claims=[_reviewed(state, viewer, review) for review in review_claims(state, history)],
        raids=[raid_sheet(state, raid) for raid in record.raids],
        before=tidings_of(state, viewer.side, before=sortie),
        disputes=[each.id for each in history.disputes if each.status(state) == "open"],
        proposals=proposed_for(state, viewer, crews),
        _record=record,
    )


def _mission(state: State, mission: MissionOutcome) -> MissionSheet:
    return MissionSheet(
        number=mission.number,
        verdict=mission.verdict,
        why=mission.why,
        points=mission.points,
        score=in_war(state, number_of_war(state, mission.number)).get(War).score,
        target=mission.target.name if mission.target else None,
        target_out=bool(mission.target and mission.target.out),
        _outcome=mission,
    )


def _player(
    state: State, viewer: Viewer, record: SortieRecord, news: News, flight: Flight, pilot: int
) -> PlayersFate:
    """Of a player on another side, only what anyone could see."""
    known = viewer.sees(state, pilot)
    fate = record.fate_of(pilot) if known or record.fate_of(pilot) in GONE else ""
    score = sum(claim.share for claim in record.claims_by([pilot]))
    deeds = [f"scored {victories_in_words(score)}"] if score else []
    if flight.status == "downed":
        deeds.append(f"was {news.fall_of(flight)}")
    deeds += ["bailed out"] if pilot in flight.bailed_out else []
    if flight.status == "landed" and fate not in GONE:
        deeds.append(f"came home {fate or 'unhurt'}" if known else "came home")
    elif fate:
        deeds.append(f"was {FATES[fate]}")
    else:
        deeds.append("survived" if flight.status == "downed" else "is still in the air")
    words, aircraft = f"{listed(deeds)}.", name_of(state, flight.aircraft)
    if record.is_lost(flight):
        words += f" {aircraft} was lost."
    elif known and (faults := record.faults(flight)):
        here = f" in sortie {record.sortie.number}"
        words += f" {aircraft}: {'; '.join(fault.text.removesuffix(here) for fault in faults)}."
    player = player_flying(record.landing, pilot)
    return PlayersFate(player, name_of(state, pilot), fate or None, words, pilot)


def _reviewed(state: State, viewer: Viewer, review: ClaimReview) -> ReviewedClaim:
    lines = list(lines_of(state, viewer, review.evidence))
    return ReviewedClaim(
        **asdict(claim_sheet(state, review.claim)),
        findings=review.findings,
        evidence=list(dict.fromkeys(line.seq for line in lines)),
        _review=review,
        _lines=lines,
        _key_lines=list(lines_of(state, viewer, review.key_evidence)),
    )


def debrief_layout(state: State, sheet: DebriefSheet, *, full: bool) -> Layout:
    """Only the `full` evidence has each single burst and hit."""
    yield sortie_title(sheet._record.sortie)
    yield section("How it went", _result(sheet))
    yield section("The players", [Items(list(map(_players_line, sheet.players)))])
    claims = [section("", _claim(state, c, full), name=f"claim-{c.id}") for c in sheet.claims]
    nothing = Paragraph("" if claims else "Nobody claims anything.", "quiet")
    yield section("Claims", [*claims, nothing], slot=Slot("claims"))
    yield section("Waiting for the GM", _waiting(state, sheet))
    yield section("Before take-off", [Facts(under_headings(sheet.before), prose=True)])
    yield section("Who flew", _flights(state, sheet._record))


def _result(sheet: DebriefSheet) -> Layout:
    if mission := sheet.mission:
        yield Paragraph(verdict_in_words(mission._outcome), _TONES.get(mission.verdict, "strong"))
        score = f"The score stands at {in_points(mission.score)}."
        said = filter(None, (mission.why, bombing_in_words(mission._outcome), score))
        yield Paragraph(" ".join(said), prose=True)
    yield items((f"{each}." for each in sheet.news), "strong")
    if (sortie := sheet._record.sortie).ended:
        yield Paragraph(f"Aircraft down: {losses_in_words(sortie) or 'none'}.")


def _players_line(each: PlayersFate) -> Item:
    text = strong(each.player), ": ", Link(each.pilot, "pilot", each._id), f" {each.words}"
    return Item(text, "alarm" if each.fate in GONE else "")


def _waiting(state: State, sheet: DebriefSheet) -> Layout:
    if unjudged := [f"#{claim.id}" for claim in sheet.claims if claim.verdict == "open"]:
        yield Paragraph(f"{counted(len(unjudged), 'claim')} to judge: {listed(unjudged)}.")
    for id in sheet.disputes:
        yield Paragraph(("A ruling on ", Link(f"dispute #{id}", "dispute", id), "."))
    for each in sheet.players:
        lost = lost_pilot(state, each.player)
        if lost and lost.id == each._id:
            yield Paragraph(
                f"{each.player} needs another pilot, as {lost.name} is {spaced(lost.status)}."
            )
    yield from map(proposal_line, sheet.proposals)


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
    yield section("The evidence", [Events(claim._lines if full else claim._key_lines)], folded=True)
