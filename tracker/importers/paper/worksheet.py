"""Gathering one paper sortie, a piece at a time, into the command that records it."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from tracker.core import limits
from tracker.core.errors import Refused
from tracker.core.names import name_of, plain
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.importers.paper.claims import NotedClaim
from tracker.importers.paper.damage import harm_in
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.fates import Ending, cause_in
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.name_matching import Register
from tracker.squadron.sorties.flying import Assignment
from tracker.squadron.sorties.paper.outcome import (
    RecordedCasualty,
    RecordedClaim,
    RecordedFlight,
    RecordedRemark,
    Stranger,
)
from tracker.squadron.sorties.paper.recording import RecordSortie


class Worksheet:
    """Add the flights first, since all else is about them."""

    def __init__(self, state: State, enemies: Enemies) -> None:
        self._state, self._enemies = state, enemies
        self.flights: dict[int, RecordedFlight] = {}
        self._claims: list[tuple[list[int], NotedClaim]] = []
        self._met: list[NotedClaim] = []
        self._casualties: dict[int, RecordedCasualty] = {}
        self._remarks: list[RecordedRemark] = []

    def fly(self, assignment: Assignment, minutes: int | None = None) -> None:
        """Whoever is put in an aircraft that flies already joins its crew."""
        for member in assignment.crew:
            if self.aircraft_of(member) or assignment.crew.count(member) > 1:
                raise Refused(f"{name_of(self._state, member)} is already on this sortie.")
        if len(self.flights.keys() | {assignment.aircraft}) > limits.AIRCRAFT_IN_SORTIE:
            raise Refused(f"A sortie takes at most {limits.AIRCRAFT_IN_SORTIE} aircraft.")
        flight = self.flights.get(assignment.aircraft, RecordedFlight(assignment.aircraft, ()))
        crew = (*flight.crew, *assignment.crew)
        aircraft = self._state.get(Aircraft, assignment.aircraft)
        game_called(aircraft.system).check_crew(self._state, aircraft, crew)
        self.flights[aircraft.id] = replace(flight, crew=crew, minutes=flight.minutes or minutes)

    def aircraft_of(self, member: int) -> int | None:
        """The aircraft itself, or the one that someone is aboard."""
        return next((id for id, f in self.flights.items() if member in (id, *f.crew)), None)

    def meet(self, enemy: NotedClaim) -> None:
        """An enemy who was there. Claims on its type are on such enemies first."""
        self._met.append(enemy)

    def claim(self, pilots: list[int], claim: NotedClaim) -> None:
        """A share goes to a like claim that other pilots have a share in, if it has room."""
        for at, (sharers, earlier) in enumerate(self._claims if claim.among != 1 else ()):
            among = earlier.among or claim.among
            alike = earlier.terms[:2] == claim.terms[:2] and claim.among in (None, among)
            same = "" in (earlier.victim, claim.victim) or self._same_type(earlier, claim)
            has_room = among is None or len(sharers) < among
            if alike and same and has_room and not {*sharers} & {*pilots}:
                self._claims[at] = sharers + pilots, dataclasses.replace(earlier, among=among)
                return
        self._claims.append((list(pilots), claim))

    def damage(self, member: int, text: str) -> None:
        flight = self._flight(member)
        rules = game_called(self._state.get(Aircraft, flight.aircraft).system).paper
        self._change(flight, damage=(*flight.damage, *harm_in(text, rules)))

    def wound(self, pilot: int, points: int, place: str = "") -> None:
        before = self._casualty(pilot)
        total = (before.wound or 0) + points
        self._casualties[pilot] = replace(before, wound=total, place=place or before.place)

    def end(self, member: int, ending: Ending) -> None:
        """An aircraft is lost with the pilot who flew it, unless it is said to have come down."""
        flight = self._flight(member)
        if ending.down:
            self._change(
                flight, down=ending.down, recovered=ending.recovered, lost_to=cause_in(ending.down)
            )
        if ending.bailed_out or ending.fate:
            pilot = flight.crew[0] if member == flight.aircraft else member
            before = self._casualty(pilot)
            if before.fate and ending.fate and before.fate != ending.fate:
                name = name_of(self._state, pilot)
                raise Refused(f"{name} is both {before.fate} and {ending.fate}: choose one.")
            self._casualties[pilot] = replace(
                before,
                bailed_out=before.bailed_out or ending.bailed_out,
                fate=ending.fate or before.fate,
            )

    def remark(self, pilot: int, text: str) -> None:
        self._remarks.append(RecordedRemark(pilot, text))

    def command(self, briefing: Briefing, **more: Any) -> RecordSortie:
        """`more` are the other arguments of `RecordSortie`."""
        if not self.flights:
            raise Refused("Nobody flies in this sortie", Give("fly", words="say who with {}"))
        strangers = [self._stranger(each) for each in self._met]
        claims = [self._recorded(pilots, claim, strangers) for pilots, claim in self._claims]
        downed = {
            claim.victim for claim in claims if claim.brings_down and isinstance(claim.victim, int)
        }
        record = RecordSortie(
            briefing=briefing,
            flights=tuple(f if id in downed else self._ended(f) for id, f in self.flights.items()),
            claims=tuple(claims),
            strangers=tuple(strangers),
            casualties=tuple(self._casualties.values()),
            remarks=tuple(self._remarks),
            **more,
        )
        return limits.checked(record, "The sortie")

    def _recorded(self, pilots: list[int], claim: NotedClaim, met: list[Stranger]) -> RecordedClaim:
        victim: int | Stranger | None = self._flying(claim.victim)
        if victim is None:
            victim = met[0] if met and not claim.victim else self._stranger(claim)
            if victim in met:
                met.remove(victim)
        among = max(len(pilots), 2 if claim.among is None else claim.among)
        return RecordedClaim(
            tuple(pilots), victim, claim.result, claim.verdict, among - len(pilots)
        )

    def _flying(self, name: str) -> int | None:
        """The aircraft on the sortie that has this name, or whose pilot has."""
        if named := [id for id in self.flights if plain(name_of(self._state, id)) == plain(name)]:
            return named[0]
        pilots = Register(self._state.get(Pilot, each.crew[0]) for each in self.flights.values())
        pilot = pilots.id_of(name, formally=True)
        return pilot and self.aircraft_of(pilot)

    def _stranger(self, claim: NotedClaim) -> Stranger:
        first = next(iter(self.flights.values()))
        game = game_called(self._state.get(Aircraft, first.aircraft).system)
        home = self._state.get(Pilot, first.crew[0]).side
        return self._enemies.stranger(game, home, claim.victim, unlisted=claim.unlisted)

    def _same_type(self, one: NotedClaim, other: NotedClaim) -> bool:
        if self._flying(one.victim) or self._flying(other.victim):
            return self._flying(one.victim) == self._flying(other.victim)
        return self._stranger(one) == self._stranger(other)

    def _ended(self, flight: RecordedFlight) -> RecordedFlight:
        lot = self._casualties.get(flight.crew[0])
        if flight.down or not lot:
            return flight
        # Another of the crew may have brought it home.
        alone = len(flight.crew) == 1
        gone = lot.bailed_out or lot.fate in ("missing", "captured") or (lot.fate and alone)
        how = "abandoned" if lot.bailed_out else "did not return"
        return replace(flight, down=how) if gone else flight

    def _flight(self, member: int) -> RecordedFlight:
        if (aircraft := self.aircraft_of(member)) is None:
            name = name_of(self._state, member)
            raise Refused(f"{name} is not on this sortie", Give("fly", words="add it with {}"))
        return self.flights[aircraft]

    def _casualty(self, pilot: int) -> RecordedCasualty:
        self._flight(pilot)
        return self._casualties.get(pilot, RecordedCasualty(pilot))

    def _change(self, flight: RecordedFlight, **changes: Any) -> None:
        self.flights[flight.aircraft] = replace(flight, **changes)
