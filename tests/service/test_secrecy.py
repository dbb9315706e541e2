"""What one side's seat learns of the other."""

import pytest

from tests.web.club import Club
from tracker import api


@pytest.fixture
def campaign(airborne):
    airborne.run("pilot set bell --player Alice")
    with airborne.campaign() as campaign:
        yield campaign


def card_of(seat, name):
    return next(card for card in seat.board().cards if card.pilot_name == name)


def test_the_enemys_roll_shows_its_faces_but_not_what_was_added(campaign, shell):
    shell.run("sortie end")
    shell.run("pilot set keller --combat-reflexes")
    shell.run("sortie start Sweep --fly bell:K9942 --fly keller:W4")
    before = campaign.checkpoint().seq
    shell.run(
        "initiative --dice bell.initiative=2 --dice keller.initiative=5"
        " --mod keller.initiative=20:ace"
    )

    def rolls(seat):
        return [line.brief for line in seat.feed(before) if line.brief]

    # Both have Tactics, for +1, and Keller has +2 for Combat Reflexes and the GM's +20.
    assert rolls(api.Seat(campaign)) == ["Bell initiative 2 +1 = 3", "Keller initiative 5 +23 = 28"]
    assert rolls(api.Seat(campaign, "Alice")) == [
        "Bell initiative 2 +1 = 3",
        "Keller initiative dice 5",
    ]
    assert "+23" not in Club(campaign, shell).alice.get().text


def test_the_wounds_of_the_enemys_crew_are_hidden(campaign, shell):
    shell.script(
        """
        sortie end
        pilot wound keller 3 --reason splinter
        pilot wound bell 2 --reason splinter
        sortie start Sweep --fly bell:K9942 --fly keller:W4
        """
    )
    gm, alice = api.Seat(campaign), api.Seat(campaign, "Alice")
    assert [each.hp for each in card_of(gm, "Max Keller").casualties] == [7]
    assert [each.hp for each in card_of(alice, "Ann Bell").casualties] == [8]
    assert card_of(alice, "Max Keller").casualties == []
    assert card_of(alice, "Max Keller").gauges is None

    # The page lists casualties for an aircraft that has left, whoever's it is.
    shell.run("leave keller --reason hurt")
    club = Club(campaign, shell)
    assert "Keller wounded" in club.gm.get().text
    assert "Keller wounded" not in club.alice.get().text


SHOTS = ("", ", at half rate", "'s vitals", "'s canopy", "'s wing")


def test_a_player_gets_only_odds_that_rest_on_her_own_figures(campaign, shell):
    def with_odds(seat):
        return {option.words for option in seat.options() if option.odds and "Bell" in option.words}

    alice = api.Seat(campaign, "Alice")
    assert with_odds(alice) == {f"Bell fires at Keller{how}" for how in SHOTS}
    shell.run("engage keller bell")
    assert "Bell plans to try a Barrel Roll" in with_odds(api.Seat(campaign))
    assert "Bell plans to try a Barrel Roll" in [option.words for option in alice.options()]
    assert with_odds(alice) == set()
