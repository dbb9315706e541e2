"""The public API is complete, documented, and says what the command line says."""

import re
from pathlib import Path

import pytest

from tests.frozen.api_facts import ATTRIBUTES, MEMBERS, names_in
from tracker import api
from tracker.api import commands, events
from tracker.core.command import COMMANDS
from tracker.core.event import EVENTS

PAGE = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")


def exported(module):
    return {getattr(module, name) for name in names_in(module)}


def test_every_command_is_exported():
    assert set(COMMANDS.values()) - exported(commands) == set()


def test_every_event_is_exported_under_its_type_in_the_log():
    assert [name for name in EVENTS if name not in names_in(events)] == []
    assert all(getattr(events, name) is event for name, event in EVENTS.items())


@pytest.mark.parametrize("module", [api, api.tables], ids=lambda module: module.__name__)
def test_a_module_shows_exactly_what_it_lists(module):
    assert names_in(module) == set(module.__all__)


def test_the_page_names_everything_that_is_public():
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", PAGE))))
    members = " ".join([*MEMBERS.values(), *ATTRIBUTES.values()]).split()
    assert [name for name in (*api.__all__, *members) if name not in named and name[0] != "_"] == []


EXAMPLES = re.findall(r"```python\n(.*?)```\s*```text\n(.*?)```", PAGE, re.DOTALL)


def test_the_examples_are_short_and_print_in_turn_what_the_page_shows(shell, capsys):
    assert len(EXAMPLES) == PAGE.count("```python")
    for program, shown in EXAMPLES:
        assert len(program.splitlines()) < 60
        exec(program, {})
        assert capsys.readouterr().out == shown


@pytest.fixture
def campaign(airborne):
    airborne.run('damage W4 oil-leak --reason "flak"')
    with api.Campaign.open("campaign.db") as campaign:
        yield campaign


def test_the_sheets_are_what_the_command_line_prints(campaign, shell):
    state = campaign.state()
    assert api.pilot_sheet(state, api.pilot_id(state, "kel")) == shell.json("pilot show kel")
    assert api.aircraft_sheet(state, api.aircraft_id(state, "w4")) == shell.json("aircraft show w4")
    assert api.sortie_sheet(state, api.sortie_id(state, 1)) == shell.json("sortie show 1")
    assert api.pilot_sheets(state) == shell.json("pilot list")
    assert api.aircraft_sheets(state) == shell.json("aircraft list")
    assert api.sortie_sheets(state) == shell.json("sortie list")
    status = shell.json("status")
    assert status.pop("turn")["waiting_for"] == api.Seat(campaign).turn().waiting_for
    assert api.status_sheet(state) | {"waiting": None} == status
    assert state.seq == shell.json("checkpoint")["seq"]


def test_changing_a_sheet_does_not_change_the_state(campaign):
    state = campaign.state()
    api.pilot_sheets(state)[0]["former_names"].append("Annie")
    assert api.pilot_sheets(state)[0]["former_names"] == []


@pytest.mark.parametrize(
    ("read", "key"),
    [
        (api.pilot_id, "nobody"), (api.aircraft_id, "bell"), (api.sortie_id, 2),
        (api.pilot_sheet, 1), (api.aircraft_sheet, -1), (api.sortie_sheet, 10**30),
        (api.pilot_profile, 0),
    ],
)  # fmt: skip
def test_what_does_not_exist_is_refused(campaign, read, key):
    with pytest.raises(api.Refused):
        read(campaign.state(), key)


def test_a_table_dice_pilot_is_waited_for(campaign, shell):
    shell.run("pilot set bell --table-dice")
    bell = api.pilot_id(campaign.state(), "bell")
    assert api.pilot_profile(campaign.state(), bell).table_dice
    with pytest.raises(api.DiceMissing) as missing:
        campaign.execute(commands.FreeRoll("3d6", bell, against=12))
    assert [(each.who, each.purpose) for each in missing.value.wanted] == [(bell, "roll")]
    waiting = campaign.execute(commands.FreeRoll("3d6", bell, against=12), wait=True).waiting
    assert api.next_command(campaign.state()) is None
    dice = api.parse_dice(campaign.state(), "bell.roll=9")
    assert campaign.execute(commands.Answer(waiting.declaration, (dice,))).result["margin"] == 3
    assert api.next_command(campaign.state()) is not None


def test_an_undone_command_stays_in_the_log_and_is_known_as_undone(campaign):
    (leak,) = campaign.events(types=[events.DefectSuffered])
    assert not api.is_undone(campaign.state(), leak.command)
    campaign.execute(commands.Undo())
    assert list(campaign.events(types=[events.DefectSuffered])) == [leak]
    assert api.is_undone(campaign.state(), leak.command)


def test_a_catalogue_takes_your_own_types(tmp_path):
    (own := tmp_path / "own.toml").write_text('[type.racer]\nlike = "spitfire-1"\nspeed = 408')
    catalogue = api.Catalogue(str(own))
    assert set(catalogue.types()) - set(api.Catalogue().types()) == {"racer"}
    racer = catalogue.design("racer", {"handling": "3"})
    assert (racer.speed, racer.handling) == (408, 3)


def test_a_cut_log_is_refused_and_can_be_salvaged(campaign):
    end = api.export_log(campaign, "log.jsonl")
    assert api.verify_campaign(campaign, [end]).pinned == end.seq
    Path("log.jsonl").write_bytes(Path("log.jsonl").read_bytes()[:-20])
    with pytest.raises(api.Unverified) as refusal:
        api.import_log("log.jsonl", "copy.db")
    whole = campaign.checkpoint(campaign.command_at(end.seq)[0].seq - 1)
    assert refusal.value.verdict.head == whole
    assert api.import_log("log.jsonl", "copy.db", salvage=True).head == whole


@pytest.mark.parametrize("path", ["missing.jsonl", ".", "campaign.db"])
def test_what_is_no_log_is_refused(campaign, path):
    with pytest.raises(api.Refused):
        api.verify_log(path)
    with pytest.raises(api.Refused):
        api.import_log(path, "copy.db")
