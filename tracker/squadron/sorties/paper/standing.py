"""Checking a paper sortie, which may lie in the past, against what the campaign already holds."""

from tracker.core.command import Events, unless_overridden
from tracker.core.phrasing import spaced
from tracker.core.state import State
from tracker.squadron.calendar.days import today
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged
from tracker.squadron.model.sortie import sorties_flown
from tracker.squadron.sorties.paper.brought_forward import BroughtForward

_FLEW_AGAIN = "flew again"


def status_since(state: State, member: Pilot | Aircraft) -> str:
    """The day on which it came by its present status."""
    if isinstance(member, Aircraft):
        return member.left_service or ""
    milestones = state.get(Career, member.id).milestones
    return max((each.date for each in milestones if each.kind == "status"), default="")


def last_flew(state: State, member: Pilot | Aircraft) -> str:
    return max((sortie.date for sortie, _ in sorties_flown(state, member)), default="")


def is_later(state: State, member: Pilot | Aircraft, *, in_a_log: bool) -> bool:
    """Whether it is out of action only since the day of the sortie that is being recorded.

    A status that was brought forward has no day of its own, and comes after a whole log.
    """
    if member.status in ("active", "in-service"):
        return False
    brought = in_a_log and state.get(BroughtForward, member.id).status == member.status
    return brought or status_since(state, member) > today(state)


def clear_to_fly(
    state: State, member: Pilot | Aircraft, reason: str | None, *, in_a_log: bool
) -> Events:
    """Whoever was only away has evidently come back. For the dead and the lost, the GM must say.

    What happened on the sortie's own day may have come after it, and is left as it is.
    """
    if member.status in ("active", "in-service") or is_later(state, member, in_a_log=in_a_log):
        return
    since = status_since(state, member)
    if member.status not in ("missing", "on-leave"):
        rule = f"{member.name} is {spaced(member.status)} since {since}"
        yield from unless_overridden(rule, reason)
    if since == today(state):
        return
    if isinstance(member, Aircraft):
        yield AircraftStatusChanged(member.id, "in-service", reason, None)
    else:
        yield PilotStatusChanged(member.id, "active", reason or _FLEW_AGAIN, None)
