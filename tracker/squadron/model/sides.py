"""The campaign's sides: how each is spelt, and whose campaign it is."""

from tracker.core.event import Event
from tracker.core.names import plain
from tracker.core.state import Implicit, State


class Sides(Implicit):
    """The campaign's sides.

    `members` counts the pilots and aircraft under each spelling, the oldest side first. `own` is
    the side that the GM has named as the campaign's. `first_home` is the home side of the first
    sortie. `became` has, by plain name, each side that the squadron has left, and its side today.
    """

    kind = "sides"

    members: dict[str, int] = {}
    own: str = ""
    first_home: str = ""
    became: dict[str, str] = {}

    def move(self, *, out_of: str | None = None, into: str) -> None:
        """For folds: a pilot or an aircraft joins a side, perhaps from another."""
        self.members[into] = self.members.get(into, 0) + 1
        if out_of in self.members:
            self.members[out_of] -= 1
            if not self.members[out_of]:
                del self.members[out_of]


def own_side(state: State) -> str:
    """Whose campaign it is, or "" in one with no sides yet.

    Until the GM says, it is the home side of the first sortie, and before that the oldest side.
    """
    sides = state.get(Sides)
    if sides.own:
        return sides.own
    return sides.first_home if sides.first_home in sides.members else next(iter(sides.members), "")


def side_today(state: State, side: str) -> str:
    """A side that the squadron has left goes on as the one to which it was posted."""
    became = state.get(Sides).became
    return became.get(plain(side), side) if became else side


def is_same_side(state: State, one: str, other: str) -> bool:
    return one == other or plain(side_today(state, one)) == plain(side_today(state, other))


def side_then(now: State, then: State, side: str | None) -> str | None:
    """What a side was called in an earlier state."""
    was_posted = side and now.get(Sides).became and is_same_side(now, side, own_side(then))
    return own_side(then) if was_posted else side


def sides_of(state: State) -> list[str]:
    """Every side, the campaign's own first."""
    return list(filter(None, dict.fromkeys([own_side(state), *state.get(Sides).members])))


def side_key(side: str) -> str:
    """What all the spellings of one side have in common: R.A.F., Raf and RAF."""
    return plain(side).replace(".", "").replace(" ", "")


def side_called(state: State, typed: str) -> str:
    """The campaign's spelling of a side, or what was typed if the side is new."""
    known = sides_of(state)
    if typed in known:
        return typed
    return next((side for side in known if side_key(side) == side_key(typed)), typed)


class OwnSideSet(Event, frozen=True):
    category = "campaign"
    public = True

    side: str

    def fold(self, state: State) -> None:
        state.get(Sides).own = self.side

    def words(self, state: State) -> str:
        return f"The campaign's own side is {self.side}"
