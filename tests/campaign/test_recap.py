"""What changed in the last evening, and what waits."""

import pytest
from freezegun import freeze_time

from tests.web.club import Club
from tracker import api


@pytest.fixture
def evenings(shell):
    """A quiet first evening. The second runs past midnight, with a pause of five hours in it."""
    with freeze_time("2031-03-01 19:00"):
        shell.script(
            """
            init "Summer 1940" --date 1940-07-10 --seed recap
            pilot add "Ann Bell" --side RAF --player Alice
            pilot add Cole --side RAF
            pilot add "Max Keller" --side Luftwaffe
            aircraft add K9942 --type spitfire-1 --side RAF
            aircraft add W4 --type bf-109e --side Luftwaffe
            sortie start First --fly bell:K9942 --fly keller:W4
            sortie end
            """
        )
    shell.first = shell.json("checkpoint")["seq"] + 1
    with freeze_time("2031-03-08 20:00"):
        shell.script(
            """
            advance 2
            sortie start Second --fly bell:K9942 --fly keller:W4
            damage K9942 radio --reason flak
            damage W4 controls --reason flak
            sortie end
            """
        )
    with freeze_time("2031-03-09 01:00"):
        shell.script(
            f"""
            pilot add Mistake --side RAF
            undo
            correct cole.status=missing bell.victories=5 --reason "the logbook" --yes
            claim add bell W4 --result probable
            dispute open {shell.first} --by Alice --reason "too fast"
            """
        )
    return shell


def changes(recap):
    return {each["name"]: each["changes"] for each in recap["pilots"] + recap["aircraft"]}


def test_it_covers_the_last_evening_alone(evenings):
    recap = evenings.json("recap")
    assert recap["evening"]["first"] == evenings.first
    assert [(each["number"], each["date"]) for each in recap["sorties"]] == [(2, "1940-07-12")]
    assert changes(recap) == {
        "Ann Bell": ["1 sortie", "victories 0 → 5"],
        "Cole": ["missing"],
        "Max Keller": ["1 sortie"],
        "K9942": ["radio"],
        "W4": ["controls"],
    }
    assert (recap["corrections"], recap["undone"]) == (["the logbook"], 1)
    assert len(evenings.json("recap --since 2031-03-01")["sorties"]) == 2
    assert changes(evenings.json("recap --since 1950-01-01")) == {}
    with evenings.campaign() as campaign:
        assert api.recap_sheet(campaign) == recap


def test_it_lists_what_waits_and_status_counts_it(evenings):
    waiting = evenings.json("recap")["outstanding"]
    assert {kind: len(matters) for kind, matters in waiting.items()} == {
        "claims": 1,
        "honours": 1,
        "disputes": 1,
        "hangar": 2,
        "missing": 1,
    }
    assert all(m["words"] in evenings.run("recap") for each in waiting.values() for m in each)
    status = evenings.run("status")
    assert "1 sortie in 2 days, from 1940-07-10 to 1940-07-12" in status
    assert "1 open claim, 1 honour, 1 dispute, 2 aircraft to queue for repair and 1 miss" in status
    evenings.script(f"hangar queue --all\nclaim deny {waiting['claims'][0]['id']} --reason unseen")
    assert "Waiting for the GM: 1 honour, 1 dispute and 1 missing." in evenings.run("status")


def test_a_side_learns_nothing_of_the_enemys_hangar(evenings):
    assert set(changes(evenings.json("recap --side raf"))) == {"Ann Bell", "Cole", "K9942"}
    with evenings.campaign() as campaign:
        club = Club(campaign, evenings)
        assert "controls" in club.gm.get("recap").text
        seen = club.alice.get("recap?side=Luftwaffe").text
        assert "radio" in seen
        assert "controls" not in seen


def test_a_recap_since_a_day_begins_on_that_day(evenings):
    assert "1 sortie on 1940-07-12" in evenings.run("recap --since 1940-07-12")


def test_newcomers_with_nothing_else_to_tell_share_a_line(squadron):
    squadron.script(
        """
        pilot add Cole --side RAF
        pilot wound cole 2 --reason fell
        pilot add Dunn --side RAF --player Alice
        """
    )
    told = squadron.run("recap")
    assert "New: Ann Bell, Dunn\n  Cole: new; wounded, 8 of 10 HP" in told
    with squadron.campaign() as campaign:
        page = Club(campaign, squadron).gm.get("recap").text
    assert "New: Ann Bell, Dunn" in page.replace(" ,", ",")


def test_a_new_campaign_has_a_recap(shell):
    shell.run("init Empty")
    assert "Nothing waits for the GM." in shell.run("recap")


def test_the_next_step_is_a_line_in_the_terminal_and_a_button_on_the_page(squadron):
    squadron.script("pilot set bell --player Alice\ncorrect K9942.hp=20 --reason hail --yes")
    assert "tracker hangar queue K9942" in squadron.run("recap")
    with squadron.campaign() as campaign:
        page = Club(campaign, squadron).gm.get("recap").press("Queue the repairs")
    assert "K9942 joins the repair queue" in page.text
    assert "The last evening" in page.text
