"""The statistics, against figures that are worked out by hand."""

import datetime
from pathlib import Path

import pytest

from tests.reports import scenes
from tests.reports.reading import Page
from tests.web.club import Club
from tracker import api
from tracker.views.stats import fortune


@pytest.fixture
def season(squadron):
    """On the 10th Bell holes Keller's oil, and his engine burns. On the 12th she flies leaking."""
    squadron.script(
        """
        pilot set bell --player Alice
        sortie start First --fly bell:K9942 --fly keller:W4
        engage bell keller
        """
    )
    scenes.land(squadron, scenes.hit(component=6))
    squadron.script(
        f"""
        {scenes.HOLD} --dice keller.oil=18 --dice keller.parachute=10
        sortie end
        advance 2
        damage K9942 fuel-leak --reason strafed
        sortie start Second --fly bell:K9942 --enemy 1xbf-110c
        roll --for bell --against 10 --dice bell.roll=4
        roll --for bell --against 10 --dice bell.roll=12
        roll --for bell --against 10 --dice bell.roll=5
        undo
        sortie end
        advance
        repair K9942 all
        """
    )
    return squadron


def sides(shell, options=""):
    return {each["side"]: each for each in shell.json(f"stats {options}")["sides"]}


def test_each_figure_is_what_was_played(season):
    raf, luftwaffe = sides(season).values()
    bell = season.json("pilot show bell")
    (shot,) = raf["shots"]
    assert (shot["sorties"], shot["bursts"], shot["victories"]) == (2, 1, 1)
    assert shot["hits_per_burst"] == shot["hits"] == bell["hits"]
    assert raf["exchanges"] == [
        {"type": "Spitfire I", "flights": 2, "victories": 1, "losses": 0, "ratio": None}
    ]
    assert [(e["type"], e["losses"], e["ratio"]) for e in luftwaffe["exchanges"]] == [
        ("Bf 109E", 1, 0),
        ("Bf 110C", 0, None),
    ]
    assert [(each["cause"], each["share"]) for each in luftwaffe["loss_causes"]] == [("oil", 1)]
    (oil,), (fuel,) = luftwaffe["leaks"], raf["leaks"]
    assert (oil["kind"], oil["fates"]["brought_down"], oil["flown_again"]) == ("oil-leak", 1, 0)
    assert (fuel["kind"], fuel["fates"]["repaired"], fuel["flown_again"]) == ("fuel-leak", 1, 1)
    assert [tuple(muster.values()) for muster in raf["serviceability"]] == [
        ("1940-07-10", 1, 1),
        ("1940-07-12", 0, 1),
        ("1940-07-13", 1, 1),
    ]
    assert [muster["in_service"] for muster in luftwaffe["serviceability"]] == [1, 0, 0]


def test_since_a_day_only_what_came_after_counts(season):
    raf, luftwaffe = sides(season, "--since '11 July 1940'").values()
    assert (raf["shots"], luftwaffe["loss_causes"], luftwaffe["leaks"]) == ([], [], [])
    assert [(each["flights"], each["victories"]) for each in raf["exchanges"]] == [(1, 0)]
    # Two rolls stand, each at even odds. The third was undone.
    assert [(each["rolls"], each["made"], each["expected"]) for each in raf["luck"]] == [(2, 1, 1)]
    with season.campaign() as campaign:
        since = api.stats_sheet(campaign, since=datetime.date(1940, 7, 11))
    assert since == season.json("stats --since 1940-07-11")


def test_two_leaks_bring_one_aircraft_down_only_once(squadron):
    squadron.script(
        """
        rules set way-home=on
        sortie start First --fly bell:K9942 --fly keller:W4 --distance 400
        damage W4 fuel-leak --reason flak --dice keller.fuel=2
        damage W4 fuel-leak --reason flak
        leave keller
        course keller nurse
        leg
        leg
        sortie end
        """
    )
    luftwaffe = sides(squadron)["Luftwaffe"]
    assert [(each["cause"], each["losses"]) for each in luftwaffe["loss_causes"]] == [("fuel", 1)]
    (fuel,) = luftwaffe["leaks"]
    assert (fuel["count"], fuel["fates"]["brought_down"]) == (2, 1)


def test_a_denied_claim_is_no_victory(season):
    claim = season.json("sortie show 1")["claims"][0]["id"]
    season.run(f"claim deny {claim} --reason unseen")
    assert sides(season)["RAF"]["exchanges"][0]["victories"] == 0


@pytest.mark.parametrize(
    ("made", "verdict"),
    [(50, "about par"), (54, "lucky"), (58, "lucky"), (59, "charmed"), (41, "wretched")],
)
def test_of_a_hundred_even_chances_59_is_the_first_score_that_one_in_twenty_reach(made, verdict):
    assert fortune(1, "Bell", made=made, chances={0.5: 100}).verdict == verdict


def test_a_side_sees_only_its_own_figures_wherever_they_are_shown(season):
    assert list(sides(season, "--side raf")) == ["RAF"]
    printed = season.run("stats --side raf -o stats.html")
    with season.campaign() as campaign:
        club = Club(campaign, season)
        served = [club.alice.get(path).text for path in ("stats?side=Luftwaffe", "book/stats.html")]
        assert "oil leak" in club.gm.get("stats").follow("Everything").text
    for text in printed, Page(Path("stats.html").read_text(encoding="utf-8")).text, *served:
        assert "fuel leak" in text
        assert "oil leak" not in text
        assert "Keller" not in text


def test_the_charts_go_to_the_screen_as_a_report_does(squadron):
    assert squadron.run("stats -o -").rstrip().endswith("</html>")
    assert not Path("-").exists()


def test_a_campaign_with_no_sortie_has_a_page_all_the_same(squadron):
    assert "0 sorties" in squadron.run("stats -o stats.html")
    assert "Nothing has been flown yet" in Path("stats.html").read_text(encoding="utf-8")
