"""Who has to fly home in legs, how fast, and who is to blame."""

from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.leaks import who_holed
from tracker.games.dogfight.rules.damage.loss import Blame
from tracker.games.dogfight.rules.home.route import Journey, route_home
from tracker.games.dogfight.rules.plane import FlightView
from tracker.squadron.model.sortie import Ground, sortie_under_way

# The GM's roll, on each slow leg that begins there, for the enemy to find a straggler.
FOUND_OVER_SEA = 7
FOUND_OVER_HOSTILE_GROUND = 9
BOUNCED = -4
# The rounds of a leaking aircraft's reserve that a leg at less than full speed spends.
FUEL_FOR_A_SLOW_LEG = 3


def trouble_of(plane: FlightView) -> Blame | None:
    """The most pressing reason for which it cannot simply fly home."""
    flyer, airframe, pilot = plane.flyer, plane.airframe, plane.pilot
    wounded = Blame("pilot", pilot.wounds[-1].id if pilot.wounds else None, flyer.wounders)
    if pilot.hp <= 0:
        return wounded
    if airframe.hp <= 0:
        return Blame("airframe", airframe.last_hit, flyer.harm)
    if leak := leak_of(plane, "oil") or leak_of(plane, "fuel"):
        return leak
    if plane.engines_running < plane.design.engines:
        return Blame("airframe", None, flyer.harm)
    return wounded if plane.pilot_is_badly_wounded else None


def leak_of(plane: FlightView, fluid: str) -> Blame | None:
    leaks = plane.airframe.having(f"{fluid}-leak")
    return Blame(fluid, leaks[0].id, who_holed(plane, leaks)) if leaks else None


def planes_aloft(state: State) -> list[FlightView]:
    """Those in the fight, and those that have left it and are not yet down."""
    flights = sortie_under_way(state, rulebook.NAME).flights
    planes = (FlightView(state, flight) for flight in flights)
    return [plane for plane in planes if plane.airborne]


def limping(state: State) -> list[FlightView]:
    """Those that have legs to fly."""
    planes = planes_aloft(state) if rulebook.WAY_HOME.is_on(state) else []
    return [plane for plane in planes if plane.journey or trouble_of(plane)]


def journey_ahead(plane: FlightView) -> Journey:
    """Its way home, whether or not that has begun."""
    briefing = sortie_under_way(plane.state).briefing
    return plane.journey or Journey(0, route_home(briefing, plane.flight.camp))


def is_lame(plane: FlightView, engines_running: int) -> bool:
    """Whether it makes only half speed at full throttle."""
    shot_up = 3 * plane.airframe.hp < plane.design.hp or plane.airframe.slowed_by is not None
    return shot_up or 2 * engines_running <= plane.design.engines


def found_on(plane: FlightView, ground: Ground) -> int | None:
    """What the GM needs for the enemy to find a straggler there. None where they do not look."""
    if ground == plane.flight.camp:
        return None
    return FOUND_OVER_SEA if ground == "sea" else FOUND_OVER_HOSTILE_GROUND


def wingman_of(plane: FlightView) -> FlightView | None:
    """Whoever is staying with it, and is still able to."""
    id = plane.flyer.wingman
    flight = sortie_under_way(plane.state).flight_of(id) if id else None
    wingman = FlightView(plane.state, flight) if flight else None
    staying = wingman and wingman.airborne and wingman.flyer.stays_with == plane.id
    return wingman if staying and wingman and not trouble_of(wingman) else None


def needs_a_landing_roll(plane: FlightView) -> bool:
    damaged = plane.airframe.hp <= 0 or bool(plane.airframe.having("controls"))
    return damaged or plane.pilot_is_badly_wounded
