"""Each way of breaking a promise is seen, and each harmless addition is let through."""

from types import SimpleNamespace
from typing import Annotated, Literal

import click
import msgspec
import pytest

from tests.frozen.api_facts import api_facts
from tests.frozen.cli_facts import cli_facts, json_facts, route_facts
from tests.frozen.log_facts import log_facts
from tests.frozen.playing import play
from tests.frozen.snapshot import broken
from tracker import api
from tracker.cli.main import tracker
from tracker.core.command import COMMANDS
from tracker.core.event import EVENTS
from tracker.core.log.upcast import UPCASTERS
from tracker.core.orders import CommandGiven
from tracker.views import sheets
from tracker.views.value import json_of
from tracker.web.app import create_app


def at_most(most):
    return Annotated[int, msgspec.Meta(le=most)]


FIELDS = [("height", at_most(10)), ("side", Literal["red", "blue"]), ("manned", bool, False)]
HEIGHT, SIDE, MANNED = FIELDS
WITH_MORE = [*FIELDS, ("cable", int, 0)]
CHANGED = {
    "a field goes": [HEIGHT, SIDE],
    "a field is renamed": [("feet", at_most(10)), SIDE, MANNED],
    "a type changes": [("height", str), SIDE, MANNED],
    "a range narrows": [("height", at_most(9)), SIDE, MANNED],
    "a choice goes": [HEIGHT, ("side", Literal["red"]), MANNED],
    "a default changes": [HEIGHT, SIDE, ("manned", bool, True)],
    "a field is newly required": [HEIGHT, SIDE, ("cable", int), MANNED],
}
WIDER = [("height", at_most(11) | None), ("side", Literal["red", "blue", "green"]), MANNED]


@pytest.fixture
def a_bare_log(monkeypatch):
    """No event or command is described but those that a test adds."""
    events, commands = {"CommandGiven": CommandGiven}, {}
    monkeypatch.setattr("tests.frozen.log_facts.EVENTS", events)
    monkeypatch.setattr("tests.frozen.log_facts.COMMANDS", commands)
    return SimpleNamespace(events=events, commands=commands)


@pytest.fixture
def event(a_bare_log):
    def facts_with(fields, version=1):
        shape = msgspec.defstruct("BalloonRose", fields, namespace={"version": version})
        a_bare_log.events["BalloonRose"] = shape
        return log_facts()

    return facts_with


@pytest.fixture
def command(a_bare_log):
    def facts_with(fields):
        shape = msgspec.defstruct("Raise", fields, namespace={"purposes": ()})
        a_bare_log.commands["raise"] = shape
        return log_facts()

    return facts_with


@pytest.mark.parametrize("fields", CHANGED.values(), ids=CHANGED)
def test_an_event_changes_only_with_a_version_and_an_upcaster(event, fields, monkeypatch):
    frozen = event(FIELDS)
    assert broken(frozen, event(fields))
    assert broken(frozen, event(fields, version=2))
    monkeypatch.setitem(UPCASTERS, ("BalloonRose", 1), dict)
    assert not broken(frozen, event(fields, version=2))
    assert broken(frozen, event(fields, version=3))


@pytest.mark.parametrize("fields", CHANGED.values(), ids=CHANGED)
def test_recorded_arguments_change_only_with_an_upcaster(command, fields, monkeypatch):
    frozen = command(FIELDS)
    assert broken(frozen, command(fields))
    monkeypatch.setitem(UPCASTERS, ("CommandGiven", CommandGiven.version), dict)
    monkeypatch.setattr(CommandGiven, "version", CommandGiven.version + 1)
    assert not broken(frozen, command(fields))


def test_a_value_may_widen_and_an_optional_field_may_come(event, command):
    assert not broken(event(FIELDS), event(WIDER))
    assert not broken(event(FIELDS), event(WITH_MORE))
    assert not broken(command(FIELDS), command(WIDER))
    assert not broken(command(FIELDS), command(WITH_MORE))


@pytest.mark.parametrize(("registry", "name"), [(EVENTS, "Dived"), (COMMANDS, "throttle")])
def test_no_event_or_command_can_go(registry, name, monkeypatch):
    frozen = log_facts()
    monkeypatch.delitem(registry, name)
    assert broken(frozen, log_facts())


WHO = click.Argument(["who"])
FEET = click.Option(["--feet"], type=click.IntRange(1, 10), default=5)
GAS = click.Option(["--gas"], type=click.Choice(["air", "helium"]))


@pytest.mark.parametrize(
    ("params", "harmless"),
    [
        (None, False),
        ([FEET, GAS], False),
        ([WHO, GAS], False),
        ([WHO, click.Option(["--yards"], type=click.IntRange(1, 10), default=5), GAS], False),
        ([WHO, click.Option(["--feet"], type=click.IntRange(1, 10), default=6), GAS], False),
        ([WHO, click.Option(["--feet"], type=click.IntRange(2, 10), default=5), GAS], False),
        ([WHO, click.Option(["--feet"], is_flag=True), GAS], False),
        ([WHO, FEET, click.Option(["--gas"], type=click.Choice(["air"]))], False),
        ([WHO, FEET, GAS, click.Option(["--side"], required=True)], False),
        ([WHO, click.Argument(["where"]), FEET, GAS], False),
        ([WHO, FEET, GAS, click.Option(["--side"])], True),
        ([click.Argument(["pilot"], required=False), GAS, FEET], True),
        ([WHO, click.Option(["-f", "--feet"], type=int, default=5), GAS], True),
        ([WHO, FEET, click.Option(["--gas"], type=click.Choice(["air", "helium", "H"]))], True),
    ],
)
def test_a_command_line_may_only_take_more(params, harmless, monkeypatch):
    monkeypatch.setitem(tracker.commands, "raise", click.Command("raise", params=[WHO, FEET, GAS]))
    frozen = cli_facts()
    tracker.commands["raise"] = click.Command("raise", params=params)
    if params is None:
        monkeypatch.delitem(tracker.commands, "raise")
    assert (not broken(frozen, cli_facts())) == harmless


@pytest.mark.parametrize(
    ("change", "breach"),
    [
        (lambda sheet: sheet.pop("target"), [".target: str"]),
        (lambda sheet: sheet.update(target=7), [".target: str"]),
        (lambda sheet: sheet.update(side=None), [".side: str"]),
        (lambda sheet: sheet.update(weather="fair"), []),
    ],
)
def test_json_may_only_gain_keys(change, breach, tmp_path, monkeypatch):
    def printed(name):
        (tmp_path / name).mkdir()
        return json_facts(play(tmp_path / name, script).printed)

    def changed_sheet(*given):
        change(sheet := json_of(raid_sheet(*given)))
        return sheet

    script, raid_sheet = tmp_path / "script.txt", sheets.raid_sheet
    script.write_text(
        """
        init Raid
        pilot add Bell --side RAF
        aircraft add B1 --type b-17g --side RAF
        sortie start Raid --fly bell:B1 --target Docks
        sortie end
        sortie show 1
        """
    )
    frozen = printed("before")
    monkeypatch.setattr(sheets, "raid_sheet", changed_sheet)
    found = [fact for fact in broken(frozen, printed("after")) if fact.startswith("sortie show")]
    assert found == [f"sortie show .raids[]{each}" for each in breach]


def test_a_route_may_come_and_not_go():
    app = create_app(None)
    app.add_url_rule("/<key>/balloon/<int:number>", "balloon", print)
    assert not broken(route_facts(), route_facts(app))
    assert broken(route_facts(app), route_facts()) == ["/<text>/balloon/<int>: GET"]


def frozen_as(state: api.State, name: str, near: bool = False) -> int: ...
def renamed(state: api.State, text: str, near: bool = False) -> int: ...
def reordered(name: str, state: api.State, near: bool = False) -> int: ...
def retyped(state: api.State, name: int, near: bool = False) -> int: ...
def by_name_only(state: api.State, name: str, *, near: bool = False) -> int: ...
def other_default(state: api.State, name: str, near: bool = True) -> int: ...
def other_result(state: api.State, name: str, near: bool = False) -> int | None: ...
def demanding(state: api.State, name: str, near: bool = False, *, side: str) -> int: ...
def obliging(state: api.State, name: str | int, near: bool = False, side: str = "") -> int: ...


@pytest.mark.parametrize(
    "function",
    [renamed, reordered, retyped, by_name_only, other_default, other_result, demanding, obliging],
)
def test_a_function_may_only_take_more(function, monkeypatch):
    monkeypatch.setattr(api, "pilot_id", frozen_as)
    frozen = api_facts()
    monkeypatch.setattr(api, "pilot_id", function)
    assert (not broken(frozen, api_facts())) == (function is obliging)


@pytest.mark.parametrize(
    ("owner", "name"), [(api, "Stale"), (api.commands, "Fire"), (api.Campaign, "backup")]
)
def test_no_public_name_can_go(owner, name, monkeypatch):
    frozen = api_facts()
    monkeypatch.delattr(owner, name)
    assert broken(frozen, api_facts())


def test_a_command_keeps_the_order_of_its_arguments(monkeypatch):
    monkeypatch.setattr(api.commands, "Fire", msgspec.defstruct("Fire", FIELDS))
    frozen = api_facts()
    monkeypatch.setattr(api.commands, "Fire", msgspec.defstruct("Fire", [SIDE, HEIGHT, MANNED]))
    assert "api.commands.Fire.height: position 1" in broken(frozen, api_facts())


def test_an_internal_type_cannot_slip_into_a_public_signature(monkeypatch):
    monkeypatch.delattr(api, "Briefing")
    with pytest.raises(TypeError, match="Briefing is in a public signature"):
        api_facts()
