"""What the lists share: their options, a mistyped side, and saying what was left out."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from tracker.cli import screen
from tracker.cli.decorators import Callback
from tracker.cli.showing import for_a_script
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.squadron.secrecy import side_called

if TYPE_CHECKING:
    from tracker.views.blocks import Layout, Table


side_option = click.option("--side", help="Only this side.")
all_option = click.option(
    "--all", "everyone", is_flag=True, help="Leave nothing out, as with --json."
)


class SeqOrDate(click.IntRange):
    """An event's number, or else text that is left to be read as a date."""

    def __init__(self) -> None:
        super().__init__(1)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            int(value)
        except ValueError:
            return value
        return super().convert(value, param, ctx)


def match_option(what: str) -> Callable[[Callback], Callback]:
    return click.option(
        "--match", "matching", default="", metavar="TEXT", help=f"Only those with this in {what}."
    )


def status_option(statuses: Iterable[str]) -> Callable[[Callback], Callback]:
    return click.option(
        "--status",
        "statuses",
        type=click.Choice(list(statuses), case_sensitive=False),
        multiple=True,
        help="Only those with this status. It can be repeated.",
    )


def sort_option(keys: Iterable[str], default: str | None) -> Callable[[Callback], Callback]:
    choice = click.Choice(list(keys), case_sensitive=False)
    return click.option("--sort", type=choice, default=default, help="What to sort by.")


def side_meant(state: State, side: str | None) -> str | None:
    """The campaign's spelling of a side. An unknown one is refused, with the sides that there are.

    A script may ask before a side has anyone, so it gets its empty list, and only a notice.
    """
    try:
        return side_called(state, side)
    except Refused as refusal:
        if not for_a_script():
            raise
        screen.notice(str(refusal))
        return side


def with_the_rest(table: "Table", *, of: int, others: str) -> "Layout":
    """The table's rows are some `of` so many that match. `others` says what the rest are."""
    from tracker.views.blocks import More

    yield table
    if of > len(table.rows):
        yield More(f"And {of - len(table.rows):,} {others}")
    elif not table.rows:
        screen.notice("There are none to list.")
