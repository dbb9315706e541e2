"""No rule depends on how anything is shown."""

import pytest
from msgspec.structs import force_setattr, replace

from tests.frozen.campaigns import frozen_campaigns
from tracker import api
from tracker.core.event import EVENTS
from tracker.core.rulebook import RULES
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.squadron.game import GAMES


def translated(text):
    return f"«{text[::-1]}»"


def translated_sheet(sheet):
    return {
        translated(key): translated_sheet(value) if isinstance(value, dict) else value
        for key, value in sheet.items()
    }


def translated_gauges(gauges):
    return [replace(g, label=translated(g.label), text=translated(g.text)) for g in gauges]


DISPLAYS = {
    "gauges": translated_gauges,
    "faults": lambda faults: [replace(fault, text=translated(fault.text)) for fault in faults],
    "engagements": lambda pairs: [replace(pair, note=translated(pair.note)) for pair in pairs],
    "particulars": lambda lines: [translated(line) for line in lines],
    "situation": lambda lines: [translated(line) for line in lines],
    "sheet": translated_sheet,
    "sortie_sheet": translated_sheet,
}


@pytest.fixture
def every_label_changed(monkeypatch):
    def pass_through(cls, method, change):
        shown = getattr(cls, method)
        monkeypatch.setattr(cls, method, lambda *args: change(shown(*args)))

    for game in map(type, GAMES.values()):
        monkeypatch.setattr(game, "title", translated(game.title))
        monkeypatch.setattr(game, "range_unit", translated(game.range_unit))
        for method, change in DISPLAYS.items():
            pass_through(game, method, change)
    for event in EVENTS.values():
        pass_through(event, "words", translated)
    for row in COMPONENTS.values():
        for name in ("words", "effect", "trail", "no_worse"):
            if text := getattr(row, name):
                monkeypatch.setitem(vars(row), name, translated(text))
    texts = {key: rule.text for key, rule in RULES.items()}
    for rule in RULES.values():
        force_setattr(rule, "text", translated(rule.text))
    yield
    for key, text in texts.items():
        force_setattr(RULES[key], "text", text)


@pytest.mark.parametrize("frozen", frozen_campaigns(), ids=lambda frozen: frozen.name)
def test_a_frozen_log_verifies_with_every_label_changed(frozen, every_label_changed):
    assert api.verify_log(frozen / "log.jsonl").fault is None


@pytest.fixture
def log_with_a_wreck(squadron):
    """No frozen log turns on an aircraft's HP, as the repair of a wreck does."""
    squadron.script("damage W4 hp --points 70 --reason flak\nhangar queue W4")
    first, *_ = squadron.rolls("advance 1", "mechanic")
    assert [modifier["value"] for modifier in first["modifiers"]] == [-2]
    squadron.run("export log wreck.jsonl")
    return "wreck.jsonl"


def test_so_does_a_log_in_which_hit_points_decide_a_roll(log_with_a_wreck, every_label_changed):
    assert api.verify_log(log_with_a_wreck).fault is None
