"""The fuel and oil counters, and the losses that they lead to."""

import pytest

from tests.duel import Duel
from tracker.games.dogfight.rules.damage.leaks import Throttle
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.squadron.game import default_game
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.sorties.flying import EndSortie

STALEMATE = {f"{who}.piloting": [18, 18] for who in ("bell", "keller")}


def fly(duel, **keller):
    return duel.when(Round(), STALEMATE | {f"keller.{key}": roll for key, roll in keller.items()})


def holed_by(duel, who, component=6):
    dice = {"attack": 9, "location": 9, "damage": 20, "component": component, "occupant": 18}
    typed = {f"{who}.{purpose}": roll for purpose, roll in dice.items()}
    return duel.when(Fire(duel[who], half=True), typed | {"keller.dodge": 16})


def test_the_fuel_counter_drops_each_later_round_and_then_the_aircraft_leaves(duel):
    duel.damage("keller", "fuel-leak", {"keller.fuel": 2})
    assert [fly(duel).aircraft("keller")["fuel_rounds_left"] for _ in range(2)] == [1, 0]
    assert duel.flight("keller").flying
    assert fly(duel).flight("keller").status == "left"
    assert not duel.rolls("keller.piloting")
    assert duel.aircraft("keller")["fuel_rounds_left"] is None


@pytest.mark.parametrize(("second", "left"), [(9, 5), (3, 3)])
def test_a_second_fuel_leak_keeps_the_lower_counter(duel, second, left):
    duel.damage("keller", "fuel-leak", {"keller.fuel": 5})
    duel.damage("keller", "fuel-leak", {"keller.fuel": second})
    assert duel.aircraft("keller")["fuel_rounds_left"] == left


def test_an_unrepaired_fuel_leak_rolls_afresh_at_each_take_off(duel):
    duel.damage("keller", "fuel-leak", {"keller.fuel": 3}).when(EndSortie())
    assert duel.aircraft("keller")["fuel_rounds_left"] is None
    assert duel.take_off({"keller.fuel": 11}).aircraft("keller")["fuel_rounds_left"] == 11


def test_a_leaking_engine_is_rolled_at_minus_one_for_each_two_rounds(duel):
    duel.damage("keller", "oil-leak")
    assert [fly(duel, oil=5).target("keller.oil") for _ in range(5)] == [10, 9, 9, 8, 8]


def test_throttled_back_there_is_no_roll_but_the_counter_rises(duel):
    duel.damage("keller", "oil-leak").when(Throttle(duel["keller"], half=True))
    assert not fly(fly(duel)).rolls("keller.oil")
    keller = duel.aircraft("keller")
    assert (keller["oil_rounds"], keller["speed"], keller["accel"]) == (2, 178, 4)
    assert duel.when(EndSortie()).aircraft("keller")["speed"] == 357


def test_a_second_leak_in_one_engine_changes_nothing(duel):
    fly(duel.damage("keller", "oil-leak"), oil=5).damage("keller", "oil-leak")
    assert duel.aircraft("keller")["oil_rounds"] == 1
    assert len(fly(duel, oil=5).rolls("keller.oil")) == 1


@pytest.mark.parametrize("chasers", [0, 2])
def test_counters_tick_once_a_round_in_any_number_of_pairings(chasers):
    duel = Duel().add("nowak", "RAF", "spitfire-1").take_off()
    for name in ["bell", "nowak"][:chasers]:
        duel.when(Engage(duel[name], duel["keller"]))
    duel.damage("keller", "oil-leak").damage("keller", "fuel-leak", {"keller.fuel": 7})
    keller = fly(duel, oil=5).aircraft("keller")
    assert (keller["oil_rounds"], keller["fuel_rounds_left"]) == (1, 6)


@pytest.mark.parametrize(
    ("landing", "status", "crash_dice"),
    [(14, "in-service", []), (15, "lost", [1]), (18, "lost", [3])],
)
def test_a_stall_rounds_later_is_a_forced_landing_and_the_shooters_victory(
    duel, landing, status, crash_dice
):
    fly(holed_by(duel, "bell"), oil=10)
    fly(duel, oil=10, landing=landing, crash=3)
    assert duel.aircraft("keller")["engines"] == ["stalled"]
    assert duel.aircraft("keller")["status"] == status
    assert [roll.dice for roll in duel.rolls("keller.crash")] == crash_dice
    assert (duel.pilot("bell")["victories"], duel.pilot("keller")["losses"]) == (1, 1)


@pytest.mark.parametrize(("parachute", "status"), [(12, "active"), (13, "wounded"), (18, "killed")])
def test_a_critical_failure_sets_the_engine_on_fire_and_the_pilot_bails_out(
    duel, parachute, status
):
    fly(holed_by(duel, "bell"), oil=17, parachute=parachute, crash=2)
    assert duel.aircraft("keller")["engines"] == ["burning"]
    assert (duel.pilot("keller")["status"], duel.pilot("bell")["victories"]) == (status, 1)


def test_a_stall_goes_to_who_holed_the_engine_and_a_break_up_to_all_who_hit():
    def mauled():
        duel = Duel().add("nowak", "RAF", "spitfire-1", gunner=13, piloting=13).start()
        duel.when(Engage(duel["nowak"], duel["keller"]))
        return holed_by(holed_by(duel, "bell"), "nowak", component=4)

    stalled = fly(mauled(), oil=12)
    assert [stalled.pilot(name)["victories"] for name in ("bell", "nowak")] == [1, 0]
    broken = fly(mauled().damage("keller", "hp", points=60), oil=5, airframe=12)
    assert [broken.pilot(name)["exact_victories"] for name in ("bell", "nowak")] == ["1/2", "1/2"]


def test_a_leak_from_an_earlier_sortie_earns_no_victory(duel):
    fly(holed_by(duel, "bell").when(EndSortie()).start(), oil=12)
    assert (duel.pilot("bell")["victories"], duel.pilot("keller")["losses"]) == (0, 1)


def test_one_engine_of_two_takes_its_share_of_speed_and_accel():
    duel = Duel().keller(type="bf-110c").start(2000).damage("keller", "oil-leak", engine=2)
    keller = fly(duel, oil=12).aircraft("keller")
    assert (keller["engines"], keller["speed"], keller["accel"]) == (["running", "stalled"], 168, 3)
    assert duel.flight("keller").flying


def test_on_the_ground_an_aircraft_shows_the_speed_that_its_next_take_off_will_give(duel):
    def speed():
        keller = duel.state.get(Aircraft, aircraft)
        return next(g.text for g in default_game().gauges(duel.state, keller) if g.label == "Speed")

    aircraft, full = duel.flight("keller").aircraft, duel.aircraft("keller")["speed"]
    fly(holed_by(duel, "bell"), oil=10)
    fly(duel, oil=10, landing=14)
    assert speed() == "0 mph"
    duel.when(EndSortie())
    assert speed() == f"{full} mph"


def test_a_stalled_engine_is_neither_counted_nor_rolled_for_again():
    duel = Duel().keller(type="bf-110c").start(2000).damage("keller", "oil-leak", engine=2)
    assert fly(duel, oil=12).aircraft("keller")["oil_rounds"] == 1
    assert not fly(duel).rolls("keller.oil")
    assert duel.aircraft("keller")["oil_rounds"] == 1
