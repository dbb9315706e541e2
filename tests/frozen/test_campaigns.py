"""A campaign or a log that a release stored opens, whole, in this one."""

import json

import pytest

from tests.frozen.campaigns import (
    differences,
    frozen_campaigns,
    is_of_the_first_script,
    lines_of,
    not_frozen,
    state_of,
    thaw,
)
from tests.frozen.playing import ask
from tracker import api
from tracker.core.command import COMMANDS
from tracker.core.event import EVENTS
from tracker.games.dogfight.rules.airframe import HitPointsSet
from tracker.games.dogfight.rules.manoeuvring import contest
from tracker.squadron.model.aircraft import Aircraft
from tracker.views.sheets import aircraft_sheet, status_sheet

FIRST = frozen_campaigns()[0]
# These tests rest on how script.txt leaves its campaign.
of_the_first_script = pytest.mark.parametrize(
    "frozen", list(filter(is_of_the_first_script, frozen_campaigns())), ids=lambda each: each.name
)


@pytest.fixture(params=frozen_campaigns(), ids=lambda frozen: frozen.name)
def frozen(request):
    return request.param


@pytest.fixture(params=["file", "log"])
def opened(request, frozen, tmp_path):
    if request.param == "file":
        return thaw(frozen, tmp_path)
    api.import_log(frozen / "log.jsonl", tmp_path / "imported.db")
    return tmp_path / "imported.db"


def departures(frozen, campaign):
    return [
        difference
        for line, value in state_of(frozen).items()
        for difference in differences(value, ask(campaign, line), line)
    ]


def test_it_gives_the_state_that_it_gave_and_keeps_every_byte_of_its_log(frozen, opened):
    assert departures(frozen, opened) == []
    with api.Campaign.open(opened) as campaign:
        assert list(campaign.lines()) == lines_of(frozen)


@of_the_first_script
def test_it_can_be_played_on_from_the_die_that_it_waits_for(opened):
    assert ask(opened, "answer --dice bell.roll=4,3,2")["result"]["margin"] == 12 - 9
    for line in ("pilot set bell --no-table-dice", "auto --rounds 2", "sortie end", "advance 2"):
        assert ask(opened, line)["events"]
    ask(opened, "undo")
    assert ask(opened, "verify")["ok"]


def test_every_command_of_the_log_is_judged_again(frozen, tmp_path):
    with api.Campaign.open(thaw(frozen, tmp_path)) as campaign:
        given = list(campaign.events(types=[api.events.CommandGiven]))
    pin = api.parse_checkpoint(state_of(frozen)["checkpoint"]["checkpoint"])
    verdict = api.verify_log(frozen / "log.jsonl", [pin])
    assert (verdict.fault, verdict.head, verdict.commands) == (None, pin, len(given))
    assert f"{len(given):,} commands, judged again by the rules" in " ".join(verdict.proved)


@of_the_first_script
def test_the_file_keeps_its_secret_and_its_private_notes(frozen, tmp_path):
    path = thaw(frozen, tmp_path)
    assert "Keller knows the convoy's route." in json.dumps(ask(path, "note list --private"))
    ask(path, "withdraw")
    assert "DiceRevealed" in [event["type"] for event in ask(path, "dice reveal")["events"]]


def test_the_first_frozen_state_is_what_its_script_works_out_to():
    state = state_of(FIRST)
    pilots = {each["name"]: each for each in state["pilot list"]}
    aircraft = {each["name"]: each for each in state["aircraft list"]}
    bell, roth = pilots["Ann Bell"], pilots["Jan Roth"]
    assert (bell["gunner"], bell["hp"], bell["honours"]) == (13 + 1, 10, ["Channel Star"])
    assert (roth["status"], roth["hp"]) == ("killed", 10 - 4 * 3 // 2)
    assert (pilots["Frank Vlk"]["piloting"], pilots["Frank Vlk"]["victories"]) == (14, 1)
    assert (aircraft["W4"]["hp"], aircraft["W4"]["engines"]) == (50, ["stalled"])
    assert (aircraft["N3180"]["hp"], aircraft["N3180"]["status"]) == (66 - 5, "written-off")
    assert [each["status"] for each in state["dispute list"]] == [
        "stands", "corrected", "withdrawn",
    ]  # fmt: skip
    assert state["status"]["date"] == "1940-07-14"


def test_every_event_and_command_and_the_schema_are_in_a_frozen_campaign():
    missing = not_frozen(frozen_campaigns())
    assert missing == [], "Play them in scripts/, then run: python -m tests.frozen.freeze"


def test_a_new_event_version_or_command_is_missed_until_it_is_frozen(monkeypatch):
    monkeypatch.setitem(EVENTS, "BalloonBurst", api.events.Dived)
    monkeypatch.setitem(COMMANDS, "balloon", api.commands.Round)
    monkeypatch.setattr(HitPointsSet, "version", 99)
    assert not_frozen(frozen_campaigns()) == ["BalloonBurst v1", "HitPointsSet v99", "`balloon`"]


def test_a_changed_fold_is_seen_in_the_state(monkeypatch, tmp_path):
    monkeypatch.setattr(HitPointsSet, "fold", lambda event, state: None)
    api.Campaign.from_lines(tmp_path / "changed.db", lines_of(FIRST)).close()
    assert any(".hp was 50," in each for each in departures(FIRST, tmp_path / "changed.db"))


def test_a_changed_rule_is_seen_when_the_log_is_judged(monkeypatch):
    monkeypatch.setattr(contest, "YARDS", [yards + 10 for yards in contest.YARDS])
    assert api.verify_log(FIRST / "log.jsonl").fault.check == "rules"


def test_the_state_can_be_shown_as_of_every_event_of_every_kind(tmp_path):
    with api.Campaign.open(thaw(FIRST, tmp_path)) as campaign, campaign.database.held():
        for seq in range(1, campaign.checkpoint().seq + 1):
            state = campaign.state(seq)
            assert status_sheet(state)["seq"] >= seq
            assert all(aircraft_sheet(state, each) for each in state.all(Aircraft))
