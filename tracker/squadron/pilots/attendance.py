"""Which players are at the table, and which are away (H)."""

from typing import Annotated

from msgspec import Meta

from tracker.core.ask import Ask, Spelling
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event, PilotId
from tracker.core.limits import Name
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.required_dice import typed_name
from tracker.core.state import State
from tracker.squadron.lookup import find_pilot
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import Excuse, Player, Seats, excuse_of, own_pilots, player_named
from tracker.squadron.model.sides import is_same_side
from tracker.squadron.model.sortie import Sortie


def all_players(state: State) -> list[str]:
    """The names of those who have a pilot, or had one and lost him."""
    names = (state.get(Player, id).name for id in state.get(Seats).players)
    return [name for name in names if own_pilots(state, name)]


def players_present(state: State, side: str) -> list[str]:
    """Those who fly for a side, and are not away."""

    def flies_for_it(name: str) -> bool:
        own = own_pilots(state, name)
        now = [pilot for pilot in own if pilot.remains] or own[-1:]
        return any(is_same_side(state, pilot.side, side) for pilot in now)

    return [
        name for name in all_players(state) if flies_for_it(name) and not excuse_of(state, name)
    ]


def known_player(state: State, name: str) -> str:
    """A player's name as the log spells it, or a refusal."""
    if own_pilots(state, name):
        return player_named(state, name).name
    raise Refused(f"No player is called {name[:100]!r}", _way_to_a_player(state, "name"))


def _way_to_a_player(state: State, naming: str) -> str:
    known = listed(all_players(state), "or")
    return f"{naming} {known}" if known else "give a pilot a player first"


class PlayersCommand(Command, frozen=True):
    """A command that a player may give for herself, and the GM for anyone."""

    player: Annotated[Name, Ask(players=True)]

    conduct = "play"

    def given_for(self) -> str:
        return self.player


class PlayerExcused(Event, frozen=True):
    """A player misses so many `sorties` from now on, or all `until_back`. With 0, she is back."""

    player: str
    sorties: int
    until_back: bool = False

    category = "roster"
    public = True

    def fold(self, state: State) -> None:
        excuses = state.get(Seats).excuses
        excuses.pop(plain(self.player), None)
        if self.sorties:
            excuses[plain(self.player)] = self._excuse(state)

    def words(self, state: State) -> str:
        if not self.sorties:
            return f"{self.player} is back at the table"
        return self._excuse(state).words

    def _excuse(self, state: State) -> Excuse:
        return Excuse(self.player, self.sorties, state.seq, self.until_back)


class GoAway(PlayersCommand, frozen=True):
    """Leave a player out of every sortie, until she is back."""

    verb = "player away"
    title = "Leave the table"
    noun = "player's absence"

    def decide(self, state: State, dice: Dice) -> Events:
        name = known_player(state, self.player)
        if (excuse := excuse_of(state, name)) and excuse.until_back:
            raise NothingToDo(f"{name} is away already.")
        yield PlayerExcused(name, 1, until_back=True)


class ComeBack(PlayersCommand, frozen=True):
    """Give a player who was away her seat again, from the next take-off."""

    verb = "player back"
    title = "Come back to the table"
    noun = "player's return"

    def decide(self, state: State, dice: Dice) -> Events:
        name = known_player(state, self.player)
        if not excuse_of(state, name):
            raise NothingToDo(f"{name} is not away.")
        yield PlayerExcused(name, 0)


def _pilot_or_players(state: State, name: str) -> int:
    """A player's name stands for one of her pilots."""
    own = own_pilots(state, name)
    return (own[-1] if own else find_pilot(state, name)).id


class ExcusePlayer(Command, frozen=True):
    """Leave a player's pilots out of the next line-up. Name the player or a pilot.

    Only sorties that are flown here count, and not those from paper.
    """

    verb = "pilot absent"
    title = "Player away"
    noun = "player's absence"
    button = "Save"
    hint = "No line-up proposes this player's pilots meanwhile."
    conduct = "play"

    pilot: Annotated[PilotId, Spelling(read=_pilot_or_players, write=typed_name)]
    sorties: Annotated[
        int,
        Meta(ge=0, le=100),
        Ask("How many. With 0 they are back.", label="Sorties to miss, or 0 if back"),
    ] = 1

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        player = pilot.profile.player
        if not player:
            raise Refused(f"Nobody plays {pilot.name}", _way_to_a_player(state, "name a pilot of"))
        excuse = excuse_of(state, player)
        if self.sorties != (excuse.sorties if excuse else 0) or (excuse and excuse.until_back):
            yield PlayerExcused(player, self.sorties)


def count_off_absences(state: State, sortie: Sortie) -> Events:
    """As a sortie ends, those who missed it have one fewer to miss."""
    for excuse in list(state.get(Seats).excuses.values()):
        if excuse.since < sortie.id and not excuse.until_back:
            yield PlayerExcused(excuse.player, excuse.sorties - 1)
