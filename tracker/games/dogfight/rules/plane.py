"""An aircraft's figures as they stand now, and the same aircraft in flight with its crew."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.core.dice.odds import Chances, chances
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rollers import standing_bonus
from tracker.core.errors import Refused
from tracker.core.names import surname_of
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.gamelib.ranged import SHOCK
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import Condition, DesignRecord
from tracker.games.dogfight.rules.damage.component_table import WORST_INSTRUMENTS
from tracker.games.dogfight.rules.design import Weapon
from tracker.games.dogfight.rules.fight import (
    Flyer,
    Mark,
    MarkKind,
    Pairing,
    live_pairings,
    the_fight,
    this_round,
)
from tracker.games.dogfight.rules.home.route import Journey
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import (
    Flight,
    Ground,
    current_flight,
    flight_in_the_air,
    flight_of,
    sortie_under_way,
)

WORST_SHOCK = 4


class GunGroup(NamedTuple):
    """Like guns that fire as one weapon. `guns` are their numbers."""

    weapon: Weapon
    station: str | None
    seat: int
    guns: list[int]


class AircraftView:
    """A live view of an aircraft, on the ground or in the air."""

    _supposed_throttle: bool | None = None
    _supposed_restart = False

    def __init__(self, state: State, id: int) -> None:
        self.state = state
        self.id = id
        self.aircraft = state.get(Aircraft, id)
        if self.aircraft.system != rulebook.NAME:
            raise Refused(f"{self.aircraft.name} flies by the {self.aircraft.system} rules.")
        self.design_record = state.get(DesignRecord, id)
        self.design = self.design_record.design
        self.airframe = state.get(Condition, id)

    @property
    def airborne(self) -> Flight | None:
        """Its flight, while that is in the fight or has yet to get home from it."""
        flight = current_flight(self.state, self.id)
        return flight if flight and _is_up(self.state, flight) else None

    @property
    def flyer(self) -> Flyer:
        return (self.airborne and the_fight(self.state).flyers.get(self.id)) or Flyer()

    @property
    def is_bomber(self) -> bool:
        return self.design.role == "bomber"

    @property
    def radio_works(self) -> bool:
        return not self.airframe.having("radio")

    @property
    def engines_running(self) -> int:
        if self._supposed_restart:
            return self.design.engines
        return sum(engine.state == "running" for engine in self.airframe.engines)

    @property
    def speed(self) -> int:
        return self._powered(self.design.speed)

    @property
    def accel(self) -> int:
        return self._powered(self.design.accel)

    @property
    def yards_per_second(self) -> int:
        return self.speed // 2

    def as_it_would_fly(self) -> "AircraftView":
        """Between its sorties, with the engines running that a take-off would start again."""
        view, is_out = AircraftView(self.state, self.id), current_flight(self.state, self.id)
        view._supposed_restart = self.aircraft.status == "in-service" and not is_out
        return view

    def handling(self) -> list[Modifier]:
        hits = [rulebook.CONTROLS(-1, defect.id) for defect in self.airframe.having("controls")]
        return [rulebook.HANDLING(self.design.handling, self.design_record.drawn), *hits]

    def instruments(self) -> list[Modifier]:
        hits = self.airframe.having("instruments")[:WORST_INSTRUMENTS]
        return [rulebook.INSTRUMENTS(-1, defect.id) for defect in hits]

    def unbroken_guns(self) -> list[int]:
        broken = {defect.part for defect in self.airframe.having("weapon")}
        return [gun for gun in range(len(self.airframe.ammunition)) if gun not in broken]

    def first_sound_engine(self) -> int:
        """The number of the first engine with no oil leak, or 1 if they all leak."""
        engines = enumerate(self.airframe.engines, 1)
        return next((number for number, engine in engines if engine.oil_rounds is None), 1)

    def gun_groups(self, *, ready: bool = True) -> list[GunGroup]:
        """With `ready`, only the guns that can fire now."""
        frame = self.airframe
        stopped = {defect.part for defect in frame.having("weapon")}.union(frame.jammed)
        groups: dict[tuple[Weapon, str | None], GunGroup] = {}
        first = 0
        for battery in self.design.guns:
            guns = list(range(first, first + battery.count))
            first += battery.count
            if ready:
                guns = [gun for gun in guns if frame.ammunition[gun] and gun not in stopped]
            if guns:
                group = GunGroup(battery.weapon, battery.station, battery.seat, [])
                groups.setdefault((battery.weapon, battery.station), group).guns.extend(guns)
        return list(groups.values())

    def fixed_guns(self) -> list[GunGroup]:
        return [group for group in self.gun_groups() if group.station is None]

    def reaches(self, yards: int) -> bool:
        """Whether any fixed gun that can fire carries so far."""
        return any(yards <= group.weapon.max_range for group in self.fixed_guns())

    def _powered(self, full: int) -> int:
        share = full * self.engines_running // self.design.engines
        if self.airframe.slowed_by:
            share //= 2
        half = self.flyer.throttled if self._supposed_throttle is None else self._supposed_throttle
        return share // 2 if half else share


class FlightView(AircraftView):
    """An aircraft on the sortie under way."""

    def __init__(self, state: State, flight: Flight) -> None:
        super().__init__(state, flight.aircraft)
        self.flight = flight
        self.pilot = state.get(Pilot, flight.pilot)

    @property
    def name(self) -> str:
        return surname_of(self.state, self.pilot.id)

    @property
    def airborne(self) -> Flight | None:
        return self.flight if self.flight.flying or _is_up(self.state, self.flight) else None

    @property
    def journey(self) -> Journey | None:
        """Its way home, once that has begun."""
        return _journey_of(self.state, self.flight)

    @property
    def ground_below(self) -> Ground:
        if journey := self._journey_shared():
            return journey.route.ground_at(journey.flown, self.flight.camp)
        return sortie_under_way(self.state).briefing.over

    @property
    def miles_from_base(self) -> int | None:
        """None until it has begun the way home."""
        journey = self._journey_shared()
        return journey.route.miles - journey.flown if journey else None

    def _journey_shared(self) -> Journey | None:
        """A wingman is wherever the straggler is."""
        straggler = self.flyer.stays_with
        if self.journey or not straggler or self.flight.flying:
            return self.journey
        return _journey_of(self.state, flight_of(self.state, straggler))

    @property
    def pilot_is_badly_wounded(self) -> bool:
        return 3 * self.pilot.hp < self.pilot.profile.hp

    @property
    def fp_left(self) -> int:
        return self.pilot.profile.fp - the_fight(self.state).fatigue.get(self.pilot.id, 0)

    def attacks(self) -> list[Pairing]:
        """The pairings in which it is the Attacker."""
        return [each for each in live_pairings(self.state) if each.attacker == self.pilot.id]

    def pursuers(self) -> list[Pairing]:
        """The pairings in which it is the Defender."""
        return [each for each in live_pairings(self.state) if each.defender == self.pilot.id]

    @property
    def is_paired(self) -> bool:
        return bool(self.attacks() or self.pursuers())

    def at_throttle(self, *, half: bool) -> "FlightView":
        """The same aircraft, as it would be at that setting."""
        view = FlightView(self.state, self.flight)
        view._supposed_throttle = half
        return view

    def chances(self, purpose: Purpose, skill: int, *terms: Modifier) -> Chances:
        """The odds of a roll of its pilot's, with the traits that the dice would add."""
        bonus = standing_bonus(self.state, self.pilot.id, purpose)
        return chances(skill + bonus + sum(term.value for term in terms))

    @property
    def is_caught_unaware(self) -> bool:
        """Whether it gets no Dodge against the next burst, for not knowing of the enemy."""
        return self.flyer.unaware and not rulebook.UNAWARE_DODGE.is_on(self.state)

    def crew(self) -> list[Pilot]:
        """The named people aboard who are alive."""
        aboard = (self.state.get(Pilot, member) for member in self.flight.crew)
        return [person for person in aboard if person.status != "killed"]

    def is_awake(self, person: Pilot) -> bool:
        return person.status != "killed" and person.id not in self.flight.unconscious

    def marks(self, kind: MarkKind, person: int | None = None) -> list[Mark]:
        """What holds for the pilot, or another `person`, in this round."""
        who, now = person or self.pilot.id, this_round(self.state)
        marks = the_fight(self.state).marks
        return [m for m in marks if m.kind == kind and m.pilot == who and m.round == now]

    def shock(self, person: int | None = None) -> Iterator[Modifier]:
        left = WORST_SHOCK
        for wound in self.marks("shock", person):
            felt = min(wound.value, left)
            left -= felt
            yield SHOCK(-felt, wound.cause)

    def in_the_contest(self) -> list[Modifier]:
        """What holds for this round's contest alone."""
        return [*self.shock(), *self.after_a_long_burst(this_round(self.state))]

    def after_a_long_burst(self, round: int) -> list[Modifier]:
        """The longer the shot, the longer he has had to fly straight and level for it."""
        burst = the_fight(self.state).last_bursts.get(self.id)
        if burst and burst.round == round - 1 and rulebook.LONG_BURSTS.is_on(self.state):
            return [rulebook.STEADY(-(burst.range // 100), burst.id)]
        return []

    def on_piloting(self) -> list[Modifier]:
        """What every Piloting roll takes. Shock has passed by the way home."""
        shock = self.shock() if self.flight.flying else ()
        return [*self.handling(), *self.instruments(), *shock]


def plane_of(state: State, pilot: int) -> FlightView:
    """The aircraft that someone is aboard, which must still be in the fight."""
    sortie_under_way(state, rulebook.NAME)
    return FlightView(state, flight_in_the_air(state, pilot))


def plane_aloft(state: State, member: int) -> FlightView:
    """The aircraft that someone is aboard, in the fight or on its way home."""
    sortie_under_way(state, rulebook.NAME)
    plane = FlightView(state, flight_of(state, member))
    if plane.journey and plane.journey.landed:
        raise Refused(f"{plane.name} has landed.")
    return plane if plane.airborne else plane_of(state, member)


def _journey_of(state: State, flight: Flight) -> Journey | None:
    flyer = the_fight(state).flyers.get(flight.aircraft)
    journey = flyer.journey if flyer else None
    return journey if journey and journey.id > flight.returned else None


def _is_up(state: State, flight: Flight) -> bool:
    if flight.status != "left" or not rulebook.WAY_HOME.is_on(state):
        return flight.flying
    journey = _journey_of(state, flight)
    return not (journey and journey.landed)


def planes_flying(state: State) -> list[FlightView]:
    flights = sortie_under_way(state, rulebook.NAME).flights
    return [FlightView(state, flight) for flight in flights if flight.flying]
