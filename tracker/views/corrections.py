"""The figures that a correction can change, and what one would change."""

from collections.abc import Iterable, Sequence

from tracker.core.state import State
from tracker.squadron.corrections.fields import Locator, figures_of
from tracker.views.blocks import Layout, Paragraph, Table, Title, items
from tracker.views.value import View


class Correctable(View, frozen=True):
    """A figure, and in words what it `takes`."""

    figure: str
    value: object
    takes: str
    _shown: str


def correctable(state: State, spot: Locator) -> list[Correctable]:
    figures = figures_of(state, spot.owner, spot.sortie_id).values()
    return [Correctable(each.key, each.for_scripts, each.takes, each.shown) for each in figures]


def figures_layout(spot: Locator, figures: Iterable[Correctable]) -> Layout:
    yield Title(f"{spot.name}, as of sortie {spot.sortie.number}" if spot.flew else spot.name)
    yield Table(("Figure", "Now", "It can be"), [(f.figure, f._shown, f.takes) for f in figures])


def preview_layout(changes: Iterable[object], conflicts: Sequence[str]) -> Layout:
    yield Paragraph("The correction changes", "strong")
    yield items(map(str, changes))
    yield Paragraph("It conflicts with" if conflicts else "Nothing conflicts with it.", "strong")
    yield items(conflicts, "warning")
