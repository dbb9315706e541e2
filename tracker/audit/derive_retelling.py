"""Bringing into today the happening that other dice would have brought."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.audit.history import History
from tracker.audit.what_if import Replayed
from tracker.core.event import cause_of
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.squadron.calendar.days import today
from tracker.squadron.calendar.supply import SparesSet, supply_of
from tracker.squadron.corrections.rereading import Retelling
from tracker.squadron.life.interlude import Happened
from tracker.squadron.model.amended import is_overturned
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.trait import Trait
from tracker.squadron.pilots.strain import strain_change, strain_of
from tracker.squadron.pilots.survival import PilotAwaited
from tracker.squadron.pilots.traits import TraitGained, TraitLost


def derive_retelling(history: History, now: State, replayed: Replayed) -> Retelling | None:
    """Wounds, defects, leave and points are figures, and are carried over as any others are.

    Strain is carried only on the same day, and a trait only while it would still hold.
    """
    first = next((e for e in replayed.entries if isinstance(e.event, Happened)), None)
    instead = next((each for each in replayed.events if isinstance(each, Happened)), None)
    if first is None or instead is None:
        return None
    # An earlier ruling's happening keeps the cause of the first, and is found by that.
    cause = cause_of(first.event)
    for told in history.events(first.seq, now.seq, types=[Happened]):
        gone = is_overturned(now, told.seq) or is_undone(now, told.command)
        if cause_of(told.event) == cause and not gone:
            break
    if told.event == (instead := replace(instead, cause=cause)):
        return None
    real, supposed = replayed.real, replayed.supposed
    pilots = [now.get(Pilot, id) for id in dict.fromkeys((told.owner, instead.pilot)) if id]
    serving = [pilot for pilot in pilots if pilot.serving]
    strain = (
        strain_change(now, pilot, _strain(supposed, pilot) - _strain(real, pilot))
        for pilot in serving
        if today(now) == today(real)
    )
    return Retelling(
        told=told.seq,
        pilot=told.owner,
        instead=instead,
        lost=tuple(
            TraitLost(pilot.id, trait.name, None)
            for pilot in serving
            for trait in _only_in(real, supposed, now, pilot)
        ),
        gained=tuple(
            TraitGained(pilot.id, t.name, t.modifier, t.rolls, t.until, None, t.once)
            for pilot in serving
            for t in _only_in(supposed, real, now, pilot)
        ),
        strain=tuple(filter(None, strain)),
        spares=tuple(each for pilot in pilots[:1] for each in _spares(now, replayed, pilot.side)),
        awaited=tuple(
            each
            for each in replayed.events
            if isinstance(each, PilotAwaited)
            and (each.pilot, each.where) == (instead.pilot, "leave")
        ),
    )


def _strain(state: State, pilot: Pilot) -> int:
    then = state.find(Pilot, pilot.id)
    return strain_of(state, then).points if then else 0


def _only_in(one: State, other: State, now: State, pilot: Pilot) -> Iterator[Trait]:
    """The traits that he has in one state and not in the other, and that have not worn off."""
    has, lacks = one.find(Pilot, pilot.id), other.find(Pilot, pilot.id)
    if has and lacks:
        shared = [replace(trait, id=0) for trait in lacks.traits]
        for trait in has.traits_on(today(now)):
            used = trait.once and pilot.last_flown != has.last_flown
            if replace(trait, id=0) not in shared and not used:
                yield trait


def _spares(now: State, replayed: Replayed, side: str) -> Iterator[SparesSet]:
    has, old, new = (supply_of(s, side).spares for s in (now, replayed.real, replayed.supposed))
    if has and old and new and old != new:
        pilots = max(has.pilots + new.pilots - old.pilots, 0)
        yield SparesSet(side, pilots, max(has.aircraft + new.aircraft - old.aircraft, 0))
