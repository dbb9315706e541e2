"""Notes on the campaign, a pilot, an aircraft or a sortie."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tracker.core.state import State
from tracker.service.viewer import Viewer
from tracker.squadron.notes import PublicNote, notes_about, topic
from tracker.views.blocks import Layout, Paragraph, Section, Slot, Tag, quiet, section
from tracker.views.value import View

if TYPE_CHECKING:
    from tracker.campaign import Campaign


class NoteSheet(View, frozen=True):
    """The `id` of a public note is its event's. Private ones are counted apart."""

    id: int
    about: str
    date: str
    author: str
    text: str
    _private: bool = False


def public_notes(state: State, about: int | None) -> list[NoteSheet]:
    """Those about one thing, or with None all of them. Anyone may read them."""
    notes = state.all(PublicNote) if about is None else notes_about(state, about)
    return [NoteSheet(n.id, topic(state, n.about), n.date, n.author, n.text) for n in notes]


def own_notes(
    campaign: "Campaign", state: State, viewer: Viewer, about: int | None
) -> list[NoteSheet]:
    """As `public_notes`, for the private ones, which only the GM has."""
    from tracker.campaign.private_notes import private_notes

    return [
        NoteSheet(n.id, topic(state, n.about), n.date, n.author, n.text, True)
        for n in (private_notes(campaign) if viewer.is_gm else [])
        if about in (None, n.about)
    ]


def notes_layout(notes: Iterable[NoteSheet], *, with_topics: bool = False) -> Layout:
    for note in notes:
        named = Tag(f"Private note {note.id}") if note._private else quiet(f"#{note.id}")
        on = f", on {note.about}" if with_topics else ""
        words = named, quiet(f" {note.date}{on}, by {note.author}: "), note.text
        yield Paragraph(words, slot=Slot("private-note", note.id) if note._private else None)


def notes_section(notes: Iterable[NoteSheet], *form: Slot) -> Section:
    return section("Notes", [*notes_layout(notes), *form])
