"""The statistics as tables. The page of charts draws the same figures."""

from tracker.core.phrasing import counted, listed, spaced
from tracker.views.blocks import Layout, Link, Paragraph, Table, Title, number, section
from tracker.views.stats import LEAK_FATES, SideStats, Stats, decimal, extremes

_BEST_SHOTS, _LUCKIEST, _MOST_MUSTERS = 5, 3, 8
_LONGEST_BAR = 24


def stats_layout(stats: Stats) -> Layout:
    start = f" from {stats.since}" if stats.since else ""
    yield Title(f"{counted(stats.sorties, 'sortie')}{start}, up to {stats.date}")
    for side in stats.sides:
        if side.exchanges or side.shots or side.leaks:
            yield section(side.side, _side(side))


def _side(side: SideStats) -> Layout:
    yield Table(
        ["Best shots", *map(number, ("Sorties", "Victories", "Bursts", "Hits", "Hits a burst"))],
        [
            (
                Link(s.name, "pilot", s.id),
                s.sorties,
                decimal(s.victories),
                s.bursts,
                s.hits,
                _fixed(s.hits_per_burst),
            )
            for s in side.shots[:_BEST_SHOTS]
        ],
    )
    yield Table(
        ["Type", *map(number, ("Flights", "Victories", "Down", "Ratio"))],
        [
            (row.type, row.flights, decimal(row.victories), row.losses, _fixed(row.ratio))
            for row in side.exchanges
        ],
    )
    yield Table(
        ["Brought down by", number("Down"), number("Share")],
        [(row.words, row.losses, f"{row.share:.0%}") for row in side.loss_causes],
    )
    stride = -(-len(side.serviceability) // _MOST_MUSTERS) or 1
    musters = side.serviceability[::-stride][::-1]
    days = [muster.date for muster in musters[:-1]] + ["today"]
    yield Table(
        ["Serviceable", number("Aircraft"), ""],
        [
            (day, f"{m.serviceable} of {m.in_service}", _bar(m.serviceable, m.in_service))
            for day, m in zip(days, musters, strict=False)
        ],
    )
    yield Table(
        ["Luck", *map(number, ("Rolls", "Made", "Par")), ""],
        [
            (row.name, row.rolls, row.made, f"{row.expected:.1f}", row.verdict)
            for row in extremes(side.luck, _LUCKIEST)
        ],
    )
    yield section("", _leaks(side))


def _leaks(side: SideStats) -> Layout:
    for leaks in side.leaks:
        fates = listed(f"{n} {LEAK_FATES[fate]}" for fate, n in leaks.fates.items() if n)
        again = f"; {leaks.flown_again} flown again unrepaired" if leaks.flown_again else ""
        yield Paragraph(f"{counted(leaks.count, spaced(leaks.kind))}: {fates}{again}")


def _fixed(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def _bar(part: int, whole: int) -> str:
    length = min(whole, _LONGEST_BAR)
    filled = round(length * part / whole) if whole else 0
    return "█" * filled + "░" * (length - filled)
