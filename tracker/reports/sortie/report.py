"""One sortie's report, whole, before it is put into any format."""

from typing import NamedTuple

from tracker.core.campaign_info import CampaignInfo
from tracker.core.phrasing import listed
from tracker.reports.chart import LEGEND, Chart, Overview, Track, axis_for
from tracker.reports.narrators import narrator_for
from tracker.reports.prose import Chapter, Sentence, long_date, stopped
from tracker.reports.sortie import appendix, form, outcome
from tracker.reports.sortie.luck import luck_of
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.sortie import Sortie, numbered_sortie
from tracker.squadron.sorties.record import record_of
from tracker.views.news import News, mission_in_words
from tracker.war.model import forms_of, theatre_in_play

_MOST_CITED = 2
_FEW_AIRCRAFT = 4


class Digest(NamedTuple):
    """What the book's other pages quote of a report. `remarks` are by aircraft."""

    title: str
    headline: str
    summary: str
    remarks: dict[int, str]


class Report:
    """The `headline` is the gravest news, and `news` the rest. `lead` is that with who scored."""

    def __init__(self, data: SortieData) -> None:
        narrator = narrator_for(data)
        self.data = data
        self.campaign = data.then.get(CampaignInfo).name
        self.sortie = data.sortie
        self.title = title_of(data.sortie)
        self.headline, *news = _news(data)
        self.news = _lead(data, news)
        self.lead = _lead(data, [*news, *outcome.victories(data)])
        self.forms = forms_of(data.then if theatre_in_play(data.then) else data.now)
        self.entries = form.entries(data)
        self.ours = form.flight_rows(data, data.ours)
        self.theirs = form.flight_rows(data, data.theirs)
        self.claims = form.claim_rows(data)
        self.honours = list(outcome.honours(data))
        self.amendments = list(outcome.amendments(data))
        self.story = narrator.story()
        self._tracks = narrator.tracks()
        flights, marks = data.ours + data.theirs, narrator.marks()
        # A few pairings are clear enough from their own charts.
        crowded = len(flights) > _FEW_AIRCRAFT or not self._tracks
        wanted = crowded and marks and self.sortie.rounds
        self.overview = (
            Overview(flights, self.sortie.rounds, self._tracks, marks) if wanted else None
        )
        self.legend = {kind: LEGEND[kind] for kind in narrator.MARKS}
        self.has_pairings = bool(self._tracks)
        plans = map(narrator.plan, flights)
        self.plans = [p for p in plans if p.strikes or p.flaws or p.flight.status == "downed"]
        self.accounts = appendix.accounts(data)
        self.luck = luck_of(data)
        self.lines = appendix.lines(data)
        self.anchors = {line.seq: line.words for line in self.lines if line.kind != "corrected"}
        rulings = appendix.rulings(data)
        by_seq = {line.seq: line for line in appendix.irregularities(data) + rulings}
        self.rulings = sorted(by_seq.values())
        # The debrief's word on a claim is routine, unless it changes the claim.
        contested = any(line.kind != "claim" for line in rulings)
        self.contested = contested or bool(self.amendments)
        self.provenance = appendix.provenance(data)
        self.verification = f"tracker verify log.jsonl --checkpoint {data.checkpoint}"

    def charts(self, chapter: Chapter) -> list[Chart]:
        tracks = [track for track in self._tracks if track.id in chapter.pairings]
        by_pair: dict[frozenset[int], list[Track]] = {}
        for track in tracks:
            by_pair.setdefault(frozenset(track.pilots), []).append(track)
        return [Chart(meetings, axis_for(tracks)) for meetings in by_pair.values()]

    def recalled(self) -> dict[int, str]:
        """A line on each earlier sortie that the story recalls, for a page that stands alone."""
        data, lines = self.data, {}
        numbers = {each.recalls for chapter in self.story for each in chapter.sentences}
        for sortie in (numbered_sortie(data.now, n) for n in sorted(filter(None, numbers))):
            record = record_of(data.now, sortie)
            news = News(data.now, record, data.side, names=data.then).gravest_first()
            title = f"{title_of(sortie)}, {long_date(sortie.date)}"
            lines[sortie.number] = " ".join(map(stopped, [title, *news]))
        return lines

    def cited(self, sentence: Sentence) -> list[int]:
        """Of a long run of events, the first and the last."""
        found = sorted(self.anchors.keys() & sentence.evidence)
        return found if len(found) <= _MOST_CITED else [found[0], found[-1]]


def digest_of(data: SortieData) -> Digest:
    """The summary has the rest of the news, who flew and who scored, and the verdict."""
    briefing, (headline, *news) = data.sortie.briefing, _news(data)
    crews = listed(data.surname(flight.pilot) for flight in data.ours)
    against = f" against {enemy}" if (enemy := data.force(data.theirs)) else ""
    time, place = (getattr(briefing, k) if data.is_stated(k) else "" for k in ("time", "place"))
    flew = f"{', '.join(filter(None, (time, briefing.duty, place)))}: {crews}{against}"
    summary = _lead(data, [*news, flew, *outcome.victories(data)])
    remarks = {flight.aircraft: form.remarks(data, flight) for flight in data.record.flights}
    return Digest(title_of(data.sortie), headline, summary, remarks)


def title_of(sortie: Sortie) -> str:
    return f"Sortie {sortie.number}: {sortie.briefing.name}"


def _news(data: SortieData) -> list[str]:
    """The gravest first, and last how the fight went."""
    result = [narrator_for(data).headline()] if data.sortie.ended else ["Still in the air"]
    if not (data.mission and data.mission.is_explained):
        raids = (f"The {raid.side} raid {outcome.verdict_on(raid)}" for raid in data.record.raids)
        result = [". ".join([*raids, *result])]
    return [*data.news(), *result]


def _lead(data: SortieData, sentences: list[str]) -> str:
    return " ".join([*map(stopped, sentences), *mission_in_words(data.mission)])
