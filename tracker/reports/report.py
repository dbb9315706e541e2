"""One sortie's report, whole, before it is put into any format."""

from tracker.model.chronicle import Chronicle
from tracker.model.sortie import AircraftDowned
from tracker.reports import appendix, form
from tracker.reports.chart import Chart, Overview, Track, axis_for
from tracker.reports.dossier import Dossier
from tracker.reports.luck import luck_of
from tracker.reports.narrators import narrator_for
from tracker.reports.prose import Chapter, Sentence

_MOST_CITED = 2
_FEW_AIRCRAFT = 4


class Report:
    def __init__(self, dossier: Dossier) -> None:
        narrator = narrator_for(dossier)
        self.dossier = dossier
        self.campaign = dossier.then.get(Chronicle).name
        self.sortie = dossier.sortie
        self.title = f"Sortie {self.sortie.number}: {self.sortie.briefing.name}"
        self.headline = narrator.headline() if self.sortie.ended else "Still in the air"
        self.entries = form.entries(dossier)
        self.ours = form.flight_rows(dossier, dossier.ours, narrator.ROUND)
        self.theirs = form.flight_rows(dossier, dossier.theirs, narrator.ROUND)
        self.claims = form.claim_rows(dossier)
        self.story = narrator.story()
        self.round_word = narrator.ROUND
        self._tracks = narrator.tracks()
        flights, marks = dossier.ours + dossier.theirs, narrator.marks()
        # A few pairings are clear enough from their own charts.
        crowded = len(flights) > _FEW_AIRCRAFT or not self._tracks
        wanted = crowded and marks and self.sortie.rounds
        self.overview = (
            Overview(flights, self.sortie.rounds, self._tracks, marks) if wanted else None
        )
        self.has_pairings = bool(self._tracks)
        plans = map(narrator.plan, flights)
        self.plans = [p for p in plans if p.strikes or p.flaws or p.flight.status == "downed"]
        self.accounts = appendix.accounts(dossier)
        self.luck = luck_of(dossier)
        self.lines = appendix.lines(dossier)
        self.anchors = {line.seq for line in self.lines}
        rulings = appendix.rulings(dossier)
        by_seq = {line.seq: line for line in appendix.irregularities(dossier) + rulings}
        self.rulings = sorted(by_seq.values())
        # The debrief's word on a claim is routine, unless it changes the claim.
        contested = any(line.kind != "claim" for line in rulings)
        self.contested = contested or any(row.amended for row in self.claims)
        self.provenance = appendix.provenance(dossier)
        self.verification = f"tracker verify log.jsonl --checkpoint {dossier.checkpoint}"

    def charts(self, chapter: Chapter) -> list[Chart]:
        tracks = [track for track in self._tracks if track.id in chapter.pairings]
        by_pair: dict[frozenset[int], list[Track]] = {}
        for track in tracks:
            by_pair.setdefault(frozenset(track.pilots), []).append(track)
        return [Chart(meetings, axis_for(tracks)) for meetings in by_pair.values()]

    def cited(self, sentence: Sentence) -> list[int]:
        """Of a long run of events, the first and the last."""
        found = sorted(self.anchors.intersection(sentence.evidence))
        return found if len(found) <= _MOST_CITED else [found[0], found[-1]]

    @property
    def summary(self) -> str:
        """The take-off, the duty and the losses, for the war diary."""
        dossier = self.dossier
        falls = {dossier.roll_behind(fact.seq) for fact, _ in dossier.each(AircraftDowned)}
        sentences = [sentence for chapter in self.story for sentence in chapter.sentences]
        losses = [each for each in sentences if each.note and falls.intersection(each.evidence)]
        losses.sort(key=lambda each: each.round)
        return " ".join(each.text for each in sentences[:2] + losses)
