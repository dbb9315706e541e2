"""What the squadron needs to know of an aircraft, asked of its own game system."""

from collections import Counter

from tracker.core.phrasing import spaced
from tracker.core.state import State
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.readings import Fault, HitPoints


def faults_of(state: State, aircraft: Aircraft) -> list[Fault]:
    return game_called(aircraft.system).faults(state, aircraft)


def needs_repair(state: State, aircraft: Aircraft) -> bool:
    return aircraft.remains and bool(faults_of(state, aircraft))


def faults_in_brief(state: State, aircraft: Aircraft) -> str:
    faults = faults_of(state, aircraft)
    kinds = Counter(each.text if each.repair == "hp" else spaced(each.repair) for each in faults)
    return ", ".join(kind + (f" ×{count}" if count > 1 else "") for kind, count in kinds.items())


def hit_points(state: State, aircraft: Aircraft) -> HitPoints | None:
    return game_called(aircraft.system).hit_points(state, aircraft)


def is_down_to(state: State, aircraft: Aircraft, percent: int) -> bool:
    """Whether it is damaged, and has no more than this share of its HP left."""
    hp = hit_points(state, aircraft)
    return hp is not None and hp.left < hp.full and 100 * hp.left <= percent * hp.full


def is_bomber(state: State, aircraft: Aircraft) -> bool:
    return game_called(aircraft.system).is_bomber(state, aircraft)
