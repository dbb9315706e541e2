"""Luck, traits and the odds, in the browser."""

HIT = "fire keller --guns mg17 --dice keller.attack=8 --dice bell.dodge=15"


def test_a_player_sees_her_luck_and_calls_on_it_from_her_page(fight):
    fight.shell.script(f"pilot luck bell\npilot luck keller\nundo\nengage keller bell\n{HIT}")
    page = fight.alice.get()
    assert "Luck ×1" in page.text
    after = page.press("Luck on Keller's attack roll")
    assert "Luck spent" in after.text
    assert fight.givers("luck") == ["Alice"]


def test_luck_is_offered_on_the_ground_after_a_failed_rescue(club):
    club.shell.script(
        """
        pilot luck bell
        sortie start Patrol --fly bell:K9942 --over sea
        damage K9942 hp --points 400 --reason flak --dice bell.parachute=9
        sortie end --dice bell.rescue=18
        """
    )
    club.alice.get().press("Bell tries Luck on the rescue roll")
    assert club.logged("LuckUsed")[0]["purpose"] == "rescue"


def test_the_gm_gives_a_trait_that_the_other_side_never_sees(fight):
    sheet = fight.gm.get(f"pilot/{fight.id('keller')}")
    typed = {"name": "Malaria", "modifier": "-2", "rolls": "spot, attack"}
    sheet.follow("Trait…").press("Save", typed)
    assert "Malaria (−2 to spot and attack)" in fight.gm.get(f"pilot/{fight.id('keller')}").text
    assert "Malaria −2" in fight.gm.get().text
    assert "Malaria" not in fight.alice.get().text


def test_the_odds_page_gives_the_figures_of_the_command_line(club):
    typed = {"fly": "bell:K9942", "enemy": "2xbf-109e", "enemy_quality": "ace", "runs": "20"}
    typed |= {"orders": "leave-at=0", "preset": "war", "over": "sea", "distance": "80"}
    page = club.gm.get("odds").press("Work out the odds", typed)
    odds = club.shell.json(
        "odds --fly bell:K9942 --enemy 2xbf-109e --enemy-quality ace --runs 20"
        " --orders leave-at=0 --preset war --over sea --distance 80"
    )
    assert f"Luftwaffe wins {odds['enemy']['wins']['value']:.1%}" in page.text
    assert "(ace), 80 miles out over the sea: 20 runs, by the war rules" in page.text
    assert "Cause of loss" in page.text


def test_a_pilots_page_has_a_games_figures_only_if_the_campaign_flies_by_it(club):
    page = f"pilot/{club.id('bell')}"
    assert "In Dirtside" not in club.gm.get(page).text
    club.shell.run("aircraft add Hawk --system dirtside --side RAF")
    assert "In Dirtside" in club.gm.get(page).text
