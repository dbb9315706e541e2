"""What a player may do, and that the log says who did it."""

import re

import pytest

from tests.web.test_access import addresses


def dice_fields(page):
    names = (tag.attributes.get("name", "") for tag in page.root.all("input"))
    return [name for name in names if name.startswith("die:")]


@pytest.fixture
def rolling(fight):
    """Alice and Bob both roll real dice, and the round is waiting for them."""
    fight.shell.run("pilot set bell --table-dice")
    fight.shell.run("pilot set keller --table-dice --player Bob")
    fight.gm.get().press("Fly round 1")
    return fight


def test_two_players_answer_from_pages_loaded_at_the_same_moment(rolling):
    pages = rolling.alice.get(), rolling.seat("Bob").get()
    for page, dice in zip(reversed(pages), [("6 5 1", "12"), ("432", "1,2,3")], strict=True):
        page.press("Give the dice", dict(zip(dice_fields(page), dice, strict=True)))
    rolls = [
        (roll["purpose"], roll["faces"], roll["total"]) for roll in rolling.logged("DiceRolled")
    ]
    assert rolls[:4] == [
        ("tactics", [4, 3, 2], 9),
        ("tactics", [6, 5, 1], 12),
        ("piloting", [1, 2, 3], 6),
        ("piloting", None, 12),
    ]
    assert rolling.givers("answer") == ["Bob", "Alice"]


def test_an_answer_that_is_sent_twice_counts_once(fight):
    fight.shell.script(
        """
        pilot set bell --table-dice
        sortie join --enemy 1xbf-109e
        engage adler bell
        """
    )
    fight.gm.get().press("Fly round 1")
    page = fight.alice.get()
    first, second = (name for name in dice_fields(page) if "tactics" in name)
    assert "first tactics roll" in page.attempt("Give the dice", {second: "9"}).refusal
    page.press("Give the dice", {first: "9"})
    assert page.attempt("Give the dice", {first: "9"}).status == 409
    assert len(fight.logged("DiceGiven")) == 1


def test_only_a_players_own_awaited_rolls_are_taken(rolling):
    bell, keller, before = rolling.id("bell"), rolling.id("keller"), rolling.seq
    declaration = rolling.campaign.waiting().declaration
    for name, number, status in [
        (f"die:{keller}:tactics:0", declaration, 403),
        ("die:gm:altitude:0", declaration, 403),
        (f"die:{bell}:initiative:0", declaration, 409),
        (f"die:{bell}:damage:0", declaration, 409),
        (f"die:{bell}:tactics:0", declaration - 1, 409),
    ]:
        assert rolling.alice.post("answer", {"declaration": number, name: "6"}).status == status
    assert rolling.seq == before


@pytest.mark.parametrize("typed", ["19", "2", "7 1 1", "711", "4 3", "nine", " "])
def test_impossible_dice_are_refused(rolling, typed):
    page, before = rolling.alice.get(), rolling.seq
    assert page.attempt("Give the dice", {dice_fields(page)[0]: typed}).status == 422
    assert rolling.seq == before


def test_a_players_manoeuvre_reaches_the_gms_round(fight):
    fight.shell.run("engage keller bell")
    fight.alice.get().press("Barrel Roll")
    fight.gm.get().press("Fly round 1")
    assert fight.givers("intend") == ["Alice"]
    assert fight.logged("CommandGiven")[-1]["args"]["barrel_roll"] == [fight.id("bell")]


def test_players_choose_side_by_side_but_not_twice_nor_behind_the_gm(fight):
    fight.shell.run("pilot set keller --player Bob")
    alices, bobs = fight.alice.get(), fight.seat("Bob").get()
    bobs.press("Wing Over")
    alices.press("Break off")
    assert alices.attempt("Break off").status == 409
    late = fight.alice.get()
    fight.gm.get().press("Fly round 1")
    assert late.attempt("Bell fires").status == 409
    assert fight.givers("intend") == ["Bob", "Alice"]


def test_a_player_fires_and_disputes_under_her_own_name(fight):
    board = fight.alice.get().follow("Aim…").press("Fire", {"half": "on"})
    board.follow("attack ").follow("Dispute it").press("Open", {"reason": "It was cocked"})
    assert fight.givers("fire") == fight.givers("dispute open") == ["Alice"]
    (dispute,) = fight.logged("DisputeOpened")
    assert (dispute["by"], dispute["event"]) == ("Alice", fight.logged("DiceRolled")[0]["seq"])


def test_a_player_cannot_send_what_the_gms_page_offers(fight):
    fight.shell.run("engage keller bell --range 100")
    own = {tag["value"] for tag in fight.alice.get().root.all("button") if "value" in tag}
    gms = {tag["value"] for tag in fight.gm.get().root.all("button") if "value" in tag}
    before = fight.seq
    assert {offer.split()[0] for offer in gms - own} >= {"round", "fire", "intend"}
    answers = [fight.alice.post("press", {"offer": offer}) for offer in gms - own]
    assert all(each.status == 422 and "not on offer" in each.text for each in answers)
    assert fight.seq == before


def test_a_player_cannot_add_the_gms_fields_to_her_own_forms(fight):
    bell, before = fight.id("bell"), fight.seq
    dice = {"tray-who": bell, "tray-purpose": "attack"}
    for path, values in [
        ("order/fire", {"pilot": fight.id("keller")}),
        ("order/fire", {"pilot": bell, "reason": "once more"}),
        ("order/fire", {"pilot": bell, "tray-dice": "3", **dice}),
        ("order/fire", {"pilot": bell, "tray-modifier": "5", **dice}),
        ("order/fire", {"pilot": bell, "tray-reroll": "again"}),
        ("order/fire", {"pilot": bell, "tray-await-phrase": "on"}),
        ("order/dispute.open", {"event": 1, "reason": "No", "by": "gm"}),
        ("order/undo", {}),
        ("order/pilot.improve", {"pilot": bell, "skill": "gunner"}),
    ]:
        assert fight.alice.post(path, values).status == 403, (path, values)
    assert fight.seq == before


def test_every_other_form_is_closed_to_a_player(fight):
    posts = [path for verb, path in addresses(fight.app, fight.alice.link.seat) if verb == "POST"]
    unrefused = {path.split("/", 2)[2] for path in posts if fight.alice.post(path).status != 403}
    assert unrefused == {"answer", "press", "retype"}


def test_a_link_follows_its_pilot_through_a_rename(fight):
    keller = fight.seat("keller")
    fight.shell.run('pilot set keller --name "Max Stein"')
    keller.get().press("Barrel Roll")
    assert fight.givers("intend") == ["Max Keller"]


def test_a_player_without_a_pilot_sees_nobodys_figures(fight):
    fight.shell.run("pilot set bell --player Carol")
    board = fight.alice.get()
    assert board.text.count("Condition unknown") == 2
    assert not re.search(r"\d+/\d+", board.text)
    assert fight.alice.get("sortie/1/report").status == 403
