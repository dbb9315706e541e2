"""Whom a row of a table can befall, and the names that go into its text (H)."""

from functools import cached_property

from tracker.core.names import plain
from tracker.core.state import State
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.calendar.backdrop import setting_of
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import last_sortie
from tracker.squadron.model.strength import Prisoners
from tracker.squadron.model.table import Circumstance, Row
from tracker.squadron.pilots.postings import sorties_to_miss
from tracker.squadron.pilots.strain import strain_of
from tracker.squadron.present import pilots_of_late, present_pilots
from tracker.squadron.sorties.line_up import usual_aircraft

TIRED_AT = 2
NEW_UNDER = 3
SEASONED_AT = 10
# For how many days an honour or a death is still news, and how long a prisoner's card takes.
FRESH_DAYS = 7
POST_DAYS = 21


def at_the_station(state: State, side: str) -> list[Pilot]:
    """A side's pilots who are neither gone nor away, and whose players are not away either."""
    ours = (each for each in present_pilots(state) if plain(each.side) == plain(side))
    return [each for each in ours if each.status == "active" and not sorties_to_miss(state, each)]


class Circumstances:
    """How things stand on one side today."""

    def __init__(self, state: State, side: str) -> None:
        self._state, self._side = state, plain(side)
        self._phase = setting_of(state).phase
        self.pilots = at_the_station(state, side)

    def fits(self, row: Row, pilot: Pilot | None) -> bool:
        if row.phase not in ("", self._phase):
            return False
        if row.names("other") and not self.others(pilot):
            return False
        if pilot is None:
            return not row.needs_a_pilot
        if row.names("aircraft") and not self.aircraft_of(pilot):
            return False
        return row.when is None or self._holds(row.when, pilot)

    def others(self, pilot: Pilot | None) -> list[Pilot]:
        return [each for each in self.pilots if each is not pilot and not each.wounds]

    def aircraft_of(self, pilot: Pilot) -> Aircraft | None:
        aircraft = self._state.find(Aircraft, usual_aircraft(self._state, pilot) or 0)
        if aircraft and aircraft.status == "in-service":
            return None if aircraft.is_away_on(today(self._state)) else aircraft
        return None

    def comrade(self, when: Circumstance | None) -> Pilot | None:
        """The latest of the side to be lost in that way."""
        found = [pilot for pilot, days in self._lost if _is_news(when, pilot, days)]
        return found[-1] if found else None

    def _holds(self, when: Circumstance, pilot: Pilot) -> bool:
        state, sortie = self._state, last_sortie(self._state)
        flight = sortie and sortie.flight_of(pilot.id)
        match when:
            case "wounded":
                return bool(pilot.wounds)
            case "tired":
                return strain_of(state, pilot).points >= TIRED_AT
            case "new":
                return pilot.record.sorties < NEW_UNDER
            case "seasoned":
                return pilot.record.sorties >= SEASONED_AT
            case "unplayed":
                return not pilot.profile.player
            case "scored":
                claims = (state.get(Claim, id) for id in (sortie.claims if sortie else ()))
                return any(claim.share and pilot.id in claim.pilots for claim in claims)
            case "new-ace":
                aces = (each for each in state.get(Career, pilot.id).honours if each.kind == "ace")
                return any(days_between(ace.date, today(state)) <= FRESH_DAYS for ace in aces)
            case "shot-down":
                return bool(flight and flight.status == "downed")
            case "damaged":
                aircraft = self.aircraft_of(pilot)
                return bool(aircraft and faults_of(state, aircraft))
        comrade = self.comrade(when)
        return comrade is not None and pilot.joined <= self._lost_on(comrade)

    @cached_property
    def _lost(self) -> list[tuple[Pilot, int]]:
        """Those who no longer serve, the latest last, with the days since they did."""
        state = self._state
        prisoners = (state.get(Pilot, id) for id in state.get(Prisoners).taken)
        ours = (p for p in (*pilots_of_late(state), *prisoners) if plain(p.side) == self._side)
        lost = ((p, days_between(self._lost_on(p), today(state))) for p in ours if not p.serving)
        return sorted(lost, key=lambda each: -each[1])

    def _lost_on(self, pilot: Pilot) -> str:
        fates = (each for each in self._state.get(Career, pilot.id).milestones if each.status)
        return max((each.date for each in fates), default=pilot.joined)


def _is_news(when: Circumstance | None, pilot: Pilot, days: int) -> bool:
    if when != f"comrade-{pilot.status}":
        return False
    return {"killed": days <= FRESH_DAYS, "captured": days >= POST_DAYS}.get(pilot.status, True)
