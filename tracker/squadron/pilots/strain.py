"""Flying day after day tires a pilot, and rest and leave restore him (H).

Strain is read from the logbook, so sorties flown on paper count, and quiet days need no event.
"""

from collections import Counter
from typing import NamedTuple

from tracker.core.command import Events
from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.phrasing import listed, signed
from tracker.core.rulebook import Switch
from tracker.core.state import State
from tracker.squadron.calendar.days import days_after, days_between, today
from tracker.squadron.game import game_called
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight, Flown, Sortie, sortie_under_way
from tracker.squadron.model.trait import Tiredness

TIRING = Switch(
    "strain", ("off", "on"), "H", "Flying day after day tires a pilot, until he rests or has leave."
)

FOR_A_SORTIE = 1
FOR_BEING_DOWNED = 2
OFF_FOR_REST = 2
OFF_FOR_LEAVE = 4
POINTS_PER_PENALTY = 4
MOST_POINTS = 12
DAYS_THAT_COUNT = 28


class Strain(NamedTuple):
    points: int = 0

    @property
    def penalty(self) -> int:
        return -(self.points // POINTS_PER_PENALTY)

    def __str__(self) -> str:
        cost = f" ({signed(self.penalty)} in the air)" if self.penalty else ""
        return f"strain {self.points}{cost}"


class FlewTired(Event, frozen=True):
    """A pilot is tired for this sortie, and takes a `penalty` on the `rolls` that are named."""

    owned_by = "pilot"
    category = "action"

    pilot: PilotId
    strain: int
    penalty: int
    rolls: tuple[str, ...]

    def fold(self, state: State) -> None:
        tiredness = Tiredness(state.seq, sortie_under_way(state).id, self.penalty, self.rolls)
        state.get(Pilot, self.pilot).tiredness = tiredness

    def words(self, state: State) -> str:
        cost = f"{signed(self.penalty)} to {listed(self.rolls)}"
        return f"{surname_of(state, self.pilot)} flies tired, at strain {self.strain}: {cost}"


def strain_of(state: State, pilot: Pilot) -> Strain:
    """As it stands today, from the sorties that are over."""
    gained = _gained_by_day(state, pilot) if TIRING.is_on(state) else None
    if not gained:
        return Strain()
    points, first, now = 0, min(gained), today(state)
    for day in (days_after(first, later) for later in range(days_between(first, now) + 1)):
        if day in gained:
            points = min(points + gained[day], MOST_POINTS)
        elif day < now:
            on_leave = any(leave.covers(day) for leave in pilot.leaves)
            points = max(points - (OFF_FOR_LEAVE if on_leave else OFF_FOR_REST), 0)
    return Strain(points)


def take_off_tired(state: State, flight: Flight) -> Events:
    rolls = tuple(roll.key for roll in game_called(sortie_under_way(state).system).tiring_rolls)
    for pilot in (state.get(Pilot, member) for member in flight.crew):
        if rolls and (strain := strain_of(state, pilot)).penalty:
            yield FlewTired(pilot.id, strain.points, strain.penalty, rolls)


def _gained_by_day(state: State, pilot: Pilot) -> Counter[str]:
    gained: Counter[str] = Counter()
    link = pilot.last_flown
    while link is not None:
        flown = state.get(Flown, link)
        sortie, link = state.get(Sortie, flown.sortie), flown.earlier[pilot.id]
        flight = sortie.flight_of(pilot.id)
        if days_between(sortie.date, today(state)) > DAYS_THAT_COUNT:
            # Only a sortie that was written up afterwards can be out of its order.
            if not sortie.recorded:
                break
        elif flight and sortie.ended:
            downed = flight.status == "downed"
            gained[sortie.date] += FOR_A_SORTIE + (FOR_BEING_DOWNED if downed else 0)
    return gained
