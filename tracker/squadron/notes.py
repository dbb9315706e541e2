"""Notes that anyone may read. The GM's private notes never enter the log."""

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.limits import Name, Note
from tracker.core.names import name_of
from tracker.core.state import Implicit, State, Subject
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie

CAMPAIGN = 0


class PublicNote(Subject):
    """A note that all may read.

    `about` is the id of a pilot, an aircraft or a sortie, or 0 for the campaign. `earlier` is the
    note before it about the same thing.
    """

    kind = "note"

    about: int
    date: str
    author: str
    text: str
    earlier: int | None = None


class Noted(Implicit):
    """The latest public note about one thing. Its id is that of what the note is about."""

    kind = "noted"

    latest: int | None = None


def notes_about(state: State, about: int) -> list[PublicNote]:
    """Oldest first."""
    found, id = [], state.get(Noted, about).latest
    while id is not None:
        found.append(state.get(PublicNote, id))
        id = found[-1].earlier
    return found[::-1]


def topic(state: State, about: int) -> str:
    if about == CAMPAIGN:
        return "the campaign"
    sortie = state.find(Sortie, about)
    return f"sortie {sortie.number}" if sortie else name_of(state, about)


class NoteAdded(Event, frozen=True):
    """A public note is written.

    It is about one of a pilot, an aircraft and a sortie, or else the campaign.
    """

    pilot: PilotId | None
    aircraft: AircraftId | None
    sortie: int | None
    author: str
    text: str

    owned_by = ("pilot", "aircraft")
    category = "note"
    public = True

    @property
    def about(self) -> int:
        return self.pilot or self.aircraft or self.sortie or CAMPAIGN

    def fold(self, state: State) -> None:
        date, noted = state.get(CampaignInfo).date, state.get(Noted, self.about)
        state.add(PublicNote(state.seq, self.about, date, self.author, self.text, noted.latest))
        noted.latest = state.seq

    def words(self, state: State) -> str:
        return f"Note on {topic(state, self.about)} by {self.author}: {self.text}"


class AddNote(Command, frozen=True):
    verb = "note add"
    noun = "note"
    conduct = "play"

    about: int
    text: Note
    author: Name = "GM"

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = self.about if state.find(Pilot, self.about) else None
        aircraft = self.about if state.find(Aircraft, self.about) else None
        sortie = self.about if state.find(Sortie, self.about) else None
        if self.about != CAMPAIGN and not (pilot or aircraft or sortie):
            raise Refused(f"#{self.about} is no pilot, aircraft or sortie: choose one that is.")
        yield NoteAdded(pilot, aircraft, sortie, self.author, self.text)
