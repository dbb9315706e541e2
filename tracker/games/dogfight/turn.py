"""Which pilots have something to decide in a dogfight."""

from collections.abc import Iterator

from tracker.core.state import State
from tracker.games.dogfight.rules.bombing import carries_bombs
from tracker.games.dogfight.rules.fight import is_fought_on
from tracker.games.dogfight.rules.home.trouble import limping
from tracker.games.dogfight.rules.plane import planes_flying
from tracker.games.dogfight.rules.standing_orders import jumps, opening_move
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.model.turn import Call
from tracker.squadron.pilots.players import players_are_rivals


def calls(state: State) -> Iterator[Call]:
    """All who are in the fight. Once it is over, those who have bombs or a hard way home."""
    sortie, planes = sortie_under_way(state), planes_flying(state)
    if (paired := is_fought_on(state)) or opening_move(state):
        what = f"orders for round {sortie.rounds + 1}" if paired else "take-off"
        for plane in planes:
            yield Call(plane.pilot.id, "bailing out or flying on" if jumps(state, plane) else what)
        return
    since = max(flight.out_event or 0 for flight in sortie.flights)
    contested = len({plane.flight.camp for plane in planes}) > 1
    fighting = {plane.pilot.id for plane in planes if contested or carries_bombs(plane)}
    in_trouble = {plane.pilot.id for plane in limping(state)}
    # To wait only for those in trouble would tell their rivals who is.
    everyone = players_are_rivals(state)
    for flight in sortie.flights:
        if flight.pilot in fighting:
            yield Call(flight.pilot, "orders", since)
        elif flight.pilot in in_trouble or (everyone and flight.status != "downed"):
            yield Call(flight.pilot, "the way home", since)
