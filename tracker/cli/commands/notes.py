"""note add, list and remove."""

from typing import Any

import click

from tracker.campaign.private_notes import drop_private_note, keep_private_note
from tracker.cli.decorators import by_option, giver, perform
from tracker.cli.options import together
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_result, show_view
from tracker.core.state import State
from tracker.service.viewer import THE_GM
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.notes import CAMPAIGN, AddNote
from tracker.views.notes import notes_layout, own_notes, public_notes

about_options = together(
    click.option("--pilot", metavar="WHO", help="About this pilot."),
    click.option("--aircraft", metavar="NAME", help="About this aircraft."),
    click.option("--sortie", type=int, metavar="N", help="About this sortie."),
)


def _about(state: State, pilot: str | None, aircraft: str | None, sortie: int | None) -> int:
    if sum(each is not None for each in (pilot, aircraft, sortie)) > 1:
        raise click.UsageError("Give only one of --pilot, --aircraft and --sortie.")
    if pilot is not None:
        return find_pilot(state, pilot).id
    if aircraft is not None:
        return find_aircraft(state, aircraft).id
    return CAMPAIGN if sortie is None else numbered_sortie(state, sortie).id


@tracker.group()
def note() -> None:
    """Keep notes, in the log or for the GM's eyes only."""


@note.command()
@click.argument("text")
@about_options
@click.option("--private", is_flag=True, help="Keep it out of the log, exports and reports.")
@by_option
@json_option
def add(text: str, private: bool, **about: Any) -> None:
    """Add a note. Default: about the campaign, and for all to read."""
    with opened() as campaign:
        if not private:
            author = "GM" if giver() == THE_GM else giver().name
            perform(campaign, lambda state: AddNote(_about(state, **about), text, author))
            return
        keep_private_note(campaign, _about(campaign.state(), **about), text)
    kept = "Kept for the GM's eyes only: `tracker note list --private` shows it."
    show_result({"private": True}, kept)


@note.command("list")
@about_options
@click.option("--private", is_flag=True, help="The GM's private notes instead.")
@json_option
def list_notes(private: bool, **about: Any) -> None:
    """List the notes. Default: all the public ones."""
    with opened() as campaign:
        state = campaign.state()
        wanted = _about(state, **about) or None
        notes = (
            own_notes(campaign, state, THE_GM, wanted) if private else public_notes(state, wanted)
        )
    show_view(
        notes, notes_layout(notes, with_topics=True) if notes else ["There are no such notes."]
    )


@note.command()
@click.argument("number", type=int)
@json_option
def remove(number: int) -> None:
    """Delete a private note. A public one is in the log for good."""
    with opened() as campaign:
        drop_private_note(campaign, number)
    show_result({"removed": number}, f"Private note {number} is deleted.")
