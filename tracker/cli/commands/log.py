"""`tracker log`: the events that match a search."""

from typing import Any

import click

from tracker.campaign.search import Search, find_events
from tracker.cli import event_output, screen
from tracker.cli.options import Texts
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.undo import is_undone
from tracker.service.typed import event_meant
from tracker.squadron.lookup import find_aircraft, find_pilot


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


@tracker.command()
@click.option("--sortie", type=int, metavar="N", help="Only this sortie.")
@click.option("--pilot", metavar="WHO", help="Only what concerns this pilot.")
@click.option("--aircraft", metavar="NAME", help="Only what concerns this aircraft.")
@click.option(
    "--kind", "kinds", multiple=True, help="An event type or a word of one: roll, hit, oil."
)
@click.option("--purpose", help="Only rolls for this purpose.")
@click.option(
    "--since",
    type=SeqOrDate(),
    default=1,
    metavar="SEQ|DATE",
    help="From this event, or this day of the campaign or the real calendar.",
)
@click.option(
    "--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N that match."
)
@click.option("--undone/--no-undone", default=True, help="Whether undone commands are shown.")
@json_option
def log(
    sortie: int | None,
    pilot: str | None,
    aircraft: str | None,
    kinds: Texts,
    purpose: str | None,
    since: int | str,
    last: int | None,
    undone: bool,
) -> None:
    """Show the log, or the part of it that matches."""
    with opened() as campaign:
        state = campaign.state()
        search = Search(
            sortie=sortie,
            pilot=find_pilot(state, pilot).id if pilot else None,
            aircraft=find_aircraft(state, aircraft).id if aircraft else None,
            kinds=kinds,
            purpose=purpose and purpose.lower(),
            since=event_meant(campaign, str(since)),
            undone=undone,
        )
        entries = find_events(campaign, search, last)

        def tell() -> None:
            entry = None
            for entry in entries:
                event_output.show_entry(state, entry, undone=is_undone(state, entry.command))
            if entry is None:
                screen.notice("No event matches.")

        show_view(event_output.log_objects(entries), tell)
