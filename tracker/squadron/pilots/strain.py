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
from tracker.core.state import Implicit, State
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


class Exertion(Implicit):
    """By date, the strain that a pilot has lately gained or shed on the ground. Its id is his."""

    kind = "exertion"

    days: dict[str, int] = {}


class StrainChanged(Event, frozen=True):
    """Something on the ground adds `points` of strain, or takes them off."""

    owned_by = "pilot"
    category = "routine"

    pilot: PilotId
    points: int
    cause: int | None

    def fold(self, state: State) -> None:
        exertion, now = state.get(Exertion, self.pilot), today(state)
        exertion.days = _recent(state, exertion.days)
        exertion.days[now] = exertion.days.get(now, 0) + self.points

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)}'s strain changes by {signed(self.points)}"


def strain_change(state: State, pilot: Pilot, points: int) -> StrainChanged | None:
    """The event for as much of a change as there is room for, if there is any."""
    has = strain_of(state, pilot).points
    change = min(max(has + points, 0), MOST_POINTS) - has
    return StrainChanged(pilot.id, change, None) if change and TIRING.is_on(state) else None


def strain_of(state: State, pilot: Pilot) -> Strain:
    """As it stands today, from the sorties that are over."""
    if not TIRING.is_on(state):
        return Strain()
    gained = _gained_by_day(state, pilot)
    aground = _recent(state, state.get(Exertion, pilot.id).days)
    points, now = 0, today(state)
    first = min([*gained, *aground], default=now)
    for day in (days_after(first, later) for later in range(days_between(first, now) + 1)):
        points = min(max(points + gained[day] + aground.get(day, 0), 0), MOST_POINTS)
        if day < now and day not in gained:
            on_leave = any(leave.covers(day) for leave in pilot.leaves)
            points = max(points - (OFF_FOR_LEAVE if on_leave else OFF_FOR_REST), 0)
    return Strain(points)


def take_off_tired(state: State, flight: Flight) -> Events:
    rolls = tuple(roll.key for roll in game_called(sortie_under_way(state).system).tiring_rolls)
    for pilot in (state.get(Pilot, member) for member in flight.crew):
        if rolls and (strain := strain_of(state, pilot)).penalty:
            yield FlewTired(pilot.id, strain.points, strain.penalty, rolls)


def _recent(state: State, days: dict[str, int]) -> dict[str, int]:
    return {day: n for day, n in days.items() if days_between(day, today(state)) <= DAYS_THAT_COUNT}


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
