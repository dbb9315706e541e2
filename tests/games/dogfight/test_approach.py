"""Position, spotting and initiative."""

import pytest

from tests.duel import Duel
from tracker.core.errors import NothingToDo, Refused
from tracker.games.dogfight.rules.contact.approach import RollInitiative, SkySearched, Spot
from tracker.games.dogfight.rules.contact.position import EnemyPlaced, Position
from tracker.games.dogfight.rules.guns.firing import Fire

BOTH_SEE = {"bell.spot": 6, "keller.spot": 6}
NEITHER_SEES = {"bell.spot": 17, "keller.spot": 17}


@pytest.fixture
def sky():
    return Duel().take_off()


@pytest.mark.parametrize(
    ("face", "altitude", "heading"),
    [
        (1, "below", "away"),
        (2, "below", "away"),
        (3, "level", "away"),
        (4, "level", "towards"),
        (5, "above", "towards"),
        (6, "above", "towards"),
    ],
)
def test_the_two_position_tables(sky, face, altitude, heading):
    [placed] = sky.when(Position(), {"gm.altitude": face, "gm.heading": face}).happened(EnemyPlaced)
    assert (placed.altitude, placed.heading) == (altitude, heading)


def test_the_gm_may_set_either_and_roll_the_other(sky):
    sky.when(Position(altitude="above"))
    assert not sky.rolls("gm.altitude")
    assert len(sky.rolls("gm.heading")) == 1


@pytest.mark.parametrize(
    ("enemy", "bell", "keller"), [("below", 13, 9), ("level", 11, 11), ("above", 9, 13)]
)
def test_the_higher_side_sees_better_and_the_lower_worse(sky, enemy, bell, keller):
    sky.when(Position(enemy, "away")).when(Spot())
    assert (sky.target("bell.spot"), sky.target("keller.spot")) == (bell, keller)


def test_cockpit_radar_weather_and_sharp_eyes_add_up():
    sky = Duel().bell({"view": 1}, acute_vision=2).take_off(radar=("raf",), visibility=-4)
    sky.when(Spot())
    assert sky.target("bell.spot") == 11 + 1 + 2 + 3 - 4
    assert sky.target("keller.spot") == 11 - 4


def test_a_dead_radio_loses_the_radar():
    sky = Duel().bell().damage("bell", "radio").take_off(radar=("RAF",))
    assert sky.when(Spot()).target("bell.spot") == 11


@pytest.mark.parametrize(
    ("bell_rolls", "keller_rolls", "bell", "keller"),
    [(10, 16, 11, 8), (10, 8, 8, 11), (10, 9, 11, 11), (16, 16, 11, 11)],
    ids=["one makes it", "the better margin", "equal margins", "both fail"],
)
def test_the_sun_dazzles_the_other_side(sky, bell_rolls, keller_rolls, bell, keller):
    sky.when(
        Spot((sky["bell"], sky["keller"])), {"bell.sun": bell_rolls, "keller.sun": keller_rolls}
    )
    assert (sky.target("bell.sun"), sky.target("keller.sun")) == (13 + 2, 12 + 2)
    assert (sky.target("bell.spot"), sky.target("keller.spot")) == (bell, keller)


@pytest.mark.parametrize(("paint", "target"), [(8, 11 - 3), (11, 11), (15, 11)])
def test_paint_that_wins_its_contest_is_a_penalty(paint, target):
    sky = Duel().keller({"camouflage": 12}).take_off()
    sky.when(Spot(), {"keller.camouflage": paint, "bell.camouflage": 10})
    assert sky.target("bell.spot") == target


def test_a_side_that_alone_spots_attacks_without_initiative(sky):
    sky.when(Spot(), {"bell.spot": 17, "keller.spot": 9})
    assert sky.pairings == [("keller", "bell", 500)]
    with pytest.raises(NothingToDo):
        sky.when(RollInitiative())


def test_when_nobody_spots_there_is_no_contact_until_another_pass(sky):
    sky.when(Spot(), NEITHER_SEES)
    with pytest.raises(Refused, match="another pass"):
        sky.when(RollInitiative())
    assert sky.when(Spot(), BOTH_SEE).when(RollInitiative()).pairings


def test_a_wingman_who_spots_warns_his_leader():
    sky = Duel().add("nowak", "RAF", "hurricane-1").take_off()
    sky.when(Spot(), NEITHER_SEES | {"nowak.spot": 8})
    assert sky.happened(SkySearched)[0].warned == (sky["bell"],)
    assert sky.pairings == [("bell", "keller", 500), ("nowak", "keller", 500)]


@pytest.mark.parametrize("silent", ["bell", "nowak"])
def test_a_dead_radio_can_neither_warn_nor_be_warned(silent):
    sky = Duel().bell().add("nowak", "RAF", "hurricane-1").damage(silent, "radio").take_off()
    sky.when(Spot(), NEITHER_SEES | {"nowak.spot": 8})
    assert sky.pairings == [("nowak", "keller", 500)]


@pytest.mark.parametrize(("switch", "dodges"), [("on", 1), ("off", 0)])
def test_an_unaware_targets_first_dodge_is_a_switch(switch, dodges):
    sky = Duel(unaware_dodge=switch).take_off().when(Spot(), {"bell.spot": 6, "keller.spot": 17})
    sky.when(Fire(sky["bell"]), {"bell.attack": 9, "bell.damage": 6, "bell.location": 9})
    assert len(sky.rolls("keller.dodge")) == dodges
    sky.when(Fire(sky["bell"], reason="again"), {"bell.attack": 9})
    assert len(sky.rolls("keller.dodge")) == 1


def test_the_higher_initiative_attacks_and_ties_roll_again(sky):
    sky.when(Spot(), BOTH_SEE)
    assert sky.pairings == []
    with pytest.raises(Refused, match="have seen each other"):
        sky.when(Spot())
    sky.when(RollInitiative(300), {"bell.initiative": [3, 2], "keller.initiative": [3, 5]})
    assert sky.pairings == [("keller", "bell", 300)]


@pytest.mark.parametrize(
    ("leader", "wingman", "bonus"),
    [
        ({"tactics": 4}, {}, 0),
        ({}, {}, 1),
        ({"iq": 11}, {}, 2),
        ({}, {"combat_reflexes": True}, 2),
        ({"combat_reflexes": True}, {"combat_reflexes": True}, 3),
    ],
)
def test_initiative_bonuses(leader, wingman, bonus):
    sky = Duel().bell(**leader).add("nowak", "RAF", "hurricane-1", **wingman).take_off()
    sky.when(RollInitiative(), {"bell.initiative": 6, "keller.initiative": 1})
    assert sky.rolls("bell.initiative")[0].result == 6 + bonus


def test_bombers_never_attack_and_are_attacked_first():
    sky = Duel().keller().add("huber", "Luftwaffe", "he-111h").take_off()
    sky.when(RollInitiative(), {"bell.initiative": 6, "keller.initiative": 1})
    assert sky.pairings == [("bell", "huber", 500)]
    alone = Duel().keller(type="he-111h").take_off()
    assert alone.when(RollInitiative()).pairings == [("bell", "keller", 500)]


def test_bombers_that_alone_spot_make_no_contact():
    sky = Duel().keller(type="he-111h").take_off().when(Spot(), {"bell.spot": 17, "keller.spot": 6})
    assert (sky.happened(SkySearched)[0].contact, sky.pairings) == ("none", [])
