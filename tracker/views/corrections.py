"""The figures that a correction can change, and what one would change."""

from collections.abc import Iterable, Sequence

from tracker.core.names import surname_of
from tracker.core.phrasing import titled
from tracker.core.state import State
from tracker.squadron.corrections.fields import Locator, figures_of
from tracker.squadron.corrections.rereading import Rereading
from tracker.squadron.corrections.ruling_dice import shown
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


def rolls_in_words(state: State, rereading: Rereading | None) -> list[str]:
    """The dice that were rolled for a ruling."""
    rolls = [(each.rolled, each.dice) for each in rereading.rolled] if rereading else []
    return [
        f"#{seq} {surname_of(state, dice.who)} {titled(dice.purpose)}, {shown(dice.numbers)}"
        for seq, dice in rolls
    ]


def preview_layout(
    rolls: Sequence[str], changes: Sequence[object], conflicts: Sequence[str]
) -> Layout:
    if rolls:
        yield Paragraph("It calls for these rolls, which are on the log and stand", "strong")
        yield items(rolls)
    yield Paragraph(f"The correction changes{'' if changes else ' no figure.'}", "strong")
    yield items(map(str, changes))
    yield Paragraph("It conflicts with" if conflicts else "Nothing conflicts with it.", "strong")
    yield items(conflicts, "warning")
