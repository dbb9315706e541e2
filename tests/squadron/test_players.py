"""A player is remembered with every pilot that she has flown."""

import pytest


@pytest.fixture
def table(shell):
    shell.prepare("""
        init Players
        pilot add "Ann Bell" --side RAF --player Alice
        pilot add "Tom Hart" --side RAF
        aircraft add K9942 --type spitfire-1 --side RAF
        sortie start Patrol --fly bell:K9942
        sortie end
    """)
    return shell


def listed(shell):
    return {
        each["name"]: [[pilot["name"] for pilot in each[key]] for key in ("flies", "earlier")]
        for each in shell.json("player list")
    }


@pytest.mark.parametrize("parting", ["pilot status bell killed", "pilot set bell --player ''"])
def test_a_pilot_that_she_has_flown_stays_among_her_earlier_ones(table, parting):
    table.script(f"{parting}\npilot set hart --player Alice")
    assert listed(table) == {"Alice": [["Tom Hart"], ["Ann Bell"]]}
    table.script("undo\nundo")
    assert listed(table) == {"Alice": [["Ann Bell"], []]}


def test_a_misspelt_name_that_is_put_right_leaves_no_player_behind(table):
    table.script("pilot set hart --player Bbo\npilot set hart --player Bob")
    assert listed(table) == {"Alice": [["Ann Bell"], []], "Bob": [["Tom Hart"], []]}


def test_capitals_do_not_make_a_second_player(table):
    table.run("pilot set hart --player ALICE")
    assert listed(table) == {"ALICE": [["Ann Bell", "Tom Hart"], []]}
