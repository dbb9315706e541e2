"""A debrief, a report and a post lead with the gravest news, and the story remembers."""

from pathlib import Path

import pytest

from tests.reports import scenes
from tests.reports.reading import Page, broken_links, report_of, sentences_of
from tracker.reports.book.text import Book

FLY = "--fly bell:K9942 --fly keller:W4"


def memories(shell, number, side="RAF"):
    return [each.plain for each in sentences_of(report_of(shell, number, side)) if each.recalls]


def test_the_debrief_leads_with_the_verdict_and_each_players_fate(shell):
    shell.script(
        """
        init War --theatre britain-1940 --seed fates
        pilot add "Ann Bell" --side RAF --player Alice
        aircraft add K1 --type spitfire-1 --side RAF
        mission write Raid --objective stop-raid --target 'Dover radar' --enemy 4xbombers
        sortie record Raid --fly bell:K1 --fate bell=killed --claim 'bell=He 111 open'
        mission answer --verdict failed
        """
    )
    said = " ".join(shell.run("debrief").split())
    parts = "(failed, −2)", "radar bonus", "Bell was brought down, and killed", "Alice: Ann Bell"
    places = [said.index(each) for each in (*parts, "Claims", "1 claim to judge", "Alice needs")]
    assert places == sorted(places)
    sheet = shell.json("debrief")
    assert (sheet["players"][0]["fate"], sheet["mission"]["target_out"]) == ("killed", True)


def test_a_crowded_short_report_keeps_every_death_and_the_fifth_victory(shell):
    shell.run("init Big --date 1940-07-10")
    names = [f"Longshanks-Cholmondeley{n}" for n in range(16)]
    for name in names:
        shell.script(
            f"pilot add {name} --side RAF\naircraft add K{name} --type spitfire-1 --side RAF"
        )
    flights = " ".join(f"--fly {name}:K{name}" for name in names)
    deaths = " ".join(f"--fate {name}=killed" for name in names[1:])
    shell.run(f"sortie record Big {flights} {deaths} --claim {names[0]}=5xbf-109e")
    post = shell.run("report sortie --short --format md -o -")
    lead = post.split("\n\n")[1]
    assert all(name in lead.partition("killed")[0] for name in names[1:])
    assert "fifth victory" in lead and len(post) < 5_000


def test_a_rounds_post_leads_with_that_rounds_loss_only(squadron):
    squadron.script(f"sortie start Patrol {FLY}\nengage bell keller\n{scenes.HOLD}")
    scenes.land(squadron, scenes.hit(component=6))
    squadron.run(f"{scenes.HOLD} --dice keller.oil=18 --dice keller.parachute=18")
    post = "report round --side Luftwaffe -o -"
    assert squadron.run(post).split("\n\n")[2] == "**Keller was shot down by Bell, and killed.**"


def test_the_fifth_victory_moves_when_an_earlier_claim_is_denied(squadron):
    for claims in "4xbf-109e", "bf-109e", "bf-109e":
        squadron.run(f"sortie record Sweep --fly bell:K9942 --claim bell={claims}")

    def fifth():
        return [n for n in (1, 2, 3) if "fifth victory" in report_of(squadron, n).headline]

    squadron.run("report campaign -o book")
    assert fifth() == [2]
    squadron.run(f"claim deny {squadron.json('debrief 1')['claims'][0]['id']}")
    assert fifth() == [3]
    squadron.run("report campaign -o book")
    assert "fifth victory" in Path("book/sortie-3.html").read_text(encoding="utf-8")


@pytest.fixture
def old_foes(squadron):
    squadron.script(
        f"""
        correct keller.victories=4 --reason Spain --yes
        sortie record First {FLY} --claim keller=K9942 --forced-down K9942 --wound bell=2
        advance 1
        sortie start Second {FLY}
        sortie end
        """
    )
    return squadron


def test_the_story_knows_the_ace_who_shot_her_down_and_her_first_sortie_since(old_foes):
    assert memories(old_foes, 2) == [
        "It was Bell's first sortie since being wounded on 10 July (sortie 1).",
        "Keller was the ace who had shot Bell down on 10 July (sortie 1).",
    ]
    assert memories(old_foes, 2, "Luftwaffe") == [
        "Keller had shot Bell down before, on 10 July (sortie 1)."
    ]
    with old_foes.campaign() as campaign:
        book = dict(Book(campaign, "RAF").pages())
    assert Page(book["sortie-2.html"]).links.count("sortie-1.html") == 3
    assert broken_links({"alone.html": old_foes.run("report sortie 2 -o -")}) == []


def test_a_victory_that_is_denied_is_forgotten(old_foes):
    old_foes.run("claim deny K9942 --sortie 1")
    assert not any("Keller" in each for each in memories(old_foes, 2))


def test_the_story_counts_an_aircrafts_leaks_for_its_own_side(squadron):
    for leak in "oil-leak", "fuel-leak", "oil-leak":
        squadron.script(
            f"sortie record Sweep {FLY} --damage K9942={leak}\nrepair K9942 all\nadvance 1"
        )
    assert memories(squadron, 3) == [
        "Bell's Spitfire K9942 had now sprung its third leak;"
        " the one before was on 11 July (sortie 2)."
    ]
    assert memories(squadron, 1) == memories(squadron, 3, "Luftwaffe") == []
