"""Taking a whole roster on at once, as one command that one undo takes back."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tracker.core.command import COMMANDS, Command, Conduct, Events, args_of
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.limits import Name
from tracker.core.phrasing import some
from tracker.core.state import State
from tracker.squadron.aircraft.roster import NewAircraft
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.trait import LuckLevel
from tracker.squadron.name_matching import Named
from tracker.squadron.pilots.profiles import AddPilot, ChangePilot
from tracker.squadron.pilots.traits import SetLuck
from tracker.squadron.sorties.paper.brought_forward import AircraftRecord, PilotRecord

MOST_ROWS = 10_000


class Revision(Struct, frozen=True, forbid_unknown_fields=True):
    """A new sheet for a pilot who is already on the roster."""

    pilot: int
    profile: Profile

    def command(self) -> ChangePilot:
        return ChangePilot(self.pilot, self.profile, "imported")


class LuckGiven(Struct, frozen=True, forbid_unknown_fields=True):
    """The Luck of the pilot of that name, who may be new."""

    name: Name
    level: LuckLevel


class ImportPilots(Command, frozen=True):
    verb = "pilot import"
    noun = "import of pilots"
    conduct = "ground"

    added: Annotated[tuple[Profile, ...], Meta(max_length=MOST_ROWS)]
    updated: Annotated[tuple[Revision, ...], Meta(max_length=MOST_ROWS)] = ()
    records: Annotated[tuple[PilotRecord, ...], Meta(max_length=MOST_ROWS)] = ()
    luck: Annotated[tuple[LuckGiven, ...], Meta(max_length=MOST_ROWS)] = ()

    def conduct_shown(self) -> Conduct:
        return "testimony" if self.records else self.conduct

    def in_brief(self, state: State) -> str | None:
        return _whose(self.records)

    def decide(self, state: State, dice: Dice) -> Events:
        for revision in self.updated:
            yield from revision.command().decide(state, dice)
        for profile in self.added:
            yield from AddPilot(profile).decide(state, dice)
        for record in self.records:
            yield from record.events(state, _called(state, Pilot, record.name))
        for given in self.luck:
            pilot = _called(state, Pilot, given.name)
            yield from SetLuck(pilot.id, given.level).decide(state, dice)


class Delivery(Struct, frozen=True, forbid_unknown_fields=True):
    """One game system's own command for a new aircraft, as the log would record it."""

    name: str
    args: msgspec.Raw

    @classmethod
    def of(cls, command: Command) -> "Delivery":
        return cls(command.verb, args_of(command))

    def command(self) -> NewAircraft:
        kind = COMMANDS.get(self.name, Command)
        if not issubclass(kind, NewAircraft):
            raise Refused(f"“{self.name[:60]}” adds no aircraft, so it cannot be imported.")
        try:
            return msgspec.json.decode(self.args, type=kind)
        except msgspec.DecodeError as error:
            raise Refused(f"These are not the figures for “{self.name}” ({error}).") from None


class ImportAircraft(Command, frozen=True):
    verb = "aircraft import"
    noun = "import of aircraft"
    conduct = "ground"

    added: Annotated[tuple[Delivery, ...], Meta(max_length=MOST_ROWS)]
    records: Annotated[tuple[AircraftRecord, ...], Meta(max_length=MOST_ROWS)] = ()

    def conduct_shown(self) -> Conduct:
        return "testimony" if self.records else self.conduct

    def in_brief(self, state: State) -> str | None:
        return _whose(self.records)

    def decide(self, state: State, dice: Dice) -> Events:
        for delivery in self.added:
            yield from delivery.command().decide(state, dice)
        for record in self.records:
            yield from record.events(state, _called(state, Aircraft, record.name))


def _whose(records: Sequence[PilotRecord | AircraftRecord]) -> str | None:
    names = some(record.name for record in records)
    return f"Records are brought forward for {names}" if records else None


def _called(state: State, kind: type[Named], name: str) -> Named:
    """A record goes by name, since its owner may get an id only in the same command."""
    if (holder := holder_of(state, kind, name)) is None:
        raise Refused(f"No {kind.kind} is called {name!r}, so there is nobody to take its record.")
    return holder
