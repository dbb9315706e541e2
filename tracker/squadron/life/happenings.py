"""Rolling on a table: which row comes up, whom it befalls, and what is then told (H)."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from tracker.core import limits
from tracker.core.command import END_SORTIE, Events
from tracker.core.dice.notation import Notation, parse_notation
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import cause_of, with_cause
from tracker.core.names import id_of_name, surname_of
from tracker.core.phrasing import spaced
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import setting_of
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.life import effects
from tracker.squadron.life.circumstances import Circumstances
from tracker.squadron.life.interlude import Drawn, Happened
from tracker.squadron.life.tables import find_table, table_called
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.model.table import LIFE, RollTable, Row

HAPPENING = Purpose(
    "happening", "H", "Squadron life: a row that fits, then its pilot and any other.", None
)
MISSIONS_BEFORE_A_REPEAT = 10
# In a lot, so many chances go to a player's pilot, and to a row whose moment will soon pass.
FOR_A_PLAYER = 4
FOR_A_TIMELY_ROW = 8
_FOR_OTHER_ROWS = {None: 1, "unplayed": 1, "new": 1, "seasoned": 1, "new-ace": 60}
_BLANK = re.compile(r"\{(pilot|aircraft|other|comrade)\}")

T = TypeVar("T")


def squadron_life(state: State, dice: Dice, side: str) -> Events:
    """A theatre's roll on squadron life, about someone who is at the station.

    No row comes back within ten missions. In a lot, none does while a fresh one fits.
    """
    found = find_table(state, LIFE)
    if found is None or not house_rules(state).happenings:
        return
    (name, table), now = found, Circumstances(state, side)
    drawn, missions = state.get(Drawn).rows, setting_of(state).missions
    came = {n: drawn[_mark(row)] for n, row in enumerate(table.rows, 1) if _mark(row) in drawn}
    draw = _Draw(state, dice, GM, HAPPENING, now)
    fitting = draw.fitting(table, now.pilots)
    lately = {row for row, at in came.items() if missions - at <= MISSIONS_BEFORE_A_REPEAT}
    stale = came if not table.dice and fitting.keys() - came.keys() else lately
    if rows := {row: pilots for row, pilots in fitting.items() if row not in stale}:
        yield from draw.befall(name, table, rows)


def roll_on(state: State, dice: Dice, called: str, who: Who, purpose: Purpose) -> Events:
    """The GM's own roll. If it is for nobody, a row that needs a pilot draws one by lot."""
    name, table = table_called(state, called)
    pilot = None if who == GM else state.get(Pilot, who)
    now = Circumstances(state, pilot.side if pilot else own_side(state))
    among = [pilot] if pilot else now.pilots
    if pilot and pilot.status == "killed":
        raise Refused(f"{pilot.name} is dead: choose another pilot.")
    if any(row.has_effects for row in table.rows):
        if sortie := current_sortie(state):
            problem = f"The table {name} has effects, and sortie {sortie.number} is under way"
            raise Refused(problem, END_SORTIE)
        if pilot and not pilot.serving:
            raise Refused(f"{pilot.name} is {spaced(pilot.status)}: choose another pilot.")
    draw = _Draw(state, dice, who, purpose, now)
    if not (rows := draw.fitting(table, among)):
        whom = pilot.name if pilot else "anyone"
        raise Refused(f"No row of the table {name} fits {whom} just now.")
    yield from draw.befall(name, table, rows)


def _mark(row: Row) -> int:
    return id_of_name(Drawn.kind, row.text)


class _Draw:
    """The rolls for one happening. Each is put down to the one before."""

    def __init__(
        self, state: State, dice: Dice, who: Who, purpose: Purpose, now: Circumstances
    ) -> None:
        self._state, self._dice, self._who, self._purpose = state, dice, who, purpose
        self._now = now
        self._cause: int | None = None

    def fitting(self, table: RollTable, among: list[Pilot]) -> dict[int, list[Pilot]]:
        """By number, the rows that could come up, and any pilots whom each could befall."""
        found = {}
        for number, row in enumerate(table.rows, 1):
            if self._who != GM:
                pilots = among
            elif row.needs_a_pilot:
                # The wounded are in the sick bay, where only their own rows find them.
                pilots = [each for each in among if bool(each.wounds) == (row.when == "wounded")]
            else:
                pilots = []
            pilots = [each for each in pilots if self._now.fits(row, each)]
            if pilots or (self._who == GM and self._now.fits(row, None)):
                found[number] = pilots
        return found

    def befall(self, name: str, table: RollTable, rows: dict[int, list[Pilot]]) -> Events:
        state, now = self._state, self._now
        number = self._row(table, list(rows))
        row, pilot = table.rows[number - 1], self._pilot(rows[number])
        aircraft = pilot and now.aircraft_of(pilot)
        other = self._pilot(now.others(pilot)) if row.names("other") else None
        named = {"pilot": pilot, "other": other, "comrade": now.comrade(row.when)}
        names = {blank: surname_of(state, each.id) for blank, each in named.items() if each}
        names["aircraft"] = aircraft.name if aircraft else ""
        brought = [
            *(effects.on_the_pilot(state, row, pilot) if pilot else ()),
            *(effects.on_the_aircraft(state, self._dice, row, aircraft) if aircraft else ()),
            *(effects.on_the_spares(state, row, pilot.side) if pilot else ()),
        ]
        yield Happened(
            table=name,
            row=number,
            mark=_mark(row),
            missions=setting_of(state).missions,
            pilot=pilot.id if pilot else None,
            text=_BLANK.sub(lambda blank: names[blank[1]], row.text),
            effects="; ".join(effect.words for effect in brought),
            cause=self._cause,
        )
        happened = state.seq
        for event in (each for effect in brought for each in effect.events):
            yield event if cause_of(event) else with_cause(event, happened)

    def _row(self, table: RollTable, fitting: list[int]) -> int:
        """On a table with dice, a row that does not fit gives way to the next that does."""
        if not table.dice:
            whens = (table.rows[number - 1].when for number in fitting)
            return self._lot(
                fitting, [_FOR_OTHER_ROWS.get(each, FOR_A_TIMELY_ROW) for each in whens]
            )
        result = self._roll(parse_notation(table.dice))
        reached = (n for n, row in enumerate(table.rows, 1) if result <= (row.up_to or 0))
        rolled = next(reached, len(table.rows))
        return next((number for number in fitting if number >= rolled), fitting[0])

    def _pilot(self, among: list[Pilot]) -> Pilot | None:
        among = among[: limits.DICE_SIDES]
        chances = [FOR_A_PLAYER if each.profile.player else 1 for each in among]
        return self._lot(among, chances) if among else None

    def _lot(self, entries: Sequence[T], chances: list[int]) -> T:
        """The chances are even where one die has too few faces for them."""
        if len(entries) == 1:
            return entries[0]
        highs = list(
            accumulate(chances if sum(chances) <= limits.DICE_SIDES else [1] * len(chances))
        )
        result = self._roll(Notation(1, highs[-1]))
        return entries[next((n for n, high in enumerate(highs) if result <= high), -1)]

    def _roll(self, dice: Notation) -> int:
        roll = self._dice.roll(self._who, self._purpose, dice=dice, cause=self._cause)
        self._cause = roll.seq
        return roll.result
