"""Events as lines for one viewer's eyes, and grouped by command for the board."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.dice.roll import GM, DiceRolled
from tracker.core.dice.seal import DiceRevealed, DiceSealed
from tracker.core.event import Entry, Event, cause_of
from tracker.core.names import surname_of
from tracker.core.orders import CommandGiven, DiceGiven, OrdersDeclared, PhraseMixed
from tracker.core.phrasing import figure, signed, spaced
from tracker.core.state import State
from tracker.core.undo import is_reopened, is_undone
from tracker.core.witness import WitnessAnswered, WitnessesCalled
from tracker.service.viewer import Viewer
from tracker.squadron.corrections.rereading import repeats_a_roll
from tracker.squadron.game import GAMES
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.model.sortie_events import RoundBegan, SortieBegan
from tracker.squadron.order_words import with_order_name
from tracker.squadron.secrecy import is_own
from tracker.squadron.sorties.turn import TurnEnded

_ROUTINE = (
    CommandGiven,
    OrdersDeclared,
    DiceGiven,
    DiceSealed,
    DiceRevealed,
    WitnessesCalled,
    WitnessAnswered,
    TurnEnded,
)


class FeedLine(Struct, frozen=True, kw_only=True):
    """An event in `words`, as one viewer may read it. A roll also has a `brief` form.

    Its `style` is "heading", "roll", "fact" or "grave".
    """

    seq: int
    words: str
    style: str
    brief: str


class ShownLine(FeedLine, frozen=True, kw_only=True):
    """A line with what a page needs to lay it out. Only the log shows a `routine` one."""

    routine: bool
    undone: bool
    cause: int | None
    # Whether it is `undone` only because Luck had its command run again.
    replayed: bool = False


class Turn(NamedTuple):
    """What one command did. `by` is empty for the GM."""

    command: int
    by: str
    lines: list[ShownLine]

    @property
    def facts(self) -> list[tuple[ShownLine, list[ShownLine]]]:
        """Each outcome with the rolls that came before it. Rolls that led to none stand alone."""
        facts: list[tuple[ShownLine, list[ShownLine]]] = []
        rolls: list[ShownLine] = []
        for line, following in zip_longest(self.lines, self.lines[1:]):
            if line.brief:
                rolls.append(line)
            elif line.cause is None:
                facts += [(each, []) for each in (*rolls, line)]
                rolls = []
            elif _is_put_off(following, line, rolls):
                facts.append((line, [rolls.pop()]))
            else:
                facts.append((line, rolls))
                rolls = []
        return facts + [(roll, []) for roll in rolls]


def _is_put_off(outcome: ShownLine | None, line: ShownLine, rolls: list[ShownLine]) -> bool:
    """Whether the `outcome` of earlier rolls had to wait for the last, which `line` tells of."""
    if outcome is None or outcome.brief:
        return False
    return outcome.cause in [roll.seq for roll in rolls[:-1]] and line.cause == rolls[-1].seq


def lines_of(state: State, viewer: Viewer, entries: Iterable[Entry]) -> Iterator[ShownLine]:
    for entry in entries:
        if words := viewer.told(state, entry):
            routine, undone = _is_routine(entry.event), is_undone(state, entry.command)
            yield ShownLine(
                seq=entry.seq,
                words=with_order_name(entry.event, words),
                style=_style(entry),
                routine=routine,
                undone=undone,
                brief=_brief(state, viewer, entry),
                cause=cause_of(entry.event),
                replayed=undone and is_reopened(state, entry.command),
            )


def story_lines(state: State, viewer: Viewer, entries: Iterable[Entry]) -> list[ShownLine]:
    """The lines without bookkeeping, and without what was undone."""
    return [line for line in lines_of(state, viewer, entries) if not (line.routine or line.undone)]


def turns_of(state: State, viewer: Viewer, entries: Iterable[Entry]) -> list[Turn]:
    """The story by command, newest first."""
    standing = [entry for entry in entries if not is_undone(state, entry.command)]
    tried = {
        attempt.seq: f"{attempt.words}. "
        for game in GAMES.values()
        for attempt in game.attempts(state, standing)
        if attempt.pilot is None or viewer.sees(state, attempt.pilot)
    }
    turns = []
    for command, group in groupby(standing, lambda entry: entry.command):
        own = list(group)
        by = own[0].event.by if isinstance(own[0].event, CommandGiven) else GM
        if lines := story_lines(state, viewer, own):
            told = [replace(line, words=tried.get(line.seq, "") + line.words) for line in lines]
            turns.append(Turn(command, "" if by == GM else by, told))
    return turns[::-1]


def own_news(state: State, viewer: Viewer, entries: Sequence[Entry]) -> list[ShownLine]:
    """What has befallen a player's own flights since she last ended her turn, and all grave news.

    The referee gives many commands at once, so the last of them alone would not tell her.
    """
    sortie = current_sortie(state)
    flights = [f for f in sortie.flights if viewer.pilots & set(f.crew)] if sortie else []
    own = {id for flight in flights for id in (flight.aircraft, *flight.crew)}
    ends = (e.seq for e in entries if isinstance(e.event, TurnEnded) and own & set(e.event.pilots))
    since = max(ends, default=state.seq)
    hers = (e for e in entries if e.seq > since and (e.event.grave or own & set(e.mentions())))
    return [line for line in story_lines(state, viewer, hers) if line.style != "roll"]


def _brief(state: State, viewer: Viewer, entry: Entry) -> str:
    """Of the enemy's roll, only the sum of the faces is known."""
    roll = entry.event
    if not isinstance(roll, DiceRolled):
        return ""
    title = f"{surname_of(state, roll.who)} {spaced(roll.purpose)}"
    if not is_own(state, entry, viewer.side):
        return f"{title} {'dice ' if roll.target is None else ''}{roll.total}"
    times = f" × {roll.times}" if roll.times != 1 else ""
    thrown = roll.total + roll.add
    extra = f" {signed(rest)}" if (rest := roll.result - thrown * roll.times) else ""
    result = f" = {figure(roll.result)}" if times or extra else ""
    return f"{title} {figure(thrown)}{times}{extra}{result}"


def _is_routine(event: Event) -> bool:
    digits = isinstance(event, PhraseMixed) and event.is_digits
    return isinstance(event, _ROUTINE) or digits or repeats_a_roll(event)


def _style(entry: Entry) -> str:
    event = entry.event
    if event.categorise() == "roll":
        return "roll"
    if isinstance(event, RoundBegan | SortieBegan):
        return "heading"
    if _is_routine(event):
        return "routine"
    return "grave" if event.grave else "fact"
