"""What has come of the time between two sorties, for the briefing and the debrief to tell."""

from typing import Literal

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.phrasing import because
from tracker.core.state import Implicit, State
from tracker.squadron.model.amended import is_overturned
from tracker.squadron.model.career import remember
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import is_same_side
from tracker.squadron.model.sortie import Sortie, sortie_numbers

_MOST_KEPT = 50
_HEADINGS = {"downtime": "Downtime", "happening": "Squadron life"}


class Tiding(Struct, frozen=True):
    """What event `seq` brought. One about no `pilot` is for every side."""

    seq: int
    kind: Literal["downtime", "happening"]
    pilot: int | None
    text: str


class Interlude(Implicit):
    """The time after the sortie of this number. Those in `spent` have had their downtime."""

    kind = "interlude"

    tidings: list[Tiding] = []
    spent: list[int] = []

    def hear(self, tiding: Tiding) -> None:
        """For folds."""
        self.tidings = [*self.tidings, tiding][-_MOST_KEPT:]


def this_interlude(state: State) -> Interlude:
    return state.get(Interlude, state.get(CampaignInfo).sorties)


class Drawn(Implicit):
    """By the `mark` of each row that has come up, how many missions there had been by then."""

    kind = "drawn"

    rows: dict[int, int] = {}


class Happened(Event, frozen=True):
    """A `row` of a table, counted from 1, has come up after so many `missions` of a war.

    `text` has its names filled in, and `effects` sums up the events that follow. `mark` is a hash
    of the row's own text, by which it is known again though its table be rewritten.
    """

    table: str
    row: int
    mark: int
    missions: int
    pilot: PilotId | None
    text: str
    effects: str
    cause: int | None

    owned_by = "pilot"
    category = "note"
    wording = ("effects",)

    def is_public(self) -> bool:
        return self.pilot is None

    def fold(self, state: State) -> None:
        state.get(Drawn).rows[self.mark] = self.missions
        words = self.words(state)
        told = words if words.endswith((".", "!", "?")) else f"{words}."
        this_interlude(state).hear(Tiding(state.seq, "happening", self.pilot, told))
        if self.pilot:
            remember(state, self.pilot, "happening", self.text)

    def words(self, state: State) -> str:
        story = self.story(state)
        return f"{story.removesuffix('.')}{because(self.effects)}" if self.effects else story

    def story(self, state: State) -> str:
        """Its text, which opens with its pilot's name if it would not otherwise give it."""
        name = surname_of(state, self.pilot) if self.pilot else ""
        return self.text if name in self.text else f"{name}: {self.text}"


def tidings_of(state: State, side: str | None, before: Sortie | None = None) -> list[Tiding]:
    """Those that a side may hear: since the latest take-off, or in the time `before` a sortie."""
    interlude = this_interlude(state)
    if before:
        numbers = sortie_numbers(state)
        place = numbers.index(before.number)
        interlude = state.get(Interlude, numbers[place - 1] if place else 0)

    def may_hear(tiding: Tiding) -> bool:
        pilot = state.find(Pilot, tiding.pilot or 0)
        return side is None or pilot is None or is_same_side(state, pilot.side, side)

    return [t for t in interlude.tidings if may_hear(t) and not is_overturned(state, t.seq)]


def under_headings(tidings: list[Tiding]) -> list[tuple[str, str]]:
    """A paragraph for the downtime, and one for the happenings, where there are any."""
    texts = {kind: [each.text for each in tidings if each.kind == kind] for kind in _HEADINGS}
    return [(_HEADINGS[kind], " ".join(told)) for kind, told in texts.items() if told]
