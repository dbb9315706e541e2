"""The turn on the pages. Alice flies Bell, on Keller's tail."""

import time

from tests.web.browser import served


def test_every_page_says_whose_turn_it_is_and_one_tap_ends_hers(fight):
    assert "Your turn: orders for round 1" in fight.alice.get("roster").text
    assert "Waiting for Alice: orders for round 1" in fight.gm.get("hangar").text
    board = fight.alice.get()
    assert board.part("first").text == "Ready Next: fires at Keller"
    assert "You are ready" in board.press("Ready").text
    assert "Ready: Alice" in fight.gm.get().part("turn").text
    assert "Waiting for the GM" in fight.alice.get("roster").text


def test_a_tap_that_is_sent_twice_ends_one_turn(fight):
    fight.gm.get("table").press("Turn the referee on", {"deadline": "2m"})
    board = fight.alice.get()
    assert "The referee goes on at" in board.press("Ready").text
    assert board.attempt("Ready").status == 409
    assert (fight.givers("ready"), fight.givers("round")) == (["Alice"], ["referee"])


def test_downtime_is_one_tap_on_her_page_and_leaves_the_gms_page_fresh(fight):
    fight.shell.script("sortie end\nrules set downtime=on")
    assert "Your choice: downtime" in fight.alice.get("roster").text
    board = fight.gm.get()
    assert "Your choice" not in fight.alice.get().press("Practise").text
    board.press("Next day")
    assert "Bell practises, and is 2 practices from a point" in fight.alice.get().text


def test_a_player_with_no_dice_at_hand_has_them_thrown(fight):
    fight.shell.script("pilot set bell --table-dice\nround --declare")
    fight.alice.get().press("throw them for me")
    assert set(fight.givers("answer")) == {"Alice"}
    assert fight.givers("round") == ["gm"]


def test_a_server_that_starts_after_the_deadline_flies_the_late(fight, monkeypatch):
    monkeypatch.setattr("tracker.web.server._LOOK_EVERY_SECONDS", 0.01)
    with monkeypatch.context() as yesterday:
        yesterday.setattr("tracker.campaign.clock.now", lambda: "2020-01-01T00:00:00Z")
        fight.shell.script("round\nreferee on --deadline 24h")
    with served(None, fight.campaign):
        for _ in range(1_000):
            if fight.givers("ready"):
                break
            time.sleep(0.02)
    assert fight.givers("round") == ["gm", "referee"]


def test_she_rewrites_her_own_account_and_cannot_write_the_enemys(fight):
    fight.shell.run("sortie end")
    page = fight.alice.get().press("File the account", {"text": "Nothing <b>seen</b>."})
    assert "K9942" in page.part(f"own-{fight.id('bell')}").text
    assert page.part("own-account-1").text == "Nothing <b>seen</b>."
    page = page.press("Save the changes", {"text": "One seen."})
    assert page.part("own-account-1").text == "One seen."
    theirs = {"pilot": fight.id("keller"), "sortie": 1, "text": "I fled."}
    assert fight.alice.post("order/sortie.account", theirs).status == 403
