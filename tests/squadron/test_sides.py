"""A campaign knows whose it is, and keeps to one spelling of each side."""

import pytest

from tracker.squadron.calendar.replacements import establishment_of
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.model.strength import strength_of


def camps(shell):
    with shell.campaign() as campaign:
        return [(f.side, f.camp) for f in sortie_under_way(campaign.state()).flights]


def test_until_the_gm_says_the_campaign_belongs_to_the_first_sorties_home_side(squadron):
    assert squadron.json("house show")["side"] == "RAF"
    squadron.run("sortie start Sweep --fly keller:W4 --fly bell:K9942")
    assert camps(squadron) == [("Luftwaffe", "home"), ("RAF", "enemy")]
    squadron.run("sortie end")
    squadron.run("sortie start Patrol --fly bell:K9942")
    assert squadron.json("house show")["side"] == "Luftwaffe"


def test_once_the_gm_has_said_that_side_is_at_home_in_whatever_order_it_is_named(squadron):
    squadron.run("house side r.a.f.")
    squadron.run("sortie start Sweep --fly keller:W4 --fly bell:K9942")
    assert camps(squadron) == [("RAF", "home"), ("Luftwaffe", "enemy")]


@pytest.mark.parametrize("typed", ["Raf", "R.A.F.", "r a f"])
def test_another_spelling_makes_no_new_side(squadron, typed):
    squadron.run(f'pilot add "Tom Reed" --side "{typed}"')
    squadron.run(f'aircraft add N3200 --type spitfire-1 --side "{typed}"')
    squadron.run(f'pilot set keller --side "{typed}"')
    assert {each["side"] for each in squadron.json("pilot list")} == {"RAF"}
    assert squadron.json("aircraft show N3200")["side"] == "RAF"


def test_the_only_member_of_a_side_can_mend_its_spelling(squadron):
    squadron.run('pilot add "Joe Hill" --side Usaaf')
    squadron.run("pilot set hill --side USAAF")
    squadron.run('pilot add "Al Dunn" --side usaaf')
    assert squadron.json("pilot show dunn")["side"] == "USAAF"


def test_an_aircraft_put_on_the_wrong_side_is_corrected_and_counts_for_its_new_one(squadron):
    squadron.run("establishment set RAF --aircraft 2 --type spitfire-1")
    squadron.run("correct W4.side=raf --reason Captured --yes")
    assert squadron.json("aircraft show W4")["side"] == "RAF"
    with squadron.campaign() as campaign:
        assert len(strength_of(campaign.state(), "RAF").aircraft) == 2
    squadron.run("verify")


def test_an_establishment_changed_under_another_spelling_keeps_the_rest(squadron):
    squadron.run("establishment set RAF --pilots 4 --aircraft 2 --type spitfire-1")
    squadron.run("establishment set R.A.F. --aircraft 3")
    with squadron.campaign() as campaign:
        wanted = establishment_of(campaign.state(), "RAF")
    assert (wanted.pilots, wanted.aircraft) == (4, 3)


def test_a_side_called_enemy_is_not_taken_for_a_theatres_word(squadron):
    squadron.run("pilot set keller --side Enemy")
    squadron.run("theatre begin britain-1940")
    assert squadron.json("war")["missions"] == 0
