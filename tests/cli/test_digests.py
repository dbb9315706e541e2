"""The terminal says the outcome first, and the arithmetic on request."""

import pytest


@pytest.fixture
def fight(shell):
    shell.script(
        """
        init Summer --date 1940-07-10 --seed digests
        sortie start Sweep --enemy 6xspitfire-1
        sortie join --enemy 6xbf-109e
        """
    )
    return shell


def test_a_fight_of_six_a_side_and_the_week_after_it_each_fit_two_screens_or_one(fight):
    flown = fight.run("auto").splitlines()
    downed = [each for each in fight.json("sortie show")["flights"] if each["status"] == "downed"]
    assert "rounds flown, with" in flown[0]
    assert downed
    assert all(any(each["aircraft"] in line for line in flown) for each in downed)
    assert len(flown) <= 48
    landing = fight.run("sortie end")
    assert "Sortie 1 is over" in landing.splitlines()[0]
    assert "rearmed" not in landing
    week = fight.run("advance 7").splitlines()
    assert week[0] == "It is 1940-07-17"
    assert len(week) <= 24


def test_full_and_json_keep_every_roll(fight):
    assert "Piloting 12" in fight.run("auto --rounds 2 --full")
    assert "DiceRolled" in {event["type"] for event in fight.json("auto --rounds 2")["events"]}


def test_a_missing_pilot_comes_before_the_rest_of_a_landing(squadron):
    squadron.run("sortie start Patrol --over sea --fly bell:K9942 --fly keller:W4")
    squadron.run("damage W4 hp --points 900 --reason flak --dice keller.parachute=9")
    assert "Keller is missing" in squadron.run("sortie end --dice keller.rescue=16").splitlines()[1]


def test_a_claim_that_a_landing_settles_is_told_once(shell):
    shell.script(
        """
        init War --theatre britain-1940
        mission write Duel --objective hold --place Manston --ours 1 --enemy "1xJG 93"
        mission fly
        """
    )
    ours, foe = (f["pilot"].split()[-1] for f in shell.json("sortie show")["flights"])
    # A critical success allows no Dodge, and each of its hits only just gets through.
    grazes = f"--dice {foe}.location=9 --dice {foe}.damage=7 " * 12
    shell.run(f"engage {foe} {ours}")
    shell.run(f"fire {foe} --guns 17 --dice {foe}.attack=3 {grazes} --reason bounced")
    landing = shell.run("sortie end")
    (claim,) = shell.json("sortie show")["claims"]
    assert (claim["result"], claim["verdict"]) == ("damaged", "confirmed")
    assert (landing.count("is now"), landing.count(": open")) == (1, 0)


def test_a_what_if_answers_first(airborne):
    (attack,) = airborne.rolls("fire bell --dice bell.attack=4 --guns 303", "attack")
    seq = next(e["seq"] for e in airborne.json("log") if e["data"].get("purpose") == "attack")
    assert attack["total"] == 4
    lines = airborne.run(f"what-if {seq} --dice 17").splitlines()
    assert lines[1] == "Just after it, this would differ:"


def test_play_shows_an_aircraft_again_only_when_it_has_changed(airborne):
    screens = airborne.invoke("play --manual", "throttle bell half\nq\n").output
    assert (screens.count("K9942 Spitfire I"), screens.count("W4 Bf 109E")) == (2, 1)
