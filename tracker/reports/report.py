"""One sortie's report, whole, before it is put into any format."""

from tracker.model.chronicle import Chronicle
from tracker.reports import appendix, form
from tracker.reports.chart import Chart
from tracker.reports.dossier import Dossier
from tracker.reports.luck import luck_of
from tracker.reports.narrators import narrator_for
from tracker.reports.prose import Sentence

_MOST_CITED = 2
_MOST_QUOTED = 3


class Report:
    def __init__(self, dossier: Dossier) -> None:
        narrator = narrator_for(dossier)
        self.dossier = dossier
        self.campaign = dossier.then.get(Chronicle).name
        self.sortie = dossier.sortie
        self.title = f"Sortie {self.sortie.number}: {self.sortie.briefing.name}"
        self.headline = narrator.headline() if self.sortie.ended else "Still in the air"
        self.entries = form.entries(dossier)
        self.ours = form.flight_rows(dossier, dossier.ours)
        self.theirs = form.flight_rows(dossier, dossier.theirs)
        self.claims = form.claim_rows(dossier)
        self.story = narrator.story()
        self.charts = {track.id: Chart(track) for track in narrator.tracks()}
        drawn = (id for chapter in self.story for id in chapter.pairings if id in self.charts)
        self.first_chart = next(drawn, None)
        plans = map(narrator.plan, dossier.ours + dossier.theirs)
        self.plans = [p for p in plans if p.strikes or p.flaws or p.flight.status == "downed"]
        self.accounts = appendix.accounts(dossier)
        self.luck = luck_of(dossier)
        self.lines = appendix.lines(dossier)
        self.anchors = {line.seq for line in self.lines}
        self.irregularities = appendix.irregularities(dossier)
        self.rulings = appendix.rulings(dossier)
        disputed = any(line.about for line in self.rulings)
        self.contested = disputed or any(row.amended for row in self.claims)
        self.provenance = appendix.provenance(dossier)
        self.verification = f"tracker verify log.jsonl --checkpoint {dossier.checkpoint}"

    def cited(self, sentence: Sentence) -> list[int]:
        """Of a long run of events, the first and the last."""
        found = sorted(self.anchors.intersection(sentence.evidence))
        return found if len(found) <= _MOST_CITED else [found[0], found[-1]]

    @property
    def summary(self) -> str:
        """The take-off and the turning points, for the war diary."""
        sentences = [sentence for chapter in self.story for sentence in chapter.sentences]
        telling = sorted((each for each in sentences if each.note), key=lambda each: each.round)
        return " ".join(each.text for each in [*sentences[:1], *telling[-_MOST_QUOTED:]])
