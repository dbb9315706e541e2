"""Bursts, Dodge and ammunition. From 200 yards Bell shoots at 14, and Keller dodges on 8."""

import pytest

from tests.duel import Duel
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.games.dogfight.rules.damage.leaks import Throttle
from tracker.games.dogfight.rules.guns.bursts import BurstFired
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.squadron.sorties.flying import EndSortie

MISS = {"bell.attack": 16}
STALEMATE = {"bell.piloting": 18, "keller.piloting": 18}


def skill(duel, **options):
    return duel.when(Fire(duel["bell"], **options), MISS).target("bell.attack")


@pytest.mark.parametrize(("yards", "target"), [(0, 16), (122, 15), (123, 14), (322, 14), (323, 13)])
def test_range_and_speed_add_up_and_round_up_a_step(yards, target):
    assert skill(Duel().start(yards)) == target  # Keller makes 178 yards a second


def test_range_nothing_is_shot_as_twenty():
    assert skill(Duel().keller({"speed": 362}).start(0)) == 15  # 20 + 181 is past the step of 200


def test_the_lower_of_gunner_and_piloting_counts():
    assert skill(Duel().bell(piloting=11, gunner=16).start(200)) == 12


def test_aim_is_capped_by_stability_or_is_only_the_sights():
    assert skill(Duel().bell({"stability": 10}).start(200)) == 14 - 3 + 5 + 1
    assert skill(Duel(aim="sights").start(200)) == 14 - 3 + 1


def test_a_throttled_target_is_easier_to_hit():
    duel = Duel().start(200)
    assert skill(duel.when(Throttle(duel["keller"], half=True))) == 15  # 200 + 89


@pytest.mark.parametrize(
    ("place", "penalty"), [("body", 0), ("wing", -2), ("canopy", -3), ("vitals", -3)]
)
def test_every_hit_of_a_called_shot_strikes_the_place_called(place, penalty):
    duel = Duel().start(200)
    duel.when(Fire(duel["bell"], aim_at=place), {"bell.attack": 7, "keller.dodge": 15})
    assert duel.target("bell.attack") == 14 + penalty
    assert {hit.location for hit in duel.happened(AircraftHit)} == {place}
    assert not duel.rolls("bell.location")


def test_half_rate_rounds_down_for_each_gun():
    duel = Duel().start(200)
    assert skill(duel, half=True) == 13
    assert duel.happened(BurstFired)[0].shots == 8 * 9
    assert duel.aircraft("bell")["guns"][0]["rounds"] == 2400 - 72


@pytest.mark.parametrize(
    ("attack", "dodge", "hits"),
    [(10, 9, 3), (10, 8, 2), (10, 7, 1), (10, 5, 0), (14, 9, 1), (5, 4, 0)],
)
def test_recoil_gives_the_hits_and_a_dodge_takes_some_away(attack, dodge, hits):
    duel = Duel().start(200)
    duel.when(Fire(duel["bell"]), {"bell.attack": attack, "keller.dodge": dodge})
    assert duel.target("keller.dodge") == 12 // 2 + 2
    assert len(duel.happened(AircraftHit)) == duel.pilot("bell")["hits"] == hits


def test_a_critical_hit_cannot_be_dodged():
    duel = Duel().start(200)
    duel.when(Fire(duel["bell"]), {"bell.attack": 4})
    assert not duel.rolls("keller.dodge")
    assert len(duel.happened(AircraftHit)) == 6


def test_dodge_counts_reflexes_and_controls_but_not_instruments():
    duel = Duel().keller(piloting=15, combat_reflexes=True).start(200)
    duel.damage("keller", "controls").damage("keller", "instruments")
    assert duel.when(Fire(duel["bell"]), {"bell.attack": 14}).target("keller.dodge") == 7 + 1 + 1


def test_each_group_of_like_guns_is_a_burst_of_its_own():
    duel = Duel().bell(type="bf-109e").start(200)
    duel.when(Fire(duel["bell"]), {"bell.attack": [16, 16]})
    assert [(b.weapon, b.shots) for b in duel.happened(BurstFired)] == [
        ("MG 17", 36),
        ("MG FF", 18),
    ]
    assert [roll.target for roll in duel.rolls("bell.attack")] == [12, 11]
    assert duel.pilot("bell")["bursts"] == 2


def test_ammunition_runs_out_and_comes_back_on_landing():
    duel = Duel().bell(type="bf-109e").start(200)
    cannon, shots = Fire(duel["bell"], guns="mg ff"), []
    for _ in range(7):
        shots += [burst.shots for burst in duel.when(cannon, MISS).happened(BurstFired)]
        duel.when(Round(), STALEMATE)
    assert shots == [18] * 6 + [12]
    with pytest.raises(Refused, match="choose MG 17"):
        duel.when(cannon)
    assert duel.when(EndSortie()).aircraft("bell")["guns"][1]["rounds"] == 120


def test_hits_never_outnumber_the_shots():
    duel = Duel().bell(type="bf-109f", gunner=30, piloting=30).keller({"hp": 900}).start(0)
    duel.when(Fire(duel["bell"], half=True, guns="151"), {"bell.attack": 3})
    assert len(duel.happened(AircraftHit)) == 6


def test_nothing_reaches_past_its_maximum_range():
    with pytest.raises(Refused, match="No gun reaches"):
        skill(Duel().start(3301))


@pytest.mark.parametrize(
    ("switch", "total", "guns"), [("on", 17, 7), ("on", 16, 8), ("off", 18, 8)]
)
def test_jams_are_a_switch(switch, total, guns):
    duel = Duel(jams=switch).start(200)
    duel.when(Fire(duel["bell"]), {"bell.attack": total})
    assert duel.aircraft("bell")["guns"][0]["working"] == guns


def test_the_defender_cannot_fire(duel):
    with pytest.raises(Refused, match="only the Attacker fires"):
        duel.when(Fire(duel["keller"]))


def test_a_bombers_gunner_returns_fire_each_round_with_no_aim_and_no_limit_of_piloting():
    duel = Duel().keller(type="ju-87b", gunner=15, piloting=9).start(300)
    duel.when(Round(), STALEMATE | {"keller.attack": 16})
    [burst] = duel.happened(BurstFired)
    assert (burst.station, burst.shots) == ("rear", 17)
    assert duel.target("keller.attack") == 15 + 1 + 5 - 14 + 4


def test_a_bomber_that_opens_the_range_still_does_not_become_the_attacker():
    duel = Duel().keller(type="he-111h").start()
    duel.when(Round(), {"bell.piloting": 18, "keller.piloting": 3})
    assert duel.pairings == [("bell", "keller", 500)]
    assert not duel.rolls("keller.initiative")


def test_one_station_bears_on_each_pursuer_the_nearest_first():
    duel = Duel().keller(type="b-17g").add("nowak", "RAF", "spitfire-1").start(400)
    duel.when(Engage(duel["nowak"], duel["keller"], 200))
    duel.when(Round(), {f"{who}.piloting": [18, 18] for who in ("bell", "nowak", "keller")})
    assert [(b.station, b.range) for b in duel.happened(BurstFired)] == [
        ("tail", 200),
        ("top", 400),
    ]
