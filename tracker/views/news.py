"""What mattered most in a sortie, gravest first. The debrief, reports and posts lead with it."""

from collections import defaultdict
from collections.abc import Iterator

from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import capitalised, counted, listed
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import MissionOutcome
from tracker.squadron.model.pilot import GONE
from tracker.squadron.model.sortie import Flight
from tracker.squadron.secrecy import may_see
from tracker.squadron.sorties.record import Fate, SortieRecord, mission_for
from tracker.war.mission import in_points

FATES = {
    "killed": "killed",
    "captured": "taken prisoner",
    "missing": "posted missing",
    "wounded": "wounded",
}


class News:
    """Sentences for one `side`, without their stops, on what came about from event `since` on.

    `names` is the state from which pilots and aircraft take their names, if not today's.
    """

    def __init__(
        self,
        state: State,
        record: SortieRecord,
        side: str | None,
        *,
        since: int = 0,
        names: State | None = None,
    ) -> None:
        self._record, self._side, self._since, self._names = record, side, since, names or state
        self._mission, camp = mission_for(record, side), record.camp_of(side)
        ours = (flight for flight in record.flights if flight.camp == camp)
        self._ours = sorted(ours, key=lambda flight: not flight.player)

    def gravest_first(self) -> list[str]:
        alike: dict[Fate, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for flight in self._ours:
            for member in flight.crew:
                fate, lot = self._lot(flight, member)
                if lot:
                    alike[fate][lot].append(member)

        def told(*fates: Fate) -> Iterator[str]:
            for lot, people in (each for fate in fates for each in alike[fate].items()):
                names = listed(surname_of(self._names, id) for id in people)
                yield f"{names} {'was' if len(people) == 1 else 'were'} {lot}"

        grave = *told(*GONE), *self._ending(), *told("")
        return [*grave, *self._aces(), *self._target(), *told("wounded")]

    def _lot(self, flight: Flight, member: int) -> tuple[Fate, str]:
        """Someone's fate, and what to say of it and of any fall. A fall counts before a wound."""
        fate = self._record.fate_of(member)
        fresh = any(each.seq >= self._since for each in self._record.milestones(member))
        if not (fresh and (fate in GONE or may_see(self._names, self._side, member))):
            fate = ""
        down = flight.status == "downed" and (flight.out_event or 0) >= self._since
        fall = self.fall_of(flight) if down and member == flight.pilot else ""
        lot = ", and ".join(filter(None, (fall, FATES.get(fate))))
        return "" if fall and fate == "wounded" else fate, lot

    def fall_of(self, flight: Flight) -> str:
        """Such as "shot down by Keller", for a flight that is down."""
        if victors := self._record.victors_over(flight):
            return f"shot down by {listed(surname_of(self._names, id) for id in victors)}"
        fall = "brought down" if self._record.is_lost(flight) else "forced down"
        return f"{fall}{' on the way home' if flight.came_down_on else ''}"

    def _aces(self) -> Iterator[str]:
        for pilot in (member for flight in self._ours for member in flight.crew):
            if (fifth := self._record.makes_an_ace_of(pilot)) and fifth.id >= self._since:
                yield f"{name_of(self._names, pilot)} scored a fifth victory, and is an ace"

    def _target(self) -> Iterator[str]:
        if self._mission and (target := self._mission.target) and target.out:
            was = "were" if target.name.endswith("s") else "was"
            yield f"{capitalised(target.name)} {was} put out of action"

    def _ending(self) -> Iterator[str]:
        if self._mission and self._mission.ending:
            yield f"The war is over: {self._mission.ending}"


def verdict_in_words(mission: MissionOutcome) -> str:
    verdict = f" ({mission.verdict}, {in_points(mission.points)})" if mission.verdict else ""
    return f"Mission {mission.number}: {mission.aim}{verdict}."


def bombing_in_words(mission: MissionOutcome) -> str:
    """What the mission did to its target, or nothing."""
    if (target := mission.target) is None:
        return ""
    if not target.out:
        return f"The bombs did {counted(target.points, 'point')} of damage to {target.name}."
    return f"With {target.name} out of action, {target.cost}." if target.cost else ""


def mission_in_words(mission: MissionOutcome | None) -> list[str]:
    """Sentences on a sortie's mission: its aim and verdict, why, and what became of its target."""
    said = (verdict_in_words(mission), mission.why, bombing_in_words(mission)) if mission else ()
    return list(filter(None, said))
