import pytest

from tracker.core.dice.roll import DiceRolled

HOMING = "--skill 18 --range 100 --acc 4 --ammo homing"


def test_a_hit_and_another_for_each_full_recoil_up_to_the_shots_fired(gun):
    def hits(roll, shots=4):
        return gun.shoot(f"--skill 14 --rcl 3 --shots {shots} --dice gm.attack={roll}")["hits"]

    assert [hits(roll) for roll in (15, 14, 12, 11, 8, 5)] == [0, 1, 1, 2, 3, 4]
    assert hits(5, shots=2) == 2


@pytest.mark.parametrize("ammo", ["stabilized", "gestalt", "homing --no-lock", "laser-homing"])
def test_smart_rounds_that_are_shot_count_seven_tenths_of_the_range(gun, ammo):
    assert gun.total(f"--ammo {ammo} --range 100") == -9
    assert gun.total(f"--ammo {ammo} --range 101") == -10
    assert gun.total(f"--ammo {ammo} --range 10 --speed 90") == -10


def test_ten_gestalt_rounds_get_the_bonus_of_fifteen(gun):
    assert (gun.total("--shots 10"), gun.total("--shots 10 --ammo gestalt")) == (2, 3)
    assert gun.total("--shots 3 --ammo gestalt") == 0


def test_gestalt_rounds_hit_more_often_but_no_more_than_were_fired(gun):
    burst = "--skill 10 --ammo gestalt --shots 10"
    assert gun.shoot(f"{burst} --rcl 3 --dice gm.attack=9")["hits"] == 3
    assert gun.shoot(f"{burst} --rcl 1 --dice gm.attack=3")["hits"] == 10


@pytest.mark.parametrize(
    ("options", "recoil"),
    [
        ("--rcl 2 --with folded-stock", 3),
        ("--rcl 1 --with folded-stock", 1),
        ("--rcl 2 --with folded-stock,sling", 2),
        ("--rcl 2 --with folded-stock,shoulder-rig", 2),
        ("--rcl 2 --with fast-firing --rof 3 --shots 9", 3),
        ("--rcl 1 --with fast-firing-pump --rof 2 --shots 4", 2),
        ("--rcl 1 --ammo gestalt", 1),
    ],
)
def test_recoil(gun, options, recoil):
    assert gun.shoot(options)["recoil"] == recoil


def test_fast_firing_takes_the_bonus_for_the_rounds_fired(gun):
    assert gun.total("--with fast-firing --rof 3 --shots 9") == 2


def test_a_lock_is_at_the_full_range_and_the_round_then_attacks_at_ten(gun):
    result = gun.shoot(f"{HOMING} --dice gm.lock=8 --dice gm.attack=14")
    assert (result["lock_skill"], result["locked"]) == (18 - 10, True)
    assert result["attacks"] == [{"roll": "homing", "skill": 10 + 4, "hits": 1}]


def test_a_homing_attack_ignores_range_but_not_speed(gun):
    assert gun.totals("--ammo homing --range 1000 --speed 7")[1] == -3


def test_homing_gestalt_rounds_keep_their_bonus(gun):
    assert gun.totals("--ammo homing-gestalt --shots 10") == [0, 3, 3]


def test_after_a_failed_lock_the_shooter_fires_stabilized_rounds_or_holds(gun):
    result = gun.shoot(f"{HOMING} --dice gm.lock=9 --dice gm.attack=13")
    assert result["attacks"] == [{"roll": "shooting", "skill": 18 + 4 - 9, "hits": 1}]
    result = gun.shoot(f"{HOMING} --dice gm.lock=9 --hold-fire")
    assert (result["skill"], result["hits"], gun.rolled()) == (None, 0, [("lock", "3d6")])


def test_a_move_and_attack_after_a_failed_lock_has_no_aim(gun):
    assert gun.shoot(f"{HOMING} --manoeuvre move --dice gm.lock=9")["skill"] == 18 - 2 - 9


def test_a_fumbled_lock_loses_the_aim_only_by_the_switch(gun, optional):
    assert gun.shoot(f"{HOMING} --dice gm.lock=18")["skill"] == 13
    assert optional.shoot(f"{HOMING} --dice gm.lock=18")["skill"] == 9
    assert optional.shoot(f"{HOMING} --dice gm.lock=12")["skill"] == 13


@pytest.mark.parametrize(
    ("laser", "totals"),
    [
        ("laser-sight", [1, 1, 1]),
        ("designator", [1, 1, 0]),
        ("laser-sight,designator", [1, 1, 1]),
        ("laser-sight,infrared-laser", [0, 1, 0]),
        ("laser-sight,infrared-laser,infrared-vision", [1, 1, 1]),
        ("laser-sight,visible-only-ammo", [1, 1, 1]),
    ],
)
def test_a_laser_helps_the_lock_and_the_homing_attack_once_each(gun, laser, totals):
    assert gun.totals(f"--ammo laser-homing --with {laser}") == totals


@pytest.mark.parametrize(
    "trouble", ["laser-blocked", "underwater", "infrared-laser,visible-only-ammo"]
)
def test_laser_homing_rounds_with_no_spot_to_follow_are_only_stabilized(gun, trouble):
    result = gun.shoot(f"--ammo laser-homing --range 100 --with laser-sight,{trouble}")
    assert (result["locked"], result["skill"]) == (None, 20 - 9)
    assert "only stabilized" in gun.told()


def test_a_lock_in_opportunity_fire_is_on_the_hex(gun):
    gun.shoot("--ammo homing --with hexes-watched=1")
    assert "The lock is on the hex" in gun.told()


@pytest.mark.parametrize(
    ("grip", "enough"),
    [
        ("one-handed", 20),
        ("one-handed,sling", 17),
        ("one-handed-bullpup", 17),
        ("one-handed-bullpup,sling", 15),
    ],
)
def test_a_long_arm_in_one_hand_is_left_unready_by_all_but_the_strong(gun, grip, enough):
    shot = f"--with {grip} --min-st 10 --st"
    assert gun.shoot(f"{shot} {enough - 1}")["unready"]
    assert not gun.shoot(f"{shot} {enough}")["unready"]


def test_an_overheated_weapon_malfunctions_a_point_sooner(gun):
    assert gun.shoot("--malf 17 --dice gm.attack=16")["hits"] == 1
    result = gun.shoot("--malf 17 --with overheated --dice gm.attack=16")
    assert (result["malfunction"], result["hits"]) == (True, 0)


def test_at_a_random_place_full_cover_always_stops_and_partial_cover_on_4_to_6(gun):
    places = " ".join(f"--dice gm.location={place}" for place in (1, 6, 3, 3))
    result = gun.shoot(
        f"--shots 4 --cover low-wall --partial-cover 3,4 --dice gm.attack=8 {places}"
        " --dice gm.cover=3 --dice gm.cover=4"
    )
    assert result["skill"] == 20
    assert [hit["blocked"] for hit in result["locations"]] == [False, True, False, True]


def test_a_pilot_shoots_with_gunner_and_perception_unless_told_otherwise(gun):
    gun.play("pilot add Bell --side RAF --gunner 15 --per 15")
    result = gun.play("shoot --for bell --range 15 --with darkness=1 --dice bell.attack=10")
    assert (result["skill"], result["hits"]) == (10, 1)
    assert gun.happened(DiceRolled)[0].who == gun.pilot("bell")["id"]
