"""Prisoners: a small chance each month to get home, and what has become of each (H)."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from tracker.core.command import Events
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.phrasing import counted
from tracker.core.rulebook import Switch
from tracker.core.state import State
from tracker.squadron.calendar.days import days_after, days_between, today
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.model.career import Career, Milestone, remember
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged
from tracker.squadron.model.strength import Prisoners

BREAKOUTS = Switch("breakouts", ("off", "on"), "H", "A prisoner may escape, on a roll each month.")
BREAKOUT = Purpose(
    "breakout", "H", "A prisoner gets home. One who fails by 1 or 2 is caught outside.", fate=True
)
MONTH = 30
_NEARLY = -2
_ESCAPED = "escaped from captivity"


class PrisonerRecaptured(Event, frozen=True):
    pilot: PilotId
    cause: int

    owned_by = "pilot"
    category = "fate"

    def fold(self, state: State) -> None:
        remember(state, self.pilot, "breakout", "broke out, and was caught again")

    def words(self, state: State) -> str:
        name = surname_of(state, self.pilot)
        return f"Word comes that {name} has broken out of his camp, and been caught again"


def next_breakouts(state: State) -> list[str]:
    """For each prisoner, the next day on which he has a chance."""
    return [days_after(today(state), MONTH - days % MONTH) for days in _days_held(state).values()]


def try_to_break_out(state: State, dice: Dice) -> Events:
    for pilot, days in _days_held(state).items():
        if days and not days % MONTH:
            roll = dice.check(pilot, BREAKOUT, house_rules(state).breakout)
            if roll.success:
                yield PilotStatusChanged(pilot, "active", _ESCAPED, roll.seq)
            elif roll.margin >= _NEARLY:
                yield PrisonerRecaptured(pilot, roll.seq)


def _days_held(state: State) -> dict[int, int]:
    taken = state.get(Prisoners).taken if BREAKOUTS.is_on(state) else {}
    return {pilot: days_between(day, today(state)) for pilot, day in taken.items()}


class Captivity(Struct, frozen=True):
    """One pilot's time as a prisoner. He has `returned`, or `died`, on the day that it `ended`."""

    id: int
    name: str
    taken: str
    fate: Literal["held", "returned", "died"]
    ended: str | None
    story: str


def captivities(state: State, pilots: Iterable[int]) -> list[Captivity]:
    """What has become of each of them who was taken, in order."""
    found = (each for id in pilots for each in _captivities_of(state, state.get(Pilot, id)))
    return sorted(found, key=lambda each: each.taken)


def _captivities_of(state: State, pilot: Pilot) -> Iterator[Captivity]:
    taken, tries = "", 0
    for milestone in state.get(Career, pilot.id).milestones:
        if milestone.status == "captured":
            taken = taken or milestone.date
        elif milestone.kind == "breakout":
            tries += 1
        elif milestone.status and taken:
            yield _told(pilot, taken, tries, milestone)
            taken, tries = "", 0
    if taken:
        yield _told(pilot, taken, tries, None)


def _told(pilot: Pilot, taken: str, tries: int, end: Milestone | None) -> Captivity:
    story = f"Taken prisoner on {taken}."
    if tries:
        story += f" He broke out {'once' if tries == 1 else f'{tries} times'}, and was caught."
    if end is None:
        held = f"{story} He is still behind the wire, and must wait for the peace."
        return Captivity(pilot.id, pilot.name, taken, "held", None, held)
    how = "escaped, and got home" if _ESCAPED in end.text else f"was {end.text}"
    story += f" After {counted(days_between(taken, end.date), 'day')} he {how}."
    died = end.status == "killed"
    return Captivity(pilot.id, pilot.name, taken, "died" if died else "returned", end.date, story)
