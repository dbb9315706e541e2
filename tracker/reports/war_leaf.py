"""One war's pages in the campaign book."""

from functools import cached_property

from markupsafe import Markup

from tracker.core.state import State
from tracker.reports.war_charts import charts_html, map_html
from tracker.war.epilogue import Service, services
from tracker.war.model import War, the_theatre
from tracker.war.situation import Situation, situation


class WarLeaf:
    """What the templates draw on, through one side's eyes or the GM's.

    `file` is its own page, and `stats` that of its statistics.
    """

    def __init__(self, state: State, side: str | None) -> None:
        self._state, self._side, self.theatre = state, side, the_theatre(state)
        war = state.get(War)
        self.number = war.number
        self.file = f"war-{war.number}.html" if war.followed else "war.html"
        self.stats = f"stats-{war.number}.html"

    @cached_property
    def situation(self) -> Situation:
        return situation(self._state, self._side)

    def map(self) -> Markup:
        return map_html(self.theatre, self.situation)

    def charts(self) -> Markup:
        return charts_html(self.theatre, self.situation)

    def scorers(self) -> list[Service]:
        """Those of the squadron who scored in this war."""
        return [each for each in services(self._state) if each.ours and each.victories]
