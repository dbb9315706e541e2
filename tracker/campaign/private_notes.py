"""The GM's private notes. They are no events: backups keep them, and exports omit them."""

from msgspec import Struct

from tracker.campaign import clock
from tracker.campaign.campaign import Campaign
from tracker.core.errors import Refused
from tracker.core.limits import checked
from tracker.core.remedy import Action
from tracker.squadron.notes import AddNote
from tracker.store import private
from tracker.store.tables import PrivateNote


class Jotting(Struct, frozen=True):
    """One of the GM's private notes. `date` is the real day on which it was written."""

    id: int
    about: int
    date: str
    text: str
    author: str = "GM"


def private_notes(campaign: Campaign) -> list[Jotting]:
    notes = private.notes(campaign.database)
    return [Jotting(each.id or 0, each.about, each.at[:10], each.text) for each in notes]


def keep_private_note(campaign: Campaign, about: int, text: str) -> None:
    checked(AddNote(about, text), "The note")
    # The transaction refuses a campaign that is being read through a temporary copy.
    with campaign.transaction():
        private.keep(campaign.database, PrivateNote(about=about, at=clock.now(), text=text))


def drop_private_note(campaign: Campaign, id: int) -> None:
    with campaign.transaction():
        if id not in (each.id for each in private_notes(campaign)):
            raise Refused(f"There is no private note {id}", Action("see them all", "private-notes"))
        private.drop_note(campaign.database, id)
