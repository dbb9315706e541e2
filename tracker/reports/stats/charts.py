"""The statistics as a page of charts, which stands alone or is a leaf of the campaign book."""

from collections.abc import Iterable

from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import State
from tracker.reports.pages import page
from tracker.squadron.calendar.days import days_between
from tracker.views.stats import FEWEST_BURSTS, LEAK_FATES, Muster, Stats, decimal, extremes
from tracker.war.model import forms_of

BEST_SHOTS, LUCKIEST = 10, 5


class Timeline:
    """Serviceability as two stepped areas. Across is in per cent, and down in pixels."""

    height = 130
    _top, _bottom = 10, 108

    def __init__(self, musters: list[Muster]) -> None:
        self.musters = musters
        self.most = max(1, *(each.in_service for each in musters))
        days = [days_between(musters[0].date, each.date) for each in musters]
        # The last muster gets a step as wide as the average, or it would not be seen.
        span = max(days) + max(max(days) / len(days), 1)
        self._xs = [round(100 * day / span, 2) for day in days] + [100]

    def y(self, count: int) -> float:
        return round(self._bottom - (self._bottom - self._top) * count / self.most, 1)

    def steps(self) -> Iterable[tuple[float, float, Muster]]:
        """Where each muster's step begins, and its width."""
        edges = zip(self._xs, self._xs[1:], self.musters, strict=False)
        return [(x, round(end - x, 2), muster) for x, end, muster in edges if end > x]


def stats_page(state: State, stats: Stats, book: object = None) -> str:
    return page(
        "stats.html",
        stats=stats,
        campaign=state.get(CampaignInfo).name,
        form=forms_of(state).book,
        book=book,
        here="stats.html",
        timeline=Timeline,
        width=_width,
        decimal=decimal,
        extremes=lambda luck: extremes(luck, LUCKIEST),
        best_shots=BEST_SHOTS,
        fewest_bursts=FEWEST_BURSTS,
        leak_fates=LEAK_FATES,
    )


def _width(value: float | None, whole: float) -> str:
    """A bar's style."""
    return f"width: {round(100 * min((value or 0) / whole, 1), 1) if whole else 0}%"
