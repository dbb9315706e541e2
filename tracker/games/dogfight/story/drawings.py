"""A dogfight's pairings as tracks, and its damage as plans."""

from collections.abc import Iterator

from tracker.games.dogfight import readout
from tracker.games.dogfight.rules.airframe import Condition, DefectSuffered, DesignRecord
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.games.dogfight.rules.damage.leaks import FuelCounted
from tracker.games.dogfight.rules.home.journey import ReserveSpent, TanksRanDry
from tracker.games.dogfight.rules.manoeuvring.attacks import AttackFlown
from tracker.games.dogfight.rules.manoeuvring.contest import RangeChanged, RangeHeld
from tracker.games.dogfight.rules.manoeuvring.pairings import (
    PairingEnded,
    PairingFormed,
    RolesSettled,
)
from tracker.games.dogfight.rules.plane import AircraftView
from tracker.games.dogfight.story.combats import Volley, beats_of
from tracker.reports.chart import Mark, MarkKind, Point, Track
from tracker.reports.plan import Flaw, Part, Plan, Strike
from tracker.reports.prose import dates_spelt_out
from tracker.reports.sortie_data import Fact, SortieData
from tracker.squadron.model.sortie import Flight
from tracker.squadron.model.sortie_events import AircraftDowned, FlightLeft
from tracker.squadron.readings import Gauge

# The share of an aircraft's HP above which a hit is drawn large.
_HEAVY = 5


def tracks_of(data: SortieData, facts: list[Fact]) -> list[Track]:
    tracks: dict[int, Track] = {}
    ended: dict[int, int] = {}

    def mark(track: Track, fact: Fact, kind: MarkKind, pilot: int, hits: int = 0) -> None:
        yards = track.points[-1].range
        track.marks.append(Mark(fact.round, yards, kind, pilot, fact.seq, fact.words, hits))

    def befall(fact: Fact, kind: MarkKind, only: Track | None = None) -> None:
        pilot = data.flight_of_owner(fact).pilot
        for track in [only] if only else tracks.values():
            if pilot in track.pilots and ended.get(track.id, fact.round) == fact.round:
                mark(track, fact, kind, pilot)
                if kind != "leak":
                    track.reach(track.points[-1]._replace(round=fact.round))
                    ended[track.id] = fact.round

    for beat in beats_of(facts):
        if isinstance(beat, Volley):
            track, hits = tracks[beat.first.pairing], len(beat.hits)
            if hits or not beat.first.station:
                mark(track, beat.leading, "hit" if hits else "miss", beat.first.shooter, hits)
            for leak in [fact for fact in beat.facts if _is_leak(fact)][:1]:
                befall(leak, "leak", track)
            continue
        match beat.event:
            case PairingFormed(attacker=attacker, defender=defender, range=range):
                start = Point(beat.round, range, attacker)
                tracks[beat.seq] = Track(beat.seq, (attacker, defender), [start])
            case (
                RangeChanged() | RangeHeld() | RolesSettled() | AttackFlown(how="dive-through")
            ) as move:
                tracks[move.pairing].reach(Point(beat.round, move.range, move.attacker))
            case PairingEnded(pairing=pairing):
                tracks[pairing].reach(tracks[pairing].points[-1]._replace(round=beat.round))
                ended[pairing] = beat.round
            case AircraftDowned():
                befall(beat, "loss")
            case FlightLeft():
                befall(beat, "left")
            case _ if _is_leak(beat):
                befall(beat, "leak")
    return [track for track in tracks.values() if _is_worth_drawing(track)]


def plan_of(data: SortieData, flight: Flight) -> Plan:
    id = flight.aircraft
    design = data.record.landing.get(DesignRecord, id).design
    airframe = data.record.landing.get(Condition, id)
    plan = Plan(flight, data.type_of(id), [], [], engines=design.engines)
    for fact, hit in data.each(AircraftHit):
        if hit.aircraft == id:
            size = bool(hit.injury) + (_HEAVY * hit.injury > design.hp) if fact.own else 1
            plan.strikes.append(Strike(hit.location, fact.seq, fact.words, size))
    if not data.sees(id):
        for fact, leak in data.each(DefectSuffered):
            words = f"trailing {COMPONENTS[leak.kind].trail}"
            stands = leak.aircraft == id and airframe.having(leak.kind)
            if stands and all(flaw.words != words for flaw in plan.flaws):
                plan.flaws.append(
                    Flaw(words, fact.seq, COMPONENTS[leak.kind].drawn_at, leak.part or 0)
                )
        return plan
    faults = [fault for fault in data.faults(flight) if fault.repair != "hp"]
    defects = [
        each for each in airframe.defects if data.record.is_its_damage(each.cause or each.id)
    ]
    for defect, fault in zip(defects, faults, strict=True):
        words = dates_spelt_out(fault.text.removesuffix(f" in sortie {data.sortie.number}"))
        in_the_nose = defect.kind == "weapon" and design.barrels[defect.part or 0].place == "body"
        part: Part = "vitals" if in_the_nose else COMPONENTS[defect.kind].drawn_at
        plan.flaws.append(Flaw(words, defect.id, part, defect.part or 0))
    if data.sortie.recorded:
        hits = (fault for fault in data.faults(flight) if fault.repair == "hp")
        plan.flaws += [Flaw(f"down to {fault.text}", fault.cause) for fault in hits]
        return plan
    if airframe.hp < design.hp and not (plan.flaws or plan.strikes):
        plan.flaws.append(Flaw(f"{design.hp - airframe.hp} HP lost", airframe.last_hit))
    view = AircraftView(data.record.landing, id)
    plan.gauges = [readout.hp_gauge(view), readout.ammunition_gauge(view)]
    if oil := readout.oil_trouble(view):
        plan.gauges.append(Gauge("Oil", oil, alarm=True, remark=True))
    if airframe.having("fuel-leak"):
        plan.gauges += _fuel_gauge(data, id)
    return plan


def _fuel_gauge(data: SortieData, aircraft: int) -> Iterator[Gauge]:
    """The way home spends what the fight has left on the counter."""
    counts: list[tuple[Fact, FuelCounted | ReserveSpent]] = [
        *data.each(FuelCounted),
        *data.each(ReserveSpent),
    ]
    fuel = [each.rounds_left for _, each in counts if each.aircraft == aircraft]
    if any(dry.aircraft == aircraft for _, dry in data.each(TanksRanDry)):
        yield Gauge("Fuel", "tanks dry", True, 0, max(fuel, default=0))
    elif fuel:
        yield Gauge("Fuel", f"counter {fuel[-1]}", True, fuel[-1], max(fuel))


def _is_leak(fact: Fact) -> bool:
    return isinstance(fact.event, DefectSuffered) and bool(COMPONENTS[fact.event.kind].trail)


def _is_worth_drawing(track: Track) -> bool:
    lasted = track.points[-1].round > track.points[0].round
    return lasted or any(mark.kind in ("hit", "miss") for mark in track.marks)
