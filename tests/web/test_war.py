"""The war in the pages, for the GM and for a player."""

import io
import json
import re
from pathlib import Path

import pytest

from tests.importers.files import character
from tests.war.front import ISLAND
from tests.war.test_posting import DESERT
from tests.web.club import Club
from tests.web.test_every_page import MARKUP, crawl


def at_war(shell, text):
    Path("island.toml").write_text(text)
    shell.run("init Island --theatre island.toml --player Alice --seed tests")
    with shell.campaign() as campaign:
        yield Club(campaign, shell)


@pytest.fixture
def island(shell):
    yield from at_war(shell, ISLAND)


@pytest.fixture
def marked_up(shell):
    names = "The Island|Gozo|the radar|JG 1|Kurt Habicht|Falcon Flight|The siege|Raid|Form 9"
    yield from at_war(shell, re.sub(f'"({names})"', lambda m: f"'{m[1]}{MARKUP}'", ISLAND))


def test_a_mission_goes_from_the_board_to_its_verdict_and_its_report(island):
    board = island.gm.get().press("Next mission")
    assert "Objective" in board.part("mission").text
    assert "Mission 1: " in board.press("Fly mission 1").text
    island.shell.run("sortie end")
    assert re.search("Mission 1, .*: (achieved|drawn|failed)", island.alice.get().part("war").text)
    report = island.shell.run("report sortie 1 --format md -o -")
    assert "Island report" in report and "Mission 1: " in report


def test_no_page_of_a_players_tells_the_true_enemy_or_the_rolls_that_chose_it(island):
    island.shell.run("mission next --dice gm.duty=4 --dice gm.leader=6")
    secrets = "JG 1|KG 2|Habicht|Effort|Leader 1d6|Intelligence 11|The enemy has \\d"
    assert re.search(secrets, island.gm.get("war").html)
    explained = [island.alice.get(f"event/{seq}") for seq in range(1, island.seq + 1)]
    assert any("Duty: Sweep" in page.text for page in explained)
    for page in (*crawl(island.alice).values(), *explained):
        assert not re.search(secrets, page.html)


@pytest.mark.parametrize("path", ["war/odds", "war/fly", "war/mission", "war/adjust"])
def test_a_player_cannot_use_the_gms_forms(island, path, monkeypatch):
    monkeypatch.setattr("tracker.web.pages.war._RUNS", 2)
    island.shell.run("mission next")
    assert (island.gm.get(path).status, island.alice.get(path).status) == (200, 403)


def test_the_gm_writes_edits_and_lines_up_a_mission(island):
    form = island.gm.get("war").follow("Write your own")
    form.press("Brief it", {"name": "Dawn", "target": "the radar", "count-0": "1"})
    island.gm.get("war").follow("Edit").press("Brief it", {"count-0": "3", "led-0": "on"})
    mission = island.shell.json("mission show")
    assert (mission["tasking"]["place"], mission["believed"][0]["count"]) == ("Gozo", 1)
    assert mission["enemy"] == [{"unit": "JG 1", "count": 3, "led": True}]
    damaged = island.shell.json("aircraft list --side RAF")[0]["name"]
    island.shell.run(f"damage {damaged} radio --reason flak")
    line_up = island.gm.get("war").follow("Line-up")
    assert f"{damaged} · radio" in line_up.html
    first = line_up.form("Take off")[2].getlist("pilot")[0]
    line_up.press("Take off", {"pilot": [first, "", ""]})
    assert [each["side"] for each in island.logged("TookOff")] == ["RAF", *["Luftwaffe"] * 3]


def test_the_gm_adjusts_the_war_and_the_map_shows_it(island):
    form = island.gm.get("war").follow("Adjust")
    page = form.press("Change", {"points": "4", "damage-0": "1", "reason": "sabotage"})
    assert "The radar: out of action" in page.part("map").text
    assert island.shell.json("war")["score"] == 4


def test_a_running_campaign_takes_on_a_theatre_from_a_file_but_not_from_a_path(club):
    Path("island.toml").write_text(ISLAND)
    assert "No theatre" in club.gm.post("war/begin", {"theatre": "island.toml"}).refusal
    broken = io.BytesIO(ISLAND.replace("strength = 6", "strength = 0").encode())
    assert "mine.toml, line" in club.gm.post("war/begin", {"file": (broken, "mine.toml")}).refusal
    page = club.gm.post("war/begin", {"file": (io.BytesIO(ISLAND.encode()), "mine.toml")})
    assert "Next mission" in page.buttons


def test_a_theatres_text_stays_text(marked_up):
    marked_up.shell.script("mission next --dice gm.duty=1\nmission fly\nsortie end\nmission next")
    marked_up.shell.run("report campaign -o book")
    pages = [marked_up.gm.get(path).html for path in ("", "war", "war/mission", "war/adjust")]
    book = [Path("book", name).read_text("utf-8") for name in ("war.html", "sortie-1.html")]
    for html in (*pages, *book):
        assert "&lt;script&gt;x" in html and "<script>x" not in html


def test_a_player_who_has_lost_her_pilot_chooses_another_on_her_own_page(island):
    def lose_her_pilot():
        (player,) = island.shell.json("player list")
        island.shell.run(f"pilot status '#{player['flies'][0]['id']}' killed")
        return island.alice.get()

    def flies():
        return [each["name"] for each in island.shell.json("player list")[0]["flies"]]

    page = lose_her_pilot()
    *_, last = page.part("seat-own").all("option")
    page.press("Take him over", {"successor": last["value"]})
    assert flies() == [last.text.partition(":")[0]]
    lose_her_pilot().press("Join the squadron", {"name": "Joan Reed"})
    assert flies() == ["Joan Reed"]
    sheet = io.BytesIO(json.dumps(character()).encode()), "bell.gcs"
    assert "Waiting for the GM" in lose_her_pilot().press("Offer the", {"file": [sheet]}).text
    assert island.alice.post("order/player.accept", {"player": "Alice"}).status == 403
    island.gm.get().press("Accept the character")
    assert flies() == ["Ann Bell"]
    island.alice.get().press("I am away")
    assert "Alice is away" in island.gm.get().text


def test_after_a_posting_a_player_replays_the_last_war_through_her_own_eyes(island):
    island.shell.script("mission next --dice gm.duty=1\nmission fly")
    at = island.seq
    cards = island.alice.get(f"?at={at}").text.count("Condition unknown")
    island.shell.script("sortie end\nadvance 40\nmission next\nmission decline")
    assert "The war is over" in island.alice.get().text
    assert "Post the squadron" in island.gm.get().follow("The ending, and what comes next").text
    Path("desert.toml").write_text(DESERT)
    island.shell.run("theatre begin desert.toml")
    assert island.alice.get(f"?at={at}").text.count("Condition unknown") == cards > 0
    assert island.alice.get("?at=3").status == 200


def test_a_paper_sortie_can_still_answer_a_mission_that_is_edited_after_it(island):
    flyer = island.shell.json("pilot list")[0]["id"]
    island.shell.script(f"mission next --dice gm.duty=1\nsortie record Paper --fly '#{flyer}'")
    island.shell.run("mission edit --weather haze")
    assert "Sortie 1 answers it" in island.gm.get("war").text


def test_the_enemys_book_has_no_war_page_and_opens_at_its_diary(island):
    island.shell.script("mission next --dice gm.duty=1\nmission fly\nsortie end")
    assert island.gm.get("book/Luftwaffe/war.html").status == 302
    assert island.gm.get("book/Luftwaffe/index.html").status == 200
