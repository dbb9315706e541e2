"""The fight as one viewer may see it: the pairings, and a card for each aircraft."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.core.names import surname_of
from tracker.core.phrasing import figure, spaced
from tracker.core.state import State
from tracker.service.viewer import Viewer
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Camp, Flight, current_sortie, sortie_under_way
from tracker.squadron.pilots.luck_and_strain import luck_and_strain_in_brief
from tracker.squadron.readings import Engagement, Gauge, WayHome


class Casualty(Struct, frozen=True, kw_only=True):
    """One of a crew who is wounded or worse."""

    surname: str
    standing: str
    hp: int
    full_hp: int

    def __str__(self) -> str:
        left = f" ({figure(self.hp)}/{self.full_hp} HP)" if self.standing == "wounded" else ""
        return f"{self.surname} {spaced(self.standing)}{left}"


class AircraftCard(Struct, frozen=True, kw_only=True):
    """One aircraft in a sortie. The enemy's has None for `gauges`, and no `casualties`.

    `fate` says how it went out of the fight, and is empty while it is `flying`.
    """

    pilot: int
    pilot_name: str
    aircraft: int
    aircraft_name: str
    type: str
    side: str
    camp: Camp
    flying: bool
    downed: bool
    fate: str
    gauges: list[Gauge] | None
    casualties: list[Casualty]
    # The crew's Luck, traits and tiredness, in brief.
    form: list[str] = []
    # Only its own side knows how it fares on the way home.
    way_home: WayHome | None = None


class Board(Struct, frozen=True, kw_only=True):
    """The sortie under way after event `seq`. On the ground `sortie`, its number, is None."""

    seq: int
    sortie: int | None = None
    round: int = 0
    situation: list[str] = []
    engagements: list[Engagement] = []
    cards: list[AircraftCard] = []


def board_for(state: State, viewer: Viewer) -> Board:
    sortie = current_sortie(state)
    if sortie is None:
        return Board(seq=state.seq)
    game = game_called(sortie.system)
    return Board(
        seq=state.seq,
        sortie=sortie.number,
        round=sortie.rounds,
        situation=game.situation(state),
        engagements=game.engagements(state),
        cards=[_card(state, viewer, flight) for flight in sortie.flights],
    )


def fate_of(state: State, flight: Flight) -> str:
    """How a flight went out of the fight, or nothing if it did not."""
    if not flight.out_how:
        return ""
    out = "Down" if flight.status == "downed" else "Left"
    called = game_called(state.get(Aircraft, flight.aircraft).system).round_name
    bailed = ", bailed out" if flight.pilot in flight.bailed_out else ""
    return f"{out}{flight.out_when(called)}: {flight.out_how}{bailed}"


def final_fate(state: State, flight: Flight) -> str:
    """As `fate_of`, but never nothing. Of a paper sortie's strangers, only a fall is known."""
    unknown = state.get(Aircraft, flight.aircraft).stranger
    return fate_of(state, flight) or ("not seen to fall" if unknown else flight.status)


def _card(state: State, viewer: Viewer, flight: Flight) -> AircraftCard:
    aircraft = state.get(Aircraft, flight.aircraft)
    known = viewer.sees(state, aircraft.id)
    return AircraftCard(
        pilot=flight.pilot,
        pilot_name=state.get(Pilot, flight.pilot).name,
        aircraft=aircraft.id,
        aircraft_name=aircraft.name,
        type=aircraft.type,
        side=flight.side,
        camp=flight.camp,
        flying=flight.flying,
        downed=flight.status == "downed",
        fate=fate_of(state, flight),
        gauges=game_called(aircraft.system).gauges(state, aircraft) if known else None,
        way_home=game_called(aircraft.system).way_home(state, flight) if known else None,
        casualties=_casualties(state, viewer, flight),
        form=list(_form(state, viewer, flight)),
    )


def _form(state: State, viewer: Viewer, flight: Flight) -> Iterator[str]:
    for member in flight.crew:
        if viewer.sees(state, member):
            whose = "" if member == flight.pilot else f"{surname_of(state, member)}: "
            brief = luck_and_strain_in_brief(
                state, state.get(Pilot, member), sortie_under_way(state)
            )
            yield from (whose + each for each in brief)


def _casualties(state: State, viewer: Viewer, flight: Flight) -> list[Casualty]:
    crew = (state.get(Pilot, member) for member in flight.crew if viewer.sees(state, member))
    return [
        Casualty(
            surname=surname_of(state, person.id),
            standing=person.standing,
            hp=person.hp,
            full_hp=person.profile.hp,
        )
        for person in crew
        if person.standing != "active"
    ]
