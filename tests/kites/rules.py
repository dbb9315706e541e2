"""A kite has ribs, and falls when the last one breaks. Every roll is one die."""

from typing import Annotated

from msgspec import Meta

from tracker.core.ask import Flyer
from tracker.core.command import Command
from tracker.core.dice.notation import D6, Notation
from tracker.core.dice.purpose import Purpose
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event
from tracker.core.names import name_of
from tracker.core.rulebook import Rule, Switch
from tracker.core.state import Subject
from tracker.squadron.aircraft.roster import NewAircraft
from tracker.squadron.model.sortie import flight_of, sortie_under_way
from tracker.squadron.model.sortie_events import RoundBegan
from tracker.squadron.sorties.losses import bring_down

NAME = "kites"

LAUNCH = Purpose("launch", "H", "A rib breaks at take-off on a 1.", D6)
# The dogfight has a take-off roll of this name too, with other dice.
FUEL = Purpose("fuel", "H", "The lantern goes out on a 1, which does no harm.", Notation(1, 20))
BOUNCE = Purpose("bounce", "H", "A rib breaks at landing on a 1.", D6)
SWOOP = Purpose("swoop", "H", "A swoop breaks a rib on 4 or more.", D6)
GUST = Rule("gust", "H", "+1 to a swoop in a high wind.")
HIGH_WIND = Switch("high-wind", ("off", "on"), "H", "Kites swoop at +1.")


class Kite(Subject):
    """Its id is the aircraft's."""

    kind = "kite"

    ribs: int


class KiteBuilt(Event, frozen=True):
    owned_by = "aircraft"
    category = "roster"

    aircraft: AircraftId
    ribs: int

    def fold(self, state):
        state.add(Kite(self.aircraft, self.ribs))

    def words(self, state):
        return f"{name_of(state, self.aircraft)} is built with {self.ribs} ribs"


class RibBroken(Event, frozen=True):
    owned_by = "aircraft"
    category = "damage"

    aircraft: AircraftId
    cause: int

    def fold(self, state):
        state.get(Kite, self.aircraft).ribs -= 1

    def words(self, state):
        return f"{name_of(state, self.aircraft)} breaks a rib"


class AddKite(NewAircraft, frozen=True):
    verb = "kites add"

    ribs: Annotated[int, Meta(ge=1, le=9)] = 3

    def decide(self, state, dice):
        yield self.delivered(state, NAME, "kite")
        yield KiteBuilt(state.seq, self.ribs)


class Swoop(Command, frozen=True):
    """Swoop on an enemy kite. Each swoop is a round of its own."""

    verb = "kites swoop"
    shown_on = ("board",)
    purposes = (SWOOP,)

    pilot: Flyer
    target: Flyer

    def decide(self, state, dice):
        sortie = sortie_under_way(state)
        own, quarry = flight_of(state, self.pilot), flight_of(state, self.target)
        if sortie.system != NAME or (own, quarry) not in opponents(state):
            raise Refused("A kite swoops only on an enemy kite that is still up.")
        yield RoundBegan(sortie.rounds + 1)
        wind = [GUST(1)] if HIGH_WIND.is_on(state) else []
        roll = dice.roll(self.pilot, SWOOP, *wind)
        if roll.result >= 4:
            yield RibBroken(quarry.aircraft, roll.seq)
        if not state.get(Kite, quarry.aircraft).ribs:
            yield from bring_down(state, quarry, "crumples", harm={self.pilot: 1}, cause=roll.seq)


def opponents(state):
    """Each flight that is up, paired with each enemy that is."""
    up = [flight for flight in sortie_under_way(state).flights if flight.status == "flying"]
    return [(own, other) for own in up for other in up if own.camp != other.camp]


def risk_a_rib(state, dice, flight, purpose):
    """The last rib never breaks on the ground."""
    roll = dice.roll(flight.pilot, purpose)
    if roll.result == 1 and state.get(Kite, flight.aircraft).ribs > 1:
        yield RibBroken(flight.aircraft, roll.seq)
