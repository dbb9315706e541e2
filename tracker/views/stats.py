"""The statistics as values, whose fields are the keys that scripts rely on, and as tables."""

import math

from msgspec import Struct

from tracker.core.phrasing import counted, listed, spaced
from tracker.views.blocks import Layout, Link, Paragraph, Table, Title, number, section

# With fewer bursts than this, one lucky one would top the board.
FEWEST_BURSTS = 5
# What can become of a leak, by its lasting key.
LEAK_FATES = {
    "brought_down": "brought it down",
    "lost_otherwise": "down by other causes",
    "repaired": "repaired",
    "out_of_service": "taken out of service",
    "leaking": "still leaking",
}
# In standard deviations: about one pilot in 20 is past the first by chance, one in 4 the second.
_RARE, _UNUSUAL = 1.645, 0.674
_BEST_SHOTS, _LUCKIEST, _MOST_MUSTERS = 5, 3, 8
_LONGEST_BAR = 24


class Shooting(Struct, frozen=True, kw_only=True):
    """One pilot's shooting. `hits` counts rounds that struck, or in a miniatures game its hits."""

    id: int
    name: str
    sorties: int
    bursts: int
    hits: int
    hits_per_burst: float | None
    victories: float


class Exchange(Struct, frozen=True, kw_only=True):
    """One type's record. `ratio` is victories for each one brought down, if any was."""

    type: str
    flights: int
    victories: float
    losses: int
    ratio: float | None


class Cause(Struct, frozen=True, kw_only=True):
    cause: str
    words: str
    losses: int
    share: float


class Leaks(Struct, frozen=True, kw_only=True):
    """Each leak of a kind has one of the `fates`. So many were `flown_again` unrepaired.

    Of several in one aircraft, only the first is said to have brought it down.
    """

    kind: str
    count: int
    flown_again: int
    fates: dict[str, int]


class Muster(Struct, frozen=True, kw_only=True):
    """A side's aircraft just before a take-off, or today."""

    date: str
    serviceable: int
    in_service: int


class Fortune(Struct, frozen=True, kw_only=True):
    """Success rolls made, against what their odds promised, and how many deviations from it."""

    id: int
    name: str
    rolls: int
    made: int
    expected: float
    deviations: float
    verdict: str


class SideStats(Struct, frozen=True, kw_only=True):
    """The best shots and the luckiest come first."""

    side: str
    shots: list[Shooting]
    exchanges: list[Exchange]
    loss_causes: list[Cause]
    leaks: list[Leaks]
    serviceability: list[Muster]
    luck: list[Fortune]


class Stats(Struct, frozen=True, kw_only=True):
    """From the day `since`, or from the beginning, up to `date` and event `seq`."""

    seq: int
    date: str
    since: str | None
    side: str | None
    sorties: int
    sides: list[SideStats]


def fortune(pilot: int, name: str, *, made: int, chances: dict[float, int]) -> Fortune:
    """`chances` says how many rolls were made at each chance of success."""
    expected = sum(chance * count for chance, count in chances.items())
    spread = math.sqrt(sum(chance * (1 - chance) * count for chance, count in chances.items()))
    deviations = (made - expected) / spread if spread else 0.0
    # Half a roll is allowed for, since a count moves in whole steps.
    beyond = (abs(made - expected) - 0.5) / spread if spread else 0.0
    verdict = "about par"
    if beyond >= _RARE:
        verdict = "charmed" if deviations > 0 else "wretched"
    elif beyond >= _UNUSUAL:
        verdict = "lucky" if deviations > 0 else "unlucky"
    return Fortune(
        id=pilot,
        name=name,
        rolls=sum(chances.values()),
        made=made,
        expected=round(expected, 2),
        deviations=round(deviations, 2),
        verdict=verdict,
    )


def extremes(luck: list[Fortune], each_end: int) -> list[Fortune]:
    """The luckiest and the unluckiest."""
    return luck if len(luck) <= 2 * each_end else luck[:each_end] + luck[-each_end:]


def decimal(value: float | None, places: int = 2) -> str:
    """Without needless zeros, and a dash for nothing."""
    if value is None:
        return "–"
    return f"{value:,.{places}f}".rstrip("0").rstrip(".").replace("-", "−")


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
    days = [muster.date for muster in musters[:-1]] + ["latest"]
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
