"""What the API returns can be encoded, and read without knowing any front end."""

import json

import msgspec
import pytest

from tracker import api
from tracker.api import commands
from tracker.audit.verdict import Fault


@pytest.fixture
def campaign(airborne):
    with api.Campaign.open("campaign.db") as campaign:
        yield campaign


def encoded(result):
    return json.loads(msgspec.json.encode(result))


def test_an_outcome_with_dice_set_aside_can_be_encoded(campaign):
    bell, keller = (api.pilot_id(campaign.state(), name) for name in ("bell", "keller"))
    campaign.execute(commands.Engage(keller, bell))
    # Six faces fit the cannon, but the machine guns' seven dice are rolled first.
    outcome = campaign.execute(
        commands.Fire(keller),
        dice=[api.TypedDice(keller, "damage", (1,) * 6)],
        mods=[
            api.parse_modifier(campaign.state(), text)
            for text in ("keller.attack=+6:close", "bell.dodge=-9:asleep")
        ],
    )
    assert encoded(outcome)["notices"][0].startswith("Set aside: Keller's damage roll is 7d6")


def test_a_seat_gives_plain_values(campaign):
    seat = api.Seat(campaign)
    reply = seat.submit(commands.Round())
    assert encoded(reply)["lines"][0] == {
        "seq": reply.lines[0].seq,
        "words": "Round 1",
        "style": "heading",
        "brief": "",
    }
    assert encoded(seat.board())["round"] == 1
    assert [each["words"] for each in encoded(seat.options())] == [o.words for o in seat.options()]


@pytest.mark.parametrize("check", ["chain", "projections"])
def test_the_words_of_a_failed_verdict_can_be_encoded(campaign, check):
    sound = api.verify_campaign(campaign)
    failed = msgspec.structs.replace(sound, fault=Fault(7, None, check, "it is wrong."))
    assert encoded(failed.words) == "Event #7 is the first that fails: it is wrong."


def test_a_remedy_reads_as_words_with_no_blank_left_in_them():
    with pytest.raises(api.Refused) as refusal:
        api.simulate_odds(fly=["spitfire-1"])
    assert list(map(str, refusal.value.remedies)) == [
        "the odds need an opponent, like “enemy: bf-109e”"
    ]


def test_the_odds_take_a_preset_a_quality_and_orders_as_the_command_does(shell):
    duel = {"fly": ["spitfire-1"], "enemy": ["bf-109e"], "runs": 2}
    odds = api.simulate_odds(**duel, rules="war", enemy_quality="ace", orders={"leave-at": "0"})
    assert encoded(odds) == shell.json(
        "odds --fly spitfire-1 --enemy bf-109e --runs 2 --rules war --enemy-quality ace"
        " --orders leave-at=0"
    )


def test_the_book_and_the_tables_are_written_from_plain_arguments(campaign):
    assert "<title>" in api.write_book(campaign, "site").read_text(encoding="utf-8")
    assert "Ann Bell" in api.csv_text(campaign, "pilots")
