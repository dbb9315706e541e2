"""What a hit does to the airframe, its components and the people aboard. Keller has 65 HP."""

import pytest

from tests.duel import Duel
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.games.dogfight.rules.damage.occupants import CrewmanHit
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.rounds import Round

STALEMATE = {"bell.piloting": 18, "keller.piloting": 18}
RADIO, NOBODY = 4, 18


def hit(duel, hits=1, guns=None, **dice):
    """Bell lands exactly so many hits: by default on the body, and on the radio and nobody."""
    fire = Fire(duel["bell"], guns=guns, reason="testing")
    trial = duel.copy().when(fire, {"bell.attack": 18})
    recoil = 3 if guns == "ff" else 2
    bonus = 10 + recoil * (hits - 1) - trial.target("bell.attack")
    theirs = {"move", "fuel", "airframe", "fire", "knockdown", "death", "parachute", "crash"}
    usual = {"attack": 10, "location": [9] * hits, "damage": [20] * hits, "occupant": NOBODY}
    typed = {
        f"{'keller' if name in theirs else 'bell'}.{name.replace('_', '-')}": roll
        for name, roll in (usual | {"component": [RADIO, 1]} | dice).items()
    }
    return duel.when(fire, typed | {"keller.dodge": 17}, [f"bell.attack={bonus}:testing"])


def injuries(duel):
    return [each.injury for each in duel.happened(AircraftHit)]


@pytest.mark.parametrize(
    ("totals", "place"),
    [
        ((6, 7, 13, 14), "wing"),
        ((11,), "canopy"),
        ((17, 18), "vitals"),
        ((3, 4, 5, 8, 9, 10, 12, 15, 16), "body"),
    ],
)
def test_the_location_table(totals, place):
    for total in totals:
        assert hit(Duel().start(200), location=total).happened(AircraftHit)[0].location == place


def test_without_random_locations_every_hit_is_on_the_body():
    duel = hit(Duel(random_location="off").start(200), location=6)
    assert duel.happened(AircraftHit)[0].location == "body"


@pytest.mark.parametrize(
    ("rules", "type", "guns", "location", "damage", "injury"),
    [
        ("prose", "spitfire-1", None, 9, 20, 6),  # (22 − 3) / 3
        ("prose", "spitfire-1", None, 11, 21, 7),  # (23 − 2) / 3
        ("prose", "spitfire-1", None, 17, 10, 27),  # (12 − 3) × 3
        ("campaign", "spitfire-1", None, 17, 10, 9),
        ("prose", "p-51d", None, 9, 20, 18),  # (40 − 3) / 2
        ("prose", "bf-109e", "ff", 9, [10, 4], 22),  # 20 − 3, and 4 + 1
        ("campaign", "bf-109e", "ff", 9, [10, 4], 13),
    ],
)
def test_injury(rules, type, guns, location, damage, injury):
    duel = hit(Duel(rules).bell(type=type).start(200), guns=guns, location=location, damage=damage)
    assert injuries(duel) == [injury]
    assert duel.aircraft("keller")["hp"] == 65 - injury


def test_a_hit_that_penetrates_does_at_least_one_and_one_that_does_not_does_nothing():
    assert injuries(hit(Duel().keller({"dr": 21}).start(200))) == [1]
    bounced = hit(Duel().bell(type="bf-109e").keller({"dr": 40}).start(200), guns="ff")
    assert injuries(bounced) == [0]
    assert len(bounced.rolls("bell.damage")) == 1
    assert not bounced.rolls("bell.component")


@pytest.mark.parametrize(("yards", "injury"), [(799, 17 + 5), (800, 7 + 5)])
def test_damage_but_not_the_follow_up_is_halved_from_half_damage_range(yards, injury):
    duel = Duel("prose").bell(type="bf-109e").start(yards)
    assert injuries(hit(duel, guns="ff", damage=[10, 4])) == [injury]


@pytest.mark.parametrize(("damage", "injury", "status"), [(34, 32, "flying"), (42, 33, "downed")])
def test_a_wing_hit_over_half_hp_cripples_and_the_excess_is_lost(damage, injury, status):
    duel = hit(Duel().bell(type="p-51d").start(200), location=6, damage=damage, component=1)
    assert (injuries(duel), duel.flight("keller").status) == ([injury], status)


def test_a_hit_over_half_hp_risks_fire_the_more_for_a_shell_in_the_vitals():
    duel = Duel("prose").bell(type="bf-109e").start(200)
    hit(duel, guns="ff", location=17, damage=[7, 1], fire=5, parachute=10)
    assert duel.target("keller.fire") == 10 - 3 - 3
    assert duel.flight("keller").out_how == "set on fire"


@pytest.mark.parametrize(("hp", "checks"), [(-58, 0), (-59, 1), (-65, 0), (-124, 1)])
def test_the_airframe_rolls_at_each_multiple_of_hp_below_nothing(hp, checks):
    duel = Duel().start(200).damage("keller", "hp", {"keller.airframe": 5}, points=65 - hp)
    assert len(hit(duel, airframe=10).rolls("keller.airframe")) == checks
    assert duel.flight("keller").flying


def test_at_five_times_hp_below_nothing_it_is_destroyed_without_a_roll(duel):
    duel.damage("keller", "hp", points=6 * 65)
    assert not duel.rolls("keller.airframe")
    assert duel.aircraft("keller")["status"] == "lost"


def test_at_no_hp_the_airframe_rolls_each_round(duel):
    duel.damage("keller", "hp", points=65)
    assert duel.when(Round(), STALEMATE | {"keller.airframe": 10}).flight("keller").flying
    assert not duel.when(Round(), STALEMATE | {"keller.airframe": 11}).flight("keller").flying


@pytest.mark.parametrize(
    ("face", "key", "value"),
    [
        (1, "handling", 1),
        (2, "fuel_leak", True),
        (4, "radio_works", False),
        (5, "instrument_penalty", -1),
        (6, "oil_rounds", 0),
    ],
)
def test_the_component_table(duel, face, key, value):
    assert duel.aircraft("keller")[key] != value
    assert hit(duel, component=face).aircraft("keller")[key] == value


@pytest.mark.parametrize(
    ("location", "damage", "working"),
    [(9, [20, 23], [2, 2]), (9, [23, 23], [1, 2]), (6, [23, 23], [2, 1])],
    ids=["13 is not over 65 / 5", "in the body", "in a wing"],
)
def test_a_gun_there_stops_if_the_burst_did_over_a_fifth_of_hp(duel, location, damage, working):
    hit(duel, 2, location=[location, 9], damage=damage, component=3)
    assert [guns["working"] for guns in duel.aircraft("keller")["guns"]] == working


def test_a_wing_rolls_again_on_four_five_and_six(duel):
    hit(duel, location=6, component=[4, 5, 6, 1])
    assert len(duel.rolls("bell.component")) == 4
    assert duel.aircraft("keller")["handling"] == 1


def test_a_body_without_guns_rolls_again_on_three():
    duel = hit(Duel().keller(type="spitfire-1").start(), component=[3, 5])
    assert duel.aircraft("keller")["instrument_penalty"] == -1


@pytest.mark.parametrize(("switch", "handling"), [("burst", 1), ("hit", -1)])
def test_components_are_rolled_by_the_burst_or_by_the_hit(switch, handling):
    duel = hit(Duel(component_roll=switch).start(), 3, component=[1, 1, 1])
    assert duel.aircraft("keller")["handling"] == handling


def test_instruments_get_no_worse_than_minus_five(duel):
    for _ in range(7):
        duel.damage("keller", "instruments")
    assert duel.when(Round(), {"keller.tactics": 12}).target("keller.piloting") == 14 - 5


@pytest.mark.parametrize(
    ("figures", "needed"),
    [
        ({}, 6),
        ({"size": 7}, 4),
        ({"size": 12}, 3),
        ({"crew": 2}, 7),
        ({"crew": 5}, 8),
        ({"crew": 6}, 9),
    ],
)
def test_the_chance_of_hitting_someone(figures, needed):
    for total, struck in (needed, 1), (needed + 1, 0):
        duel = hit(Duel().keller(figures).start(), occupant=total, crewman=1, wound_location=3)
        assert len(duel.rolls("bell.wound-location")) == struck


def test_one_occupant_check_a_burst_and_only_from_five_through_body_or_canopy():
    assert len(hit(Duel().start(), 3).rolls("bell.occupant")) == 1
    assert not hit(Duel().start(), location=6).rolls("bell.occupant")
    assert not hit(Duel().keller({"dr": 18}).start()).rolls("bell.occupant")


@pytest.mark.parametrize(("place", "hp"), [(1, 6), (2, 6), (3, 10), (4, 10), (5, 6), (6, 6)])
def test_seat_armour_covers_chest_and_stomach(duel, place, hp):
    assert hit(duel, occupant=5, wound_location=place, wound=3).pilot("keller")["hp"] == hp


@pytest.mark.parametrize(("rules", "count"), [("campaign", 1), ("prose", 3)])
def test_a_wound_is_a_die_for_each_five_through_or_just_one(rules, count):
    duel = hit(Duel(rules).start(), occupant=5, wound_location=5, wound=3)
    assert duel.rolls("bell.wound")[0].dice == count


def test_shock_lasts_for_the_next_round_only_and_spares_the_dodge(duel):
    hit(duel, occupant=5, wound_location=5, wound=4, knockdown=8)
    duel.when(Round(), STALEMATE | {"keller.tactics": 8})
    assert (duel.target("keller.tactics"), duel.target("keller.piloting")) == (12 - 4, 14 - 4)
    assert hit(duel).target("keller.dodge") == 8
    assert duel.when(Round()).target("keller.tactics") == 12


def test_under_a_third_of_his_hp_a_pilot_dodges_at_half_rounded_up():
    duel = hit(
        Duel().keller(piloting=14).start(), occupant=5, wound_location=5, wound=5, knockdown=8
    )
    assert hit(duel).target("keller.dodge") == 5


@pytest.mark.parametrize(("roll", "status"), [(15, "wounded"), (16, "killed")])
def test_a_pilot_knocked_out_by_a_major_wound_crashes_and_dies(duel, roll, status):
    hit(duel, occupant=5, wound_location=1, wound=4, knockdown=roll)
    assert duel.pilot("keller")["status"] == status
    assert duel.pilot("bell")["victories"] == (status == "killed")


def test_a_badly_wounded_pilot_rolls_to_live_and_then_each_round_to_stay_awake():
    duel = Duel("prose").start()
    hit(duel, occupant=5, wound_location=5, wound=14, death=11, knockdown=9)
    assert duel.pilot("keller")["hp"] == 10 - 21
    duel.when(Round(), STALEMATE | {"keller.consciousness": 11})
    assert duel.target("keller.consciousness") == 11 - 1
    assert (duel.pilot("keller")["status"], duel.pilot("bell")["victories"]) == ("killed", 1)


def test_a_failed_death_roll_kills():
    duel = hit(Duel("prose").start(), occupant=5, wound_location=5, wound=14, death=12)
    assert duel.flight("keller").out_how == "pilot killed"


def test_a_gunner_who_is_hit_fires_no_more():
    duel = hit(Duel().keller(type="ju-87b").start(300), occupant=5, crewman=2)
    assert duel.happened(CrewmanHit)
    assert not duel.when(Round(), STALEMATE).rolls("keller.attack")


@pytest.mark.parametrize(("dr", "on_the_canopy"), [(1, 1), (3, 2), (4, 2), (5, 3)])
def test_the_canopy_has_half_the_dr_rounded_up(dr, on_the_canopy):
    duel = hit(Duel().keller({"dr": dr}).start(200), location=11)
    assert duel.happened(AircraftHit)[0].dr == on_the_canopy


@pytest.mark.parametrize(("damage", "injury", "crippled"), [(19, 6, False), (22, 7, True)])
def test_a_wing_is_crippled_only_by_more_than_half_the_hp(damage, injury, crippled):
    duel = Duel().keller({"hp": 12}).start(200)
    hit(duel, location=6, damage=damage, component=1, fire=3, parachute=3)
    assert injuries(duel) == [injury]  # (damage + 2 − DR 3) / 3
    assert duel.flight("keller").out_how == ("wing shot off" if crippled else "")
