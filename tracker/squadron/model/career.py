"""A pilot's career: its milestones and its honours."""

from typing import Literal

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import Implicit, State
from tracker.squadron.model.amended import Correcting, Overturned, is_correction, sortie_behind

HonourKind = Literal["ace", "award", "promotion"]
MilestoneKind = (
    Literal["wound", "status", "name", "skill", "posting", "happening", "breakout"] | HonourKind
)


class Milestone(Struct, frozen=True, array_like=True):
    """A notable moment of a pilot's career.

    `sortie` is the id of the sortie in which it came about, if any. A change of status gives the
    new `status`.
    """

    seq: int
    date: str
    sortie: int | None
    kind: MilestoneKind
    text: str
    status: str = ""


class Honour(Struct, frozen=True):
    seq: int
    date: str
    kind: HonourKind
    title: str
    citation: str | None


class Career(Implicit):
    """A pilot's honours and milestones.

    Its id is the pilot's. `improved_at` is the count of sorties at the last better skill.
    """

    kind = "career"

    milestones: list[Milestone] = []
    honours: list[Honour] = []
    declined: list[str] = []
    improved_at: int = 0
    # For each honour's event, the id of the last sortie that the pilot had flown.
    earned_in: dict[int, int] = {}
    # The sorties and victories that he had on joining his side, for which it awards nothing.
    came_with: tuple[int, str] = (0, "0")

    @property
    def distinctions(self) -> list[Honour]:
        """The honours that a later one does not replace, as a higher rank does."""
        return [honour for honour in self.honours if honour.kind != "promotion"]


def remember(
    state: State,
    pilot: int,
    kind: MilestoneKind,
    text: str,
    status: str = "",
    cause: int | None = None,
) -> None:
    """For folds: the present event, which has this `cause`, is a milestone."""
    date, sortie = state.get(CampaignInfo).date, sortie_behind(state, pilot, cause)
    if sortie and is_correction(state, cause):
        date = state.get(Correcting).dates.get(sortie, date)
    state.get(Career, pilot).milestones.append(
        Milestone(state.seq, date, sortie, kind, text, status)
    )


def overturn(state: State, pilot: int, seq: int) -> None:
    """For folds: an event is taken out of the record, and out of this pilot's milestones."""
    career = state.get(Career, pilot)
    career.milestones = [each for each in career.milestones if each.seq != seq]
    state.add(Overturned(seq))
