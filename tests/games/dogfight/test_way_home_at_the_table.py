"""A holed engine from the bullet to the report, as the GM and a player see it."""

import pytest

from tests.reports.reading import story_of
from tests.reports.scenes import HOLD, hit, land
from tracker.service.board import board_for
from tracker.service.options import likeliest, options_for
from tracker.service.viewer import THE_GM, player_viewer

OIL_LEAK = 6


@pytest.fixture
def holed(shell):
    """Bell has holed Keller's engine 60 miles out, and Keller is clear."""
    shell.prepare(
        f"""
        init Channel --date 1940-07-10 --rules war --seed channel
        pilot add "Ann Bell" --side RAF --piloting 13 --player Alice
        pilot add "Max Keller" --side Luftwaffe --player Bob
        aircraft add K9942 --type spitfire-1 --side RAF
        aircraft add W4 --type bf-109e --side Luftwaffe
        sortie start Sweep --fly bell:K9942 --fly keller:W4 --over sea --distance 60
        engage bell keller --range 100
        {HOLD}
        """
    )
    land(shell, hit(OIL_LEAK))
    shell.run("leave keller --reason cloud")
    return shell


@pytest.fixture
def ditched(holed):
    holed.run("course keller race")
    holed.run("leg --dice keller.oil=11 --dice keller.landing=9")
    return holed


def seen_by(shell, name):
    with shell.campaign() as campaign:
        state = campaign.state()
        viewer = player_viewer(state, name) if name else THE_GM
        options = options_for(state, viewer)
        ways = [card.way_home for card in board_for(state, viewer).cards if card.way_home]
        return options, ways, likeliest(state, options)


def test_a_script_is_told_who_is_on_the_way_home(holed):
    (way,) = holed.json("status")["way_home"]
    assert (way["pilot"], way["aircraft"], way["miles"]) == ("Max Keller", "W4", 60)
    assert (way["flown"], way["lost"]) == (0, False)
    holed.run("course keller race")
    holed.run("leg --dice keller.oil=11 --dice keller.landing=9")
    assert [way["lost"] for way in holed.json("status")["way_home"]] == [True]


def test_a_player_has_each_choice_with_its_odds_and_the_enemy_sees_none(holed):
    options, ways, _ = seen_by(holed, "Bob")
    odds = {option.label: option.odds for option in options}
    assert odds["Race home"].startswith("49% to get home")
    assert odds["Nurse it home"].startswith("78% to get home")
    assert {"Ditch", "Bail out"} < set(odds)
    assert [(way.sea, way.own, way.flown) for way in ways] == [(45, 15, 0)]
    assert seen_by(holed, "Alice")[1] == []


def test_only_a_played_pilot_in_trouble_calls_for_a_leg(holed):
    assert seen_by(holed, None)[2].command.verb == "leg"
    holed.run("pilot set keller --player ''")
    assert seen_by(holed, None)[2].command.verb == "sortie end"


def test_the_board_draws_how_far_he_got(ditched):
    assert "~~~~~~~~x~~~....." in ditched.run("status")


def test_explain_traces_the_ditching_back_to_the_bullet(ditched):
    downed = next(each["seq"] for each in ditched.json("log") if each["type"] == "AircraftDowned")
    causes = [each["words"] for each in ditched.json(f"explain {downed}")["causes"]]
    steps = ["Landing", "stalls", "Oil", "an oil leak", "Component", "Bell hits W4"]
    assert [step in words for step, words in zip(steps, causes, strict=False)] == [True] * 6


def test_the_loss_is_a_probable_and_the_report_tells_it(ditched):
    ditched.run("sortie end --dice keller.rescue=9")
    [claim] = ditched.json("sortie show")["claims"]
    assert (claim["result"], claim["verdict"]) == ("probable", "open")
    story = story_of(ditched)
    assert "45 of them over the sea, with an oil leak" in story
    assert "over the sea, 30 miles from base" in story
    assert ditched.json("verify")["ok"]


def test_the_gm_can_correct_the_distance_and_how_far_he_has_got(holed):
    holed.run("correct sortie.distance=120 --reason misread --yes")
    holed.run("course keller race")
    assert holed.json("leg --dice keller.oil=9")["result"]["miles_left"] == {"Max Keller": 90}
    holed.run("correct W4.miles-flown=100 --reason tailwind --yes")
    assert "20 miles to go" in holed.run("status")
