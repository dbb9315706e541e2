"""The bomb run and the flak. Bell flies a Spitfire, and Keller a He 111 with no guns."""

import pytest

from tests.duel import Duel
from tracker.core.errors import Refused
from tracker.games.dogfight.options.shots import bombing_choices
from tracker.games.dogfight.rules.guns.bombing import Bomb, FlakStruck
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage, Leave
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.plane import plane_of
from tracker.games.dogfight.rules.standing.moves import next_command
from tracker.squadron.model.raid import BombsDropped, RaidJudged, on_target
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.sorties.flying import EndSortie
from tracker.squadron.sorties.record import record_of

HELD = {"bell.tactics": 12, "keller.tactics": 12, "bell.piloting": 10, "keller.piloting": 12}


def raid(bomb_run="on"):
    return Duel(bomb_run=bomb_run).keller({"guns": "none", "hp": 90, "dr": 3}, type="he-111h")


def bomb(duel, dice, **how):
    return duel.when(Bomb(duel["keller"], **how), dice)


def debrief(duel, dice=None):
    (judged,) = duel.when(EndSortie(), dice).happened(RaidJudged)
    (kept,) = record_of(duel.state, duel.state.get(Sortie, judged.sortie)).raids
    return judged, list(kept.parts.values())


def test_height_weather_weaving_and_a_fighter_spoil_the_aim():
    duel = raid().start(height=20_000, visibility=-3, run_in=1).when(Round(), HELD)
    bomb(duel, {"keller.bombing": 7}, weave=True)
    assert duel.target("keller.bombing") == 12 - 2 - 1 - 2 - 2
    assert not duel.happened(BombsDropped)[0].hit


def test_a_bomber_under_attack_must_first_fly_its_run_in():
    duel = raid().start(run_in=2).when(Round(), HELD)
    with pytest.raises(Refused, match="still 1 round away"):
        bomb(duel, {})
    duel.when(Round(), HELD)
    bomb(duel, {"keller.bombing": 10})
    with pytest.raises(Refused, match="no bombs"):
        bomb(duel, {})


def test_it_draws_clear_once_it_has_bombed():
    duel = raid().start(run_in=1).when(Round(), HELD)
    assert bomb(duel, {"keller.bombing": 9}).flight("keller").flying
    assert duel.when(Round()).flight("keller").status == "left"
    judged, lines = debrief(duel)
    assert (judged.got_through, lines) == (True, ["hit the target"])


def test_crossfire_and_an_escort_spoil_a_fighters_aim():
    def aim(bomb_run):
        duel = Duel(bomb_run=bomb_run).keller(type="b-17g").add("moss", "Luftwaffe", "b-17g")
        duel.add("adler", "Luftwaffe", "bf-109e").start().when(Engage(duel["adler"], duel["bell"]))
        return duel.when(Fire(duel["bell"]), {"bell.attack": 17}).target("bell.attack")

    # Two Fortresses have 14 stations.
    assert aim("on") == aim("off") - 3 - 2


def test_flak_does_6d_and_that_again_for_each_2_of_its_margin():
    duel = raid().take_off(flak=2, height=15_000)
    dice = {"keller.bombing": 12, "gm.flak": 6, "gm.damage": 20, "gm.component": 6}
    bomb(duel, dice)
    assert duel.target("gm.flak") == 10 - 1
    (struck,) = duel.happened(FlakStruck)
    assert (struck.injury, struck.hp) == (20 * 2 - 3, 90 - 37)
    assert [each["kind"] for each in duel.aircraft("keller")["defects"]] == ["oil-leak"]
    judged, lines = debrief(duel)
    assert (on_target(duel.state, judged), lines) == ([], ["bombed wide"])


def test_a_direct_hit_comes_too_late_to_stop_the_bombs():
    duel = raid().take_off(flak=1)
    bomb(duel, {"keller.bombing": 9, "gm.flak": 4, "keller.parachute": 9})
    assert duel.flight("keller").lost_to == "flak"
    assert debrief(duel)[1] == ["hit the target"]
    assert duel.state.all(Sortie)[0].flights[1].out_how == "direct hit by flak"


def test_a_bomber_that_is_still_going_bombs_as_the_sortie_ends():
    judged, lines = debrief(raid().take_off(), {"keller.bombing": 11})
    assert (judged.got_through, lines) == (True, ["hit the target"])


@pytest.mark.parametrize("bomb_run", ["on", "off"])
def test_a_bomber_that_was_sent_home_did_not_bomb(bomb_run):
    duel = raid(bomb_run).take_off()
    judged, lines = debrief(duel.when(Leave(duel["keller"])))
    assert (judged.got_through, lines) == (False, ["turned back"])


def test_standing_orders_bomb_at_the_target_and_both_ways_in_show_their_odds():
    duel = raid().start(run_in=1, flak=2, height=5_000, range=900)
    assert next_command(duel.state) == Round()
    duel.when(Round(), HELD)
    assert next_command(duel.state) == Bomb(duel["keller"])
    choices = bombing_choices(duel.state, plane_of(duel.state, duel["keller"]))
    # 3d6 comes to 10 or less 108 times in 216, and to 8 or less 56 times.
    assert [each.odds for each in choices] == [
        "50% to hit, 50% to be hit by flak",
        "26% to hit, 26% to be hit by flak",
    ]
