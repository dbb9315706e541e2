"""Each pilot's own aircraft and place in a section (H)."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from tracker.core.ask import Ask
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.limits import OptionalName
from tracker.core.names import name_of, plain, surname_of
from tracker.core.phrasing import spaced
from tracker.core.remedy import Give
from tracker.core.state import Implicit, State
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import excuse_of
from tracker.squadron.present import present_pilots

MOST_IN_A_SECTION = 12


class Posting(Struct, frozen=True, forbid_unknown_fields=True):
    """A pilot's own aircraft, and a `position` in a section, of which 1 is the leader's."""

    aircraft: Annotated[
        AircraftId | None,
        Ask("The pilot's own aircraft.", label="Own aircraft", metavar="NAME|none"),
    ] = None
    section: Annotated[OptionalName, Ask("Such as Red.", metavar="NAME|none")] = ""
    position: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_IN_A_SECTION)] | None,
        Ask("1 leads the section. Default: its first free place.", label="Place in it, 1 to lead"),
    ] = None

    @property
    def place(self) -> str:
        """Such as "Red 2"."""
        return f"{self.section} {self.position}" if self.section else ""


class Posted(Implicit):
    """A pilot's posting. Its id is the pilot's."""

    kind = "posted"

    posting: Posting = field(default_factory=Posting)


def posting_of(state: State, pilot: int) -> Posting:
    """An aircraft that has left the service is nobody's."""
    posting = state.get(Posted, pilot).posting
    if posting.aircraft and state.get(Aircraft, posting.aircraft).status != "in-service":
        return Posting(None, posting.section, posting.position)
    return posting


def sorties_to_miss(state: State, pilot: Pilot) -> int:
    """How many more sorties the pilot's player is away for."""
    excuse = excuse_of(state, pilot.profile.player)
    return excuse.sorties if excuse else 0


def posting_in_words(state: State, pilot: Pilot) -> str:
    """Empty for a pilot with no place, no aircraft and nobody away."""
    posting, excuse = posting_of(state, pilot.id), excuse_of(state, pilot.profile.player)
    parts = [
        f"Flies as {posting.place}" if posting.place else "",
        f"Own aircraft: {name_of(state, posting.aircraft)}" if posting.aircraft else "",
        excuse.words if excuse else "",
    ]
    return ". ".join(filter(None, parts))


class PilotAssigned(Event, frozen=True):
    pilot: PilotId
    aircraft: AircraftId | None
    section: str
    position: int | None

    owned_by = "pilot"
    category = "roster"

    def fold(self, state: State) -> None:
        state.get(Posted, self.pilot).posting = Posting(self.aircraft, self.section, self.position)

    def words(self, state: State) -> str:
        place = f"flies as {self.section} {self.position}" if self.section else "is in no section"
        own = f"is given {name_of(state, self.aircraft)}" if self.aircraft else "takes any aircraft"
        return f"{surname_of(state, self.pilot)} {place} and {own}"


class AssignPilot(Command, frozen=True):
    """Give a pilot an aircraft and a place in a section.

    Whoever had that aircraft or that place gives it up. Without a position, the pilot keeps a place
    in that section or takes its first free one.
    """

    verb = "pilot assign"
    title = "Aircraft and section"
    noun = "pilot's posting"
    button = "Assign"
    conduct = "play"

    pilot: PilotId
    posting: Posting

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"posting": posting_of(state, settled.get("pilot", 0))}

    def decide(self, state: State, dice: Dice) -> Events:
        pilot, wanted = state.get(Pilot, self.pilot), self.posting
        self._check(state, pilot)
        others = {
            each.id: posting_of(state, each.id)
            for each in present_pilots(state)
            if each.id != pilot.id and plain(each.side) == plain(pilot.side)
        }
        mates = [each for each in others.values() if plain(each.section) == plain(wanted.section)]
        section = mates[0].section if mates else wanted.section
        position = self._position(state, mates) if section else None
        for id, held in others.items():
            same_aircraft = wanted.aircraft and held.aircraft == wanted.aircraft
            same_place = section and (held.section, held.position) == (section, position)
            if same_aircraft or same_place:
                place = ("", None) if same_place else (held.section, held.position)
                yield PilotAssigned(id, None if same_aircraft else held.aircraft, *place)
        if Posting(wanted.aircraft, section, position) != posting_of(state, pilot.id):
            yield PilotAssigned(pilot.id, wanted.aircraft, section, position)

    def _check(self, state: State, pilot: Pilot) -> None:
        if self.posting.position and not self.posting.section:
            raise Refused("A position is a place in a section", Give("section"))
        if self.posting.aircraft:
            aircraft = state.get(Aircraft, self.posting.aircraft)
            if aircraft.status != "in-service":
                raise Refused(f"{aircraft.name} is {spaced(aircraft.status)}", "choose another")
            if plain(aircraft.side) != plain(pilot.side):
                raise Refused(
                    f"{aircraft.name} belongs to {aircraft.side}", f"choose one of {pilot.side}"
                )

    def _position(self, state: State, mates: list[Posting]) -> int:
        now = posting_of(state, self.pilot)
        kept = now.position if plain(now.section) == plain(self.posting.section) else None
        if position := self.posting.position or kept:
            return position
        taken = {each.position for each in mates}
        for position in range(1, MOST_IN_A_SECTION + 1):
            if position not in taken:
                return position
        raise Refused(f"{self.posting.section} section is full", "choose another")
