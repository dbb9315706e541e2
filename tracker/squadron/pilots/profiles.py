"""Adding pilots, and changing their sheets."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self

from msgspec.structs import replace

from tracker.core.ask import Ask, Reason
from tracker.core.command import Command, Events
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event, PilotId
from tracker.core.names import plain
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import backdrops_of
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.pilot_events import PilotJoined, ProfileChanged
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import current_flight
from tracker.squadron.pilots.thresholds import ranks_of
from tracker.squadron.pilots.titles import split_rank, title_meant


class AddPilot(Command, frozen=True):
    """Add a pilot, or any other aircrew."""

    verb = "pilot add"
    noun = "new pilot"
    button = "Add"
    conduct = "ground"

    profile: Profile

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"profile": {"side": own_side(state)}}

    def resolved(self, state: State) -> Self:
        if state.revision < 3:
            return self
        return replace(self, profile=with_rank_apart(state, self.profile))

    def decide(self, state: State, dice: Dice) -> Events:
        check_name(state, self.profile.name)
        yield PilotJoined(self.profile)
        pilot = state.get(Pilot, state.seq)
        for backdrop in backdrops_of(state) if self.profile.player else ():
            yield from backdrop.make_room_for(state, dice, pilot)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        name = self.resolved(state).profile.name
        pilot = holder_of(state, Pilot, name)
        return {"id": pilot and pilot.id, "name": name}


class ChangePilot(Command, frozen=True):
    """Change a pilot's sheet: a skill, a rank, the name."""

    verb = "pilot set"
    title = "Change the sheet"
    noun = "change to the sheet"
    button = "Save"

    pilot: PilotId
    profile: Annotated[Profile, Ask(edits=True)]
    reason: Reason = None

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"profile": state.get(Pilot, settled.get("pilot", 0)).profile}

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        check_name(state, self.profile.name, pilot)
        if self.profile.side != pilot.side and current_flight(state, pilot.id):
            raise Refused(f"{pilot.name} cannot change sides in mid-sortie: end it first.")
        if self.profile != pilot.profile:
            yield ProfileChanged(pilot.id, pilot.profile, self.profile, self.reason)


def with_rank_apart(state: State, profile: Profile) -> Profile:
    """A rank in the name becomes the rank, unless there is one. Then Col and Major are names."""
    rank, name = split_rank(profile.name)
    if not rank or (profile.rank and rank in ("Col", "Major") and rank != profile.rank):
        return profile
    rank = profile.rank or title_meant(rank, ranks_of(state, profile.side)) or rank
    return with_rank_apart(state, replace(profile, name=name, rank=rank))


def check_name(state: State, name: str, bearer: Pilot | None = None) -> None:
    if plain(name) in (GM, ""):
        raise Refused(f"A pilot cannot be called {name!r}: choose another name.")
    holder = holder_of(state, Pilot, name)
    if holder and holder is not bearer:
        raise Refused(f"There is already a pilot called {holder.name}: choose another name.")
