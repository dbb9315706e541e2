"""What a row of a table does. An effect that has nothing to work on is passed over (H)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.core.dice.rolling import Dice
from tracker.core.event import Event
from tracker.core.names import plain
from tracker.core.phrasing import counted, signed, spaced
from tracker.core.state import State
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.aircraft.hangar import RepairQueue, RepairsEnded, queue_if_damaged
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.calendar.supply import SparesSet
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged, PilotWounded
from tracker.squadron.model.supply import supply_of
from tracker.squadron.model.table import Row
from tracker.squadron.pilots.skills import PointsAwarded
from tracker.squadron.pilots.strain import strain_change
from tracker.squadron.pilots.survival import PilotAwaited
from tracker.squadron.pilots.traits import MOST_TRAITS, TraitGained, roll_called


class Effect(NamedTuple):
    """An effect in a few words, and its events, which may be decided only as they are read."""

    words: str
    events: Iterable[Event]


def on_the_pilot(state: State, row: Row, pilot: Pilot) -> Iterator[Effect]:
    date = today(state)
    if trait := row.trait:
        others = [each for each in pilot.traits_on(date) if plain(each.name) != plain(trait.name)]
        rolls = tuple(dict.fromkeys(map(roll_called, trait.rolls)))
        until = days_after(date, trait.days) if trait.days else None
        gained = TraitGained(pilot.id, trait.name, trait.modifier, rolls, until, None, trait.once)
        if len(others) < MOST_TRAITS:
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


def on_the_aircraft(state: State, dice: Dice, row: Row, aircraft: Aircraft) -> Iterator[Effect]:
    if row.repair and faults_of(state, aircraft):
        yield Effect(f"{aircraft.name} is repaired", _mended(state, dice, aircraft))
    if row.defect in game_called(aircraft.system).defect_kinds:
        words = f"a defect in {aircraft.name}: {spaced(row.defect)}"
        yield Effect(words, _spoilt(state, dice, aircraft, row.defect))


def on_the_spares(state: State, row: Row, side: str) -> Iterator[Effect]:
    """Only a side whose spares can run out gains or loses any."""
    if spares := supply_of(state, side).spares:
        pilots = max(row.spare_pilots, -spares.pilots)
        aircraft = max(row.spare_aircraft, -spares.aircraft)
        changes = {"pilots": pilots, "aircraft": aircraft}
        if words := ", ".join(f"spare {what} {signed(n)}" for what, n in changes.items() if n):
            now = SparesSet(side, spares.pilots + pilots, spares.aircraft + aircraft)
            yield Effect(words, [now])


def _mended(state: State, dice: Dice, aircraft: Aircraft) -> Iterator[Event]:
    yield from game_called(aircraft.system).repair(state, aircraft, "all").decide(state, dice)
    if state.get(RepairQueue).job_for(aircraft.id):
        yield RepairsEnded(aircraft.id, finished=True)


def _spoilt(state: State, dice: Dice, aircraft: Aircraft, kind: str) -> Iterator[Event]:
    yield from game_called(aircraft.system).spoil(state, dice, aircraft, kind, "on the ground")
    yield from queue_if_damaged(state, aircraft.id)
