"""Players: the people at the table, and the pilots that each has flown."""

from tracker.core.names import id_of_name
from tracker.core.state import Implicit, State
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.strength import note_presence


class Player(Implicit):
    """Someone at the table. Her id is a hash of her name.

    `pilots` has every pilot who is or was hers, in order, with the event that gave him to her.
    """

    kind = "player"

    name: str = ""
    pilots: dict[int, int] = {}


def player_named(state: State, name: str) -> Player:
    """A player, however her name is capitalised. One who does not exist has no name or pilots."""
    return state.get(Player, id_of_name(Player.kind, name))


def player_flying(state: State, pilot: int) -> str:
    """The name of the player who flies a pilot now, or nothing if he is the GM's.

    Links, permissions and the turn all go by this answer.
    """
    name = state.get(Pilot, pilot).profile.player
    return name and player_named(state, name).name


def give_pilot(state: State, name: str, pilot: int) -> None:
    """For folds: a player takes a pilot, who is then no stock enemy."""
    player = player_named(state, name)
    player.name = name
    player.pilots.setdefault(pilot, state.seq)
    state.get(Pilot, pilot).stock_seen = None
    note_presence(state, state.get(Pilot, pilot))


def take_pilot_back(state: State, name: str, pilot: int) -> None:
    """For folds: a player gives a pilot up. If she never flew him, nothing remembers it."""
    player = player_named(state, name)
    if (state.get(Pilot, pilot).last_flown or 0) < player.pilots.get(pilot, 0):
        del player.pilots[pilot]
    if not player.pilots:
        player.name = ""
