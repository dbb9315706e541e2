"""Rolls, orders and words that are for one side alone."""

import pytest

from tests.web.club import Club
from tracker import api
from tracker.api import csv_text
from tracker.reports.book.text import Book
from tracker.squadron.lookup import find_aircraft


@pytest.fixture
def club(airborne):
    airborne.run("pilot set bell --player Alice")
    airborne.run("pilot set keller --player Bob")
    with airborne.campaign() as campaign:
        club = Club(campaign, airborne)
        club.bob = club.seat("Bob")
        yield club


def readers(club, words, path="log"):
    seats = {"gm": club.gm, "Alice": club.alice, "Bob": club.bob}
    return [name for name, seat in seats.items() if words in seat.get(path).text]


def test_the_fact_of_an_airframe_roll_is_hidden(club, shell):
    shell.run("damage W4 hp --points 130 --reason flak --dice keller.airframe=3")
    assert readers(club, "Keller Airframe") == ["gm", "Bob"]
    assert readers(club, "airframe", "export/rolls.csv") == ["gm", "Bob"]


def test_so_is_the_question_for_it_and_its_answer(club, shell):
    shell.run("pilot set keller --table-dice")
    aircraft = find_aircraft(club.campaign.state(), "W4").id
    club.gm.post("order/damage", {"aircraft": aircraft, "what": "hp", "points": 130, "reason": "x"})
    assert readers(club, "Airframe", "") == ["gm", "Bob"]
    assert "Waiting for dice" in club.alice.get().text
    api.Seat(club.campaign, "Bob").answer("3")
    assert readers(club, "Keller gives 3") == ["gm", "Bob"]


def test_an_order_to_the_enemy_is_not_named_even_when_undone(club, shell):
    shell.run("engage bell keller")
    shell.run("intend keller break-off --by Bob")
    shell.run("undo")
    assert readers(club, "Bob orders: choice of manoeuvre") == ["gm", "Bob"]
    assert readers(club, "manoeuvre") == ["gm", "Bob"]
    assert readers(club, "is undone") == ["gm", "Alice", "Bob"]


def test_a_rolls_note_is_for_the_rollers_side(club, shell):
    shell.run('roll 3d6 --for bell --note "to find the cloud"')
    shell.run('roll 3d6 --note "for the wind"')
    assert readers(club, "to find the cloud") == ["gm", "Alice"]
    assert readers(club, "for the wind") == ["gm", "Alice", "Bob"]
    assert "that pilot's side alone" in club.gm.get("order/roll").text


def test_a_disputes_words_are_for_the_speakers_side_and_its_ruling_for_all(club, shell):
    shell.run('dispute open 9 --by Bob --reason "My Piloting is 15"')
    shell.run('dispute comment 9 "Your sheet says 12"')
    shell.run('dispute comment 9 "I am out of fuel" --by Alice')
    assert readers(club, "My Piloting is 15", "recap") == ["gm", "Bob"]
    shell.run('dispute rule 9 --stands --reason "As written"')
    for path in "log", "disputes":
        assert readers(club, "My Piloting is 15", path) == ["gm", "Bob"]
        assert readers(club, "Your sheet says 12", path) == ["gm", "Bob"]
        assert readers(club, "I am out of fuel", path) == ["gm", "Alice"]
        assert readers(club, "As written", path) == ["gm", "Alice", "Bob"]
    assert "by the GM and by your own side" in club.alice.get("order/dispute.open").text


def test_an_enemy_is_heard_of_only_after_flying(club, shell):
    def told():
        book = "".join(text for _, text in Book(club.campaign, "RAF").pages())
        tables = "".join(csv_text(club.campaign, each, "RAF") for each in ("pilots", "aircraft"))
        texts = book, tables, club.alice.get("log").text
        return {name in text for name in ("Otto Lang", "Y22") for text in texts}

    shell.run('pilot add "Otto Lang" --side Luftwaffe')
    shell.run("aircraft add Y22 --type bf-109e --side Luftwaffe")
    assert told() == {False}
    shell.run("sortie join --fly lang:Y22")
    assert told() == {True}


def test_a_pilot_on_the_other_side_brings_a_warning_and_no_new_eyes(club, shell):
    shell.run("sortie end")
    shown = shell.run("pilot set keller --player Alice")
    assert "Alice has pilots on more than one side: RAF and Luftwaffe" in shown
    assert club.alice.get(f"pilot/{club.id('bell')}").status == 200
    assert club.alice.get(f"pilot/{club.id('keller')}").status == 403
    assert "more than one side" not in shell.run("pilot set keller --piloting 14")
    shell.run("sortie start Alone --fly keller:W4")
    assert club.alice.get(f"pilot/{club.id('keller')}").status == 200


def test_the_luck_that_is_offered_first_does_not_follow_the_enemys_skill(club, shell):
    shell.script("pilot luck bell lucky\nengage keller bell --range 100")

    def offers(bonus):
        shell.run(
            f"fire keller --mod keller.attack={bonus}:ace --dice keller.attack=9"
            " --dice keller.attack=18 --dice bell.dodge=15 --dice keller.location=10"
            " --dice keller.damage=20"
        )
        seen = api.Seat(club.campaign, "Alice").options()
        shell.run("undo")
        return [(each.words, each.kind, each.advised) for each in seen if "Luck" in each.words]

    poor, deadly = offers(-3), offers(2)
    assert len(poor) == 2
    assert poor == deadly
