"""Taking aircraft onto the roster, in any game system."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Struct

from tracker.core.ask import Ask
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event
from tracker.core.limits import Name
from tracker.core.names import plain
from tracker.core.state import State
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.aircraft import Aircraft, AircraftDelivered, AircraftRenamed
from tracker.squadron.model.pilot import Profile


class NewAircraft(Command, frozen=True):
    """The base of each system's command for adding an aircraft."""

    line: ClassVar[str | None] = None

    name: Name
    side: Name

    def type_title(self) -> str | None:
        """The type's full name, where the game's catalogue gives one."""
        return None

    def delivered(self, state: State, system: str, type: str) -> AircraftDelivered:
        _check_name(state, self.name)
        return AircraftDelivered(self.name, self.side, system, type)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        aircraft = holder_of(state, Aircraft, self.name)
        return {"id": aircraft and aircraft.id, "name": self.name}


class RenameAircraft(Command, frozen=True):
    """Rename an aircraft. The old name still works."""

    verb = "aircraft rename"
    title = "Rename"
    noun = "aircraft's new name"
    conduct = "play"

    aircraft: AircraftId
    name: Annotated[Name, Ask(label="New name", flag="NEW_NAME")]

    def decide(self, state: State, dice: Dice) -> Events:
        aircraft = state.get(Aircraft, self.aircraft)
        _check_name(state, self.name, aircraft)
        if self.name != aircraft.name:
            yield AircraftRenamed(aircraft.id, aircraft.name, self.name)


def _check_name(state: State, name: str, bearer: Aircraft | None = None) -> None:
    if not plain(name):
        raise Refused(f"An aircraft cannot be called {name!r}: choose another name.")
    holder = holder_of(state, Aircraft, name)
    if holder and holder is not bearer:
        raise Refused(f"There is already an aircraft called {holder.name}: choose another name.")


class NewFlight(Struct, frozen=True, forbid_unknown_fields=True):
    """A pilot and an aircraft's name. A game's subclass adds the aircraft's figures."""

    profile: Profile
    aircraft: Name
