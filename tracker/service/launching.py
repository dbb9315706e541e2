"""What a GM is offered at take-off: who can fly, in what, and against whom."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tracker.core.names import plain
from tracker.core.state import State
from tracker.importers.stock import nation_called
from tracker.squadron.game import Catalogue, Game
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import Flight, RecentSorties, Sortie, current_sortie
from tracker.squadron.present import present_aircraft, present_pilots
from tracker.squadron.sorties.flying import Assignment
from tracker.squadron.sorties.line_up import line_up, seats_wanted, share_out
from tracker.war.model import theatre_in_play
from tracker.war.options import usual_enemy

# How many fly in a first sortie, unless the players have more pilots than that.
_FIRST_FLIGHT = 6
# Whose aircraft each of the catalogue's nations meets, until a sortie has set an example.
_FOES = {"British": "German", "American": "German", "German": "British", "Japanese": "American"}


@dataclass(frozen=True)
class Candidate:
    """A pilot who can take off: the aircraft that he could fly, and the one suggested."""

    pilot: Pilot
    aircraft: list[Aircraft]
    suggested: int | None
    ticked: bool = False
    # Whether the suggested place is in that aircraft's crew, and not at its controls.
    in_crew: bool = False


@dataclass(frozen=True)
class StockEnemy:
    count: int
    type: str


def candidates_by_side(state: State, game: Game) -> dict[str, list[Candidate]]:
    """The campaign's own side comes first. Between sorties, a line-up is ticked."""
    sortie = current_sortie(state)
    aloft = {id for f in (sortie.flights if sortie else []) for id in (f.aircraft, *f.crew)}
    pilots = [p for p in present_pilots(state) if p.status == "active" and p.id not in aloft]
    fleet = [a for a in present_aircraft(state) if a.system == game.name and a.id not in aloft]
    fleet.sort(key=lambda each: bool(game.faults(state, each)))
    sides: dict[str, list[Candidate]] = {own_side(state): []}
    proposed = [] if sortie else _proposed(state, game, pilots)
    for seat in (*_returning(state, sortie), *_seated(state, pilots, fleet, proposed)):
        sides.setdefault(seat.pilot.side, []).append(seat)
    return {side: seats for side, seats in sides.items() if seats}


def types_by_side(game: Game, book: Catalogue) -> dict[str, dict[str, str]]:
    """The keys and titles of the catalogue's types, under the side that flies them."""
    sides: dict[str, dict[str, str]] = {}
    for key, figures in book["type"].items():
        side = nation_called(book, game.nation_of(book, key)).side
        sides.setdefault(side, {})[key] = figures.get("title", key)
    return sides


def likely_enemy(
    state: State, game: Game, book: Catalogue, sides: dict[str, list[Candidate]]
) -> StockEnemy | None:
    """One for each aircraft that is ticked, unless an enemy on the roster is ticked too."""
    own = own_side(state)
    if any(seat.ticked for side, seats in sides.items() if side != own for seat in seats):
        return None
    ticked = [seat.suggested for seat in sides.get(own, []) if seat.ticked and seat.suggested]
    foreign = (types for side, types in types_by_side(game, book).items() if side != own)
    titles = {key: title for types in foreign for key, title in types.items()}
    met = (state.get(Aircraft, f.aircraft) for f in _last_flights(state) if f.camp == "enemy")
    alike = (each for each in met if each.system == game.name)
    fighters = Counter(each.type for each in alike if not game.is_bomber(state, each))
    flown = {state.get(Aircraft, id).type for id in ticked}
    foes = {
        _FOES.get(game.nation_of(book, key))
        for key, figures in book["type"].items()
        if figures.get("title", key) in flown
    }

    def likelihood(key: str) -> tuple[int, bool]:
        return fighters[titles[key]], game.nation_of(book, key) in foes

    usual = usual_enemy(state)
    type = usual if usual in titles else max(titles, key=likelihood, default=None)
    return StockEnemy(count=len(set(ticked)) or 1, type=type) if type else None


def _last_flights(state: State) -> list[Flight]:
    recent = state.get(RecentSorties).ids
    return state.get(Sortie, max(recent)).flights if recent else []


def _returning(state: State, sortie: Sortie | None) -> Iterable[Candidate]:
    """A flight that left can come back, but only as it was."""
    for flight in sortie.flights if sortie else []:
        if flight.status == "left":
            aircraft = state.get(Aircraft, flight.aircraft)
            for id in flight.crew:
                yield Candidate(
                    state.get(Pilot, id), [aircraft], aircraft.id, in_crew=id != flight.pilot
                )


def _proposed(state: State, game: Game, pilots: list[Pilot]) -> list[Assignment]:
    """Our line-up, and a rostered enemy's, except in a war or after meeting a stock one."""
    own, last = own_side(state), _last_flights(state)
    played = sum(bool(pilot.profile.player) for pilot in pilots if pilot.side == own)
    players = max(played, seats_wanted(state, own))
    size = sum(flight.side == own for flight in last) or _FIRST_FLIGHT
    ours = list(line_up(state, own, max(size, players), game.name))
    of_stock = any(state.get(Pilot, f.pilot).stock_seen for f in last if f.camp == "enemy")
    if of_stock or theatre_in_play(state):
        return ours
    allied = {flight.side for flight in last if flight.camp == "home"}
    others = {pilot.side for pilot in pilots} - {own}
    for side in sorted(others, key=lambda side: (side in allied, side)):
        if theirs := line_up(state, side, sum(f.side == side for f in last) or size, game.name):
            return [*ours, *theirs]
    return ours


def _seated(
    state: State, pilots: list[Pilot], fleet: list[Aircraft], proposed: list[Assignment]
) -> Iterable[Candidate]:
    """Those who are proposed are ticked. The others share what is left of their side's hangar."""
    flights = {id: flight for flight in proposed for id in flight.crew}
    taken = {flight.aircraft for flight in proposed}
    of_stock = {each.last_flown: each for each in fleet if each.stock_seen}
    hangars: dict[str, list[Aircraft]] = {}
    for each in fleet:
        if not each.stock_seen or each.id in taken:
            hangars.setdefault(plain(each.side), []).append(each)
    reserves = [p for p in pilots if p.id not in flights and not p.stock_seen]
    spares: dict[int, Aircraft] = {}
    for side, hangar in hangars.items():
        # The wounded are the least likely to be ticked, so they take nobody's aircraft.
        for standing in "active", "wounded":
            group = [p for p in reserves if (plain(p.side), p.standing) == (side, standing)]
            spares |= share_out(state, group, [each for each in hangar if each.id not in taken])
            taken |= {each.id for each in spares.values()}
    for pilot in pilots:
        choices = hangars.get(plain(pilot.side)) or [a for a in fleet if not a.stock_seen]
        if flight := flights.get(pilot.id):
            yield Candidate(
                pilot, choices, flight.aircraft, True, in_crew=pilot.id != flight.crew[0]
            )
        elif not pilot.stock_seen:
            yield Candidate(pilot, choices, spares[pilot.id].id if pilot.id in spares else None)
        # An old stock enemy comes back in the same aircraft, or not at all.
        elif own := of_stock.get(pilot.last_flown):
            yield Candidate(pilot, [own], own.id)
