"""The war from the command line, in a real campaign."""

from pathlib import Path

import pytest

from tests.war.front import ISLAND


@pytest.fixture
def island(shell):
    Path("island.toml").write_text(ISLAND)
    shell.run("init Island --theatre island.toml --player Alice --seed tests")
    return shell


def test_a_short_war_is_played_to_its_end_and_verified_without_its_file(shell):
    Path("island.toml").write_text(ISLAND)
    result = shell.json("demo . --theatre island.toml --seed tests")["result"]
    Path("island.toml").unlink()
    war = shell.json("war")
    assert war["ending"] == result["ending"] is not None
    assert war["score"] == sum(m["points"] for m in war["record"]) + war["news"][0]["points"]
    assert war["missions"] == len(war["record"]) > 3
    shell.run("export log war.jsonl")
    shell.run("verify war.jsonl")
    shell.run("rebuild")
    assert shell.json("war") == war
    assert "The war ended" in shell.refused("mission next")
    page = Path("exports/campaign/war.html").read_text(encoding="utf-8")
    assert "Epilogue" in page and war["ending_title"] in page


def test_explain_says_why_the_mission_came_up_and_undo_takes_it_back(island):
    before = island.json("war")
    briefing = island.json("mission next --dice gm.duty=4")["result"]["briefing"]
    why = island.run(f"explain {briefing['briefed']}")
    assert "Duty: Sweep (The siege), on 4 of 1d4" in why
    assert "GM Effort" in why
    island.run("undo")
    assert island.json("war") == before


def test_the_rolls_for_a_mission_are_shown_only_on_request(island):
    assert "GM Effort" not in island.run("mission next")
    island.run("undo")
    assert "GM Effort" in island.run("mission next --full")


def test_undo_is_no_way_to_shop_for_a_mission(island):
    first = island.json("mission next")["result"]["briefing"]
    island.run("undo")
    again = island.json("mission next")["result"]["briefing"]
    assert (again["tasking"], again["enemy"]) == (first["tasking"], first["enemy"])


def test_an_edit_springs_an_ambush_that_the_players_briefing_does_not_show(island):
    island.run("mission write Patrol --place gozo --enemy 1xfighters")
    island.run('mission edit --enemy "4xjg 1+leader" --height 9000')
    told = island.run("mission show --side RAF")
    assert "1 × Bf 109E" in told and "9,000 ft" in told
    assert "JG 1" not in told and "Habicht" not in told
    assert "4 × Bf 109E of JG 1 led by Kurt Habicht" in island.run("mission show")


def test_the_odds_tell_an_easy_mission_from_a_hard_one_and_write_nothing(island):
    island.run(
        "mission write Escort --target comiso --enemy none --ally 1xbombers --objective cover-raid"
    )
    assert island.json("mission odds --runs 3")["achieved"]["value"] == 1
    island.run("mission edit --objective win-fight")
    checkpoint = island.run("checkpoint")
    assert island.json("mission odds --runs 3")["achieved"]["value"] == 0
    assert island.run("checkpoint") == checkpoint


def test_a_running_campaign_takes_a_theatre_on_and_keeps_its_own(shell):
    Path("island.toml").write_text(ISLAND)
    shell.script(
        """
        init Old --date 1944-03-01
        pilot add "Ann Bell" --side Poles
        aircraft add K9942 --type spitfire-1 --side Poles
        house set queue-on-landing=on
        house set queue-on-landing=off
        theatre begin island.toml
        """
    )
    war = shell.json("war --side Poles")
    assert (war["date"], war["last_day"]) == ("1944-03-01", "1944-03-23")
    assert (war["pilots"], war["aircraft"]) == (4, 4)
    assert shell.json("pilot list")[0]["name"] == "Ann Bell"
    assert shell.json("house show")["rules"]["queue-on-landing"] is False
    assert "has its war" in shell.refused("theatre begin britain-1940")
    shell.run("verify")


def test_a_theatre_that_is_refused_leaves_no_campaign_behind(shell):
    Path("island.toml").write_text(ISLAND)
    players = " ".join(f"--player P{number}" for number in range(5))
    assert "room for 4" in shell.refused(f"init Island --theatre island.toml {players}")
    assert "britain-1940" in shell.refused("init Island --theatre atlantis")
    assert not Path("campaign.db").exists()


def test_a_campaign_without_a_theatre_says_how_to_get_one(squadron):
    for line in "war", "mission next", "mission fly", "mission show", "mission decline":
        assert "tracker theatre begin" in squadron.refused(line)


def test_ranks_and_hints_are_the_theatres(island):
    assert island.json("status")["next"] == ["tracker mission next"]
    ranks = [pilot["rank"] for pilot in island.json("pilot list")]
    assert ranks == ["Ensign", "Cadet", "Cadet", "Cadet"]


def test_a_paper_sortie_answers_a_mission_and_costs_the_enemy_his_losses(island):
    pilot, aircraft = (island.json(f"{each} list")[0]["name"] for each in ("pilot", "aircraft"))
    island.run("mission write Raid --objective stop-raid --target radar --enemy 2xbombers")
    island.run(f'sortie record Paper --fly "{pilot}:{aircraft}" --claim "{pilot}=he-111h"')
    assert "tracker mission answer 1" in island.json("status")["next"]
    island.run("mission answer --verdict failed")
    war = island.json("war")
    assert (war["score"], war["record"][0]["sortie"]) == (-2, 1)
    assert (war["units"][1]["strength"], war["targets"][0]["state"]) == (5, "out of action")
    island.run("mission write Again --place gozo --enemy 1xfighters")
    assert "answered mission 1" in island.refused("mission answer")
    island.run("verify")


def test_a_long_mission_goes_into_the_logbook_at_its_length(shell):
    Path("island.toml").write_text(ISLAND.replace("at = [10, 60]", "at = [0, 480]"))
    shell.run("init Island --theatre island.toml")
    shell.script("mission write Far --place sicily --enemy none\nmission fly")
    assert "lands after 270 minutes" in shell.run("sortie end --full")
