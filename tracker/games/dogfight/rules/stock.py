"""Adding whole flights at once, each a new pilot in a new aircraft."""

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.state import State
from tracker.games.dogfight.rules.design import Design
from tracker.games.dogfight.rules.workshop import AddAircraft
from tracker.squadron.aircraft.roster import NewFlight
from tracker.squadron.pilots.profiles import AddPilot
from tracker.squadron.sorties.flying import Assignment, assignments_of


class StockFlight(NewFlight, frozen=True, forbid_unknown_fields=True):
    design: Design


class AddFlights(Command, frozen=True):
    verb = "flights add"
    line = None
    noun = "stock enemies"
    conduct = "ground"

    flights: tuple[StockFlight, ...]

    def decide(self, state: State, dice: Dice) -> Events:
        for flight in self.flights:
            yield from AddPilot(flight.profile).decide(state, dice)
            aircraft = AddAircraft(flight.aircraft, flight.profile.side, flight.design)
            yield from aircraft.decide(state, dice)

    def assignments(self, state: State) -> tuple[Assignment, ...]:
        """Once it has been carried out: its flights, ready for a sortie."""
        return assignments_of(state, self.flights)
