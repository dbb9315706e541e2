"""A pilot's character points: what he has earned, and where it went."""

from typing import NamedTuple

from tracker.core.state import Implicit, State

# What a level of skill costs (G, B170).
LEVEL = 4


class Ledger(Implicit):
    """The points of the pilot with this id.

    `flown` counts the sorties that were paid in points. `gained` has the levels that were bought
    or given here, by skill. `paid_since` is the part of `flown` that came after the pilot's
    experience was last counted afresh, and that is therefore no experience.
    """

    kind = "points"

    flown: int = 0
    awarded: int = 0
    spent: int = 0
    gained: dict[str, int] = {}
    paid_since: int = 0

    def pay_for(self, sorties: int) -> None:
        """For folds. Fewer sorties take back no more than sorties have earned."""
        sorties = max(sorties, -self.flown)
        self.flown += sorties
        self.paid_since += sorties


class Exported(Implicit):
    """The points that have gone to a pilot's GCS sheet. No undo can fetch a file back."""

    kind = "points-exported"
    outlasts_undo = True

    points: int = 0


class Points(NamedTuple):
    """`spent` includes what was `exported`. A correction or an undo can leave `unspent` below 0."""

    earned: int
    spent: int
    exported: int

    @property
    def unspent(self) -> int:
        return self.earned - self.spent


def points_of(state: State, pilot: int) -> Points:
    ledger, exported = state.get(Ledger, pilot), state.get(Exported, pilot).points
    return Points(ledger.flown + ledger.awarded, ledger.spent + exported, exported)
