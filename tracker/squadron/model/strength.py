"""Short lists that let the calendar move without reading everyone who ever served."""

from typing import ClassVar, Literal, Protocol

from msgspec import Struct

from tracker.core.names import plain
from tracker.core.state import Implicit, State
from tracker.core.undo import Latest

# The commands that make up pilots and aircraft for the occasion.
STOCK_COMMANDS = ("flights add",)


class SickList(Implicit):
    """The wounded who are where they can rest."""

    kind = "sick-list"

    pilots: list[int] = []


class Absence(Struct, frozen=True):
    """A pilot who is away.

    On `due` a leave ends, or there is one of so many `chances` of news of the missing.
    """

    where: Literal["leave", "enemy", "sea"]
    due: str
    chances: int


class Absences(Implicit):
    kind = "absences"

    pilots: dict[int, Absence] = {}


class Prisoners(Implicit):
    """The day on which each who may yet escape was `taken`: the own side's, and the players'."""

    kind = "prisoners"

    taken: dict[int, str] = {}


class Strength(Struct):
    """The pilots who serve with a side, and its aircraft that are in service."""

    pilots: list[int]
    aircraft: list[int]


class Strengths(Implicit):
    """Kept only for sides with an establishment: a stock enemy's lists would grow for ever."""

    kind = "strengths"

    sides: dict[str, Strength] = {}


class Present(Implicit):
    """The pilots who serve or are missing, and the aircraft in service, each with `stock_seen`.

    A stock enemy is struck off once the last sortie that met him is no longer recent.
    """

    kind = "present"

    ids: dict[str, dict[int, int]] = {}

    def forget_stock_before(self, sortie: int) -> None:
        for kind, listed in self.ids.items():
            self.ids[kind] = {id: seen for id, seen in listed.items() if not 0 < seen < sortie}


class Member(Protocol):
    """A pilot or an aircraft."""

    kind: ClassVar[str]
    id: int
    stock_seen: int | None

    @property
    def remains(self) -> bool: ...


def note_presence(state: State, member: Member) -> None:
    """For folds: call it whenever a status or a `stock_seen` has been set."""
    listed = state.get(Present).ids.setdefault(member.kind, {})
    if member.remains:
        listed[member.id] = member.stock_seen or 0
    else:
        listed.pop(member.id, None)


def strength_of(state: State, side: str) -> Strength:
    return state.get(Strengths).sides.get(plain(side)) or Strength([], [])


def stock_mark(state: State) -> int | None:
    """For folds: the `stock_seen` of a pilot or an aircraft that the present command brings."""
    return 0 if state.get(Latest).name in STOCK_COMMANDS else None


def keep_listed(ids: list[int], id: int, *, wanted: bool) -> None:
    """For folds: put an id on a list, or strike it off."""
    if wanted and id not in ids:
        ids.append(id)
    elif not wanted and id in ids:
        ids.remove(id)
