"""Whose pilots a player flies, and so through which side's eyes the player looks."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from tracker.core.dice.roll import GM
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.names import ids_named, plain
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.squadron.lookup import find_pilot, holder_of
from tracker.squadron.model.pilot import GONE, Pilot
from tracker.squadron.model.pilot_events import PilotJoined, ProfileChanged
from tracker.squadron.model.player import Player, Seats, own_pilots, player_flying, player_named
from tracker.squadron.model.sides import own_side, side_today
from tracker.squadron.model.sortie import current_flight, current_sortie, last_sortie


def pilots_of(state: State, player: str) -> list[Pilot]:
    """A player's pilots, or else the one pilot whose name the player goes by."""
    if played := played_by(state, player):
        return played
    if pilot := holder_of(state, Pilot, player):
        return [pilot]
    once_so_named = (state.get(Pilot, id) for id in sorted(ids_named(state, Pilot.kind, player)))
    return [each for each in once_so_named if plain(player) in map(plain, each.former_names)][-1:]


def played_by(state: State, player: str) -> list[Pilot]:
    """A player's own pilots, whether or not they still serve, and then any stand-in."""
    found, own = player_named(state, player), own_pilots(state, player)
    lent = (state.get(Pilot, id) for id in found.stand_ins[-1:])
    return own + [p for p in lent if p not in own and player_flying(state, p.id) == found.name]


def played_pilots(state: State) -> set[int]:
    """Those in the air who have a player or real dice. If there are none, the whole home camp."""
    sortie = current_sortie(state)
    flights = sortie.flights if sortie else []
    pilots = (state.get(Pilot, flight.pilot) for flight in flights)
    played = {
        each.id for each in pilots if each.rolls_at_the_table or player_flying(state, each.id)
    }
    return played or {flight.pilot for flight in flights if flight.camp == "home"}


def players_are_rivals(state: State) -> bool:
    """Whether players fly for more than one side, and so have secrets from each other."""
    flown = sortie.members if (sortie := last_sortie(state)) else []
    names = (state.get(Player, id).name for id in state.get(Seats).players)
    pilots = (pilot for name in names for pilot in own_pilots(state, name))
    sides = (side_today(state, each.side) for each in pilots if each.remains or each.id in flown)
    return len(set(map(plain, sides))) > 1


def side_of_player(state: State, player: str) -> str | None:
    """That of the player's pilots in the air, or else of those who serve.

    Of several, the campaign's own side comes first and then the oldest pilot's. So being given an
    enemy changes nothing until the player flies for the enemy alone.
    """
    pilots = pilots_of(state, player)
    flying = [pilot for pilot in pilots if current_flight(state, pilot.id)]
    choice = flying or [pilot for pilot in pilots if pilot.status not in GONE] or pilots[-1:]
    if not choice:
        return None
    own = [pilot for pilot in choice if plain(pilot.side) == plain(own_side(state))]
    return side_today(state, (own or choice)[0].side)


def side_of_speaker(state: State, by: str) -> str | None:
    """The side of a player, or of the pilot whom a name means. The GM has none."""
    if plain(by) in (GM, ""):
        return None
    if side := side_of_player(state, by):
        return side
    with suppress(Refused):
        return find_pilot(state, by).side
    return None


def warnings_of_two_sides(state: State, events: Iterable[Event]) -> Iterator[str]:
    """For each player whom these events have given pilots on more than one side."""
    for player in dict.fromkeys(filter(None, map(_player_given, events))):
        names = (side_today(state, pilot.side) for pilot in played_by(state, player))
        sides = {plain(name): name for name in names}
        if len(sides) > 1:
            yield (
                f"{player} has pilots on more than one side: {listed(sides.values())}. A link shows"
                f" one side's sheets at a time: {side_of_player(state, player)} now, and another's"
                f" whenever {player} flies only for that one."
            )


def _player_given(event: Event) -> str:
    if isinstance(event, PilotJoined):
        return event.profile.player
    if isinstance(event, ProfileChanged):
        before, after = event.before, event.after
        return after.player if (before.player, before.side) != (after.player, after.side) else ""
    return ""
