"""Notes on a pilot, an aircraft or a sortie. The GM's private ones never enter the log."""

from flask import request
from werkzeug import Response

from tracker.campaign.private_notes import drop_private_note, keep_private_note, private_notes
from tracker.core.errors import Stale
from tracker.core.limits import checked
from tracker.squadron.notes import AddNote
from tracker.views.blocks import Section, Slot
from tracker.views.notes import notes_section, own_notes, public_notes
from tracker.web.request_context import asked_number, asked_text, context, gm_only, site
from tracker.web.submit import done, give


@site.app_template_global()
def notes_on(about: int) -> Section:
    now = context()
    notes = public_notes(now.state, about) + own_notes(now.campaign, now.state, now.viewer, about)
    return notes_section(notes, *[Slot("new-note", about)] * now.viewer.is_gm)


@site.post("/note")
@gm_only
def add_note() -> Response:
    text = asked_text("text")
    note = checked(AddNote(asked_number("about") or 0, text), "The note")
    if "private" not in request.form:
        return give(note)
    with context().campaign.database.writing():
        if any((n.about, n.text) == (note.about, text) for n in private_notes(context().campaign)):
            raise Stale("That note is there already.")
        keep_private_note(context().campaign, note.about, text)
    return done(notices=["The note is kept for your eyes only."])


@site.post("/note/<int:id>/drop")
@gm_only
def drop_note(id: int) -> Response:
    drop_private_note(context().campaign, id)
    return done(notices=["The note is removed."])
