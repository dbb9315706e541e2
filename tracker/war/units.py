"""The enemy's units and the allies': who flies, what they lose, and how survivors learn (H)."""

from collections import Counter

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import because
from tracker.core.state import State
from tracker.squadron.aircraft.condition import is_down_to
from tracker.squadron.calendar.days import today
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.sorties.flying import Assignment
from tracker.war.mission import Force
from tracker.war.model import Grudge, UnitState, War, design_of, the_theatre
from tracker.war.people import deliver, enlist
from tracker.war.rulebook import Deciding
from tracker.war.theatre import Unit

# The percentage of its HP at or under which a unit leaves an aircraft on the ground.
GROUNDED_AT = 60


class UnitFlew(Event, frozen=True):
    """These pilots, in these aircraft, belong to the unit from now on if they did not before."""

    unit: str
    pilots: tuple[PilotId, ...]
    aircraft: tuple[AircraftId, ...]
    leader: PilotId | None

    owned_by = "pilots"
    category = "roster"

    def fold(self, state: State) -> None:
        unit = state.get(War).units[self.unit]
        unit.pilots += [id for id in self.pilots if id not in unit.pilots]
        unit.aircraft += [id for id in self.aircraft if id not in unit.aircraft]
        unit.leader = self.leader or unit.leader
        unit.seen_flying = state.get(Aircraft, self.aircraft[0]).type

    def words(self, state: State) -> str:
        return f"{self.unit} puts up {len(self.aircraft)} aircraft"


class UnitStrengthChanged(Event, frozen=True):
    """A unit has gained or lost crews.

    `seen_down` counts the losses that the squadron saw, and is −1 when a ruling overturns one.
    """

    unit: str
    change: int
    strength: int
    seen_down: int
    reason: str | None
    cause: int | None

    category = "roster"

    def fold(self, state: State) -> None:
        unit = state.get(War).units[self.unit]
        unit.strength = self.strength
        unit.seen_down += self.seen_down
        if self.seen_down and not unit.met:
            unit.seen_flying = design_of(state, unit.type).title

    def words(self, state: State) -> str:
        if not self.change:
            return f"{self.unit} still has {self.strength}{because(self.reason)}"
        change = f"{'gains' if self.change > 0 else 'loses'} {abs(self.change)}"
        return f"{self.unit} {change}{because(self.reason)}, and has {self.strength} left"


class EnemyRemembered(Event, frozen=True):
    """An enemy `pilot` shot down one of the squadron. The `cause` is his claim."""

    pilot: PilotId
    victim: PilotId
    cause: int

    owned_by = "pilot"
    category = "note"
    public = True

    def fold(self, state: State) -> None:
        state.get(War).grudges.append(Grudge(self.pilot, self.victim, self.cause))

    def words(self, state: State) -> str:
        pilot, victim = name_of(state, self.pilot), surname_of(state, self.victim)
        return f"The squadron will remember {pilot}, who shot down {victim}"


def in_the_line(state: State, side: str, role: str | None = None) -> list[Unit]:
    """A side's units that have arrived and can still fly."""
    units = state.get(War).units
    return [
        unit
        for unit in the_theatre(state).units
        if unit.side == side and role in (None, unit.role)
        if unit.arrives <= today(state) and units[unit.name].strength
    ]


def change_strength(state: State, unit: str, change: int, cause: int, *, seen: int = 0) -> Events:
    strength = state.get(War).units[unit].strength
    if (change := max(change, -strength)) or seen:
        yield UnitStrengthChanged(unit, change, strength + change, seen, None, cause)


def leader_is_fit(state: State, unit: Unit) -> bool:
    leader = state.get(War).units[unit.name].leader
    return bool(unit.leader) and (leader is None or state.get(Pilot, leader).standing == "active")


def grudges_held(state: State) -> list[Grudge]:
    """One ends when its claim is denied, or goes to another pilot."""
    claims = ((grudge, state.get(Claim, grudge.claim)) for grudge in state.get(War).grudges)
    return [grudge for grudge, claim in claims if claim.share and grudge.pilot in claim.pilots]


def likely_pilots(state: State, unit: UnitState) -> list[int]:
    """Those who are fit, but for the leader. First come those with whom a score is to settle."""
    grudges = grudges_held(state)
    victims = Counter(grudge.pilot for grudge in grudges)
    players = {each.pilot for each in grudges if state.get(Pilot, each.victim).profile.player}
    fit = [id for id in unit.pilots if state.get(Pilot, id).standing == "active"]
    return sorted(
        (id for id in fit if id != unit.leader), key=lambda id: (id not in players, -victims[id])
    )


def muster(state: State, dice: Dice, force: Force) -> Deciding[list[Assignment]]:
    """A force's flights. Newcomers fill the places that the unit's survivors cannot."""
    theatre = the_theatre(state)
    unit, known = theatre.unit(force.unit), state.get(War).units[force.unit]
    side, count = theatre.side_of(unit), min(force.count, known.strength)
    if not count:
        return []
    leader = None
    if force.led and leader_is_fit(state, unit):
        leader = known.leader or (
            yield from enlist(state, dice, side, unit.name, "ace", name=unit.leader)
        )
    pilots = [*([leader] if leader else []), *likely_pilots(state, known)][:count]
    while len(pilots) < count:
        pilots.append((yield from enlist(state, dice, side, unit.name, unit.quality)))
    fleet = [id for id in known.aircraft if _can_fly(state, state.get(Aircraft, id))][:count]
    while len(fleet) < count:
        fleet.append((yield from deliver(state, dice, side, known.type)))
    yield UnitFlew(unit.name, tuple(pilots), tuple(fleet), leader)
    return [Assignment(aircraft, (pilot,)) for aircraft, pilot in zip(fleet, pilots, strict=True)]


def _can_fly(state: State, aircraft: Aircraft) -> bool:
    at_hand = aircraft.status == "in-service" and not aircraft.is_away_on(today(state))
    return at_hand and not is_down_to(state, aircraft, GROUNDED_AT)
