"""Letting days pass: rest, repairs, news of the missing and replacements."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from tracker.core.ask import Ask
from tracker.core.campaign_info import DateReached
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.state import State
from tracker.squadron.aircraft.hangar import RepairQueue
from tracker.squadron.aircraft.mechanics import MECHANIC, work_for_a_day
from tracker.squadron.calendar.backdrop import backdrops_of
from tracker.squadron.calendar.days import days_after, days_between, today
from tracker.squadron.calendar.replacements import ask_for_replacements, send_replacements
from tracker.squadron.calendar.supply import Requisitions
from tracker.squadron.life.downtime import spend_downtime
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import check_between_sorties
from tracker.squadron.model.strength import Absences, SickList
from tracker.squadron.pilots.health import HEALING, rest
from tracker.squadron.pilots.prisoners import BREAKOUT, next_breakouts, try_to_break_out
from tracker.squadron.pilots.survival import NEWS, come_back


class Advance(Command, frozen=True):
    """Let days pass: heal, repair and bring replacements. Default: 1.

    Only the days on which something happens, and the last, get a date in the log.
    """

    verb = "advance"
    noun = "passing of days"
    button = "Advance"
    hint = "Wounds heal, and the repair queue is worked off."
    conduct = "play"
    purposes = (HEALING, MECHANIC, NEWS, BREAKOUT)

    days: Annotated[int, Meta(ge=1, le=36_500), Ask(flag="DAYS")] = 1

    def decide(self, state: State, dice: Dice) -> Events:
        check_between_sorties(state)
        last = days_after(today(state), self.days)
        if days_between(today(state), last) < self.days:
            raise Refused(f"The calendar ends on {last}: advance by fewer days.")
        yield from ask_for_replacements(state)
        # Help for the fitters must come before their work, and the rest tells on the day reached.
        yield from spend_downtime(state, ["tinker"])
        while (yesterday := today(state)) < last:
            yield DateReached(max(_next_of_note(state, last), days_after(yesterday, 1)))
            yield from _pass_a_day(state, dice, yesterday)
        yield from spend_downtime(state)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"date": today(state)}


def _next_of_note(state: State, last: str) -> str:
    if state.get(SickList).pilots or state.get(RepairQueue).jobs:
        return days_after(today(state), 1)
    absences = (absence.due for absence in state.get(Absences).pilots.values())
    orders = (order.due for order in state.get(Requisitions).waiting)
    beyond = filter(None, (each.next_day_of_note(state) for each in backdrops_of(state)))
    return min([last, *absences, *orders, *beyond, *next_breakouts(state)])


def _pass_a_day(state: State, dice: Dice, yesterday: str) -> Events:
    for backdrop in backdrops_of(state):
        yield from backdrop.pass_a_day(state, dice)
    for pilot in [state.get(Pilot, id) for id in state.get(SickList).pilots]:
        if pilot.flew_wounded != yesterday:
            yield from rest(dice, pilot)
    yield from work_for_a_day(state, dice)
    for id, absence in list(state.get(Absences).pilots.items()):
        if absence.due <= today(state):
            yield from come_back(state, dice, id, absence)
    yield from try_to_break_out(state, dice)
    for order in list(state.get(Requisitions).waiting):
        if order.due <= today(state):
            yield from send_replacements(state, dice, order)
