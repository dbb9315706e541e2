"""Which rolls nobody could foresee, and whether a log honours a player's receipts.

Whoever holds the campaign can try anything on a copy. So orders are protected only if they were
fixed first, one fresh phrase came after, and nobody had another say until they had run.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from tracker.audit.course import Course
from tracker.audit.history import History
from tracker.core.campaign_info import CampaignBegan, DateReached
from tracker.core.dice.phrase import has_one_spelling, normalised
from tracker.core.dice.receipt import Receipt
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.seal import DiceSealed, SealAbandoned
from tracker.core.event import Entry, Event
from tracker.core.orders import (
    CommandGiven,
    DiceGiven,
    OrdersDeclared,
    OrdersWithdrawn,
    PhraseMixed,
)
from tracker.core.reopening import CommandReopened
from tracker.core.undo import CommandUndone
from tracker.core.witness import WitnessAnswered, WitnessesCalled, WitnessesWaived
from tracker.squadron.corrections.dispute import DisputeRuled
from tracker.squadron.model.sortie_events import RoundBegan, SortieBegan, SortieEnded

# After one of these, new orders are no second try at what was taken back before it.
_MOVES_ON: frozenset[type[Event]] = frozenset({RoundBegan, DateReached, SortieBegan, SortieEnded})
_FOLLOWED: tuple[type[Event], ...] = (
    *_MOVES_ON,
    CampaignBegan,
    CommandReopened,
    CommandUndone,
    DiceGiven,
    DiceSealed,
    DisputeRuled,
    OrdersDeclared,
    OrdersWithdrawn,
    PhraseMixed,
    SealAbandoned,
    WitnessAnswered,
    WitnessesCalled,
    WitnessesWaived,
)


class Finding(NamedTuple):
    """A receipt is honoured unless it has a `problem`, or its orders are still `waiting`."""

    problem: str | None = None
    waiting: bool = False


class Protection:
    """Follows a sound log event by event. It consults no rule, so the checker can do the same."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.courses: list[Course] = []
        self._pending: Course | None = None
        self._running: Course | None = None
        self._by_command: dict[int, Course] = {}
        self._spans: list[range] = []
        # By the declaration that runs a command again after Luck.
        self._reopened: dict[int, Course] = {}
        self._under_seal: list[Course] = []
        self._phrases: set[str] = set()
        self._moved_on_by: set[int] = set()
        self._seeded = self._second_try = False
        for entry in entries:
            self.read(entry)

    @property
    def unforeseeable(self) -> int:
        return sum(course.unforeseeable for course in self.courses)

    @property
    def unrevealed(self) -> int:
        """How many of those are under the seal that is still open."""
        return sum(course.unforeseeable for course in self._under_seal)

    def read(self, entry: Entry) -> None:
        event, seq = entry.event, entry.seq
        if isinstance(event, DiceRolled):
            if self._running and not self._running.doubt:
                _count(self._running, seq, event)
        elif isinstance(event, CommandGiven):
            self._begin(seq, event)
        elif type(event) in _MOVES_ON:
            if self._second_try:
                self._second_try = False
                self._moved_on_by.add(entry.command)
        elif isinstance(event, _FOLLOWED):
            if self._pending:
                self._follow_pending(self._pending, seq, event)
            self._follow(seq, event)

    def protects(self, command: int) -> bool:
        """Whether a command carried out orders that had waited for a phrase."""
        return command in self._by_command

    def course_at(self, seq: int) -> Course | None:
        """The orders that were waiting for a phrase when event `seq` was the last."""
        index = bisect_right(self.courses, seq, key=lambda course: course.declaration)
        course = self.courses[index - 1] if index else None
        return None if course and course.released and course.released <= seq else course

    def finding(self, receipt: Receipt) -> Finding:
        """What became of a receipt whose checkpoint fits."""
        seq = receipt.checkpoint.seq
        course = self.course_at(seq)
        if course is None:
            return Finding("no orders were waiting for a phrase there, so yours protected nothing.")
        if course.problem or not course.released:
            return Finding(course.problem, waiting=not course.problem)
        # Digits that were shown before the call could have been answered with chosen ones.
        pledged = course.called is not None and course.called <= seq
        if receipt.phrase == course.phrase or (
            pledged and receipt.phrase in course.answers.values()
        ):
            return Finding(waiting=not course.ran)
        return Finding(
            f"the orders of #{course.declaration} were not rolled with what you gave: see"
            f" #{course.released}."
        )

    def _begin(self, seq: int, given: CommandGiven) -> None:
        self._running = self._pending if given.declaration else None
        if course := self._running:
            course.ran, self._pending = seq, None
            self._by_command[seq] = course
            self._under_seal.append(course)
        elif given.declaration in self._reopened:
            self._by_command[seq] = self._reopened.pop(given.declaration)
        if seq in self._by_command:
            self._spans.append(range(seq, seq + given.events))

    def _follow(self, seq: int, event: Event) -> None:
        match event:
            case CampaignBegan():
                self._seeded = event.seeded
            case OrdersDeclared() if event.orders.awaits_phrase:
                self._pending = Course(seq, "second-try" if self._second_try else None)
                if self._seeded:
                    self._pending.doubt = "seeded"
                self.courses.append(self._pending)
            case OrdersDeclared():
                self._pending = None
            case PhraseMixed():
                self._phrases.add(normalised(event.phrase))
            case DiceSealed():
                self._under_seal = []
            case SealAbandoned():
                for course in self._under_seal:
                    course.spoil("abandoned", seq)
            case CommandReopened() if event.command in self._by_command:
                self._reopened[seq + 1] = self._by_command[event.command]
            case DisputeRuled(ruling="corrected"):
                begun = bisect_right(self._spans, event.event, key=lambda span: span.start)
                if begun and event.event in (span := self._spans[begun - 1]):
                    self._by_command[span.start].spoil("corrected", seq)
            case CommandUndone():
                if event.command in self._by_command:
                    self._by_command[event.command].spoil("undone", seq)
                self._second_try |= bool(event.kept) or event.command in self._moved_on_by

    def _follow_pending(self, course: Course, seq: int, event: Event) -> None:
        match event:
            case DiceGiven():
                course.typed += ((event.who, event.purpose),)
            case WitnessesCalled():
                course.called = seq
            case WitnessAnswered():
                course.answers[event.witness] = event.digits
            case WitnessesWaived():
                course.spoil("waived", seq)
                course.released = course.released or seq
            case OrdersWithdrawn():
                course.spoil("withdrawn", seq)
                course.released = course.released or seq
                self._pending, self._second_try = None, True
            case DiceSealed():
                course.spoil("resealed", seq)
            case PhraseMixed() if course.released:
                course.spoil("rephrased", seq)
            case PhraseMixed():
                course.phrase, course.released = event.phrase, seq
                if not has_one_spelling(event.phrase):
                    course.doubt = course.doubt or "spelling"
                elif event.phrase in self._phrases:
                    course.doubt = course.doubt or "repeated"


def course_of(history: History, command: Sequence[Entry]) -> Course | None:
    """The course of the orders that a command carried out, if they had waited for a phrase."""
    given = command[0].event
    if not isinstance(given, CommandGiven) or given.declaration is None:
        return None
    declared = next(history.events(given.declaration, given.declaration)).event
    if not (isinstance(declared, OrdersDeclared) and declared.orders.awaits_phrase):
        return None
    before = history.events(1, command[0].seq - 1, types=_FOLLOWED)
    later = CommandUndone, DiceSealed, DisputeRuled, SealAbandoned
    after = history.events(command[-1].seq + 1, types=later)
    return Protection(chain(before, command, after)).courses[-1]


def protection_since(history: History, first: int) -> Protection:
    """Enough to judge the receipts for orders declared from event `first` on. It counts no roll."""
    return Protection(history.events(first, types=(*_FOLLOWED, CommandGiven)))


def _count(course: Course, seq: int, roll: DiceRolled) -> None:
    if roll.source == "sealed":
        course.rolls[roll.who] += 1
        course.last_roll = seq
    # Whoever typed a die after the declaration had a say in every roll that follows it.
    elif roll.source == "table" and (roll.who, roll.purpose) in course.typed:
        course.doubt = "typed"
