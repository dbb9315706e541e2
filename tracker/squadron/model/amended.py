"""What corrections leave in the state: the sorties that they amend, and the events overturned."""

from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import Implicit, State, Subject


class Amended(Implicit):
    """The events that have amended a sortie, whose id is its own.

    `corrections` has each `CorrectionMade`, and `judgements` each verdict on a claim or a raid.
    """

    kind = "amended"

    corrections: list[int] = []
    judgements: list[int] = []


class Correcting(Implicit):
    """For each pilot and aircraft, the id of the sortie that the latest correction is about.

    `dates` has the day of each sortie that it names. Before revision 3 it named none.
    """

    kind = "correcting"

    sorties: dict[int, int] = {}
    dates: dict[int, str] = {}


class Overturned(Subject):
    """The mark of an event that a correction has taken out of the record. Its id is the event's."""

    kind = "overturned"


def is_overturned(state: State, seq: int) -> bool:
    return state.find(Overturned, seq) is not None


def is_correction(state: State, cause: int | None) -> bool:
    """For folds: whether the present event, which has this `cause`, is part of a correction."""
    return cause == state.get(CampaignInfo).correction


def note_amendment(state: State, sortie: int) -> None:
    """For folds: the present correction amends this sortie."""
    corrections, made = state.get(Amended, sortie).corrections, state.get(CampaignInfo).correction
    if made not in corrections:
        corrections.append(made)


def sortie_behind(state: State, member: int, cause: int | None) -> int | None:
    """For folds: the sortie in which a pilot or an aircraft suffers the present event, if any.

    That is the one under way, unless the event is part of a correction of an earlier one.
    """
    under_way = state.get(CampaignInfo).sortie
    if is_correction(state, cause):
        return state.get(Correcting).sorties.get(member, under_way)
    return under_way
