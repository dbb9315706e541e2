"""What a pilot or an airframe had done before the campaign's log began."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from tracker.core.command import Events
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.limits import Name
from tracker.core.names import name_of, plain
from tracker.core.phrasing import counted, listed, victories_in_words
from tracker.core.state import Implicit, State
from tracker.squadron.calendar.days import duration
from tracker.squadron.game import game_called
from tracker.squadron.model import aircraft as airframes
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot, Status
from tracker.squadron.model.pilot_events import PilotStatusChanged, PilotWounded
from tracker.squadron.pilots.honours import HonourGranted
from tracker.squadron.pilots.thresholds import threshold_called
from tracker.squadron.sorties.paper.game_rules import Harm

BROUGHT_FORWARD = "brought forward"

Sorties = Annotated[int, Meta(ge=0, le=100_000)]
Minutes = Annotated[int, Meta(ge=0, le=6_000_000)]
Score = Annotated[str, Meta(pattern=r"^[0-9]{1,7}(/[1-9][0-9]{0,3})?\Z")]


class BroughtForward(Implicit):
    """The part of a record that is on no sortie of the log. Its id is the pilot's or aircraft's."""

    kind = "brought-forward"

    sorties: int = 0
    minutes: int = 0
    victories: str = "0"
    losses: int = 0
    status: str | None = None

    @property
    def figures(self) -> str:
        """In words, or nothing if there are none."""
        return _in_words(self.sorties, self.minutes, Fraction(self.victories), self.losses)


def _in_words(sorties: int, minutes: int, victories: Fraction = Fraction(), losses: int = 0) -> str:
    parts = {
        counted(sorties, "sortie"): sorties,
        f"{duration(minutes)} in the air": minutes,
        victories_in_words(victories): victories,
        f"{counted(losses, 'aircraft', 'aircraft')} lost": losses,
    }
    return listed(words for words, amount in parts.items() if amount)


class PilotBroughtForward(Event, frozen=True):
    """A pilot's record from before the log began, in place of any given earlier.

    `victories` is a fraction, as text.
    """

    pilot: PilotId
    sorties: int
    minutes: int
    victories: str
    losses: int
    status: Status | None

    owned_by = "pilot"
    category = "roster"

    def fold(self, state: State) -> None:
        pilot, before = state.get(Pilot, self.pilot), state.get(BroughtForward, self.pilot)
        record, more = pilot.record, Fraction(self.victories) - Fraction(before.victories)
        record.sorties += self.sorties - before.sorties
        record.minutes += self.minutes - before.minutes
        record.losses += self.losses - before.losses
        record.victories = str(pilot.victories + more)
        # The sheet that came with the record already shows what those sorties taught.
        state.get(Career, self.pilot).improved_at += self.sorties - before.sorties
        before.sorties, before.minutes, before.losses = self.sorties, self.minutes, self.losses
        before.victories, before.status = self.victories, self.status

    def words(self, state: State) -> str:
        figures = _in_words(self.sorties, self.minutes, Fraction(self.victories), self.losses)
        return f"{name_of(state, self.pilot)} brings forward {figures or 'no sorties'}"


class AircraftBroughtForward(Event, frozen=True):
    aircraft: AircraftId
    sorties: int
    minutes: int
    status: airframes.Status | None

    owned_by = "aircraft"
    category = "upkeep"

    def fold(self, state: State) -> None:
        aircraft = state.get(Aircraft, self.aircraft)
        before = state.get(BroughtForward, self.aircraft)
        aircraft.sorties += self.sorties - before.sorties
        aircraft.minutes += self.minutes - before.minutes
        state.add(BroughtForward(self.aircraft, self.sorties, self.minutes, status=self.status))

    def words(self, state: State) -> str:
        figures = _in_words(self.sorties, self.minutes)
        return f"{name_of(state, self.aircraft)} brings forward {figures or 'no sorties'}"


class PilotRecord(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the pilot of that `name` already has. `victories` is a fraction, such as "7/2"."""

    name: Name
    sorties: Sorties = 0
    minutes: Minutes = 0
    victories: Score = "0"
    losses: Sorties = 0
    awards: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()
    wounds: Annotated[int, Meta(ge=0, le=1_000)] = 0
    status: Status = "active"

    def events(self, state: State, pilot: Pilot) -> Events:
        figures = (self.sorties, self.minutes, str(Fraction(self.victories)), self.losses)
        before, status = state.get(BroughtForward, pilot.id), self.status
        if figures != (before.sorties, before.minutes, before.victories, before.losses) or (
            status != pilot.status
        ):
            yield PilotBroughtForward(pilot.id, *figures, None if status == "active" else status)
        for title in self.awards:
            held = state.get(Career, pilot.id).honours
            if plain(title) not in (plain(honour.title) for honour in held):
                known = threshold_called(state, pilot.side, title)
                ace = known is not None and known.kind == "ace"
                yield HonourGranted(pilot.id, "ace" if ace else "award", title, BROUGHT_FORWARD)
        if (injury := self.wounds - (pilot.profile.hp - pilot.hp)) > 0:
            yield PilotWounded(pilot.id, BROUGHT_FORWARD, injury, pilot.hp - injury, None, None)
        if status != pilot.status:
            yield PilotStatusChanged(pilot.id, status, BROUGHT_FORWARD, None)


class AircraftRecord(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the aircraft of that `name` already has."""

    name: Name
    sorties: Sorties = 0
    minutes: Minutes = 0
    damage: Annotated[tuple[Harm, ...], Meta(max_length=100)] = ()
    status: airframes.Status = "in-service"

    def events(self, state: State, aircraft: Aircraft) -> Events:
        status = None if self.status == "in-service" else self.status
        if self.sorties or self.minutes or status:
            yield AircraftBroughtForward(aircraft.id, self.sorties, self.minutes, status)
        for harm in self.damage:
            paper = game_called(aircraft.system).paper
            yield from paper.suffer(state, aircraft, harm, f"earlier service, {BROUGHT_FORWARD}")
        if status:
            yield AircraftStatusChanged(aircraft.id, status, BROUGHT_FORWARD, None)
