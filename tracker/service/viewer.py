"""Who is looking, whose pilots they fly, and through which side's eyes."""

from dataclasses import dataclass, replace
from typing import Self

from tracker.core.dice.roll import GM
from tracker.core.errors import Refused
from tracker.core.event import Entry
from tracker.core.state import State
from tracker.squadron.lookup import UnknownName, find_pilot
from tracker.squadron.model.player import player_named
from tracker.squadron.model.sides import side_then
from tracker.squadron.pilots.players import pilots_of, played_by, side_of_player
from tracker.squadron.secrecy import may_see, tell

# No side can have a control character in its name, so this one sees nobody's figures.
_NO_SIDE = "\x00"


@dataclass(frozen=True)
class Viewer:
    """The GM or a player. `name` is what the log records as `by`.

    The GM has no `side`, sees everything, and may act under any name.
    """

    name: str
    side: str | None
    pilots: frozenset[int] = frozenset()

    @property
    def is_gm(self) -> bool:
        return self.side is None

    def flies(self, pilot: int | str | None) -> bool:
        return self.is_gm or pilot in self.pilots

    def sees(self, state: State, id: int) -> bool:
        return may_see(state, self.side, id)

    def told(self, state: State, entry: Entry) -> str | None:
        return tell(state, entry, self.side)

    def looking_back(self, now: State, then: State) -> Self:
        """In an earlier state, her side may have another name, and some pilots have yet to join."""
        joined = frozenset(id for id in self.pilots if id <= then.seq)
        return replace(self, side=side_then(now, then, self.side), pilots=joined)


THE_GM = Viewer(GM, None)


def player_viewer(state: State, player: str) -> Viewer:
    """A player with pilots on two sides has the eyes of one of them at a time."""
    side = side_of_player(state, player)
    if side is None:
        return Viewer(player, _NO_SIDE)
    own = (pilot.id for pilot in pilots_of(state, player) if may_see(state, side, pilot.id))
    return Viewer(player, side, frozenset(own))


def player_called(state: State, who: str) -> str:
    """A player's name as the roster spells it, or else a pilot's full name."""
    if played_by(state, who):
        return player_named(state, who).name
    try:
        return find_pilot(state, who).name
    except UnknownName:
        raise Refused(
            f"No player or pilot is called {who[:100]!r}: put the player's name on a pilot's sheet"
            " first."
        ) from None
