"""What the demo's GM does after a sortie: claims, write-offs, honours, leave and notes."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.core.command import Command
from tracker.core.state import State
from tracker.demo.cast import FOUNDERS, SIDE
from tracker.games.dogfight.rules.workshop import Damage
from tracker.squadron.aircraft.condition import faults_of, is_down_to
from tracker.squadron.aircraft.hangar import SetAircraftStatus
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.strength import strength_of
from tracker.squadron.notes import AddNote
from tracker.squadron.pilots.health import SetPilotStatus
from tracker.squadron.pilots.honours import proposals
from tracker.squadron.pilots.profiles import ChangePilot
from tracker.squadron.sorties.accounts import GiveAccount
from tracker.squadron.sorties.claims import JudgeClaim

LEAVE_EVERY = 4
TOUR = 60


def after_sortie(state: State, sortie: Sortie) -> Iterator[Command]:
    """Each command must be carried out before the next is asked for."""
    yield from judge_claims(state, sortie)
    yield from _give_an_account(state, sortie)
    yield from _write_off_wrecks(state, sortie)
    for flight in sortie.flights:
        crew = [state.get(Pilot, id) for id in flight.crew]
        yield from (proposal.command for proposal in proposals(state, crew))
        for pilot in (pilot for pilot in crew if pilot.status == "active"):
            if pilot.record.sorties >= TOUR:
                yield SetPilotStatus(pilot.id, "transferred", reason="posted as an instructor")
            elif pilot.id == sortie.flights[0].pilot and not sortie.number % LEAVE_EVERY:
                yield SetPilotStatus(pilot.id, "on-leave", 3, "a three-day pass")
    if sortie.number == 2:
        yield from _strafe_the_airfield(state)
    if sortie.number == 3:
        yield from _take_back_a_name(state)


def _write_off_wrecks(state: State, sortie: Sortie) -> Iterator[Command]:
    for aircraft in (state.get(Aircraft, flight.aircraft) for flight in sortie.flights):
        if aircraft.status == "in-service" and is_down_to(state, aircraft, 0):
            yield SetAircraftStatus(aircraft.id, "written-off", "beyond repair")


def judge_claims(state: State, sortie: Sortie) -> Iterator[Command]:
    """A probable needs a witness: a friend who came home."""
    for claim in (state.get(Claim, id) for id in sortie.claims):
        victim = sortie.flight_of(claim.victim)
        if claim.verdict != "open" or victim is None:
            continue
        witnessed = any(
            flight.camp != victim.camp
            and flight.status == "landed"
            and not set(flight.crew) & set(claim.pilots)
            for flight in sortie.flights
        )
        if witnessed or claim.result != "probable":
            yield JudgeClaim(claim.id, claim.pilots, claim.result, "confirmed")
        else:
            yield JudgeClaim(claim.id, claim.pilots, claim.result, "denied", "no witness")


def _give_an_account(state: State, sortie: Sortie) -> Iterator[Command]:
    """The leader's own words, which say only what the sortie's record does."""
    flight, brief = sortie.flights[0], sortie.briefing
    if state.get(Pilot, flight.pilot).status != "active":
        return
    claims = (state.get(Claim, id) for id in sortie.claims)
    victims = [c.victim for c in claims if c.share and flight.pilot in c.pilots]
    lines = [f"I led the section off at {brief.time}, and climbed to {brief.height:,} feet."]
    if victims:
        lines.append(f"The {state.get(Aircraft, victims[0]).type} that I hit went down.")
    if flight.status == "downed":
        lines.append("I did not get my own aircraft home.")
    elif not victims:
        lines.append("I have no victory to report.")
    yield GiveAccount(flight.pilot, sortie.number, " ".join(lines))


def _strafe_the_airfield(state: State) -> Iterator[Command]:
    """The next sortie is on the same day, so something flies with this damage."""
    fleet = (state.get(Aircraft, id) for id in strength_of(state, SIDE).aircraft)
    if struck := next((each for each in fleet if not faults_of(state, each)), None):
        yield Damage(struck.id, "instruments", "a strafing attack")


def _take_back_a_name(state: State) -> Iterator[Command]:
    if pilot := holder_of(state, Pilot, FOUNDERS[1].name):
        yield ChangePilot(pilot.id, replace(pilot.profile, name="Jan Wróbel"), "his real name")
        yield AddNote(pilot.id, "Enlisted as Nowak, to protect his family in Poland.")
