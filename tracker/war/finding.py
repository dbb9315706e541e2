"""The verdict that a sortie's record gives on its mission, and why (H)."""

from typing import Literal, NamedTuple

from tracker.core.names import plain
from tracker.core.phrasing import counted
from tracker.core.revision import revised
from tracker.core.state import State
from tracker.games.dogfight.rules.fight import Fight
from tracker.games.dogfight.rules.rulebook import NAME as DOGFIGHT
from tracker.squadron.calendar.backdrop import SO_RULED
from tracker.squadron.model.sortie import Flight, Sortie
from tracker.squadron.sorties.record import RaidRecord, SortieRecord, record_of
from tracker.war.mission import Mission
from tracker.war.model import the_theatre
from tracker.war.rulebook import REVISION_2
from tracker.war.theatre import RAIDED, Objective

Ruling = Literal["achieved", "drawn", "failed"]


class Finding(NamedTuple):
    """A verdict, and `why` as a sentence that players may read."""

    verdict: Ruling
    why: str = ""


@revised(3, was=f"{REVISION_2}:finding")
def finding(state: State, mission: Mission, sortie: Sortie) -> Finding:
    """A raid that had no bombers after all is judged as a fight to hold."""
    task, raid = mission.tasking, raid_of(state, mission, sortie)
    target = task.target or task.place
    if _turned_away(state, sortie):
        return Finding("failed", "The squadron turned for home without a fight.")
    if raid and task.objective == "cover-raid":
        return _escort(raid, target)
    if raid:
        return _interception(state, sortie, raid, target)
    if not _was_fought(state, sortie):
        return Finding("drawn", "Nobody fought.")
    return _fight(record_of(state, sortie), task.objective)


@revised(3, was=f"{REVISION_2}:by_word")
def by_word(state: State, verdict: Ruling) -> Finding:
    """The GM's own verdict on a sortie that answers a mission."""
    return Finding(verdict, f"{SO_RULED}.")


def raid_of(state: State, mission: Mission, sortie: Sortie) -> RaidRecord | None:
    """The raid that the mission is about, if it is about one."""
    raided = RAIDED.get(mission.tasking.objective)
    raids = record_of(state, sortie).raids if raided else ()
    return next((raid for raid in raids if raid.camp != raided), None)


def squadron_in(state: State, sortie: Sortie) -> list[Flight]:
    """The squadron's own flights in the home camp, without its allies'."""
    home = plain(the_theatre(state).home.name)
    return [f for f in sortie.flights if f.camp == "home" and plain(f.side) == home]


def _escort(raid: RaidRecord, target: str) -> Finding:
    """Fighters answer for whether their bombers arrive, and not for their aim."""
    if raid.got_through:
        return Finding("achieved", f"The bombers got through to {target}.")
    return Finding("failed", f"Too few of the bombers got through to {target}.")


def _interception(state: State, sortie: Sortie, raid: RaidRecord, target: str) -> Finding:
    """Beating the raid off wins the points and a hit loses them, so both together are a draw."""
    hits = len(raid.on_target)
    hit = f"{counted(hits, 'bomber')} hit {target}" if hits else f"{target} was hit"
    if raid.got_through and (hits or not raid.bombed):
        return Finding("failed", f"The raid got through, and {hit}.")
    if raid.got_through:
        return Finding("drawn", f"The raid got through, but every bomb fell wide of {target}.")
    # The GM's word that a raid was beaten off sets its bombs aside.
    if hits and raid.ruling is None:
        return Finding("drawn", f"The raid was beaten off, but {hit}.")
    if not _was_fought(state, sortie):
        return Finding("drawn", "The raid came to nothing, but nobody fought it.")
    return Finding("achieved", f"The raid was beaten off, and did no harm to {target}.")


def _fight(record: SortieRecord, objective: Objective) -> Finding:
    ours, theirs = len(record.downed("home")), len(record.downed("enemy"))
    achieved = {"win-fight": theirs > ours, "survive": not ours}.get(objective, theirs >= ours)
    no_raid = "No bombers came. " if objective in RAIDED else ""
    tally = f"The enemy lost {theirs or 'no'} aircraft, and we lost {ours or 'none'}."
    return Finding("achieved" if achieved else "failed", no_raid + tally)


def _was_fought(state: State, sortie: Sortie) -> bool:
    """On paper or with miniatures, whoever was met was fought."""
    if any(not flight.came_down_on for flight in record_of(state, sortie).downed()):
        return True
    if sortie.system == DOGFIGHT and not sortie.recorded:
        return bool(state.get(Fight, sortie.id).fought)
    return bool(record_of(state, sortie).raids) or any(f.camp == "enemy" for f in sortie.flights)


def _turned_away(state: State, sortie: Sortie) -> bool:
    """Whether the whole squadron left without fighting, while there was still an enemy to fight.

    One that has searched the sky and found nobody may go home.
    """
    if sortie.system != DOGFIGHT or sortie.recorded:
        return False
    fight, ours = state.get(Fight, sortie.id), squadron_in(state, sortie)
    left = [
        flight.out_event
        for flight in ours
        if flight.out_event and flight.aircraft not in fight.fought
        if flight.status != "downed" or flight.came_down_on
    ]
    if not left or len(left) < len(ours) or fight.contact == "none":
        return False
    enemy = (flight for flight in sortie.flights if flight.camp == "enemy")
    return any(flight.out_event is None or flight.out_event > max(left) for flight in enemy)
