"""pilot list, aircraft list and sortie list."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from tracker.cli import screen
from tracker.cli.decorators import reads
from tracker.cli.options import all_option, side_meant, side_option
from tracker.cli.root import aircraft as aircraft_group
from tracker.cli.root import pilot as pilot_group
from tracker.cli.root import sortie as sortie_group
from tracker.cli.showing import Decorator, show_view
from tracker.core.state import State
from tracker.importers.dates import parse_date
from tracker.service import lists
from tracker.squadron.lookup import find_aircraft, find_pilot

if TYPE_CHECKING:
    from tracker.views.blocks import Layout, Table

_SORTIES_SHOWN = 30


def match_option(what: str) -> Decorator:
    return click.option(
        "--match", "matching", default="", metavar="TEXT", help=f"Only those with this in {what}."
    )


def status_option(statuses: Iterable[str]) -> Decorator:
    return click.option(
        "--status",
        "statuses",
        type=click.Choice(list(statuses), case_sensitive=False),
        multiple=True,
        help="Only those with this status. It can be repeated.",
    )


def sort_option(keys: Iterable[str], default: str | None) -> Decorator:
    choice = click.Choice(list(keys), case_sensitive=False)
    return click.option("--sort", type=choice, default=default, help="What to sort by.")


@pilot_group.command("list")
@side_option
@status_option(lists.PILOT_STATUSES)
@match_option("their name, player or squadron")
@sort_option(lists.PILOT_SORT_KEYS, "joined")
@all_option
@reads
def list_pilots(state: State, side: str | None, everyone: bool, **how: Any) -> None:
    """List the pilots, less those who are gone and old stock enemies."""
    from tracker.views.pilots import roster_table
    from tracker.views.sheets import pilot_sheet

    how["side"] = side_meant(state, side)
    every = lists.list_pilots(state, everyone=True, **how)

    def layout() -> "Layout":
        shown = every if everyone else lists.list_pilots(state, **how)
        table = roster_table(shown, with_sides=True)
        yield from with_the_rest(table, of=len(every), others="more, gone or not met lately")

    show_view((pilot_sheet(state, pilot) for pilot in every), layout())


@aircraft_group.command("list")
@side_option
@status_option(lists.AIRCRAFT_STATUSES)
@match_option("their name or type")
@click.option("--damaged", is_flag=True, help="Only those in service that need repair.")
@sort_option(lists.AIRCRAFT_SORT_KEYS, "joined")
@all_option
@reads
def list_aircraft(state: State, side: str | None, everyone: bool, **how: Any) -> None:
    """List the aircraft, less the lost and old stock enemies."""
    from tracker.views.aircraft import hangar_table
    from tracker.views.sheets import aircraft_sheet

    how["side"] = side_meant(state, side)
    every = lists.list_aircraft(state, everyone=True, **how)

    def layout() -> "Layout":
        shown = every if everyone else lists.list_aircraft(state, **how)
        table = hangar_table(state, shown, how["side"], with_sides=True)
        yield from with_the_rest(table, of=len(every), others="more, lost or not met lately")

    show_view((aircraft_sheet(state, aircraft) for aircraft in every), layout())


@sortie_group.command("list")
@click.option("--since", metavar="DATE", help="Only from this day of the campaign on.")
@click.option("--pilot", metavar="WHO", help="Only those that this pilot flew in.")
@click.option("--aircraft", metavar="NAME", help="Only those that this aircraft flew in.")
@match_option("their name, duty or place")
@sort_option(lists.SORTIE_SORT_KEYS, None)
@all_option
@reads
def list_sorties(
    state: State,
    since: str | None,
    pilot: str | None,
    aircraft: str | None,
    matching: str,
    sort: str | None,
    everyone: bool,
) -> None:
    """List the sorties: the latest 30, or with --sort the first 30."""
    from tracker.views.sheets import sortie_sheet
    from tracker.views.sorties import sorties_table

    flown_by = [find_pilot(state, pilot).id] if pilot else []
    flown_by += [find_aircraft(state, aircraft).id] if aircraft else []
    day = "" if since is None else str(parse_date(since))
    every = lists.list_sorties(state, since=day, flown_by=flown_by, matching=matching, sort=sort)
    few = every[:_SORTIES_SHOWN] if sort else every[-_SORTIES_SHOWN:]
    table = sorties_table(every if everyone else few)
    show_view(
        (sortie_sheet(state, sortie) for sortie in every),
        with_the_rest(table, of=len(every), others="more" if sort else "earlier"),
    )


def with_the_rest(table: "Table", *, of: int, others: str) -> "Layout":
    """The table's rows are some `of` so many that match. `others` says what the rest are."""
    from tracker.views.blocks import More

    yield table
    if of > len(table.rows):
        yield More(f"And {of - len(table.rows):,} {others}")
    elif not table.rows:
        screen.notice("There are none to list.")
