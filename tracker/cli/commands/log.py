"""`tracker log`: the events that match a search."""

import click

from tracker.cli import event_output, screen
from tracker.cli.listing import SeqOrDate
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.undo import is_undone
from tracker.squadron.lookup import find_aircraft, find_pilot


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
    kinds: tuple[str, ...],
    purpose: str | None,
    since: int | str,
    last: int | None,
    undone: bool,
) -> None:
    """Show the log, or the part of it that matches."""
    from tracker.campaign.search import Search, find_events
    from tracker.service.since import event_meant

    with opened() as campaign:
        state = campaign.state()
        who = find_pilot(state, pilot).id if pilot else None
        what = find_aircraft(state, aircraft).id if aircraft else None
        search = Search(
            sortie=sortie,
            pilot=who,
            aircraft=what,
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
