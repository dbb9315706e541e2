"""A pilot's career: its milestones and its honours."""

from typing import Literal

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import Implicit, State

HonourKind = Literal["ace", "award", "promotion"]
MilestoneKind = Literal["wound", "status", "name", "skill"] | HonourKind


class Milestone(Struct, frozen=True, array_like=True):
    """A notable moment of a pilot's career.

    `sortie` is the id of the sortie that was under way, if any. A change of status gives the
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
    # The events whose milestones a correction has taken out of the record.
    overturned: list[int] = []
    # For each honour's event, the id of the last sortie that the pilot had flown.
    earned_in: dict[int, int] = {}

    def overturn(self, seq: int) -> None:
        self.milestones = [each for each in self.milestones if each.seq != seq]
        self.overturned.append(seq)

    @property
    def distinctions(self) -> list[Honour]:
        """The honours that a later one does not replace, as a higher rank does."""
        return [honour for honour in self.honours if honour.kind != "promotion"]


def remember(state: State, pilot: int, kind: MilestoneKind, text: str, status: str = "") -> None:
    """For folds: the present event is a milestone."""
    info = state.get(CampaignInfo)
    milestone = Milestone(state.seq, info.date, info.sortie, kind, text, status)
    state.get(Career, pilot).milestones.append(milestone)
