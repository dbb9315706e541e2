"""A game lists its moves once, and every front end and the permissions follow that list."""

import ast
from pathlib import Path

import pytest

import tracker
from tests.web.club import Club
from tracker import api
from tracker.api import commands
from tracker.core.sandbox import Sandbox
from tracker.games.dogfight.game import Dogfight


@pytest.fixture
def campaign(airborne):
    airborne.run("pilot set bell --player Alice")
    with airborne.campaign() as campaign:
        yield campaign


@pytest.fixture
def alice(campaign):
    return api.Seat(campaign, "alice")


def ids(campaign):
    return (api.pilot_id(campaign.state(), name) for name in ("bell", "keller"))


def test_a_new_move_reaches_play_the_board_and_the_api(campaign, alice, shell, monkeypatch):
    bell, _ = ids(campaign)
    coast = commands.Throttle(bell, half=True)
    with pytest.raises(api.Forbidden):
        alice.submit(coast)
    new = api.Option("Bell coasts", coast, "spare", bell, odds="1 in 6", odds_are_own=True)
    monkeypatch.setattr(Dogfight, "spare_options", lambda game, state, flight, for_gm: [new])

    assert new in alice.options()
    assert "3 coasts (1 in 6)" in shell.invoke("play", typed="3\n").output
    assert shell.json("aircraft show K9942")["throttle"] == "half"
    shell.run("undo")
    club = Club(campaign, shell)
    club.alice.get().press("Coasts 1 in 6")
    assert club.givers("throttle") == ["gm", "Alice"]


@pytest.mark.parametrize(
    "lines",
    [
        "engage keller bell",
        "intend keller wing-over",
        "throttle keller half",
        "sortie join --enemy 1xhe-111h\nengage bell adler",
        "damage W4 hp --points 40 --reason flak\ndamage W4 oil-leak --reason flak",
    ],
)
def test_every_option_is_legal_and_listed_once(campaign, shell, lines):
    shell.script(lines)
    listed = [option.command for option in api.Seat(campaign).options()]
    assert len(set(listed)) == len(listed) > 3
    for command in listed:
        assert len(Sandbox(campaign.state()).execute(command)) > 1


def test_the_gms_pilots_are_likelier_to_move_than_a_players(campaign, shell):
    shell.script("engage bell keller --range 100\ndamage W4 oil-leak --reason flak")
    first = ["Keller throttles back", "Bell fires at Keller", "Fly round 1"]
    assert [option.words for option in api.Seat(campaign).options()][:3] == first
    assert "Next: tracker throttle keller half" in shell.run("status")
    assert "> 2  Keller throttles back" in shell.invoke("play --manual", typed="").output
    assert first[0] in Club(campaign, shell).gm.get().part("first").text


def test_a_player_can_submit_nothing_that_is_not_hers(campaign, alice):
    bell, keller = ids(campaign)
    before = campaign.checkpoint()
    for command, extras in [
        (commands.Round(), {}),
        (commands.Undo(), {}),
        (commands.Intend(keller, "wing-over"), {}),
        (commands.Fire(keller), {}),
        (commands.Fire(bell, reason="once more"), {}),
        (commands.Fire(bell), {"dice": ["bell.attack=3"]}),
        (commands.Fire(bell), {"mods": ["bell.attack=5"]}),
        (commands.OpenDispute(1, "Bob", "No"), {}),
        (commands.Answer(1, (api.TypedDice(keller, "dodge", (18,)),)), {}),
    ]:
        with pytest.raises(api.Forbidden):
            alice.submit(command, **extras)
    assert campaign.checkpoint() == before
    assert alice.submit(commands.Fire(bell, half=True, aim_at="wing")).lines
    assert alice.submit(commands.OpenDispute(1, "Alice", "No")).lines


def test_a_seat_is_asked_only_for_its_own_dice(campaign, alice, shell):
    bell, _ = ids(campaign)
    shell.script("pilot set bell --table-dice\npilot set keller --table-dice\nround --declare")
    assert [(each.who, each.purpose) for each in alice.awaited()] == [
        (bell, "tactics"),
        (bell, "piloting"),
    ]
    assert [option.words for option in alice.options()] == ["Have your dice thrown"]
    with pytest.raises(api.Refused, match="2 rolls"):
        alice.answer("9", "9", "9")
    alice.answer("432", "9")
    assert alice.awaited() == []
    assert "Round 1" in [line.words for line in api.Seat(campaign).answer("9", "9").lines]


def test_a_stale_submission_and_a_stranger_are_refused(campaign, alice, shell):
    bell, _ = ids(campaign)
    seen = alice.board().seq
    shell.run("round")
    with pytest.raises(api.Stale):
        alice.submit(commands.Intend(bell, "break-off"), expect=seen)
    with pytest.raises(api.Refused, match="No player or pilot"):
        api.Seat(campaign, "Zed")


def test_no_front_end_gives_a_command_or_lists_moves_by_itself():
    """An import contract cannot see a method call."""
    root = Path(tracker.__file__).parent
    patterns = (
        "cli/**/*.py",
        "web/**/*.py",
        "games/*/cli/*.py",
        "games/*/cli.py",
        "games/*/web.py",
    )
    calls = {
        f"{path.relative_to(root).as_posix()}: {ast.unparse(node.func)}"
        for pattern in patterns
        for path in root.glob(pattern)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and isinstance(node.func, ast.Attribute)
        and node.func.attr in ("execute", "reveal", "options", "spare_options")
    }
    assert calls == set()


def test_odds_that_a_game_does_not_call_own_never_reach_a_player(campaign, alice, shell):
    shell.script("engage keller bell\ndamage K9942 hp --points 40 --reason flak")

    def odds(seat):
        return [each.odds for each in seat.options() if each.words == "Bell tries to break off"]

    assert "to get away" in odds(api.Seat(campaign))[0]
    assert odds(alice) == [""]
