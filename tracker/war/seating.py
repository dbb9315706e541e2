"""Making room for every player: a mission grows, and the squadron borrows what it lacks (H)."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of, plain
from tracker.core.phrasing import listed
from tracker.core.revision import revised, since
from tracker.core.state import State
from tracker.games.dogfight.rules.rulebook import NAME as DOGFIGHT
from tracker.squadron.aircraft.hangar import SetAircraftStatus
from tracker.squadron.calendar.replacements import EstablishmentSet, establishment_of
from tracker.squadron.calendar.supply import SparesSet, supply_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import own_pilots, player_flying, player_named
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.strength import strength_of
from tracker.squadron.pilots.attendance import players_present
from tracker.squadron.pilots.health import SetPilotStatus
from tracker.squadron.pilots.postings import PilotAssigned
from tracker.squadron.sorties.flying import Assignment
from tracker.squadron.sorties.line_up import fit_pilots, line_up, ready_aircraft, seats_wanted
from tracker.squadron.sorties.stand_ins import free_seats, unseated
from tracker.war.mission import (
    Force,
    Mission,
    MissionBriefed,
    Opposition,
    OppositionChosen,
    Sighting,
    Tasking,
)
from tracker.war.model import War, squadrons_type, the_theatre
from tracker.war.people import deliver, enlist
from tracker.war.rulebook import REVISION_2, Deciding
from tracker.war.theatre import LARGEST_FORCE

# The sorties after which a player's pilot counts towards the squadron's renown.
SEASONED = 6
MOST_RENOWN = 3


class MissionOrders(NamedTuple):
    """A mission's tasking, its true enemy, and what intelligence believes."""

    tasking: Tasking
    enemy: tuple[Force, ...]
    believed: tuple[Sighting, ...] = ()


def orders_for(state: State, mission: Mission) -> MissionOrders:
    """As they stand. Those of a waiting mission hold the players who are present now."""
    orders = MissionOrders(
        mission.tasking, state.get(Opposition, mission.id).forces, mission.believed
    )
    return orders if mission.sortie or mission.verdict else for_the_table(state, orders)


def brief(state: State, number: int, orders: MissionOrders, cause: int | None) -> Events:
    """Give a mission these orders, in place of any that it had."""
    home = the_theatre(state).home.name
    yield OppositionChosen(number, orders.enemy, cause)
    yield MissionBriefed(number, home, orders.tasking, orders.believed, state.seq)


@revised(3, was=f"{REVISION_2}:unchanged")
def for_the_table(state: State, orders: MissionOrders) -> MissionOrders:
    """Grown to an aircraft for each player, with the enemy in proportion.

    The allies stay as they are, since an escort gets easier with every bomber that it can spare.
    """
    task, enemy, believed = orders
    seats = min(seats_wanted(state, the_theatre(state).home.name), LARGEST_FORCE)
    if seats <= task.ours:
        return orders

    units, counts = state.get(War).units, _in_proportion(enemy, seats, task.ours)
    more = tuple(
        replace(force, count=max(min(count, units[force.unit].strength), force.count))
        for force, count in zip(enemy, counts, strict=True)
    )
    is_right = [each.count for each in believed] == [each.count for each in enemy]
    told = (f.count for f in more) if is_right else _in_proportion(believed, seats, task.ours)
    return MissionOrders(
        replace(task, ours=seats, grown_from=task.grown_from or task.ours),
        more,
        tuple(replace(each, count=count) for each, count in zip(believed, told, strict=True)),
    )


@since(3, before=0)
def renown(state: State) -> int:
    """Players' pilots fly every mission and learn fast, so numbers alone do not keep the odds."""
    present = players_present(state, the_theatre(state).home.name)
    seasoned = sum(any(map(_is_seasoned, own_pilots(state, name))) for name in present)
    return min(max(seasoned - 1, 0), MOST_RENOWN)


def _is_seasoned(pilot: Pilot) -> bool:
    return pilot.standing == "active" and pilot.record.sorties >= SEASONED


def _in_proportion(forces: Sequence[Force | Sighting], seats: int, ours: int) -> Iterator[int]:
    """The running total is rounded, so that the whole is as near as it can be. A half goes down."""
    totals = accumulate((force.count for force in forces), initial=0)
    rounded = ((2 * total * seats + ours - 1) // (2 * ours) for total in totals)
    return (min(after - before, LARGEST_FORCE) for before, after in pairwise(rounded))


@since(3)
def make_room_for(state: State, dice: Dice, pilot: Pilot) -> Events:
    """A newcomer brings a place and an aircraft of her own.

    The successor of a lost pilot fills a place that is empty, and so is one of the spares.
    """
    home = the_theatre(state).home
    wanted = establishment_of(state, home.name)
    if not (state.get(War).opening and wanted and plain(pilot.side) == plain(home.name)):
        return
    spares = supply_of(state, home.name).spares
    if len(player_named(state, pilot.profile.player).pilots) == 1:
        yield EstablishmentSet(
            replace(wanted, pilots=wanted.pilots + 1, aircraft=wanted.aircraft + 1)
        )
        aircraft = yield from deliver(state, dice, home, squadrons_type(state))
        yield PilotAssigned(pilot.id, aircraft, "", None)
    elif spares and spares.pilots and len(strength_of(state, home.name).pilots) <= wanted.pilots:
        yield SparesSet(home.name, spares.pilots - 1, spares.aircraft)


class SeatLent(Event, frozen=True):
    """A neighbouring squadron lends a pilot, an aircraft or both, for one mission."""

    side: str
    pilot: PilotId | None
    aircraft: AircraftId | None

    owned_by = ("pilot", "aircraft")
    category = "roster"

    def fold(self, state: State) -> None:
        state.get(War).on_loan += filter(None, (self.pilot, self.aircraft))

    def words(self, state: State) -> str:
        lent = listed(name_of(state, id) for id in (self.pilot, self.aircraft) if id)
        return f"A neighbouring squadron lends {lent} for this mission"


@since(3, before=0)
def seats_to_borrow(state: State, flights: Sequence[Assignment]) -> int:
    """For the players whom these flights leave out, if the squadron can put up no more."""
    side, crews = the_theatre(state).home.name, [flight.crew for flight in flights]
    short = len(unseated(state, side, crews)) - len(free_seats(state, side, crews))
    exhausted = short > 0 and not line_up(state, side, 1, DOGFIGHT, without=_in(flights))
    return short if exhausted else 0


def borrow_seats(
    state: State, dice: Dice, flights: Sequence[Assignment]
) -> Deciding[list[Assignment]]:
    """These flights, and one more for each player who is left out. Only what is lacking is lent."""
    theatre, seats = the_theatre(state), list(flights)
    home, squadron = theatre.home, theatre.squadron
    for _ in range(seats_to_borrow(state, flights)):
        waiting = unseated(state, home.name, [each.crew for each in seats])
        fit = [each for each in fit_pilots(state, home.name) if each.id not in _in(seats)]
        own = [
            each.id
            for each in fit
            if player_flying(state, each.id) in waiting and each.profile.player
        ]
        pilots = own or [each.id for each in fit if not each.profile.player]
        ready = ready_aircraft(state, home.name, DOGFIGHT)
        fleet = [each.id for each in ready if each.id not in _in(seats)]
        pilot = (
            pilots[0] if pilots else (yield from enlist(state, dice, home, "", squadron.recruits))
        )
        aircraft = (
            fleet[0] if fleet else (yield from deliver(state, dice, home, squadrons_type(state)))
        )
        if not (pilots and fleet):
            yield SeatLent(home.name, None if pilots else pilot, None if fleet else aircraft)
        seats.append(Assignment(aircraft, (pilot,)))
    return seats


def give_back(state: State, dice: Dice, sortie: Sortie) -> Events:
    """What was lent for a sortie goes home after it."""
    on_loan, why = state.get(War).on_loan, "back to the squadron that made the loan"
    for flight in sortie.flights:
        if flight.pilot in on_loan and state.get(Pilot, flight.pilot).serving:
            yield from SetPilotStatus(flight.pilot, "transferred", reason=why).decide(state, dice)
        if flight.aircraft in on_loan and state.get(Aircraft, flight.aircraft).remains:
            yield from SetAircraftStatus(flight.aircraft, "transferred", why).decide(state, dice)


def _in(flights: Sequence[Assignment]) -> set[int]:
    return {id for flight in flights for id in (flight.aircraft, *flight.crew)}
