"""The GM at the board of a dogfight."""

from concurrent.futures import ThreadPoolExecutor

import pytest


def test_a_card_shows_damage_ammunition_and_both_counters(fight):
    fight.shell.script(
        """
        damage W4 hp --points 40 --reason flak
        damage W4 fuel-leak --reason flak --dice keller.fuel=3,4
        damage W4 oil-leak --reason flak
        """
    )
    board = fight.gm.get()
    card = next(tag for tag in board.root.all("article") if "Max Keller" in tag.text).text
    # A Bf 109E has 65 HP, and 2 × 1,000 and 2 × 60 rounds.
    for figure in ("HP ! 25/65", "Ammunition 2,120", "Fuel 7 rounds left", "leaking, counter 0"):
        assert figure in card
    assert "Bell attacks Keller 300 yards" in board.text


def test_a_form_that_is_sent_twice_fires_once(fight):
    board = fight.gm.get()
    board.press("Fly round 1")
    again = board.attempt("Fly round 1")
    assert (again.status, len(fight.logged("RoundBegan"))) == (409, 1)


def test_forms_that_race_fire_once(fight):
    boards = [fight.seat("gm").get() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda board: board.attempt("Fly round 1").status, boards)
    assert sorted(statuses) == [200, 409, 409, 409]
    assert len(fight.logged("RoundBegan")) == 1


def test_the_command_line_makes_a_page_stale_and_the_pulse_says_so(fight):
    board, pulse = fight.gm.get(), fight.gm.get("pulse").text
    fight.shell.run("round")
    assert fight.gm.get("pulse").text != pulse
    assert "moved on" in board.attempt("Fly round 1").refusal


def test_a_form_that_names_no_position_is_refused(fight):
    assert fight.gm.get().attempt("Fly round 1", {"expect": ""}).status == 422


def test_real_dice_and_a_modifier_go_with_the_press(fight):
    tray = {
        "tray-who": fight.id("bell"),
        "tray-purpose": "attack",
        "tray-dice": "6 6 5",
        "tray-modifier": "-2",
        "tray-label": "in cloud",
    }
    fight.gm.get().press("Bell fires at Keller", tray)
    (roll,) = fight.logged("DiceRolled")
    assert (roll["faces"], roll["source"]) == ([6, 6, 5], "table")
    assert {"rule": "gm", "value": -2, "label": "in cloud"} in roll["modifiers"]


def test_a_called_shot_at_half_rate(fight):
    fight.gm.get().follow("Aim…").press("Fire", {"half": "on", "aim_at": "wing"})
    (burst,) = fight.logged("BurstFired")
    assert [rounds for _, rounds in burst["spent"]] == [19 // 2] * 8
    assert fight.logged("CommandGiven")[-1]["args"]["aim_at"] == "wing"


def test_undo_takes_the_round_out_of_the_story_and_keeps_its_dice(fight):
    board = fight.gm.get().press("Fly round 1").press("Undo round")
    assert "Round 1" not in board.part("feed").text
    assert "[undone] Round 1" in fight.gm.get("log").text
    first = [roll["faces"] for roll in fight.logged("DiceRolled")]
    board.press("Fly round 1")
    assert [roll["faces"] for roll in fight.logged("DiceRolled")] == first + first


def test_a_re_roll_needs_a_reason(fight):
    form = fight.gm.get().press("Fly round 1").follow("Undo and re-roll")
    assert "needs a reason" in form.attempt("Undo and re-roll").refusal
    form.press("Undo and re-roll", {"reason": "Wrong pairing"})
    assert fight.logged("FacesDiscarded")[0]["reason"] == "Wrong pairing"


def test_the_slider_shows_the_fight_as_it_stood_at_every_event(fight):
    before = fight.seq
    fight.shell.run("fire bell --dice bell.attack=3")
    fight.shell.run("sortie end")
    then = fight.gm.get(f"?at={before}")
    assert "HP 65/65" in then.text
    assert "fires" not in then.text
    assert then.buttons == ["Show", "←", "→"]
    assert {fight.gm.get(f"?at={seq}").status for seq in range(1, fight.seq + 1)} == {200}


def test_a_roll_opens_its_explanation(fight):
    fight.shell.run("fire bell --dice bell.attack=6,6,6")
    explanation = fight.gm.get().follow("attack 18").text
    # Eight guns fire 152 rounds, and only one throw in 216 is an 18.
    assert "+7 rapid fire" in explanation
    assert "18 or more 0.5%" in explanation


def test_standing_orders_stop_for_real_dice_and_lose_nothing(fight):
    fight.shell.run("pilot set bell --table-dice")
    board = fight.gm.get().press("Auto to the end")
    assert "Bell Attack , facing Keller 3d6 against" in board.text
    board.follow("Withdraw").press("Withdraw")
    assert fight.campaign.waiting() is None


def test_orders_can_wait_for_a_players_phrase(fight):
    fight.gm.get().press("Fly round 1", {"tray-await-phrase": "on"})
    assert not fight.logged("RoundBegan")
    fight.alice.get().follow("Mix in a phrase").press("Mix", {"phrase": "tally-ho"})
    assert (fight.givers("dice mix"), len(fight.logged("RoundBegan"))) == (["Alice"], 1)


def test_a_refusal_speaks_of_the_page_and_not_of_options(fight):
    bell, keller = fight.id("bell"), fight.id("keller")
    leaving = fight.gm.get().follow("Leave the fight")
    refusal = leaving.attempt("Leave", {"pilot": keller}).refusal
    assert refusal.endswith("the GM can override that with “Reason”.")
    assert "--" not in refusal
    leaving.press("Leave", {"pilot": bell})


@pytest.mark.parametrize("at", ["0x1", "99999", "9" * 30])
def test_a_position_that_is_not_in_the_log_gets_a_sentence(fight, at):
    assert fight.gm.get(f"?at={at}").status == 422


def test_undo_names_all_that_it_takes_back_and_whose_it_was(fight):
    fight.alice.get().press("Bell fires at Keller")
    assert "Undo shot for Bell, by Alice" in fight.gm.get().buttons
    assert "Undo" not in fight.alice.get().text
    before = fight.seq
    board = fight.gm.get().press("Auto to the end")
    given = [each for each in fight.shell.json("log --kind CommandGiven") if each["seq"] > before]
    rounds = sum(each["data"]["name"] == "round" for each in given)
    (label,) = (each for each in board.buttons if each.startswith("Undo"))
    assert f"round ×{rounds}" in label
    assert "Undo shot for Bell, by Alice" in board.press(label).buttons


def test_giving_up_an_aircraft_asks_first(fight):
    fight.shell.script("leave keller --reason gone\ndamage K9942 fuel-leak --reason flak")
    before, asked = fight.seq, fight.alice.get().press("Bail out")
    assert ("Bell bails out, and K9942 is lost." in asked.text, fight.seq) == (True, before)
    asked.press("Yes, give it up")
    assert fight.shell.json("aircraft show K9942")["status"] == "lost"
