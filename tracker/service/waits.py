"""Whom play waits for, and for what. This is the GM's view, from which each `Turn` is told."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tracker.core.dice.roll import GM
from tracker.core.names import plain
from tracker.core.state import State
from tracker.core.step import Waiting
from tracker.core.undo import Latest, TakenBack
from tracker.core.witness import open_call
from tracker.service.viewer import Viewer
from tracker.squadron.game import game_called
from tracker.squadron.model.player import excuse_of, player_flying
from tracker.squadron.model.sortie import Flight, current_sortie, last_sortie
from tracker.squadron.model.turn import Beat, Readied
from tracker.squadron.pilots.luck import luck_options, sortie_of_the_moment
from tracker.squadron.pilots.players import players_are_rivals
from tracker.squadron.sorties.turn import EndTurn

LUCK = "Luck"
Matter = Literal[
    "orders",  # given side by side with the other players'
    "moment",  # an answer to the latest command, which any other order would put out of reach
    "dice",
    "phrase",
    "witness",
    "gm",  # what nobody but the GM can say
]


class Wait(NamedTuple):
    """Play has waited for `what` from `name` `since` that event. The GM's name is "gm"."""

    name: str
    pilot: int | None
    matter: Matter
    what: str
    since: int

    def is_for(self, viewer: Viewer) -> bool:
        if viewer.is_gm:
            return plain(self.name) == GM
        return self.pilot in viewer.pilots if self.pilot else self.name == viewer.name


def waits(state: State, waiting: Waiting | None) -> list[Wait]:
    """Declared orders come before all else, and a player's moment before anyone's orders.

    In a sortie, no waits mean that standing orders can take the next step.
    """
    if waiting:
        return list(_for_declared_orders(state, waiting))
    return moments(state) or unanswered(state, calls(state))


def moments(state: State) -> list[Wait]:
    """The players who could call on Luck against the harm that the latest command did them."""
    sortie = sortie_of_the_moment(state)
    if sortie is None:
        return []
    latest = state.get(Latest).command or 0
    since = max(latest, state.get(TakenBack).seq)
    what = {option.pilot: LUCK for option in luck_options(state) if option.kind == "choice"}
    struck = [flight for flight in sortie.flights if _is_struck(state, flight, latest)]
    if (what or struck) and not sortie.ended and players_are_rivals(state):
        # To wait only for those who have Luck would tell their rivals who has.
        what = {id: what.get(id, "a change of fortune") for each in struck for id in each.crew}
    asked = ((awaited_for(state, pilot), pilot) for pilot in what if pilot)
    found = (Wait(name, pilot, "moment", what[pilot], since) for name, pilot in asked if name)
    return unanswered(state, found)


def holders_against(state: State, viewer: Viewer) -> list[str]:
    """The other players whose moments the viewer's next move would close.

    The GM knows who has Luck, and so need not wait for a moment that only hides that.
    """
    held = (wait for wait in moments(state) if wait.what == LUCK or not viewer.is_gm)
    names = dict.fromkeys(wait.name for wait in held if not wait.is_for(viewer))
    return [name for name in names if plain(name) != plain(viewer.name)]


def calls(state: State) -> Iterator[Wait]:
    """What the game asks of the players and the GM, whether or not they have answered."""
    sortie = current_sortie(state)
    if sortie is None:
        return
    beat = state.get(Beat)
    of_everyone = max(sortie.id, beat.everyone, state.get(TakenBack).seq)
    for call in game_called(sortie.system).calls(state):
        if call.pilot is None:
            yield Wait(GM, None, "gm", call.what, of_everyone)
        elif (name := awaited_for(state, call.pilot)) and (flight := sortie.flight_of(call.pilot)):
            since = max(of_everyone, call.since, beat.aircraft.get(flight.aircraft, 0))
            yield Wait(name, call.pilot, "orders", call.what, since)


def unanswered(state: State, found: Iterable[Wait]) -> list[Wait]:
    return [w for w in found if not w.pilot or state.get(Readied, w.pilot).up_to < w.since]


def ending(state: State, found: list[Wait]) -> EndTurn:
    """The command that ends these pilots' turns: their moments, and the orders that follow."""
    pilots = tuple(dict.fromkeys(wait.pilot for wait in found if wait.pilot))
    following = (wait for wait in calls(state) if wait.pilot in pilots)
    return EndTurn(pilots, max(wait.since for wait in (*found, *following)))


def awaited_for(state: State, pilot: int) -> str:
    """The player who decides for a pilot, unless he has none or she is away.

    One who is to miss the next sorties still flies this one.
    """
    name, sortie = player_flying(state, pilot), last_sortie(state)
    if excuse := name and excuse_of(state, name):
        return name if sortie and sortie.id < excuse.since and not excuse.until_back else ""
    return name


def _is_struck(state: State, flight: Flight, command: int) -> bool:
    """Whether that command hit it or brought it down, as anyone could see."""
    if flight.status == "downed":
        return (flight.out_event or 0) > command
    return state.get(Beat).hit.get(flight.aircraft, 0) > command


def _for_declared_orders(state: State, waiting: Waiting) -> Iterator[Wait]:
    since, sortie = waiting.declaration, current_sortie(state)
    if waiting.needed:
        for who in dict.fromkeys(wanted.who for wanted in waiting.needed):
            pilot = who if isinstance(who, int) else None
            name = awaited_for(state, pilot) if pilot else ""
            yield Wait(name or GM, pilot, "dice", "real dice", since)
    elif call := open_call(state):
        yield from (Wait(name, None, "witness", "witnessing", since) for name in call.absent)
    else:
        # Any one player can give it.
        crews = (id for flight in (sortie.flights if sortie else ()) for id in flight.crew)
        names = dict.fromkeys(filter(None, (awaited_for(state, id) for id in crews))) or [GM]
        yield from (Wait(name, None, "phrase", "a phrase or a witness", since) for name in names)
