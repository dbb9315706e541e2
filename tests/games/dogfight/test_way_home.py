"""The way home. Bell has Piloting 13 and a Spitfire with 66 HP, HT 10 and Handling +2."""

import pytest

from tests.duel import Duel
from tracker.core.errors import NothingToDo, Refused
from tracker.core.sandbox import Sandbox
from tracker.games.dogfight.rules.damage.leaks import Throttle
from tracker.games.dogfight.rules.home.choices import BailOut, PutDown, SetCourse, StayWith
from tracker.games.dogfight.rules.home.journey import GotHome, LegFlown, StragglerEscaped
from tracker.games.dogfight.rules.home.legs import FlyLeg
from tracker.games.dogfight.rules.home.prospects import prospect_of, way_taken
from tracker.games.dogfight.rules.home.route import Course, Route, route_home
from tracker.games.dogfight.rules.manoeuvring.pairings import Leave
from tracker.games.dogfight.rules.plane import plane_aloft
from tracker.games.dogfight.rules.standing.orders import Orders, SetStandingOrders
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.model.sortie import Briefing, flight_of
from tracker.squadron.model.sortie_events import AircraftDowned
from tracker.squadron.sorties.auto import standing_commands
from tracker.squadron.sorties.flying import EndSortie

UNSEEN = {"gm.straggler": 18}


def holed(*defects, fuel=7, points=0, pace=None, duel=None, **briefing):
    """Bell has left the fight, by default 60 miles out: 45 of sea and then 15 of land."""
    duel = (duel or Duel("war")).take_off(**{"over": "sea", "distance": 60} | briefing)
    for defect in defects:
        duel.damage("bell", defect, {"bell.fuel": fuel} if defect == "fuel-leak" else None)
    if points:
        duel.damage("bell", "hp", points=points)
    duel.when(Leave(duel["bell"]))
    return duel.when(SetCourse(duel["bell"], pace)) if pace else duel


def bell(duel):
    return plane_aloft(duel.state, duel["bell"])


@pytest.mark.parametrize(
    ("briefing", "camp", "route"),
    [
        ({}, "home", Route(0, 0, 30)),
        ({"over": "sea", "distance": 60}, "enemy", Route(0, 45, 15)),
        ({"over": "enemy", "distance": 80}, "home", Route(20, 40, 20)),
        ({"over": "enemy", "distance": 80, "sea": 0}, "home", Route(60, 0, 20)),
        ({"distance": 10, "enemy_distance": 100, "sea": 22}, "enemy", Route(53, 22, 25)),
    ],
)
def test_the_route_is_hostile_ground_then_sea_then_the_last_quarter(briefing, camp, route):
    assert route_home(Briefing("Patrol", **briefing), camp) == route


def test_a_long_way_has_four_longer_legs():
    assert [Route(0, 0, miles).leg(0) for miles in (10, 120, 400)] == [30, 30, 100]


def test_a_sound_aircraft_simply_gets_there():
    duel = holed()
    with pytest.raises(NothingToDo):
        duel.when(FlyLeg())
    assert not duel.when(EndSortie()).happened(LegFlown)


def test_without_the_switch_leaving_is_safe():
    duel = holed("oil-leak", points=100, duel=Duel())
    with pytest.raises(Refused, match="switch is off"):
        duel.when(FlyLeg())
    assert not duel.when(EndSortie()).rolls("bell.oil")


def test_at_full_throttle_every_leg_rolls_the_oil_counter():
    duel = holed("oil-leak", pace="race")
    duel.when(EndSortie(), {"bell.oil": [10, 9]})
    assert [roll.target for roll in duel.rolls("bell.oil")] == [10, 10 - 1]
    assert [leg.miles for leg in duel.happened(LegFlown)] == [30, 30]
    assert duel.happened(GotHome)


def test_at_half_throttle_there_is_no_roll_but_twice_the_legs_and_the_enemy_looks():
    duel = holed("oil-leak", pace="nurse").when(EndSortie(), {"gm.straggler": [8, 8, 8]})
    assert [leg.miles_left for leg in duel.happened(LegFlown)] == [45, 30, 15, 0]
    assert [roll.target for roll in duel.rolls("gm.straggler")] == [7, 7, 7]
    assert not duel.rolls("bell.oil")


def test_a_stall_over_the_sea_is_a_ditching_and_a_dinghy():
    duel = holed("oil-leak", pace="race").when(FlyLeg(), {"bell.oil": 11, "bell.landing": 11})
    flight = duel.flight("bell")
    assert duel.target("bell.landing") == 13 + 2 - 4
    assert (flight.out_how, flight.came_down_on, flight.lost_to) == ("ditched", "sea", "oil")
    assert duel.when(EndSortie(), {"bell.rescue": 13}).target("bell.rescue") == 11 + 2
    assert (duel.pilot("bell")["status"], duel.aircraft("bell")["status"]) == ("active", "lost")


@pytest.mark.parametrize("over", ["sea", "home"])
def test_a_critical_failure_in_a_forced_landing_kills(over):
    duel = holed("oil-leak", over=over)
    assert (
        duel.when(PutDown(duel["bell"]), {"bell.landing": 18}).pilot("bell")["status"] == "killed"
    )


def test_a_stall_past_the_coast_saves_pilot_and_aircraft():
    duel = holed("oil-leak", pace="race", distance=40)
    duel.when(EndSortie(), {"bell.oil": 11, "bell.landing": 15})
    assert not duel.rolls("bell.rescue")
    assert duel.aircraft("bell")["status"] == "in-service"


def test_a_stall_on_the_last_leg_is_a_glide_in():
    duel = holed("oil-leak", pace="race", distance=30)
    duel.when(FlyLeg(), {"bell.oil": 11, "bell.landing": 16})
    assert duel.target("bell.landing") == 13 + 2 + 4 - 2
    assert duel.happened(GotHome)


def test_a_fuel_leak_has_just_enough_at_full_speed():
    duel = holed("fuel-leak", fuel=2, distance=400).when(EndSortie())
    assert (len(duel.happened(LegFlown)), len(duel.happened(GotHome))) == (4, 1)


def test_each_slow_leg_spends_three_of_the_reserve_and_then_the_engine_stops():
    duel = holed("oil-leak", "fuel-leak", fuel=5, pace="nurse").when(FlyLeg(), UNSEEN)
    assert duel.aircraft("bell")["fuel_rounds_left"] == 5 - 3
    duel.when(FlyLeg(), {"bell.landing": 9})
    assert (duel.flight("bell").lost_to, duel.flight("bell").came_down_on) == ("fuel", "sea")


@pytest.mark.parametrize(("points", "miles"), [(44, 30), (45, 15)])
def test_under_a_third_of_its_hp_it_makes_half_speed(points, miles):
    duel = holed("fuel-leak", points=points, pace="race").when(FlyLeg(), UNSEEN)
    assert duel.happened(LegFlown)[0].miles == miles


def test_at_0_hp_every_leg_rolls_the_airframe_and_the_landing_is_harder():
    duel = holed(points=66, pace="race", over="home", distance=30)
    duel.when(EndSortie(), {"bell.airframe": [10, 10], "bell.landing": 17})
    assert duel.target("bell.landing") == 13 + 2 + 4 - 2
    assert duel.aircraft("bell")["status"] == "lost"


def test_damaged_controls_need_only_a_landing_roll():
    duel = holed("controls").when(EndSortie(), {"bell.landing": 16})
    assert (duel.target("bell.landing"), duel.happened(LegFlown)) == (13 + 2 - 1 + 4, [])


def test_a_straggler_who_is_found_must_get_away():
    duel = holed("oil-leak", pace="nurse", over="enemy", visibility=-2)
    duel.when(FlyLeg(), {"gm.straggler": 7, "bell.escape": 12, "bell.parachute": 9})
    assert (duel.target("gm.straggler"), duel.target("bell.escape")) == (9 - 2, 13 + 2 - 4)
    assert duel.flight("bell").out_how == "shot down as a straggler"


def with_a_wingman():
    duel = holed("oil-leak", pace="nurse", duel=Duel("war").add("moss", "RAF", "spitfire-1"))
    return duel.when(StayWith(duel["moss"], duel["bell"]))


def test_a_wingman_may_drive_the_enemy_off():
    duel = with_a_wingman().when(FlyLeg(), {"gm.straggler": 7, "moss.escape": 12 + 2 - 4})
    assert duel.happened(StragglerEscaped)[0].by == duel["moss"]


def test_a_wingman_who_fails_by_five_is_shot_down_where_the_straggler_is():
    dice = {"gm.straggler": 7, "moss.escape": 15, "moss.parachute": 9, "bell.escape": 9}
    duel = with_a_wingman().when(FlyLeg(), dice)
    assert (duel.flight("moss").came_down_on, duel.flight("bell").status) == ("sea", "left")


def test_from_the_nearer_field_the_aircraft_is_away_three_days():
    duel = holed("fuel-leak")
    duel.when(SetCourse(duel["bell"], "race", divert=True)).when(EndSortie())
    assert [leg.miles for leg in duel.happened(LegFlown)] == [30, 15]
    assert readiness(duel.state, "RAF")[0].unserviceable[0].outlook == "back on 1940-07-13"
    with pytest.raises(Refused, match="another airfield"):
        duel.when(Advance(2)).take_off()
    duel.when(Advance(1)).take_off()


def test_on_the_way_home_the_throttle_sets_the_course():
    duel = holed("oil-leak")
    assert way_taken(bell(duel.when(Throttle(duel["bell"], half=False)))) == Course("race")


def test_anyone_in_the_air_may_bail_out_and_nobody_who_has_landed():
    duel = Duel().start()
    duel.when(BailOut(duel["keller"]), {"keller.parachute": 9})
    assert duel.flight("keller").lost_to == "abandoned"
    home = holed("fuel-leak", distance=30).when(FlyLeg())
    with pytest.raises(Refused, match="has landed"):
        home.when(BailOut(home["bell"]))


def test_the_odds_of_racing_and_of_nursing_are_those_of_the_rules():
    """A 10 or less is 108 in 216, a 9 or less 81, a 7 or less 35, and an 11 or less 135."""
    plane = bell(holed("oil-leak"))
    # On the last leg only a fire, on 17 or 18, and then only a 17 or 18 in the glide, loses it.
    last_leg = 81 / 216 + (216 - 81 - 4) / 216 * 212 / 216
    assert prospect_of(plane, Course("race")).home == pytest.approx(108 / 216 * last_leg)
    caught = 35 / 216 * (1 - 135 / 216)
    assert prospect_of(plane, Course("nurse")).home == pytest.approx((1 - caught) ** 3)


def test_standing_orders_nurse_an_oil_leak_unless_the_fuel_will_not_last():
    assert way_taken(bell(holed("oil-leak"))).pace == "nurse"
    assert way_taken(bell(holed("oil-leak", "fuel-leak", fuel=2))).pace == "race"


def test_standing_orders_make_for_the_nearer_field_even_when_that_is_a_slim_chance():
    """At 0 HP each slow leg needs HT 10: four legs to the coast, or six to base."""
    plane = bell(holed(points=70, over="enemy", distance=80))
    assert way_taken(plane) == Course("race", divert=True)


@pytest.mark.parametrize(
    ("order", "how"), [("best", "ditched"), ("never", "ditched"), ("always", "abandoned")]
)
def test_one_who_cannot_reach_the_coast_comes_down_as_the_standing_orders_say(order, how):
    """A ditching leaves a dinghy, so it is the better way."""
    duel = holed("fuel-leak", fuel=4, points=50)
    duel.when(SetStandingOrders(duel["bell"], Orders(leave_at=0, bail_out=order)))
    duel.when(EndSortie(), UNSEEN | {"bell.landing": 5, "bell.parachute": 5, "bell.rescue": 5})
    assert [loss.how for loss in duel.happened(AircraftDowned)] == [how]


@pytest.mark.parametrize(
    ("type", "defects", "points", "pace"),
    [
        ("bf-110c", ["oil-leak", "oil-leak", "fuel-leak", "controls"], 0, "race"),
        ("spitfire-1", ["fuel-leak"], 50, "race"),
    ],
)
def test_the_odds_shown_are_how_often_it_gets_home(type, defects, points, pace):
    duel = Duel("war").bell(type=type)
    duel = holed(*defects, fuel=9, points=points, pace=pace, over="enemy", duel=duel)
    runs, home = 300, 0
    for seed in range(runs):
        sandbox = Sandbox(duel.state, seed)
        flight = flight_of(sandbox.state, duel["bell"])
        sandbox.execute_unchecked(EndSortie())
        home += flight.status == "landed"
    assert home / runs == pytest.approx(prospect_of(bell(duel), Course(pace)).home, abs=0.07)


def test_a_round_of_auto_is_one_leg():
    duel = holed("fuel-leak", distance=120)
    for command in standing_commands(lambda: duel.state, rounds=1):
        duel.when(command)
    assert bell(duel).journey.flown == 30
