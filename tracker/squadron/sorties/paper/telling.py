"""Turning a paper sortie's outcome into the events of any sortie, from take-off to landing."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from tracker.core.command import Command, Events, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.names import name_of
from tracker.core.phrasing import listed, spaced
from tracker.core.revision import since
from tracker.core.state import State
from tracker.squadron.aircraft.hangar import leave_the_queue, queue_if_damaged
from tracker.squadron.calendar.days import today
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import ClaimMade
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.pilot_events import (
    PilotHealed,
    PilotJoined,
    PilotStatusChanged,
    PilotWounded,
)
from tracker.squadron.model.sortie import Flight, sortie_under_way, sorties_flown, usual_time_aloft
from tracker.squadron.model.sortie_events import (
    AircraftDowned,
    BailedOut,
    SortieEnded,
    TimeLogged,
    TookOff,
)
from tracker.squadron.pilots.recruits import Nation, unused_serials
from tracker.squadron.sorties.accounts import AccountGiven
from tracker.squadron.sorties.claims import check_claimants
from tracker.squadron.sorties.flying import camp_of, check_free
from tracker.squadron.sorties.losses import LOSS_CAUSES, LossTraced
from tracker.squadron.sorties.paper.brought_forward import BroughtForward
from tracker.squadron.sorties.paper.events import (
    SHOT_DOWN,
    ClaimShared,
    SortieDescribed,
    StrangerLeft,
)
from tracker.squadron.sorties.paper.outcome import RecordedCasualty, RecordedClaim, Stranger
from tracker.squadron.sorties.raids import raid_on_paper

if TYPE_CHECKING:
    from tracker.squadron.sorties.paper.recording import RecordSortie

_KNOWN_SINCE = "as is known since"
_FLEW_AGAIN = "flew again"


class Telling:
    """Gives the events of the paper sortie that has just begun."""

    def __init__(self, state: State, dice: Dice, record: "RecordSortie", *, in_a_log: bool) -> None:
        self._state, self._dice, self._record, self._in_a_log = state, dice, record, in_a_log
        self._sortie = sortie_under_way(state)
        self._game = game_called(self._sortie.system)
        self._strangers: list[Flight] = []
        # What has happened since the sortie, and is told once it is over.
        self._repairs: list[tuple[int, Command]] = []
        self._healing: list[RecordedCasualty] = []
        self._returns: list[PilotStatusChanged] = []

    def events(self) -> Events:
        record = self._record
        for flight in record.flights:
            yield from self._take_off(flight.aircraft, flight.crew)
        claims: dict[int, RecordedClaim] = {}
        for claim in record.claims:
            met = claim.victim
            victim = (yield from self._meet(met)) if isinstance(met, Stranger) else met
            if claims.setdefault(victim, claim) is not claim:
                name = name_of(self._state, victim)
                raise Refused(f"{name} is claimed twice: name all who share it in one claim.")
        for stranger in record.strangers:
            yield from self._meet(stranger)
        yield from self._damage()
        yield from self._losses(claims)
        for victim, claim in claims.items():
            yield from self._claim(victim, claim)
        for casualty in record.casualties:
            yield from self._befall(casualty)
        if raid := record.raid:
            yield raid_on_paper(self._state, self._sortie, raid.side, got_through=raid.got_through)
        yield from self._land()
        yield from self._afterwards()

    def _take_off(self, id: int, aboard: tuple[int, ...]) -> Events:
        state, sortie = self._state, self._sortie
        aircraft, crew = state.get(Aircraft, id), [state.get(Pilot, each) for each in aboard]
        check_free(sortie, aircraft, crew)
        self._game.check_crew(state, aircraft, aboard)
        members: list[Aircraft | Pilot] = [aircraft, *crew]
        for member in members:
            yield from _clear_to_fly(state, member, self._record.reason, in_a_log=self._in_a_log)
        yield TookOff(id, aboard, crew[0].side, camp_of(sortie, crew[0].side))

    def _meet(self, stranger: Stranger) -> Generator[Event, None, int]:
        state = self._state
        if camp_of(self._sortie, stranger.side) == "home":
            raise Refused(f"An enemy cannot fly for {stranger.side}: name the enemy's side.")
        serial = next(unused_serials(state, Nation(stranger.side, stranger.mark)))
        yield PilotJoined(Profile(f"Pilot of {serial}", stranger.side))
        pilot, aircraft = state.seq, state.seq + 1
        yield from stranger.pattern.command(serial, stranger.side).decide(state, self._dice)
        yield from self._take_off(aircraft, (pilot,))
        self._strangers.append(self._sortie.flights[-1])
        return aircraft

    def _damage(self) -> Events:
        for flight in self._record.flights:
            aircraft = self._state.get(Aircraft, flight.aircraft)
            for harm in flight.damage:
                repairs = yield from self._game.paper.suffer(self._state, aircraft, harm, None)
                self._repairs += [(aircraft.id, each) for each in repairs if flight.repaired]

    def _losses(self, claims: dict[int, RecordedClaim]) -> Events:
        told = {flight.aircraft: flight for flight in self._record.flights}
        for flight in self._sortie.flights:
            own, claim = told.get(flight.aircraft), claims.get(flight.aircraft)
            shooters = claim.pilots if claim and claim.brings_down else ()
            if not (how := (own and own.down) or (shooters and SHOT_DOWN)):
                continue
            wrecked = not (own and own.recovered)
            if wrecked:
                yield from self._check_final(self._state.get(Aircraft, flight.aircraft), "lost")
                yield from leave_the_queue(self._state, flight.aircraft)
            yield AircraftDowned(
                aircraft=flight.aircraft,
                pilot=flight.pilot,
                how=how,
                wrecked=wrecked,
                shooters=shooters,
                cause=None,
                by_claim=_is_known_by_claim(self._state, self._record, flight),
            )
            if own and own.lost_to:
                if own.lost_to not in LOSS_CAUSES:
                    causes = listed(LOSS_CAUSES, "or")
                    raise Refused(f"No loss is put down to {own.lost_to!r}: choose {causes}.")
                yield LossTraced(flight.aircraft, own.lost_to, flight.out_event)

    def _claim(self, id: int, claim: RecordedClaim) -> Events:
        state, sortie = self._state, self._sortie
        victim = self._flight_of(state.get(Aircraft, id))
        yield from check_claimants(state, sortie, claim.pilots, victim, self._record.reason)
        yield ClaimMade(claim.pilots, id, sortie.id, claim.result, claim.verdict, victim.out_event)
        if claim.outsiders:
            yield ClaimShared(state.seq, claim.outsiders)

    def _befall(self, casualty: RecordedCasualty) -> Events:
        pilot = self._state.get(Pilot, casualty.pilot)
        flight = self._flight_of(pilot)
        if casualty.wound:
            hp = pilot.hp - casualty.wound
            yield PilotWounded(pilot.id, casualty.place, casualty.wound, hp, None, None)
            self._healing += [casualty] if casualty.healed else []
        if casualty.bailed_out and pilot.id not in flight.bailed_out:
            yield BailedOut(pilot.id, flight.out_event or self._sortie.id)
        if casualty.fate == "killed":
            yield from self._check_final(pilot, "killed")
        elif casualty.fate not in (None, pilot.status) and self._is_known_since(pilot):
            self._returns.append(PilotStatusChanged(pilot.id, pilot.status, _KNOWN_SINCE, None))
        if casualty.fate:
            yield PilotStatusChanged(pilot.id, casualty.fate, None, flight.out_event)

    def _land(self) -> Events:
        record, sortie = self._record, self._sortie
        told = {flight.aircraft: flight.minutes for flight in record.flights}
        for flight in sortie.flights:
            landed = flight.status != "downed"
            usual = usual_time_aloft(record.minutes, landed=landed)
            yield TimeLogged(
                flight.aircraft, flight.crew, told.get(flight.aircraft) or usual, landed
            )
        for flight in self._strangers:
            yield StrangerLeft(flight.aircraft, flight.pilot)
        if record.account:
            yield SortieDescribed(sortie.flights[0].side, record.account)
        for remark in record.remarks:
            self._flight_of(self._state.get(Pilot, remark.pilot))
            yield AccountGiven(remark.pilot, sortie.id, remark.text, replaces=False)
        yield SortieEnded(sortie.number, record.minutes)

    def _afterwards(self) -> Events:
        state = self._state
        for id, repair in self._repairs:
            if state.get(Aircraft, id).status == "in-service":
                yield from repair.decide(state, self._dice)
        for casualty in self._healing:
            pilot, points = state.get(Pilot, casualty.pilot), casualty.wound or 0
            yield PilotHealed(pilot.id, points, pilot.hp + points, None)
        yield from self._returns
        for flight in self._sortie.flights[: len(self._record.flights)]:
            if state.get(Aircraft, flight.aircraft).status == "in-service":
                yield from queue_if_damaged(state, flight.aircraft)

    def _is_known_since(self, pilot: Pilot) -> bool:
        state = self._state
        flew = last_flew(state, pilot) > today(state)
        return flew or _is_later(state, pilot, in_a_log=self._in_a_log)

    def _check_final(self, member: Pilot | Aircraft, fate: str) -> Events:
        if (last := last_flew(self._state, member)) > today(self._state):
            rule = f"{member.name} flew on {last}, and so was not {fate} on {today(self._state)}"
            yield from unless_overridden(rule, self._record.reason)

    def _flight_of(self, member: Pilot | Aircraft) -> Flight:
        flight = self._sortie.flight_of(member.id)
        if flight is None:
            raise Refused(f"{member.name} is not on this sortie: add the flight, or leave it out.")
        return flight


@since(3, before=False)
def _is_known_by_claim(state: State, record: "RecordSortie", flight: Flight) -> bool:
    """Whether the paper has nothing but a claim to show that a flight came down."""
    gone = (each.pilot for each in record.casualties if each.bailed_out or each.fate)
    down = (each.aircraft for each in record.flights if each.down)
    return flight.aircraft not in down and not set(gone) & set(flight.crew)


def _status_since(state: State, member: Pilot | Aircraft) -> str:
    """The day on which it came by its present status."""
    if isinstance(member, Aircraft):
        return member.left_service or ""
    milestones = state.get(Career, member.id).milestones
    return max((each.date for each in milestones if each.kind == "status"), default="")


def last_flew(state: State, member: Pilot | Aircraft) -> str:
    return max((sortie.date for sortie, _ in sorties_flown(state, member)), default="")


def _is_later(state: State, member: Pilot | Aircraft, *, in_a_log: bool) -> bool:
    """Whether it is out of action only since the day of the sortie that is being recorded.

    A status that was brought forward has no day of its own, and comes after a whole log.
    """
    if member.status in ("active", "in-service"):
        return False
    brought = in_a_log and state.get(BroughtForward, member.id).status == member.status
    return brought or _status_since(state, member) > today(state)


def _clear_to_fly(
    state: State, member: Pilot | Aircraft, reason: str | None, *, in_a_log: bool
) -> Events:
    """Whoever was only away has evidently come back. For the dead and the lost, the GM must say.

    What happened on the sortie's own day may have come after it, and is left as it is.
    """
    if member.status in ("active", "in-service") or _is_later(state, member, in_a_log=in_a_log):
        return
    since = _status_since(state, member)
    if member.status not in ("missing", "on-leave"):
        rule = f"{member.name} is {spaced(member.status)} since {since}"
        yield from unless_overridden(rule, reason)
    if since == today(state):
        return
    if isinstance(member, Aircraft):
        yield AircraftStatusChanged(member.id, "in-service", reason, None)
    else:
        yield PilotStatusChanged(member.id, "active", reason or _FLEW_AGAIN, None)
