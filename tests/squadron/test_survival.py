"""What becomes of those who come down."""

import pytest

from tests.duel import book
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.design import design_from
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.workshop import AddAircraft
from tracker.importers.assemble_flights import parse_assignment
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.pilots.health import SetPilotStatus, WoundPilot
from tracker.squadron.sorties.flying import EndSortie, StartSortie


def fly_again(station, name, side):
    station.when(AddAircraft("spare", side, design_from(book(), "hurricane-1")))
    flights = (parse_assignment(station.state, f"{name}:spare"),)
    return station.when(StartSortie(Briefing("Again"), flights))


@pytest.mark.parametrize(
    ("over", "name", "side"),
    [("home", "bell", "RAF"), ("home", "keller", "Luftwaffe"), ("enemy", "keller", "Luftwaffe")],
)
def test_a_survivor_who_is_in_no_peril_flies_again_without_a_roll(station, over, name, side):
    station.take_off(over=over).shoot_down(name).when(EndSortie())
    assert not station.rolls(f"{name}.evasion")
    assert fly_again(station, name, side).pilot(name)["sorties"] == 2


@pytest.mark.parametrize("over", ["home", "enemy", "sea"])
def test_a_pilot_whose_parachute_fails_stays_dead(station, over):
    station.take_off(over=over).shoot_down("bell", parachute=18)
    station.when(EndSortie(), {"bell.rescue": 3, "bell.evasion": 3}).when(Advance(100))
    assert station.pilot("bell")["status"] == "killed"
    with pytest.raises(Refused, match="dead"):
        fly_again(station, "bell", "RAF")
    with pytest.raises(Refused, match="dead"):
        station.when(SetPilotStatus(station["bell"], "active"))


@pytest.mark.parametrize(
    ("over", "purpose", "total", "status"),
    [
        ("enemy", "evasion", 9, "missing"),
        ("enemy", "evasion", 10, "captured"),
        ("sea", "rescue", 11, "active"),
        ("sea", "rescue", 12, "missing"),
        ("sea", "rescue", 17, "killed"),
    ],
)
def test_enemy_ground_and_the_sea_each_take_a_roll(station, over, purpose, total, status):
    station.take_off(over=over).shoot_down("bell")
    assert station.pilot("bell")["status"] == "active"
    station.when(EndSortie(), {f"bell.{purpose}": total})
    assert station.pilot("bell")["status"] == status


def test_the_wounded_roll_at_minus_two(station):
    station.when(WoundPilot(station["bell"], 1, "cut"))
    station.take_off(over="sea").shoot_down("bell").when(EndSortie())
    assert station.target("bell.rescue") == 9


def test_by_a_house_rule_the_enemy_is_captured_on_home_ground(station):
    station.house(take_prisoners=True).take_off().shoot_down("bell").shoot_down("keller")
    station.when(EndSortie())
    assert [station.pilot(name)["status"] for name in ("bell", "keller")] == ["active", "captured"]


@pytest.mark.parametrize(
    ("over", "status"), [("home", "in-service"), ("enemy", "lost"), ("sea", "lost")]
)
def test_a_good_forced_landing_saves_the_aircraft_only_at_home(station, over, status):
    station.damage("bell", "oil-leak").start(over=over)
    station.when(Round(), {"bell.oil": 13, "bell.landing": 8}).when(EndSortie())
    assert station.aircraft("bell")["status"] == status


@pytest.mark.parametrize(
    ("over", "news", "status"),
    [
        ("enemy", [10, 9], "active"),
        ("enemy", [10, 10, 10], "captured"),
        ("enemy", [18], "captured"),
        ("sea", [9], "active"),
        ("sea", [10, 10, 10], "killed"),
    ],
)
def test_the_missing_have_a_chance_each_week_for_three_weeks(station, over, news, status):
    station.take_off(over=over).shoot_down("bell")
    station.when(EndSortie(), {"bell.evasion": 5, "bell.rescue": 13})
    station.when(Advance(7 * len(news) - 1), {"bell.news": news[:-1]})
    assert station.pilot("bell")["status"] == "missing"
    station.when(Advance(1), {"bell.news": news[-1]})
    assert station.pilot("bell")["status"] == status
    assert not station.when(Advance(60)).rolls("bell.news")


def test_the_gm_can_bring_back_the_missing(station):
    station.take_off(over="sea").shoot_down("bell").when(EndSortie(), {"bell.rescue": 13})
    station.when(SetPilotStatus(station["bell"], "active")).when(Advance(60))
    assert not station.rolls("bell.news")
    assert fly_again(station, "bell", "RAF").pilot("bell")["sorties"] == 2


def test_nobody_leaves_an_aircraft_in_flight_by_a_change_of_status(station):
    with pytest.raises(Refused, match="in the air"):
        station.take_off().when(SetPilotStatus(station["bell"], "retired"))
