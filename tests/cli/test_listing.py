"""Lists in a long campaign."""

import re

import pytest
from freezegun import freeze_time

from tests.web.club import Club
from tracker.core.command import COMMANDS
from tracker.squadron.model.sortie import RECENT
from tracker.squadron.model.strength import STOCK_COMMANDS

PATROL = "sortie start Patrol --fly bell:K9942 --enemy 1xbf-109e\nsortie end\n"


def names(shell, line):
    return [each["name"] for each in shell.json(line)]


@pytest.fixture
def veteran(squadron):
    """Cole is dead, K2 is lost, and the first stock enemy was met one sortie too long ago."""
    squadron.prepare(
        """
        pilot add Cole --side RAF --player Alice
        aircraft add K2 --type hurricane-1 --side RAF
        correct cole.status=killed cole.victories=3 K2.status=lost --reason raid --yes
        """
    )
    squadron.prepare(PATROL * (RECENT + 1))
    squadron.forgotten, *squadron.recent = names(squadron, "pilot list")[3:]
    return squadron


def test_the_gone_and_old_stock_are_off_the_screen_but_in_json(veteran):
    shown = veteran.run("pilot list")
    assert all(name in shown for name in ("Ann Bell", "Max Keller", *veteran.recent))
    assert "Cole" not in shown
    assert veteran.forgotten not in shown
    assert "And 2 more" in shown
    assert all(name in veteran.run("pilot list --all") for name in ("Cole", veteran.forgotten))
    assert "And 2 more" in veteran.run("aircraft list")
    assert len(veteran.json("aircraft list")) == 3 + RECENT + 1
    assert veteran.forgotten not in veteran.run("readiness")
    assert veteran.forgotten in veteran.run("readiness --all")
    assert len(veteran.json("readiness --side luftwaffe")["readiness"][0]["fit"]) == 1 + RECENT + 1
    veteran.script("undo\nundo")
    assert veteran.forgotten in veteran.run("pilot list")


def test_a_stock_enemy_who_gets_a_player_stays(veteran):
    veteran.run(f"pilot set '{veteran.forgotten}' --player Bob")
    assert veteran.forgotten in veteran.run("pilot list")
    assert set(STOCK_COMMANDS) <= set(COMMANDS)


def test_lists_are_filtered_and_sorted(veteran):
    assert names(veteran, "pilot list --side raf --sort victories") == ["Cole", "Ann Bell"]
    assert "Cole" in veteran.run("pilot list --status killed")
    assert names(veteran, "pilot list --match alice") == ["Cole"]
    assert names(veteran, "aircraft list --match hurri") == ["K2"]
    veteran.script("damage W4 hp --points 9 --reason flak\nadvance\n" + PATROL)
    assert names(veteran, "aircraft list --damaged") == ["W4"]
    assert names(veteran, "aircraft list --sort hp")[0] == "W4"
    assert [s["number"] for s in veteran.json("sortie list --since '11 July 1940'")] == [RECENT + 2]
    assert [s["number"] for s in veteran.json(f"sortie list --pilot '{veteran.forgotten}'")] == [1]


def test_the_roster_and_the_hangar_keep_them_out_of_the_way_too(veteran):
    with veteran.campaign() as campaign:
        gm = Club(campaign, veteran).gm
        assert "Cole" not in gm.get("roster").text
        assert "K2" not in gm.get("hangar").text
        assert "K2" in gm.get("hangar?all=on").text
        assert veteran.forgotten in gm.get(f"roster?match={veteran.forgotten}").text
        ranked = gm.get("roster?all=on&sort=victories").text
        assert ranked.index("Cole") < ranked.index("Ann Bell")
        assert "choose joined" in gm.get("roster?sort=height").text


@pytest.mark.parametrize(
    "line",
    [
        "pilot list",
        "aircraft list",
        "readiness",
        "hangar show",
        "honours list",
        "stats",
        "recap",
        "establishment show",
    ],
)
def test_a_mistyped_side_names_the_sides(squadron, line):
    assert "choose Luftwaffe or RAF" in squadron.refused(f"{line} --side RAAF")


def test_a_script_still_gets_its_empty_list_for_a_side_with_nobody(squadron):
    assert squadron.json("pilot list --side USAAF") == []


def test_the_log_starts_from_a_day_of_the_campaign_or_a_real_one(shell):
    with freeze_time("2031-03-01 12:00"):
        shell.script("init Dates --date 1940-07-10\nadvance 2\nundo\nnote add first")
    with freeze_time("2031-03-08 12:00"):
        shell.script("note add second\nadvance 3\nnote add third")

    def notes(since):
        return [each["data"]["text"] for each in shell.json(f"log --kind note --since '{since}'")]

    assert notes("1940-07-10") == notes("2031-02-20") == notes(1) == ["first", "second", "third"]
    assert notes("5 March 2031") == ["second", "third"]
    assert notes("1940-07-11") == ["third"]
    assert notes("1940-08-01") == notes("2031-04-01") == []
    assert "is not a date" in shell.refused("log --since yesterweek")


def test_the_page_of_sorties_finds_and_sorts_as_the_list_does(squadron):
    squadron.run("pilot set bell --player Alice")
    for name in "Sweep", "Convoy escort", "Dawn escort":
        squadron.script(f"sortie start '{name}' --fly bell:K9942\nsortie end")
    with squadron.campaign() as campaign:
        club = Club(campaign, squadron)

        def listed(query):
            return re.findall(r"(\d)\. [A-Z]", club.alice.get(f"sorties?{query}").text)

        assert listed("match=&sort=") == ["3", "2", "1"]
        assert listed("match=ESCORT") == ["3", "2"]
        assert listed("sort=name") == ["2", "3", "1"]
        assert "No sortie matches" in club.alice.get("sorties?match=night").text
        assert "cannot be sorted by 'luck'" in club.alice.get("sorties?sort=luck").refusal


@pytest.mark.parametrize(
    ("line", "said"),
    [("pilot list --match nobody", "none to list"), ("log --since 1950-01-01", "No event matches")],
)
def test_a_search_that_finds_nothing_says_so(squadron, line, said):
    assert said in squadron.run(line)
