"""Tactics, Piloting, the range, and the manoeuvres.

Bell flies at 13 + 2 Handling = 15 and Keller at 12 + 2 = 14. Both have Tactics 12.
"""

import icepool
import pytest

from tests.duel import Duel
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.damage.leaks import Throttle
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.contest import Overshot
from tracker.games.dogfight.rules.manoeuvring.intents import Intend
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage, Leave
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.plane import planes_flying
from tracker.games.dogfight.rules.standing.contest_odds import defenders_odds

EVEN = {"bell.tactics": 12, "keller.tactics": 12}
KELLER_FIRST = {"bell.initiative": 1, "keller.initiative": 6}
BELL_FIRST = {"bell.initiative": 6, "keller.initiative": 1}


def rolls(bell, keller):
    return EVEN | {"bell.piloting": bell, "keller.piloting": keller}


def closed_in(rules="campaign"):
    """Both at Piloting 10, and 500 yards inside a starting range of 1,500."""
    duel = Duel(rules).bell(piloting=8).keller(piloting=8).start(1500)
    return duel.when(Round(), rolls(3, 11))


@pytest.mark.parametrize(
    ("total", "half", "whole"), [(7, 2, 5), (11, 0, 1), (12, 0, 0), (13, -1, -1), (15, -2, -3)]
)
def test_half_a_tactics_success_rounds_down_and_half_a_failure_up(total, half, whole):
    for rules, bonus in ("prose", half), ("campaign", half), ("example", whole):
        duel = Duel(rules).start().when(Round(), {"bell.tactics": total})
        assert duel.target("bell.piloting") == 15 + bonus


@pytest.mark.parametrize(
    ("degree", "yards"),
    [(0, 50), (1, 100), (2, 150), (3, 150), (4, 200), (5, 300), (6, 300), (7, 500)],
)
def test_the_range_table(degree, yards):
    assert closed_in().when(Round(), rolls(10 - degree, 11)).pairings[0][2] == 1000 - yards
    assert closed_in().when(Round(), rolls(11, 10 - degree)).pairings[0][2] == 1000 + yards


@pytest.mark.parametrize(
    ("rules", "bell", "keller", "change"),
    [
        ("campaign", 8, 8, 0),
        ("prose", 8, 8, 0),
        ("campaign", 12, 16, 0),
        ("campaign", 9, 7, +150),
        ("prose", 9, 7, -50),
        ("prose", 10, 5, +150),
        ("campaign", 3, 16, -500),
        ("campaign", 9, 13, -150),
    ],
    ids=[
        "a tie",
        "a tie before halving",
        "both fail",
        "1 less 3",
        "1 less half of 3",
        "0 less half of 5",
        "past the table",
        "1 and half of 3",
    ],
)
def test_the_contest(rules, bell, keller, change):
    assert closed_in(rules).when(Round(), rolls(bell, keller)).pairings[0][2] == 1000 + change


@pytest.mark.parametrize(("accel", "edge"), [(8, 0), (10, 0), (11, 1), (14, 2), (6, -1)])
def test_each_full_two_points_of_accel_count_for_one_and_against_the_other(accel, edge):
    duel = Duel().bell({"accel": accel}).start().when(Round(), EVEN)
    assert (duel.target("bell.piloting"), duel.target("keller.piloting")) == (15 + edge, 14 - edge)


def test_the_range_stops_at_nothing():
    assert Duel().start(100).when(Round(), rolls(5, 16)).pairings == [("bell", "keller", 0)]


def test_reaching_the_starting_range_is_not_passing_it(duel):
    duel.when(Round(), rolls(10, 10)).when(Round(), rolls(11, 9))
    assert duel.pairings == [("bell", "keller", 500)]
    assert not duel.rolls("bell.initiative")


def test_passing_the_starting_range_rolls_initiative_and_nobody_fires(duel):
    duel.when(Round(), rolls(11, 9) | KELLER_FIRST)
    assert duel.pairings == [("keller", "bell", 500)]
    with pytest.raises(Refused, match="new initiative"):
        duel.when(Fire(duel["keller"]))
    assert duel.when(Round(), rolls(10, 9)).when(Fire(duel["keller"])).rolls("keller.attack")


def test_a_defender_who_breaks_off_leaves_only_by_winning(duel):
    leaving = Round(break_off=(duel["keller"],))
    assert duel.when(leaving, rolls(10, 9)).flight("keller").flying
    assert duel.when(leaving, rolls(11, 9)).flight("keller").status == "left"
    assert duel.pairings == []


def test_an_attacker_leaves_at_will_and_a_defender_does_not(duel):
    with pytest.raises(Refused, match="shake off bell"):
        duel.when(Leave(duel["keller"]))
    duel.when(Round(break_off=(duel["bell"],)))
    assert duel.flight("bell").status == "left"
    assert not duel.rolls("bell.piloting")


def test_an_aircraft_chased_by_two_must_shake_off_each():
    duel = Duel().add("nowak", "RAF", "spitfire-1").start()
    duel.when(Engage(duel["nowak"], duel["keller"]))
    leaving = Round(break_off=(duel["keller"],))
    dice = {"keller.tactics": [12, 12], "keller.piloting": [9, 9], "nowak.tactics": 12}
    duel.when(leaving, rolls(16, 9) | dice | {"nowak.piloting": 9})
    assert duel.pairings == [("nowak", "keller", 500)]
    assert duel.when(leaving, dice | {"nowak.piloting": 16}).flight("keller").status == "left"


def test_engaging_another_switches_targets_but_gives_no_second_shot():
    duel = Duel().add("adler", "Luftwaffe", "bf-109e").start()
    duel.when(Fire(duel["bell"]), {"bell.attack": 16})
    assert duel.when(Engage(duel["bell"], duel["adler"], 200)).pairings == [("bell", "adler", 200)]
    with pytest.raises(Refused, match="already fired"):
        duel.when(Fire(duel["bell"]))


@pytest.mark.parametrize(
    ("bell", "keller", "penalty"),
    [(12, 5, -3), (6, 5, -2), (3, 7, 0), (8, 12, 0)],
    ids=["the attacker fails", "offset by half of 3", "never a bonus", "the roll fails"],
)
def test_a_barrel_roll_spoils_the_attackers_aim(bell, keller, penalty):
    duel = Duel().start(1000).when(Round(), rolls(5, 16))
    duel.when(Round(barrel_roll=(duel["keller"],)), rolls(bell, keller))
    assert (duel.target("bell.piloting"), duel.target("keller.piloting")) == (15 - 6, 14 - 6)
    [attack] = duel.when(Fire(duel["bell"]), {"bell.attack": 16}).rolls("bell.attack")
    assert sum(m.value for m in attack.modifiers if m.rule == "barrel-roll") == penalty
    duel.when(Round(), rolls(10, 9)).when(Fire(duel["bell"]))
    assert "barrel-roll" not in [m.rule for m in duel.rolls("bell.attack")[0].modifiers]


@pytest.mark.parametrize(
    ("initiative", "pairing"),
    [(KELLER_FIRST, ("keller", "bell", 95)), (BELL_FIRST, ("bell", "keller", 500))],
)
def test_a_critical_barrel_roll_makes_the_attacker_overshoot(initiative, pairing):
    duel = Duel().keller({"speed": 354}).start()
    duel.when(Round(barrel_roll=(duel["keller"],)), rolls(8, 4) | initiative)
    assert duel.happened(Overshot)[0].yards == 95  # 183 − 177 / 2 = 94.5
    assert duel.pairings == [pairing]
    with pytest.raises(Refused, match="new initiative"):
        duel.when(Fire(duel[pairing[0]]))


def test_a_slow_attacker_overshoots_by_nothing():
    duel = Duel().bell({"speed": 200}).start()
    duel.when(Throttle(duel["bell"], half=True))
    assert (
        duel.when(Round(barrel_roll=(duel["keller"],)), rolls(8, 3)).happened(Overshot)[0].yards
        == 0
    )


def test_a_wing_over_that_wins_swaps_the_roles_and_may_fire(duel):
    duel.when(Round(), rolls(10, 10))
    duel.when(Round(wing_over=(duel["keller"],)), rolls(14, 7))
    assert (duel.target("bell.piloting"), duel.target("keller.piloting")) == (15, 14 - 4)
    assert duel.pairings == [("keller", "bell", 400)]
    assert duel.when(Fire(duel["keller"])).rolls("keller.attack")


def test_only_a_defender_tries_a_stunt_and_only_one(duel):
    with pytest.raises(Refused, match="Only a Defender"):
        duel.when(Round(barrel_roll=(duel["bell"],)))
    with pytest.raises(Refused, match="only one manoeuvre"):
        duel.when(Round(barrel_roll=(duel["keller"],), wing_over=(duel["keller"],)))


def test_a_manoeuvre_chosen_beforehand_is_tried_in_the_next_round_only(duel):
    duel.when(Intend(duel["keller"], "wing-over"))
    assert duel.when(Round(), rolls(10, 12)).target("keller.piloting") == 14 - 4
    assert duel.when(Round(), rolls(10, 12)).target("keller.piloting") == 14


@pytest.mark.parametrize("manoeuvre", ["break-off", "wing-over"])
def test_the_odds_of_winning_a_round_agree_with_icepool(duel, manoeuvre):
    def margin(skill):
        def of(total):
            made = total <= max(skill, 4) and total <= 16
            return max(skill - total, 0) if made else min(skill - total, -1)

        return (3 @ icepool.d6).map(of)

    def piloting(skill):
        return margin(12).map(lambda tactics: margin(skill + tactics // 2))

    keller = piloting(14 - 4 * (manoeuvre == "wing-over"))
    wins = icepool.map(lambda a, d: d >= 0 and d > a, piloting(15), keller)
    odds = defenders_odds(*planes_flying(duel.state), manoeuvre)
    assert odds == pytest.approx(float(wins.probability(True)))
