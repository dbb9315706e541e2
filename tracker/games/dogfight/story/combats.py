"""Untangling a dogfight into combats, each of which can be told from its start to its end."""

from dataclasses import dataclass, field

from tracker.core.event import Event
from tracker.games.dogfight.rules.airframe import DefectAverted, DefectSuffered, GunJammed
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.games.dogfight.rules.damage.leaks import FuelCounted
from tracker.games.dogfight.rules.damage.occupants import ArmourHeld, CrewmanHit, OccupantsMissed
from tracker.games.dogfight.rules.damage.wounds import ShockFelt
from tracker.games.dogfight.rules.fight import PairingEvent
from tracker.games.dogfight.rules.guns.bursts import BurstFired, HitsDodged
from tracker.games.dogfight.rules.manoeuvring.attacks import AttackFlown
from tracker.games.dogfight.rules.manoeuvring.contest import RangeChanged, RangeHeld
from tracker.games.dogfight.rules.manoeuvring.pairings import PairingEnded, PairingFormed
from tracker.reports.sortie_data import Fact, SortieData
from tracker.squadron.model.pilot_events import PilotWounded
from tracker.squadron.model.sortie_events import AircraftDowned, FlightLeft

_EFFECTS = (
    HitsDodged,
    AircraftHit,
    DefectSuffered,
    DefectAverted,
    FuelCounted,
    OccupantsMissed,
    ArmourHeld,
    CrewmanHit,
    PilotWounded,
    ShockFelt,
    GunJammed,
)


@dataclass
class Volley:
    """All that one aircraft fired at one target in one command, and what it did."""

    first: BurstFired
    facts: list[Fact]

    @property
    def bursts(self) -> list[tuple[Fact, BurstFired]]:
        return [(f, f.event) for f in self.facts if isinstance(f.event, BurstFired)]

    @property
    def hits(self) -> list[tuple[Fact, AircraftHit]]:
        return [(f, f.event) for f in self.facts if isinstance(f.event, AircraftHit)]

    @property
    def dodges(self) -> list[Fact]:
        return [fact for fact in self.facts if isinstance(fact.event, HitsDodged)]

    @property
    def shots(self) -> int:
        return sum(burst.shots for _, burst in self.bursts)

    @property
    def leading(self) -> Fact:
        """The burst that came nearest."""
        return max(self.bursts, key=lambda burst: burst[1].hits)[0]

    def takes_in(self, fact: Fact) -> bool:
        event, first = fact.event, self.first
        if fact.command != self.facts[0].command:
            return False
        if isinstance(event, BurstFired):
            return (event.pairing, event.aircraft) == (first.pairing, first.aircraft)
        return isinstance(event, _EFFECTS)


Beat = Fact | Volley


@dataclass
class Combat:
    """Pairings that shared an aircraft while they lasted, and all that befell those in them.

    At each of the `arrivals`, a pairing brings in someone from a fight that has yet to be told.
    """

    beats: list[Beat] = field(default_factory=list)
    pairings: list[int] = field(default_factory=list)
    pilots: list[int] = field(default_factory=list)
    arrivals: list[int] = field(default_factory=list)


def first_fact(beat: Beat) -> Fact:
    return beat.facts[0] if isinstance(beat, Volley) else beat


def without_idle_attacks(beats: list[Beat]) -> list[Beat]:
    """An attacker who was shaken off, came again and was shaken off again has done nothing new."""
    formed = {f.seq: f.event for f in map(first_fact, beats) if isinstance(f.event, PairingFormed)}
    pairs = [(each.attacker, each.defender) for each in formed.values()]
    again = {id for place, id in enumerate(formed) if pairs[place] in pairs[:place]}
    own: dict[int, list[Event]] = {id: [] for id in again}
    for fact in map(first_fact, beats):
        own.get(getattr(fact.event, "pairing", 0), []).append(fact.event)
    idle = {
        id
        for id, events in own.items()
        if events and isinstance(events[-1], PairingEnded)
        if all(isinstance(event, RangeChanged | RangeHeld | AttackFlown) for event in events[:-1])
    }
    return [
        beat
        for beat in beats
        if getattr((fact := first_fact(beat)).event, "pairing", None) not in idle
        if not (isinstance(fact.event, PairingFormed) and fact.seq in idle)
    ]


def beats_of(facts: list[Fact]) -> list[Beat]:
    beats: list[Beat] = []
    for fact in facts:
        if beats and isinstance(beats[-1], Volley) and beats[-1].takes_in(fact):
            beats[-1].facts.append(fact)
        else:
            beats.append(Volley(fact.event, [fact]) if isinstance(fact.event, BurstFired) else fact)
    return beats


def untangle(data: SortieData, facts: list[Fact]) -> tuple[list[Beat], list[Combat], list[Beat]]:
    """What came before any pairing, the combats, and what befell those who were in none."""
    before = Combat()
    combats: list[Combat] = []
    of_pairing: dict[int, Combat] = {}
    of_pilot: dict[int, Combat] = {}
    last_seen: dict[int, int] = {}
    live: dict[int, set[int]] = {}
    pairs: dict[int, set[int]] = {}
    apart: list[tuple[int, Beat]] = []
    for beat in beats_of(facts):
        fact = first_fact(beat)
        event = fact.event
        pairing = event.pairing if isinstance(event, PairingEvent | BurstFired) else None
        if isinstance(event, PairingFormed):
            pairing, pair = fact.seq, {event.attacker, event.defender}
            shared = [of_pairing[id] for id, others in live.items() if others & pair]
            latest = of_pilot.get(event.attacker)
            again = [latest] if latest and latest is of_pilot.get(event.defender) else []
            if not (shared or again):
                combats.append(Combat())
            combat = of_pairing[pairing] = (shared or again or combats[-1:])[0]
            combat.pairings.append(pairing)
            elsewhere = (last_seen[p] for p in pair if of_pilot.get(p, combat) is not combat)
            if max(elsewhere, default=0) > max(combat.arrivals or combat.pairings[:1]):
                combat.arrivals.append(pairing)
            combat.pilots += [p for p in (event.attacker, event.defender) if p not in combat.pilots]
            live[pairing] = pairs[pairing] = pair
            combat.beats += [each for pilot, each in apart if pilot in pair]
            apart = [(pilot, each) for pilot, each in apart if pilot not in pair]
        if pairing in of_pairing:
            combat = of_pairing[pairing]
            of_pilot.update(dict.fromkeys(pairs[pairing], combat))
            last_seen.update(dict.fromkeys(pairs[pairing], fact.seq))
        elif not combats:
            combat = before
        elif not fact.owner:
            combat = combats[-1]
        elif (pilot := data.flight(fact.owner).pilot) in of_pilot:
            combat = of_pilot[pilot]
        else:
            apart.append((pilot, beat))
            continue
        combat.beats.append(beat)
        if isinstance(event, PairingEnded):
            live.pop(event.pairing, None)
        elif isinstance(event, AircraftDowned | FlightLeft):
            live = {id: pair for id, pair in live.items() if event.pilot not in pair}
    return before.beats, combats, [beat for _, beat in apart]
