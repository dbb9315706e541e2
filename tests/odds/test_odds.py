from pathlib import Path

import pytest

from tracker.importers.catalogue import load_catalogue
from tracker.odds import match_up, odds_of
from tracker.store import private

DUEL = "odds --fly spitfire-1 --enemy bf-109e"


def test_catalogue_types_need_no_campaign_and_the_outcomes_add_up(shell):
    odds = shell.json(f"{DUEL} --runs 40")
    outcomes = [odds["home"]["wins"], odds["enemy"]["wins"]]
    outcomes += [odds[key] for key in ("even", "escapes", "no_contact")]
    assert sum(each["value"] for each in outcomes) == pytest.approx(1)
    assert all(each["low"] <= each["value"] <= each["high"] for each in outcomes)
    assert (odds["home"]["side"], odds["enemy"]["side"]) == ("RAF", "Luftwaffe")
    assert list(Path().iterdir()) == []


def test_a_seed_repeats_its_odds_and_another_does_not(shell):
    first, again, other = (shell.run(f"{DUEL} --runs 15 --seed {seed}") for seed in "aab")
    assert first == again != other
    assert "Spitfire I against Bf 109E: 15 runs, by the campaign rules" in first


def test_an_unarmed_side_never_wins_and_never_kills(squadron):
    squadron.run("aircraft add Target --type bf-109e --side Luftwaffe --set guns=none")
    odds = squadron.json("odds --fly bell:K9942 --fly keller:Target --runs 60 --preset prose")
    assert odds["enemy"]["wins"]["value"] == odds["home"]["any_death"]["value"] == 0
    assert odds["home"]["wins"] == odds["enemy"]["flights"][0]["downed"]
    assert odds["home"]["wins"]["value"] > 0


def test_no_contact_is_as_likely_as_two_failed_perception_rolls(squadron):
    # In fog, Per 12 and Per 11 are 6 and 5, with ±2 for height on two rolls in three.
    ways = {3: 4, 4: 4, 5: 10, 6: 20, 7: 35, 8: 56}
    blind = sum((216 - ways[6 + up]) * (216 - ways[5 - up]) for up in (-2, 0, 2)) / 3 / 216**2
    odds = squadron.json("odds --fly bell:K9942 --enemy keller:W4 --weather fog --runs 300")
    assert odds["no_contact"]["value"] == pytest.approx(blind, abs=0.07)


def test_the_odds_write_nothing_and_never_read_the_secret(airborne, monkeypatch):
    before = Path("campaign.db").read_bytes()
    monkeypatch.setattr(private, "secret", None)
    airborne.run("odds --runs 5")
    airborne.run("odds --fly bell:K9942 --enemy 2xbf-109e --runs 5")
    assert Path("campaign.db").read_bytes() == before


def test_the_sortie_under_way_is_played_from_where_it_stands(airborne):
    before = airborne.json("status")["seq"]
    airborne.run("leave keller --reason cloud")
    over = airborne.json("odds --runs 5")
    assert (over["enemy"]["flights"][0]["escapes"]["value"], over["under_way"]) == (1, True)
    earlier = airborne.json(f"odds --runs 20 --at {before}")
    assert earlier["no_contact"]["value"] == 0
    assert earlier["mean_rounds"]["value"] > 1


def test_orders_that_wait_for_real_dice_do_not_stop_the_odds(airborne):
    airborne.script("pilot set bell --table-dice\nround --declare")
    assert airborne.json("odds --runs 5")["median_rounds"] >= 1
    assert not airborne.json("odds --fly bell:K9942 --enemy bf-109e --runs 2")["under_way"]


def test_the_campaigns_own_rules_hold_unless_others_are_asked_for(squadron):
    squadron.run("rules set --preset example")
    assert squadron.json(f"{DUEL} --runs 1")["preset"] == "example"
    told = squadron.run(f"{DUEL} --runs 1 --preset prose --set jams=on")
    assert "by the prose rules with jams=on" in told


def test_a_type_can_meet_itself_and_progress_is_told():
    told = []
    start = match_up(None, load_catalogue(), ["2xspitfire-1"], ["spitfire-1"])
    odds = odds_of(start, 3, progress=lambda *step: told.append(step))
    assert (len(odds.home.flights), len(odds.enemy.flights)) == (2, 1)
    assert told == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "No sortie is under way"),
        ("--fly bell:K9942", "Only one side flies"),
        ("--enemy bf-109e", "add --fly"),
        ("--fly camel --enemy bf-109e", "no aircraft type 'camel'"),
        ("--fly spitfire --enemy bell:K9942", "the home side"),
        ("--fly spitfire --enemy bf-109e --runs 0", "from 1 to 100,000 runs"),
        ("--fly spitfire --enemy bf-109e --set jams=often", "The switch jams"),
    ],
)
def test_a_match_up_that_cannot_be_flown_is_refused(squadron, options, message):
    assert message in squadron.refused(f"odds {options}")


@pytest.mark.parametrize("status", ["lost", "written-off", "transferred"])
def test_an_aircraft_that_is_gone_has_no_odds(squadron, status):
    squadron.run(f"aircraft status K9942 {status} --reason gone")
    refusal = squadron.refused("odds --fly bell:K9942 --fly keller:W4")
    assert f"K9942 was {status.replace('-', ' ')}: choose another" in refusal


def test_a_raid_that_nobody_can_stop_always_gets_through(squadron):
    squadron.run("aircraft add Tame --type spitfire-1 --side RAF --set guns=none")
    odds = squadron.json("odds --fly bell:Tame --enemy he-111h --weather night --runs 10")
    assert odds["enemy"]["raid_gets_through"]["value"] == 1
    assert odds["home"]["raid_gets_through"] is None


def test_only_those_who_come_down_far_from_home_go_missing(shell):
    home, away = (
        shell.json(f"{DUEL} --over {ground} --preset prose --runs 30")["home"]["flights"][0]
        for ground in ("home", "enemy")
    )
    assert home["missing"]["value"] == 0 < away["missing"]["value"] <= away["downed"]["value"]


def test_other_rules_have_odds_if_standing_orders_can_play_them_out(squadron):
    for name, side in ("A", "RAF"), ("B", "Luftwaffe"):
        squadron.run(f"aircraft add {name}1 --side {side} --system fire-and-dice --type bf-109f")
        squadron.run(f"aircraft add {name}2 --side {side} --system dirtside")
    assert squadron.json("odds --fly bell:A1 --fly keller:B1 --runs 20")["home"]["wins"]["value"]
    assert "leave results to the GM" in squadron.refused("odds --fly bell:A2 --fly keller:B2")


def test_each_loss_has_one_cause_and_every_cause_has_a_key(shell):
    odds = shell.json(f"{DUEL} --runs 40 --orders leave-at=-500 --enemy-orders leave-at=-500")
    lost = sum(odds[side]["losses"]["value"] for side in ("home", "enemy"))
    assert odds["losses_counted"] == round(40 * lost) > 0
    assert sum(odds["loss_causes"].values()) == pytest.approx(1, abs=0.001)
    assert {"oil", "fuel"} <= odds["loss_causes"].keys() == odds["home"]["loss_causes"].keys()


def test_a_sides_orders_and_quality_are_only_its_own(shell):
    fight = "--runs 40 --orders leave-at=0 --enemy-orders leave-at=0"
    odds = shell.json(f"{DUEL} {fight} --quality ace --enemy-quality green")
    assert odds["home"]["wins"]["low"] > odds["enemy"]["wins"]["high"]
    holding_fire = shell.json(f"{DUEL} --runs 20 --quality ace --orders leave-at=100")
    assert holding_fire["home"]["wins"]["value"] < odds["home"]["wins"]["low"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--orders courage=9", "choose fire-within, half-rate"),
        ("--enemy-orders leave-at=soon", "leave at"),
        ("--orders leave-at", "KEY=VALUE"),
        ("--jobs 0", "from 1 to 60 processes"),
        ("--distance -5", "distance"),
    ],
)
def test_conditions_that_make_no_sense_are_refused(squadron, options, message):
    assert message in squadron.refused(f"{DUEL} {options}")


def test_an_engine_that_must_fail_before_a_shot_is_fired_makes_oil_the_only_cause(airborne):
    airborne.run("damage K9942 oil-leak --reason flak")
    airborne.run("pilot trait bell Jinx --modifier -9 --rolls oil")
    holding_fire = "--orders fire-within=0 --enemy-orders fire-within=0"
    odds = airborne.json(f"odds --runs 10 --orders throttle-back=no {holding_fire}")
    assert odds["loss_causes"]["oil"] == odds["home"]["loss_causes"]["oil"] == 1
    assert (odds["losses_counted"], odds["enemy"]["loss_causes"]["oil"]) == (10, 0)


def test_one_who_is_still_far_out_with_a_leak_can_be_tried_in_another_match_up(squadron):
    squadron.script("rules set --preset war\npilot trait bell Jinx --modifier -9 --rolls oil")
    squadron.run("sortie start Far --fly bell:K9942 --over sea --distance 500")
    squadron.script("damage K9942 oil-leak --reason flak\ndamage K9942 fuel-leak --reason flak")
    assert squadron.json("odds --fly bell:K9942 --enemy bf-109e --runs 1")["preset"] == "war"
    squadron.run("leave bell")
    assert squadron.json("odds --fly bell:K9942 --enemy bf-109e --runs 1")["preset"] == "war"
