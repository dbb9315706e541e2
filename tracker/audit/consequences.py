"""What followed from an event: within its sortie, and wherever a defect of its making flew on."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from tracker.audit.history import History
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.success import SUCCESSES
from tracker.core.event import Entry, cause_of
from tracker.core.state import State
from tracker.core.undo import Voided, is_undone
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft, DamageMended, LastingDamage
from tracker.squadron.model.sortie import Sortie, numbered_sortie, sortie_numbers

# "modified" is a roll that took a modifier from it, "decided" one which that turned round.
Link = Literal["caused", "contested", "modified", "decided", "carried", "repaired"]
# How far past a command between sorties its effects are looked for.
_ON_THE_GROUND = 500


class Consequence(NamedTuple):
    entry: Entry
    link: Link
    parent: int
    depth: int


def consequences(
    history: History, now: State, command: list[Entry], seq: int
) -> Iterator[Consequence]:
    """In the order of the log. Undone commands are passed over, except the event's own."""
    origin = command[seq - command[0].seq]
    trail = _Trail(now, origin, _contest(command, origin))
    sortie_id = history.state(seq).get(CampaignInfo).sortie
    sortie = now.find(Sortie, sortie_id) if sortie_id else None
    undone = now.find(Voided, origin.command)
    last = (undone.undo if undone else command[-1].seq) + _ON_THE_GROUND
    last = (sortie.ended or now.seq) if sortie else min(last, now.seq)
    yield from trail.follow(history.events(seq + 1, last))
    while span := min(filter(None, trail.next_spans(history, last)), default=None):
        yield from trail.follow(history.events(max(span[0], last + 1), span[1]))
        last = span[1]


class _Trail:
    def __init__(self, now: State, origin: Entry, contest: int | None) -> None:
        self._now = now
        self._origin = origin
        self._contest = contest
        self._depths: dict[int, int] = {}
        self._rolls: set[int] = set()
        self._defects: dict[int, int] = {}
        self._take_up(origin, 0)

    def follow(self, entries: Iterator[Entry]) -> Iterator[Consequence]:
        for entry in entries:
            found = self._link(entry)
            if not found or not self._counts(entry):
                continue
            link, parent = found
            depth = self._depths[parent] + 1
            yield Consequence(entry, link, parent, depth)
            if link == "repaired":
                self._defects.pop(parent, None)
            # A defect weighs on every roll, but answers only for those that it turns round.
            elif link != "modified" or parent in self._rolls:
                self._take_up(entry, depth)

    def next_spans(self, history: History, after: int) -> Iterator[tuple[int, int] | None]:
        """For each defect still there, the next stretch of the log in which it can matter."""
        if after < self._now.seq:
            for defect, aircraft in self._defects.items():
                yield _next_span(history, self._now, aircraft, defect, after)

    def _counts(self, entry: Entry) -> bool:
        return entry.command == self._origin.command or not is_undone(self._now, entry.command)

    def _take_up(self, entry: Entry, depth: int) -> None:
        self._depths[entry.seq] = depth
        if isinstance(entry.event, DiceRolled):
            self._rolls.add(entry.seq)
        elif isinstance(entry.event, LastingDamage) and not is_undone(self._now, entry.command):
            self._defects[entry.seq] = entry.event.aircraft

    def _link(self, entry: Entry) -> tuple[Link, int] | None:
        event = entry.event
        if isinstance(event, DamageMended) and event.defect in self._depths:
            return "repaired", event.defect
        if (cause := cause_of(event)) and cause in self._depths:
            return "caused", cause
        if entry.seq == self._contest:
            return "contested", self._origin.seq
        if not isinstance(event, DiceRolled):
            return None
        if event.carried_from == self._origin.seq:
            return "carried", self._origin.seq
        ours = [(m.cause, m.value) for m in event.modifiers if m.cause and m.cause in self._depths]
        if not ours:
            return None
        turned = _turned_by(event, sum(value for _, value in ours))
        return "decided" if turned else "modified", ours[0][0]


def _turned_by(roll: DiceRolled, value: int) -> bool:
    """Whether a success roll would have gone the other way without a modifier."""
    if roll.target is None or (roll.notation.count == 3 and not 5 <= roll.total <= 16):
        return False
    return (roll.result <= roll.target - value) != (roll.outcome in SUCCESSES)


def _contest(command: list[Entry], origin: Entry) -> int | None:
    """The result of a contest names only one of its rolls, and follows from the other too."""
    roll = origin.event
    if not isinstance(roll, DiceRolled):
        return None
    index = origin.seq - command[0].seq

    def is_roll(entry: Entry) -> bool:
        return isinstance(entry.event, DiceRolled)

    after = list(takewhile(is_roll, command[index + 1 :]))
    beside = [*takewhile(is_roll, reversed(command[:index])), *after]
    rivals = {
        entry.seq
        for entry in beside
        if isinstance(other := entry.event, DiceRolled)
        and other.who != roll.who
        and (other.purpose == roll.purpose or len(beside) == 1)
    }
    for result in command[index + 1 + len(after) :][:1]:
        if cause_of(result.event) in rivals and roll.who in set(result.mentions()):
            return result.seq
    return None


def _next_span(
    history: History, now: State, aircraft: int, defect: int, after: int
) -> tuple[int, int] | None:
    """The aircraft's next sortie, or the time on the ground in which the defect was repaired.

    It is found by bisection, so the sorties that others flew in between are never read.
    """
    then = history.state(after)
    flown = then.get(Aircraft, aircraft).sorties

    def has_moved_on(state: State) -> bool:
        found = state.get(Aircraft, aircraft)
        defects = game_called(found.system).defects(state, found)
        return found.sorties > flown or defect not in defects

    numbers = sortie_numbers(now)

    def end_of(index: int) -> int:
        if index >= len(numbers):
            return now.seq
        return (numbered_sortie(now, numbers[index]).ended or now.seq) if index >= 0 else 0

    if not has_moved_on(now):
        return None
    index = bisect_left(
        range(len(numbers)),
        True,
        key=lambda each: end_of(each) > after and has_moved_on(history.state(end_of(each))),
    )
    return end_of(index - 1) + 1, end_of(index)
