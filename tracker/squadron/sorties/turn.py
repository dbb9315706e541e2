"""Ending a turn, and appointing the referee. Neither is a move, so undo passes over both."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tracker.core.ask import Ask, Spelling
from tracker.core.command import Command, Events
from tracker.core.commands.witnessing import OnOrOff
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event, PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import counted, listed
from tracker.core.remedy import Omit
from tracker.core.required_dice import typed_name
from tracker.core.state import Implicit, State
from tracker.squadron.lookup import find_flyer
from tracker.squadron.model.turn import Readied
from tracker.squadron.pilots.luck import sortie_of_the_moment
from tracker.squadron.pilots.players import played_by

# The name under which the referee's commands are logged.
REFEREE = "referee"
SECONDS_IN = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
LONGEST_DEADLINE = 60 * SECONDS_IN["day"]


class TurnEnded(Event, frozen=True):
    """These pilots need no more time for anything raised `up_to` that event."""

    pilots: tuple[PilotId, ...]
    up_to: int

    category = "bookkeeping"
    public = True

    def fold(self, state: State) -> None:
        for pilot in self.pilots:
            readied = state.get(Readied, pilot)
            readied.up_to = max(readied.up_to, self.up_to)

    def words(self, state: State) -> str:
        names = listed(surname_of(state, pilot) for pilot in self.pilots)
        return f"{names} {'is' if len(self.pilots) == 1 else 'are'} ready"


def _pilots_meant(state: State, names: tuple[str, ...]) -> tuple[int, ...]:
    """A player's name stands for all her pilots on the sortie."""
    sortie, pilots = sortie_of_the_moment(state), []
    for name in names:
        hers = [each.id for each in played_by(state, name)]
        flying = [id for id in hers if sortie and sortie.flight_of(id)]
        pilots += flying or hers[-1:] or [find_flyer(state, name).id]
    return tuple(pilots)


def _typed_names(state: State, pilots: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(typed_name(state, pilot) for pilot in pilots)


class EndTurn(Command, frozen=True):
    """End a player's turn. Name the player or her pilot.

    Whatever she has ordered stands, and standing orders do the rest. Any Luck is passed up, and
    any real dice that are awaited from her are thrown for her.
    """

    verb = "ready"
    noun = "end of the turn"
    section = "A sortie"
    has_form = False
    conduct = "play"
    undoable = False

    pilots: Annotated[
        tuple[PilotId, ...],
        Meta(min_length=1),
        Spelling(read=_pilots_meant, write=_typed_names),
        Ask(flag="WHO"),
    ]
    # An option names the event that it answers, so that it cannot end a later turn.
    up_to: Annotated[int | None, Ask(flag=None)] = None

    def resolved(self, state: State) -> Self:
        return self if self.up_to else replace(self, up_to=state.seq)

    def decide(self, state: State, dice: Dice) -> Events:
        sortie = sortie_of_the_moment(state)
        for pilot in self.pilots:
            if not (sortie and sortie.flight_of(pilot)):
                raise Refused(f"{name_of(state, pilot)} is not on a sortie, and so has no turn.")
        if not self.up_to or not 0 < self.up_to <= state.seq:
            raise Refused(f"There is no event #{self.up_to} to answer.")
        pilots = [id for id in self.pilots if state.get(Readied, id).up_to < self.up_to]
        if pilots:
            yield TurnEnded(tuple(dict.fromkeys(pilots)), self.up_to)


class Referee(Implicit):
    """Whether the referee plays, `since` which event, and how many seconds it waits for anyone."""

    kind = "referee"
    outlasts_undo = True

    on: bool = False
    deadline: int | None = None
    since: int = 0


class RefereeSet(Event, frozen=True):
    """`deadline` is in seconds."""

    on: bool
    deadline: int | None

    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        state.add(Referee(0, self.on, self.deadline, state.seq))

    def words(self, state: State) -> str:
        if not self.on:
            return "The referee stands down"
        waits = f", and waits {span_in_words(self.deadline)} for anyone" if self.deadline else ""
        return f"The referee plays the GM's part{waits}"


class SetReferee(Command, frozen=True):
    """Have the referee play the GM's part in each sortie, by standing orders.

    It plays on as soon as no player is awaited. With a deadline, it also flies the late by their
    standing orders: by itself under `serve`, and otherwise after any order, or when this is
    given again.
    """

    verb = "referee"
    noun = "change of referee"
    has_form = False
    conduct = "play"
    undoable = False

    on: OnOrOff
    deadline: Annotated[int, Meta(ge=1, le=LONGEST_DEADLINE)] | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        if self.deadline and not self.on:
            raise Refused("A referee who is off keeps no deadline", Omit("deadline"))
        if not self.stands(state):
            yield RefereeSet(self.on, self.deadline)

    def stands(self, state: State) -> bool:
        """Whether things are so already."""
        referee = state.get(Referee)
        return (referee.on, referee.deadline) == (self.on, self.deadline)


def span_in_words(seconds: int) -> str:
    """In the largest unit that fits exactly, such as "36 hours"."""
    unit = next(unit for unit, length in SECONDS_IN.items() if seconds % length == 0)
    return counted(seconds // SECONDS_IN[unit], unit)


def read_deadline(text: str) -> int:
    """The seconds in a text such as "24h", "90m" or "2 days"."""
    number = text.strip().lower().rstrip("abcdefghijklmnopqrstuvwxyz ")
    typed = text.strip().lower().removeprefix(number).strip()
    lengths = [n for unit, n in SECONDS_IN.items() if typed and f"{unit}s".startswith(typed)]
    if not (lengths and number.isdecimal() and len(number) < 9):
        raise Refused(f"{text[:40]!r} is no deadline: write it like 90s, 10m, 24h or 3d.")
    if not 0 < (seconds := int(number) * lengths[0]) <= LONGEST_DEADLINE:
        raise Refused(f"A deadline is from 1 second to {span_in_words(LONGEST_DEADLINE)}.")
    return seconds
