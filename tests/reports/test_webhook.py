"""Posting to a stand-in for Discord, which also refuses, limits and hangs."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from freezegun import freeze_time

from tests.reports.scenes import CLOSE_100, HOLD, hit, land
from tests.reports.stand_in import HANG, HANG_UP, TOKEN, StandIn
from tracker import api
from tracker.reports.posting import background, request


@pytest.fixture
def discord():
    stand_in = StandIn()
    yield stand_in
    stand_in.close()


@pytest.fixture
def started(monkeypatch):
    """The campaigns for which a sender would have been started."""
    locations = []
    monkeypatch.setattr(background, "send_from_a_process", locations.append)
    return locations


@pytest.fixture
def table(airborne, discord, started):
    airborne.run(f"discord set {discord.address}")
    return airborne


def rounds(discord):
    return re.findall(r"^# Sortie 1: Convoy patrol, round (\d+)", discord.text, re.M)


def test_rounds_the_debrief_rulings_and_checkpoints_are_posted_for_one_sides_eyes(table, discord):
    table.script(f"{CLOSE_100}\ndiscord send")
    assert "Bell to decide" in discord.text
    land(table, hit(component=4))
    table.script("discord send\nsortie end")
    (claim,) = table.json("sortie show 1")["claims"]
    table.script(f"claim deny {claim['id']} --reason 'no witness'\ndiscord send")
    told = "from now on.*round 1.*one hit.*Enemy casualties claimed.*revealed.*no witness"
    assert re.search(told, discord.text, re.S)
    assert rounds(discord) == ["1"]
    assert "radio" not in discord.text and "Keller Piloting 12" not in discord.text
    checkpoints = re.findall(r"\d+:[0-9a-f]{64}", discord.text)
    assert checkpoints[-1] == table.run("checkpoint").strip()
    table.run(["verify", *(f"--checkpoint={each}" for each in checkpoints)])


def test_nobody_is_pinged(table, discord):
    table.script(f"pilot rename bell '@everyone <@123>'\n{HOLD.replace('bell.', 'everyone.')}")
    table.run("discord send")
    assert "everyone" in discord.text or "123" in discord.text
    assert not re.search(r"@\w", discord.text)
    for each in discord.requests:
        assert (each["allowed_mentions"], each["query"]) == ({"parse": []}, {"wait": ["true"]})


@pytest.mark.parametrize("failure", [(502, "<html>", {}), (429, "<html>", {}), HANG_UP, HANG])
def test_posts_that_fail_are_kept_and_sent_later_in_order(table, discord, monkeypatch, failure):
    discord.answers = [failure]
    table.run(HOLD)
    with monkeypatch.context() as patch:
        patch.setattr("tracker.cli.commands.discord._PATIENCE", 0)
        patch.setattr(request, "TIMEOUT", 0.2 if failure == HANG else 10)
        status = table.json("discord send")["webhook"]
    assert status["waiting"] and status["trouble"] and not status["halted"]
    assert "Posts are waiting" in table.script(f"{HOLD}\n{HOLD}")
    assert table.json("discord send")["webhook"]["waiting"] is False
    assert rounds(discord) == ["1", "2", "3"]
    assert discord.text.count("The GM: fly round 3") == 0


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"retry_after": 0.3, "global": False}, {"Retry-After": "1"}),
        (429, "<html>", {"Retry-After": "0.3"}),
        (200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.3"}),
    ],
)
def test_a_rate_limit_is_waited_out(table, discord, answer):
    discord.answers = [answer]
    table.script(f"{HOLD}\n{HOLD}\ndiscord send")
    assert rounds(discord) == ["1", "2"]
    assert discord.requests[2]["at"] - discord.requests[1]["at"] >= 0.29


def test_a_long_rate_limit_holds_even_for_the_gm(table, discord):
    discord.answers = [(429, {"retry_after": 3 * 86_400.5}, {})]
    table.script(f"{HOLD}\ndiscord send")
    with freeze_time(datetime.now(UTC) + timedelta(days=2)):
        table.script(f"discord send\ndiscord set {discord.address} --side Luftwaffe")
    assert len(discord.requests) == 2


def test_a_deleted_webhook_is_left_alone_and_a_new_one_gets_its_posts(table, discord, started):
    table.run(HOLD)
    assert "deleted" in table.run(f"discord set {discord.address}x")
    started.clear()
    table.run(HOLD)
    assert (started, len(discord.requests)) == ([], 2)
    table.run(f"discord set {discord.address}?thread_id=42")
    assert rounds(discord) == ["1", "2"]
    assert discord.requests[-1]["query"]["thread_id"] == ["42"]


def test_a_message_that_discord_refuses_can_be_skipped(table, discord):
    discord.answers = [(400, {"message": discord.address, "code": 200000}, {})]
    said = table.script(f"{HOLD}\n{HOLD}\ndiscord send")
    assert "400, code 200000" in said and TOKEN not in said
    table.run("discord skip")
    assert rounds(discord) == ["2"]


def test_a_redirect_is_not_followed(table, discord):
    discord.answers = [(307, "", {"Location": discord.address})]
    table.script(f"{HOLD}\ndiscord send")
    assert len(discord.requests) == 2 and table.json("discord show")["webhook"]["halted"]


def test_senders_side_by_side_post_each_message_once_and_in_order(table, discord):
    table.script("\n".join([HOLD] * 5))
    with table.campaign() as campaign, ThreadPoolExecutor(3) as pool:
        sent = sum(pool.map(lambda _: api.send_posts(campaign, 30), range(3)))
    assert (sent, rounds(discord)) == (5, list("12345"))


def test_a_command_is_posted_by_itself_and_play_goes_on_while_discord_hangs(airborne, discord):
    airborne.run(f"discord set {discord.address}")
    discord.answers = [HANG]
    airborne.run(HOLD)
    assert discord.hanging.wait(90)
    airborne.run(HOLD)
    assert rounds(discord) == []
    discord.released.set()
    discord.wait_for("round 2\n")
    assert rounds(discord) == ["1", "2"]


def test_the_address_is_in_no_log_output_or_report(table, discord):
    said = table.script(f"{HOLD}\ndiscord show\ndiscord show --json\nexport log log.jsonl")
    said += table.refused(f"note add 'the hook is {discord.address}'")
    said += table.refused(f"pilot show {discord.address}")
    said += table.refused(f"discord set {discord.address}/slack")
    said += table.invoke(f"discord {discord.address}").output
    assert TOKEN[:6] not in said + Path("log.jsonl").read_text("utf-8")
    table.run("discord off")
    assert table.json("discord show")["webhook"] is None


def test_the_address_can_come_from_standard_input(airborne, discord, started):
    assert airborne.invoke("discord set --side luftwaffe", f"{discord.address}\n").exit_code == 0
    assert "for Luftwaffe eyes" in discord.text


def test_players_on_two_sides_need_a_choice(airborne, discord, started):
    airborne.script("pilot set bell --player Alice\npilot set keller --player Max")
    assert "--side" in airborne.refused(f"discord set {discord.address}")


@pytest.mark.parametrize(
    ("start", "accepted"),
    [
        ("https://discord.com/api", True),
        ("https://ptb.discordapp.com/api/v10", True),
        ("http://discord.com/api", False),
        ("https://discord.com.example/api", False),
        ("https://discord.com@example.invalid/api", False),
    ],
)
def test_only_discords_own_addresses_are_taken(start, accepted):
    address = f"{start}/webhooks/1/{TOKEN}"
    if accepted:
        assert request.checked_address(f" <{address}>\n") == address
    else:
        with pytest.raises(api.Refused, match="not a Discord webhook"):
            request.checked_address(address)


def calls(discord):
    """Each message about the turn, and whom it may ping."""
    about_turns = (each for each in discord.requests if "Waiting for" in each["content"])
    return [(each["content"], each["allowed_mentions"].get("users", [])) for each in about_turns]


def test_a_player_is_called_once_to_each_turn_and_only_by_her_own_id(airborne, discord, started):
    alice, rival = "123456789012345678", "'<@987654321098765432> @everyone'"
    airborne.script(f"pilot set bell --player Alice\npilot set keller --player {rival}")
    assert "not a name" in airborne.refused("discord mention alice '<@&123456789012345678>'")
    airborne.script(f"discord mention alice {alice}\ndiscord set {discord.address} --side RAF")
    ((words, users),) = calls(discord)
    assert (re.findall(r"<@(\d+)>|@everyone", words), users) == ([alice], [alice])
    airborne.script("intend keller wing-over\ndiscord send\nready keller\ndiscord send")
    assert (len(calls(discord)), "Wing Over" in discord.text) == (1, False)
    # The call for round 2 would come too late, and so is never made.
    airborne.script(f"{HOLD}\n{HOLD}\ndiscord send\nbackup copy.db")
    assert [("round 3" in words, users) for words, users in calls(discord)[1:]] == [(True, [alice])]
    airborne.script(f"--campaign copy.db {HOLD}\ndiscord mention alice off\n{HOLD}\ndiscord send")
    assert "No Discord webhook" in airborne.refused("--campaign copy.db discord send")
    assert [users for _, users in calls(discord)[2:]] == [[]]
    assert all(each["allowed_mentions"]["parse"] == [] for each in discord.requests)
