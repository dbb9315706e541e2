"""The proposed line-up: players first, with their sections, in the soundest aircraft (H)."""

from collections.abc import Container, Iterable, Sequence

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.state import State
from tracker.squadron.aircraft.condition import faults_of, hit_points, is_down_to
from tracker.squadron.calendar.days import today
from tracker.squadron.game import default_game, game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import Flight, Flown, Sortie, current_flight
from tracker.squadron.pilots.attendance import players_present
from tracker.squadron.pilots.postings import posting_of, sorties_to_miss
from tracker.squadron.pilots.strain import strain_of
from tracker.squadron.present import present_aircraft, present_pilots
from tracker.squadron.sorties.flying import Assignment
from tracker.squadron.sorties.stand_ins import stand_ins_among

# An aircraft with no more than this percentage of its HP is never proposed.
WRECK = 50


def line_up(
    state: State,
    side: str,
    count: int | None = None,
    system: str | None = None,
    *,
    without: Container[int] = (),
) -> tuple[Assignment, ...]:
    """Up to `count` flights of a side, or all that it can put up. There may be none.

    The pilots and aircraft in `without` are passed over.
    """
    fit = [pilot for pilot in fit_pilots(state, side) if pilot.id not in without]
    captains = [pilot for pilot in fit if not _captain_of(state, pilot)]
    fleet = [each for each in ready_aircraft(state, side, system) if each.id not in without]
    in_turn = _in_turn(state, captains, fit)
    seats, _ = _players_seats(state, side, in_turn, fit)
    chosen = [*seats, *(each for each in in_turn if each not in seats)][: len(fleet)][:count]
    aircraft = share_out(state, chosen, fleet)
    formation = sorted(chosen, key=lambda pilot: _place_in_formation(state, pilot, chosen))
    return tuple(_crewed(state, aircraft[pilot.id], pilot, fit) for pilot in formation)


def seats_wanted(state: State, side: str) -> int:
    """How many aircraft it takes to hold those of a side's players who are present."""
    if not players_present(state, side):
        return 0
    fit = fit_pilots(state, side)
    captains = [pilot for pilot in fit if not _captain_of(state, pilot)]
    seats, short = _players_seats(state, side, captains, fit)
    return len(seats) + short


def fit_pilots(state: State, side: str) -> list[Pilot]:
    """Those of a side who are on the ground and fit to be proposed."""
    return [p for p in present_pilots(state) if _belongs(state, p, side) and _can_fly(state, p)]


def aircraft_for(state: State, pilot: Pilot, taken: Container[int], system: str) -> Aircraft:
    """The aircraft that a line-up would give one pilot, of those not `taken`."""
    fleet = [each for each in ready_aircraft(state, pilot.side, system) if each.id not in taken]
    if not fleet:
        raise Refused(f"{pilot.side} has no aircraft ready for {pilot.name}", "name one")
    return share_out(state, [pilot], fleet)[pilot.id]


def ready_aircraft(state: State, side: str, system: str | None = None) -> list[Aircraft]:
    """A side's aircraft that are on the ground and fit to be proposed, the soundest first."""
    fleet = [
        aircraft
        for aircraft in present_aircraft(state)
        if _belongs(state, aircraft, side)
        and aircraft.system == (system or default_game().name)
        and aircraft.status == "in-service"
        and not current_flight(state, aircraft.id)
        and not aircraft.is_away_on(today(state))
        and not is_down_to(state, aircraft, WRECK)
    ]
    return sorted(fleet, key=lambda aircraft: _wear(state, aircraft))


def share_out(
    state: State, pilots: Sequence[Pilot], fleet: Sequence[Aircraft]
) -> dict[int, Aircraft]:
    """Each keeps a sound aircraft of their own, unless a player would then fly a damaged one.

    The `pilots` are in order of precedence, and the `fleet` has the soundest first.
    """
    spare, given = list(fleet), dict[int, Aircraft]()
    sound = [aircraft for aircraft in fleet if not faults_of(state, aircraft)]
    usual = {pilot.id: usual_aircraft(state, pilot) for pilot in pilots}
    assigned = {posting_of(state, each.id).aircraft for each in present_pilots(state)}
    kept = {posting_of(state, p.id).aircraft for p in present_pilots(state) if p.profile.player}
    players = [pilot for pilot in pilots if pilot.profile.player]
    for group in players, [pilot for pilot in pilots if pilot not in players]:
        # An aircraft that was given to a pilot counts before one that was merely flown last.
        for pilot in sorted(group, key=lambda each: not posting_of(state, each.id).aircraft):
            if own := next((a for a in spare if a.id == usual[pilot.id] and a in sound), None):
                given[pilot.id] = own
                spare.remove(own)
        for pilot in group:
            if pilot.id not in given and spare:
                others = {id for who, id in usual.items() if who not in (*given, pilot.id)}
                given[pilot.id] = min(
                    spare,
                    key=lambda a: (_wear(state, a), a.id in kept, a.id in others, a.id in assigned),
                )
                spare.remove(given[pilot.id])
    return given


def _belongs(state: State, member: Pilot | Aircraft, side: str) -> bool:
    """Another side's stock flights were made up for one sortie, and are not proposed again."""
    passing = member.stock_seen and plain(side) != plain(own_side(state))
    return plain(member.side) == plain(side) and not passing


def _can_fly(state: State, pilot: Pilot) -> bool:
    away = sorties_to_miss(state, pilot) or current_flight(state, pilot.id)
    return pilot.standing == "active" and not away


def _in_turn(state: State, captains: list[Pilot], fit: list[Pilot]) -> list[Pilot]:
    """Those with a player aboard, then their sections, then the longest rested with theirs.

    One who is tired, and no player's, flies only if there is nobody else.
    """
    played = {_captain_of(state, each) or each.id for each in fit if each.profile.player}
    rested = sorted(captains, key=lambda pilot: pilot.last_flown or 0)
    chosen = {pilot.id: pilot for pilot in rested if pilot.id in played}
    for pilot in [*chosen.values(), *rested]:
        for mate in (pilot, *_section_of(state, pilot, captains)):
            chosen.setdefault(mate.id, mate)

    def tiredness(pilot: Pilot) -> int:
        return 0 if pilot.id in played else -strain_of(state, pilot).penalty

    return sorted(chosen.values(), key=tiredness)


def _players_seats(
    state: State, side: str, captains: list[Pilot], fit: list[Pilot]
) -> tuple[list[Pilot], int]:
    """One captain for each player, her own or a stand-in, and how many players that leaves out."""
    by_id = {pilot.id: pilot for pilot in captains}
    own: dict[str, int] = {}
    for pilot in (each for each in (*captains, *fit) if each.profile.player):
        if (captain := _captain_of(state, pilot) or pilot.id) in by_id:
            own.setdefault(plain(pilot.profile.player), captain)
    others = [name for name in players_present(state, side) if plain(name) not in own]
    free = [each.id for each in captains if not each.profile.player and each.id not in own.values()]
    stand_ins = stand_ins_among(state, others, free[::-1])
    seats = dict.fromkeys([*own.values(), *stand_ins])
    return [by_id[id] for id in seats], len(others) - len(stand_ins)


def _section_of(state: State, pilot: Pilot, among: Iterable[Pilot]) -> list[Pilot]:
    """Those in the pilot's section, the leader first."""
    section = posting_of(state, pilot.id).section
    mates = [each for each in among if section and posting_of(state, each.id).section == section]
    return sorted(mates, key=lambda each: posting_of(state, each.id).position or 0)


def _place_in_formation(state: State, pilot: Pilot, chosen: list[Pilot]) -> tuple[int, int]:
    """A section flies together, in the place of the first of it to be chosen."""
    first = min(map(chosen.index, [pilot, *_section_of(state, pilot, chosen)]))
    return first, posting_of(state, pilot.id).position or 0


def _last_flight(state: State, pilot: Pilot) -> Flight | None:
    if pilot.last_flown is None:
        return None
    return state.get(Sortie, state.get(Flown, pilot.last_flown).sortie).flight_of(pilot.id)


def _captain_of(state: State, pilot: Pilot) -> int | None:
    """Whose crew someone is in. One who has been given an aircraft flies it."""
    flight = _last_flight(state, pilot)
    in_a_crew = flight and flight.pilot != pilot.id and not posting_of(state, pilot.id).aircraft
    return flight.pilot if flight and in_a_crew else None


def usual_aircraft(state: State, pilot: Pilot) -> int | None:
    flight = _last_flight(state, pilot)
    return posting_of(state, pilot.id).aircraft or (flight.aircraft if flight else None)


def _wear(state: State, aircraft: Aircraft) -> tuple[int, int]:
    hp = hit_points(state, aircraft)
    return len(faults_of(state, aircraft)), 100 * (hp.full - hp.left) // hp.full if hp else 0


def _crewed(state: State, aircraft: Aircraft, captain: Pilot, fit: list[Pilot]) -> Assignment:
    """The captain's last crew come too, as far as the seats go."""
    flight = _last_flight(state, captain)
    theirs = {each.id for each in fit if _captain_of(state, each) == captain.id}
    aboard = captain.id, *(member for member in (flight.crew if flight else ()) if member in theirs)
    return Assignment(aircraft.id, aboard[: game_called(aircraft.system).seats(state, aircraft)])
