"""The one record of a sortie: how it stands today, after every correction, ruling and verdict.

Whatever shows or scores an outcome takes it from here, for flown and paper sorties alike. It holds
all that the GM knows, so a view for one side leaves out what that side may not see.
"""

from collections.abc import Collection
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from tracker.core.names import plain
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import BACKDROPS, MissionOutcome
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft, DefectRecord, Mishaps
from tracker.squadron.model.amended import is_overturned
from tracker.squadron.model.career import Career, Milestone
from tracker.squadron.model.claim import Claim, Victims
from tracker.squadron.model.pilot import GONE, Pilot
from tracker.squadron.model.raid import RaidJudged, Raids, on_target, raids_in
from tracker.squadron.model.sides import is_same_side
from tracker.squadron.model.sortie import Camp, Flight, Sortie
from tracker.squadron.readings import Fault, Gauge

Fate = Literal["killed", "missing", "captured", "wounded", ""]
ACE = 5


class RaidRecord(NamedTuple):
    """One side's raid. `parts` say what each bomber did, and `ruling` is the GM's, if he ruled."""

    side: str
    camp: Camp
    target: str
    got_through: bool
    ruling: str | None
    bombed: tuple[int, ...]
    on_target: tuple[int, ...]
    turned_back: tuple[int, ...]
    downed: tuple[int, ...]
    escorts: tuple[int, ...]
    parts: dict[int, str]
    words: str


def record_of(state: State, sortie: Sortie, landing: State | None = None) -> "SortieRecord":
    """A sortie as it stands in `state`.

    Its `faults` and `gauges` need the `landing`, a state with its aircraft as they came down.
    """
    return SortieRecord(state, state.get(Sortie, sortie.id), landing)


def mission_for(record: "SortieRecord", side: str | None) -> MissionOutcome | None:
    """Its mission, if that `side` may know of it. No side means the GM."""
    mission = record.mission
    may_know = mission and is_same_side(record.state, side or mission.side, mission.side)
    return mission if may_know else None


class SortieRecord:
    """Each part is worked out when it is asked for, from no event."""

    def __init__(self, state: State, sortie: Sortie, landing: State | None) -> None:
        self.state, self._landing, self._game = state, landing, game_called(sortie.system)
        self.sortie, self.flights = sortie, sortie.flights

    def camp_of(self, side: str | None) -> Camp:
        """The camp in which a side flew. For the GM, or a side that did not fly, it is the home."""
        camps = (flight.camp for flight in self.flights if plain(flight.side) == plain(side or ""))
        return next(camps, "home")

    def downed(self, camp: Camp | None = None) -> list[Flight]:
        return [f for f in self.flights if f.status == "downed" and camp in (None, f.camp)]

    def is_lost(self, flight: Flight) -> bool:
        """Whether it is down for good, and not merely forced down."""
        return flight.status == "downed" and flight.aircraft in self._mishaps.lost

    def landed_away(self, flight: Flight) -> bool:
        return flight.status != "downed" and flight.aircraft in self._mishaps.diverted

    def loss_cause(self, flight: Flight) -> str | None:
        """Which of the `LOSS_CAUSES` brought it down, if it is down."""
        return self._game.loss_cause(flight) if flight.status == "downed" else None

    def defects(self, flight: Flight) -> list[DefectRecord]:
        """Those that it suffered in this sortie, whether or not they are mended by now."""
        standing = (id for id in self._mishaps.defects if not is_overturned(self.state, id))
        defects = (self.state.get(DefectRecord, id) for id in standing)
        return [defect for defect in defects if defect.aircraft == flight.aircraft]

    def fuel_counter(self, flight: Flight) -> int | None:
        return self._game.fuel_counter(self.state, self.sortie, flight)

    def faults(self, flight: Flight) -> list[Fault]:
        """What was wrong with an aircraft at the end."""
        faults = self._game.faults(self.landing, self.landing.get(Aircraft, flight.aircraft))
        return [fault for fault in faults if self.is_its_damage(fault.cause)]

    def is_its_damage(self, cause: int | None) -> bool:
        """A paper sortie may be older than the damage that was there when it was recorded."""
        return not self.sortie.recorded or (cause or 0) >= self.sortie.id

    def gauges(self, flight: Flight) -> list[Gauge]:
        """An aircraft's counters at the end. Of a paper sortie they are not known."""
        aircraft = self.landing.get(Aircraft, flight.aircraft)
        return [] if self.sortie.recorded else self._game.gauges(self.landing, aircraft)

    @property
    def landing(self) -> State:
        assert self._landing, "the record was asked for without its landing"
        return self._landing

    def milestones(self, member: int) -> list[Milestone]:
        """What befell someone in this sortie."""
        career = self.state.get(Career, member)
        return [each for each in career.milestones if each.sortie == self.sortie.id]

    def fate_of(self, member: int) -> Fate:
        """The worst that befell someone aboard, or nothing for one who came through unhurt."""
        milestones = self.milestones(member)
        last = next((each.status for each in reversed(milestones) if each.status), "")
        if gone := next((fate for fate in GONE if fate == last), None):
            return gone
        return "wounded" if any(each.kind == "wound" for each in milestones) else ""

    def honours(self, member: int) -> list[Milestone]:
        """What someone was granted after this sortie, and before the next."""
        career = self.state.get(Career, member)
        return [m for m in career.milestones if career.earned_in.get(m.seq) == self.sortie.id]

    @cached_property
    def claims(self) -> list[Claim]:
        return [self.state.get(Claim, id) for id in self.sortie.claims]

    def claims_by(self, pilots: Collection[int]) -> list[Claim]:
        return [claim for claim in self.claims if any(id in pilots for id in claim.pilots)]

    def claim_against(self, aircraft: int) -> Claim | None:
        return next((claim for claim in reversed(self.claims) if claim.victim == aircraft), None)

    def victors_over(self, flight: Flight) -> tuple[int, ...]:
        """Those who have a confirmed victory over it."""
        claim = self.claim_against(flight.aircraft)
        return claim.pilots if claim and claim.share else ()

    def makes_an_ace_of(self, pilot: int) -> Claim | None:
        """The claim by which a pilot reached five victories, if that was in this sortie."""
        state, victims = self.state, self.state.get(Victims, pilot)
        if not set(victims.first) & set(self.sortie.claims):
            return None
        score = state.get(Pilot, pilot).victories - Fraction(victims.claimed)
        claims = (state.get(Claim, id) for id in victims.first)
        for claim in sorted(claims, key=lambda c: (state.get(Sortie, c.sortie).date, c.sortie)):
            if score < ACE <= score + claim.share and claim.sortie == self.sortie.id:
                return claim
            score += claim.share
        return None

    @cached_property
    def raids(self) -> list[RaidRecord]:
        return list(map(self._raid, raids_in(self.state, self.sortie.id)))

    def has_bombed(self, flight: Flight) -> bool:
        dropped = flight.aircraft in self.state.get(Raids, self.sortie.id).drops
        return any(flight.aircraft in r.bombed for r in self.raids) if self.raids else dropped

    @cached_property
    def mission(self) -> MissionOutcome | None:
        outcomes = (each.outcome(self.state, self.sortie) for each in BACKDROPS.values())
        return next(filter(None, outcomes), None)

    @property
    def _mishaps(self) -> Mishaps:
        return self.state.get(Mishaps, self.sortie.id)

    def _raid(self, raid: RaidJudged) -> RaidRecord:
        drops, hits = self.state.get(Raids, raid.sortie).drops, on_target(self.state, raid)
        parts = {
            **{id: "hit the target" if id in hits else "bombed wide" for id in raid.bombed},
            **{id: "reached the target" for id in raid.bombed if id not in drops},
            **dict.fromkeys(raid.turned_back, "turned back"),
            **dict.fromkeys(raid.downed, "came down"),
        }
        return RaidRecord(
            side=raid.side,
            camp=next(flight.camp for flight in self.flights if flight.side == raid.side),
            target=raid.target,
            got_through=raid.got_through,
            ruling=raid.reason,
            bombed=raid.bombed,
            on_target=tuple(hits),
            turned_back=raid.turned_back,
            downed=raid.downed,
            escorts=raid.escorts,
            parts=parts,
            words=raid.words(self.state),
        )
