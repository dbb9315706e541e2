"""A raid: one camp's bombers in a sortie, and whether they got through."""

from msgspec import Struct

from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import surname_of
from tracker.core.phrasing import because, counted
from tracker.core.state import Implicit, State
from tracker.squadron.model.amended import Amended
from tracker.squadron.model.sortie import sortie_under_way


class RaidJudged(Event, frozen=True):
    """A later judgement of the same side's raid takes the place of an earlier one."""

    sortie: int
    side: str
    target: str
    got_through: bool
    bombed: tuple[AircraftId, ...]
    turned_back: tuple[AircraftId, ...]
    downed: tuple[AircraftId, ...]
    escorts: tuple[AircraftId, ...]
    reason: str | None

    category = "action"
    public = True
    grave = True

    @property
    def bombers(self) -> tuple[int, ...]:
        return (*self.bombed, *self.turned_back, *self.downed)

    def fold(self, state: State) -> None:
        raids = state.get(Raids, self.sortie).by_side
        if self.side in raids:
            state.get(Amended, self.sortie).judgements.append(state.seq)
        raids[self.side] = self

    def words(self, state: State) -> str:
        verdict = "gets through" if self.got_through else "is beaten off"
        said = f"The {self.side} raid ({self.target}) {verdict}{because(self.reason)}"
        if not self.bombers:
            return said
        escort = counted(len(self.escorts), "escort") if self.escorts else "no escort"
        wide = ". Every bomb fell wide" if self.bombed and not on_target(state, self) else ""
        return (
            f"{said}: of {counted(len(self.bombers), 'bomber')} with {escort},"
            f" {len(self.bombed)} bombed, {len(self.turned_back)} turned back and"
            f" {len(self.downed)} came down{wide}"
        )


class Drop(Struct, frozen=True):
    """One bomber's run: the `event` and the `round` in which it bombed, and whether it hit."""

    event: int
    round: int
    hit: bool


class BombsDropped(Event, frozen=True):
    pilot: PilotId
    aircraft: AircraftId
    hit: bool
    cause: int

    owned_by = "pilot"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        sortie = sortie_under_way(state)
        raids = state.get(Raids, sortie.id)
        raids.drops[self.aircraft] = Drop(state.seq, sortie.rounds, self.hit)
        raids.ruled.pop(self.aircraft, None)

    def words(self, state: State) -> str:
        fall = "on the target" if self.hit else "wide"
        return f"{surname_of(state, self.pilot)}'s bombs fall {fall}"


class Raids(Implicit):
    """How a sortie's raids were judged, and each bomber's run. Its id is the sortie's.

    `ruled` says whether a bomber has bombed, where a correction has settled that.
    """

    kind = "raids"

    by_side: dict[str, RaidJudged] = {}
    drops: dict[int, Drop] = {}
    ruled: dict[int, bool] = {}


def raids_in(state: State, sortie: int) -> list[RaidJudged]:
    return list(state.get(Raids, sortie).by_side.values())


def on_target(state: State, raid: RaidJudged) -> list[int]:
    """The bombers that hit. Where no run was played, that is all that bombed."""
    drops = state.get(Raids, raid.sortie).drops
    return [id for id in raid.bombed if id not in drops or drops[id].hit]
