"""Rolling on a table: which row comes up, whom it befalls, and what it does (H)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from tracker.core import limits
from tracker.core.command import END_SORTIE, Events
from tracker.core.dice.notation import Notation, parse_notation
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event, cause_of, with_cause
from tracker.core.names import id_of_name, surname_of
from tracker.core.phrasing import counted, signed, spaced
from tracker.core.state import State
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.aircraft.hangar import mend_at_once, queue_if_damaged
from tracker.squadron.calendar.backdrop import setting_of
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.calendar.supply import SparesSet, supply_of
from tracker.squadron.game import game_called
from tracker.squadron.life.circumstances import Circumstances
from tracker.squadron.life.interlude import Drawn, Happened
from tracker.squadron.life.tables import find_table, table_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged, PilotWounded
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.model.table import LIFE, RollTable, Row
from tracker.squadron.pilots.skills import PointsAwarded
from tracker.squadron.pilots.strain import strain_change
from tracker.squadron.pilots.survival import PilotAwaited
from tracker.squadron.pilots.traits import MOST_TRAITS, TraitGained, other_traits, roll_called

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
    if pilot:
        pilot.check_alive()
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
            *(_on_the_pilot(state, row, pilot) if pilot else ()),
            *(_on_the_aircraft(state, self._dice, row, aircraft) if aircraft else ()),
            *(_on_the_spares(state, row, pilot.side) if pilot else ()),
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


class Effect(NamedTuple):
    """An effect in a few words, and its events, which may be decided only as they are read.

    One that has nothing to work on is passed over.
    """

    words: str
    events: Iterable[Event]


def _on_the_pilot(state: State, row: Row, pilot: Pilot) -> Iterator[Effect]:
    date = today(state)
    if trait := row.trait:
        rolls = tuple(dict.fromkeys(map(roll_called, trait.rolls)))
        until = days_after(date, trait.days) if trait.days else None
        gained = TraitGained(pilot.id, trait.name, trait.modifier, rolls, until, None, trait.once)
        if len(other_traits(state, pilot, trait.name)) < MOST_TRAITS:
            yield Effect(gained.trait(0).effect, [gained])
    if change := strain_change(state, pilot, row.strain):
        yield Effect(f"strain {signed(change.points)}", [change])
    if row.wound:
        hurt = PilotWounded(pilot.id, "on the ground", row.wound, pilot.hp - row.wound, None, None)
        yield Effect(f"wounded for {row.wound}", [hurt])
    if row.leave and pilot.status == "active":
        going = PilotStatusChanged(pilot.id, "on-leave", None, None)
        awaited = PilotAwaited(pilot.id, "leave", days_after(date, row.leave), 1)
        yield Effect(f"away for {counted(row.leave, 'day')}", [going, awaited])
    if row.points:
        yield Effect(
            counted(row.points, "character point"), [PointsAwarded(pilot.id, row.points, None)]
        )


def _on_the_aircraft(state: State, dice: Dice, row: Row, aircraft: Aircraft) -> Iterator[Effect]:
    if row.repair and faults_of(state, aircraft):
        yield Effect(f"{aircraft.name} is repaired", mend_at_once(state, dice, aircraft))
    if row.defect in game_called(aircraft.system).defect_kinds:
        words = f"a defect in {aircraft.name}: {spaced(row.defect)}"
        yield Effect(words, _spoilt(state, dice, aircraft, row.defect))


def _on_the_spares(state: State, row: Row, side: str) -> Iterator[Effect]:
    """Only a side whose spares can run out gains or loses any."""
    if spares := supply_of(state, side).spares:
        pilots = max(row.spare_pilots, -spares.pilots)
        aircraft = max(row.spare_aircraft, -spares.aircraft)
        changes = {"pilots": pilots, "aircraft": aircraft}
        if words := ", ".join(f"spare {what} {signed(n)}" for what, n in changes.items() if n):
            now = SparesSet(side, spares.pilots + pilots, spares.aircraft + aircraft)
            yield Effect(words, [now])


def _spoilt(state: State, dice: Dice, aircraft: Aircraft, kind: str) -> Iterator[Event]:
    yield from game_called(aircraft.system).spoil(state, dice, aircraft, kind, "on the ground")
    yield from queue_if_damaged(state, aircraft.id)
