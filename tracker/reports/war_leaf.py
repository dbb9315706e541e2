"""The war's page in the campaign book, with the epilogue's account of the squadron."""

from collections.abc import Iterator
from fractions import Fraction

from markupsafe import Markup

from tracker.core.names import plain
from tracker.core.phrasing import counted, listed, tally
from tracker.core.state import State
from tracker.reports.prose import long_date
from tracker.reports.war_charts import charts_html, map_html
from tracker.squadron.model.pilot import Pilot
from tracker.war.model import War, the_theatre
from tracker.war.situation import foe_in_words, situation

_FATES = {"killed": "Killed", "missing": "Missing", "captured": "Taken prisoner"}
_FOES_FATES = {"killed": "is dead", "missing": "is missing", "captured": "is a prisoner"}


class WarLeaf:
    """What the template draws on, through one side's eyes or the GM's."""

    def __init__(self, state: State, side: str | None) -> None:
        self._state, self._theatre = state, the_theatre(state)
        self.situation = situation(state, side)

    def map(self) -> Markup:
        return map_html(self._theatre, self.situation)

    def charts(self) -> Markup:
        return charts_html(self._theatre, self.situation)

    def afterword(self) -> Iterator[str]:
        """What became of the squadron, in paragraphs."""
        war, began = self.situation, self._state.get(War).began
        home = plain(self._theatre.home.name)
        ours = [pilot for pilot in self._state.all(Pilot) if plain(pilot.side) == home]
        flown = [row for row in war.record if row.verdict != "declined"]
        achieved = sum(row.verdict == "achieved" for row in flown)
        victories = sum((pilot.victories for pilot in ours), Fraction())
        best = max(ours, key=lambda pilot: pilot.victories, default=None)
        lead = f" {best.name} led with {tally(best.victories)}." if best and best.victories else ""
        yield (
            f"From {long_date(began)} to {long_date(war.date)}, {war.squadron} flew"
            f" {counted(len(flown), 'mission')} and achieved {achieved or 'none'}. Its pilots'"
            f" confirmed victories came to {tally(victories)}.{lead}"
        )
        founders = [pilot for pilot in ours if pilot.joined <= began]
        left = sum(pilot.serving for pilot in founders)
        stayed = "all" if left == len(founders) > 1 else left or "none"
        fates = (
            (words, [p.name for p in ours if p.status == key]) for key, words in _FATES.items()
        )
        roll = "".join(f" {words}: {listed(names)}." for words, names in fates if names)
        yield (
            f"Of the {counted(len(founders), 'pilot')} who began it, {stayed}"
            f" {'were' if left > 1 else 'was'} with the squadron at the end.{roll}"
        )
        for foe in [each for each in war.foes if each.victims][:1]:
            yield f"{foe_in_words(foe)}, {_FOES_FATES.get(foe.status, 'is still flying')}."
