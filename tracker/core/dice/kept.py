"""The faces that an undone command leaves, to be used again when it is repeated."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from tracker.core.campaign_info import Moment
from tracker.core.event import Event
from tracker.core.phrasing import listed
from tracker.core.state import Implicit, State, Subject


class Kept(Struct, frozen=True, forbid_unknown_fields=True):
    """The faces of an undone roll, which stand until play has moved past `until`.

    Only a command of the same `name` can use them, so that no other can burn them.
    """

    roll: int
    name: str
    who: int | str
    purpose: str
    sides: int
    faces: tuple[int, ...]
    until: Moment


class Carry(Implicit):
    """The queue of kept faces, which runs from `first` through each `KeptLink`.

    As one list it would be stored again whole by every undo. `names` counts the faces of each
    command, and none lapse before `soonest`, so that most commands need not walk the queue.
    """

    kind = "carry"
    outlasts_undo = True

    first: int | None = None
    names: dict[str, int] = {}
    soonest: Moment | None = None


class KeptLink(Subject, omit_defaults=True):
    """One place in the queue of kept faces. Its id is that of the undone roll.

    `typed_before` counts the like rolls just before it that were typed, and may be again.
    """

    kind = "kept"
    outlasts_undo = True

    kept: Kept
    then: int | None
    typed_before: int = 0


def has_kept_faces(state: State, takes: Callable[[str], bool] = bool) -> bool:
    """Whether any are kept. `takes` is asked for the name of each command that left some."""
    return any(map(takes, state.get(Carry).names))


def kept_faces(state: State) -> Iterator[Kept]:
    return (link.kept for link in _links(state))


def fitting_faces(
    state: State, takes: Callable[[str], bool], who: int | str, purpose: str, dice: int, sides: int
) -> Iterator[Kept]:
    """The faces that such a roll would use, the next first."""
    kind = (who, purpose, dice, sides)
    for kept in kept_faces(state) if has_kept_faces(state, takes) else ():
        if (kept.who, kept.purpose, len(kept.faces), kept.sides) == kind and takes(kept.name):
            yield kept


def lapsed_faces(state: State, now: Moment) -> tuple[Kept, ...]:
    soonest = state.get(Carry).soonest
    if soonest is None or now <= soonest:
        return ()
    return tuple(kept for kept in kept_faces(state) if kept.until < now)


def keep_faces(state: State, faces: Sequence[Kept]) -> None:
    """For folds: put these at the head of the queue."""
    carry = state.get(Carry)
    for kept in reversed(faces):
        state.add(KeptLink(kept.roll, kept, carry.first))
        carry.first = kept.roll
        carry.names[kept.name] = carry.names.get(kept.name, 0) + 1
        carry.soonest = min(kept.until, carry.soonest or kept.until)


def drop_faces(state: State, rolls: Iterable[int]) -> None:
    """For folds: take the faces of these rolls out of the queue."""
    carry, left, before = state.get(Carry), set(rolls), None
    for link in _links(state):
        if link.id not in left:
            before = link
            continue
        if before:
            before.then = link.then
        else:
            carry.first = link.then
        carry.names[link.kept.name] = carry.names.get(link.kept.name, 0) - 1
        left.remove(link.id)
        if not left:
            break
    carry.names = {name: count for name, count in carry.names.items() if count > 0}
    if carry.first is None:
        carry.soonest = None


def _links(state: State) -> Iterator[KeptLink]:
    carry = state.get(Carry)
    id = carry.first
    # Counted, since a forged log that keeps one roll twice would make the queue a ring.
    for _ in range(sum(carry.names.values())):
        if id is not None:
            yield (link := state.get(KeptLink, id))
            id = link.then


class FacesDiscarded(Event, frozen=True):
    """A re-roll: kept faces are thrown away, for a reason."""

    category = "bookkeeping"
    public = True

    rolls: tuple[int, ...]
    reason: str

    def fold(self, state: State) -> None:
        drop_faces(state, self.rolls)

    def words(self, state: State) -> str:
        rolls = listed(f"#{roll}" for roll in self.rolls)
        return f"The faces of {rolls} are discarded for a re-roll: {self.reason}"


class FacesLapsed(Event, frozen=True):
    category = "bookkeeping"
    public = True

    kept: tuple[Kept, ...]

    def fold(self, state: State) -> None:
        drop_faces(state, (kept.roll for kept in self.kept))

    def words(self, state: State) -> str:
        return f"The faces of {listed(f'#{kept.roll}' for kept in self.kept)} lapse unused"
