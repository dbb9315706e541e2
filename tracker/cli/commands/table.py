"""answer and log."""

import click

from tracker.cli import event_output, screen
from tracker.cli.decorators import (
    ExecutionOptions,
    ask_for_dice,
    by_option,
    dice_option,
    perform,
)
from tracker.cli.listing import SeqOrDate
from tracker.cli.root import in_play, opened, tracker
from tracker.cli.showing import for_a_script, json_option, show_view
from tracker.core.commands.declarations import Answer, open_declaration
from tracker.core.errors import Refused
from tracker.core.required_dice import dice_key
from tracker.core.undo import is_undone
from tracker.service.questions import latest_retyped
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.typed_dice import parse_dice


@tracker.command()
@dice_option
@click.option("--again", is_flag=True, help="Put right the last dice given for each such roll.")
@by_option
@json_option
def answer(dice: tuple[str, ...], again: bool, by: str) -> None:
    """Give the real dice that declared orders wait for."""
    execution = ExecutionOptions(by)
    with opened() as campaign:
        state = campaign.state()
        declaration, waiting = open_declaration(state), campaign.waiting(state)
        if again:
            if not dice:
                raise click.UsageError("--again needs the right dice, as in --dice bell.dodge=9.")
            perform(campaign, lambda now: latest_retyped(now, declaration, dice), execution)
        elif dice:
            typed = tuple(parse_dice(state, text) for text in dice)
            perform(campaign, lambda _: Answer(declaration, typed), execution)
        elif not waiting or not waiting.needed:
            raise Refused('The orders wait for a phrase: give one with `tracker dice mix "…"`.')
        elif (screen.is_interactive() or in_play()) and not for_a_script():
            ask_for_dice(campaign, waiting, execution)
        else:
            keys = (dice_key(state, each.who, each.purpose) for each in waiting.needed)
            raise Refused(f"The orders wait for {' '.join(f'--dice {key}=…' for key in keys)}.")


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
