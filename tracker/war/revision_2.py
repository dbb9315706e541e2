"""The war's rules that revision 3 corrected, as they were. Only older commands come here."""

from typing import TypeVar

from tracker.core.state import State
from tracker.squadron.model.sortie import Sortie
from tracker.war.finding import Finding, Ruling, raid_of
from tracker.war.mission import Mission

T = TypeVar("T")


def unchanged(state: State, orders: T, *_: object) -> T:
    return orders


def finding(state: State, mission: Mission, sortie: Sortie) -> Finding:
    """The bombers' aim counted for nothing, and nor did it matter whether anyone had fought."""
    raid = raid_of(state, mission, sortie)
    downed = [flight.camp for flight in sortie.flights if flight.status == "downed"]
    ours, theirs = downed.count("home"), downed.count("enemy")
    got_through = bool(raid and raid.got_through)
    achieved = {
        "stop-raid": not got_through,
        "cover-raid": got_through,
        "win-fight": theirs > ours,
        "hold": theirs >= ours,
        "survive": not ours,
    }[mission.tasking.objective]
    return Finding("achieved" if achieved else "failed")


def by_word(state: State, verdict: Ruling) -> Finding:
    return Finding(verdict)
