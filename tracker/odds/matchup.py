"""Setting a match-up out, on a copy of the campaign or on none."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo, SwitchesSet
from tracker.core.command import Events
from tracker.core.commands import beginning
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import evolve
from tracker.core.names import plain
from tracker.core.orders import OrdersWithdrawn, Pending
from tracker.core.phrasing import spaced
from tracker.core.remedy import Give
from tracker.core.rulebook import SWITCHES
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.importers.assemble_flights import parse_assignment
from tracker.importers.stock import stock_flights
from tracker.squadron.game import Catalogue, default_game, game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import ProfileChanged
from tracker.squadron.model.sortie import (
    Briefing,
    Camp,
    Flight,
    Sortie,
    current_sortie,
    sortie_under_way,
)
from tracker.squadron.pilots.quality import Quality, quality_called, with_quality
from tracker.squadron.sorties.flying import Assignment, EndSortie, StartSortie, assignments_of

_ANY_DAY = "1940-07-10"


class Supposition(Struct, frozen=True):
    """What to suppose of every pilot of one side.

    `quality` replaces their skills. `orders`, such as {"leave-at": "0"}, change their standing
    orders.
    """

    quality: Quality | None = None
    orders: Mapping[str, str] = {}


@dataclass(frozen=True)
class MatchUp:
    """Where every run begins. Without a `take_off`, the sortie is already under way.

    `sortie` is as it stands once all are in the air.
    """

    state: State
    take_off: StartSortie | None
    sortie: Sortie
    supposed: Mapping[Camp, Supposition]


def match_up(
    state: State | None,
    book: Catalogue,
    fly: Sequence[str] = (),
    enemy: Sequence[str] = (),
    *,
    preset: str | None = None,
    switches: Mapping[str, str] | None = None,
    briefing: Briefing | None = None,
    of_home: Supposition | None = None,
    of_enemy: Supposition | None = None,
) -> MatchUp:
    """Each flight is PILOT:AIRCRAFT from `state`, or a catalogue type such as 2xbf-109e.

    With no flights it is the sortie under way. `state` is left as it is.
    """
    sandbox = Sandbox(state or _no_campaign())
    _set_rules(sandbox.state, (beginning.preset(preset) if preset else {}) | dict(switches or {}))
    take_off = None
    if fly or enemy:
        _land_everyone(sandbox)
        take_off = _take_off(sandbox, book, fly, enemy, briefing or Briefing("Odds"))
    elif not current_sortie(sandbox.state):
        foe = Give("enemy", "bf-109e")
        raise Refused(
            "No sortie is under way",
            Give("fly", "spitfire-1", "name a match-up, like {}", besides=(foe,)),
        )
    elif briefing:
        raise Refused("The sortie under way has its own briefing: name flights for another.")
    rehearsal = Sandbox(sandbox.state)
    if take_off:
        rehearsal.execute(take_off)
    sortie = sortie_under_way(rehearsal.state)
    if len({flight.camp for flight in sortie.flights}) < 2:
        raise Refused(
            "Only one side flies", Give("enemy", "bf-109e", "the odds need an opponent, like {}")
        )
    supposed: dict[Camp, Supposition] = {
        "home": of_home or Supposition(),
        "enemy": of_enemy or Supposition(),
    }
    for flight in sortie.flights:
        for event in _as_supposed(sandbox.state, sortie, flight, supposed[flight.camp]):
            evolve(sandbox.state, event)
    sandbox.state.settle()
    return MatchUp(sandbox.state, take_off, sortie, supposed)


def _as_supposed(state: State, sortie: Sortie, flight: Flight, supposed: Supposition) -> Events:
    """Events and not commands, which would be refused while declared orders wait."""
    if supposed.quality:
        for person in (state.get(Pilot, member) for member in flight.crew):
            after = with_quality(person.profile, quality_called(supposed.quality))
            yield ProfileChanged(person.id, person.profile, after, None)
    if supposed.orders:
        yield game_called(sortie.system).orders_changed(state, flight.pilot, supposed.orders)


def _no_campaign() -> State:
    state = State(seq=1)
    state.add(CampaignInfo(0, began=_ANY_DAY, date=_ANY_DAY))
    return state


def _set_rules(state: State, switches: dict[str, str]) -> None:
    """A campaign's rules change only between sorties, but its odds can be asked at any time."""
    with suppress(NothingToDo):
        Sandbox().execute(beginning.SetSwitches(switches))
    evolve(state, SwitchesSet(switches))


def _land_everyone(sandbox: Sandbox) -> None:
    if declaration := sandbox.state.get(Pending).declaration:
        evolve(sandbox.state, OrdersWithdrawn(declaration, None))
    if current_sortie(sandbox.state):
        # By the plainest rules, so that nobody is lost on a way home that was never flown.
        chosen = {name: switch.of(sandbox.state) for name, switch in SWITCHES.items()}
        plainest = {name: switch.choices[0] for name, switch in SWITCHES.items()}
        evolve(sandbox.state, SwitchesSet(plainest))
        sandbox.execute_unchecked(EndSortie())
        evolve(sandbox.state, SwitchesSet(chosen))


def _take_off(
    sandbox: Sandbox, book: Catalogue, fly: Sequence[str], enemy: Sequence[str], briefing: Briefing
) -> StartSortie:
    if not fly:
        raise Refused(
            "Nobody flies against that enemy", Give("fly", words="add {}, such as spitfire-1")
        )
    state = sandbox.state
    # The campaign's names are looked up before stock pilots can be mistaken for them.
    own = {text: _own_flight(state, text) for text in (*fly, *enemy) if ":" in text}
    home = next((_side(state, own[text]) for text in fly if text in own), None)
    flights = [own[text] for text in fly if text in own]
    for text in fly:
        if text not in own:
            flights += _stock(sandbox, book, text, home)
            home = _side(state, flights[0])
    for text in enemy:
        if text not in own:
            flights += _stock(sandbox, book, text, None, against=home)
        elif plain(_side(state, own[text])) == plain(home or ""):
            raise Refused(f"{text} flies for {home}, the home side: choose an enemy of another.")
        else:
            flights.append(own[text])
    system = state.get(Aircraft, flights[0].aircraft).system
    # The reason lets someone on leave, or an aircraft in the workshop, be tried out.
    return StartSortie(briefing, tuple(flights), system, "asking the odds")


def _own_flight(state: State, text: str) -> Assignment:
    if not state.get(CampaignInfo).campaign:
        raise Refused(f"There is no campaign to find {text} in: name a type, like spitfire-1.")
    flight = parse_assignment(state, text)
    for pilot in (state.get(Pilot, member) for member in flight.crew):
        if pilot.status == "killed":
            raise Refused(f"{pilot.name} was killed: choose another.")
    if (aircraft := state.get(Aircraft, flight.aircraft)).status != "in-service":
        raise Refused(f"{aircraft.name} was {spaced(aircraft.status)}: choose another.")
    return flight


def _stock(
    sandbox: Sandbox, book: Catalogue, text: str, side: str | None, against: str | None = None
) -> tuple[Assignment, ...]:
    flights = stock_flights(sandbox.state, book, [text], side, any_side=True)
    if against and plain(flights[0].profile.side) == plain(against):
        flights = stock_flights(sandbox.state, book, [text], f"Enemy of {against}"[:100])
    sandbox.execute(default_game().add_flights(flights))
    return assignments_of(sandbox.state, flights)


def _side(state: State, flight: Assignment) -> str:
    return state.get(Pilot, flight.crew[0]).side
