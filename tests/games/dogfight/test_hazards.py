"""The optional rules. Bell flies at 11 here, with Stability 3."""

import pytest

from tests.duel import Duel
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.hazards import FatigueLost, HeightLost
from tracker.games.dogfight.rules.manoeuvring.rounds import Round

LEVEL = {"bell.tactics": 12, "keller.tactics": 12, "keller.piloting": 15}


def hazardous(**briefing):
    return Duel(hazards="on").bell(piloting=9).start(200, **briefing)


def test_hazards_and_g_forces_are_off_unless_switched_on():
    duel = Duel().bell(piloting=9).start().when(Round(), LEVEL | {"bell.piloting": 18})
    assert not duel.rolls("bell.recovery") + duel.rolls("bell.g-force")


def test_a_failure_within_stability_costs_the_aim_and_its_margin():
    duel = hazardous().when(Round(), LEVEL | {"bell.piloting": 14})
    assert duel.when(Fire(duel["bell"])).target("bell.attack") == 9 + 5 - 14 + 7 - 3


def test_a_failure_beyond_stability_is_a_dive_that_costs_height_and_the_shot():
    duel = hazardous().when(Round(), LEVEL | {"bell.piloting": 15, "bell.recovery": [9, 7, 6]})
    assert duel.target("bell.recovery") == 11 - 5
    assert [fall.feet_left for fall in duel.happened(HeightLost)] == [14_451, 13_902]
    with pytest.raises(Refused, match="dive"):
        duel.when(Fire(duel["bell"]))


def test_a_dive_from_low_down_ends_in_the_ground():
    duel = hazardous(height=400)
    duel.when(Round(), LEVEL | {"bell.piloting": 15, "bell.recovery": 9})
    assert (duel.pilot("bell")["status"], duel.aircraft("bell")["status"]) == ("killed", "lost")


@pytest.mark.parametrize(("total", "lost"), [(13, []), (14, [1]), (15, [1]), (16, [2])])
def test_g_forces_cost_half_the_margin_in_fp(total, lost):
    duel = Duel(g_forces="on").start().when(Round(), {"bell.g-force": total, "keller.g-force": 8})
    assert duel.target("bell.g-force") == 11 + 2
    assert [loss.lost for loss in duel.happened(FatigueLost)] == lost


def test_a_blackout_loses_the_round_and_the_dodge():
    duel = Duel(g_forces="on").start()
    duel.when(Round(), LEVEL | {"bell.g-force": 8, "keller.g-force": 18, "bell.piloting": 16})
    assert not duel.rolls("keller.piloting")
    assert duel.pairings == [("bell", "keller", 450)]
    assert not duel.when(Fire(duel["bell"]), {"bell.attack": 12}).rolls("keller.dodge")


def test_an_exhausted_pilot_dodges_at_half():
    duel = Duel(g_forces="on").keller(fp=2).start()
    spent = {"bell.g-force": 8, "keller.g-force": 16, "keller.will": 10, "bell.piloting": 16}
    duel.when(Round(), LEVEL | spent)
    assert duel.when(Fire(duel["bell"]), {"bell.attack": 12}).target("keller.dodge") == 4
