"""Old versions of an event are read as the present one, and never rewritten."""

import datetime
import json

import pytest

from tracker.campaign import Campaign
from tracker.core.dice.seal import Seal
from tracker.core.errors import DamagedLog
from tracker.core.event import read_entries, read_entry
from tracker.core.log.upcast import UPCASTERS
from tracker.core.orders import PhraseMixed


def line(v, data, type="PhraseMixed", seq=1):
    envelope = {"seq": seq, "prev": "0" * 64, "at": "", "command": seq, "type": type, "v": v}
    return json.dumps(envelope | {"data": data})


@pytest.fixture(params=[read_entry, lambda body: next(read_entries([body]))], ids=["one", "many"])
def read(request):
    return request.param


@pytest.fixture
def third_version(monkeypatch):
    """As if a phrase had first been a list of `words`, and then `text`."""
    monkeypatch.setattr(PhraseMixed, "version", 3)
    monkeypatch.setitem(UPCASTERS, ("PhraseMixed", 1), lambda old: {"text": " ".join(old["words"])})
    monkeypatch.setitem(UPCASTERS, ("PhraseMixed", 2), lambda old: {"phrase": old["text"]})


@pytest.mark.parametrize(
    ("v", "data"),
    [(1, {"words": ["tally", "ho"]}), (2, {"text": "tally ho"}), (3, {"phrase": "tally ho"})],
)
def test_each_version_is_brought_up_to_date(read, third_version, v, data):
    entry = read(line(v, data))
    assert (entry.event, entry.body) == (PhraseMixed("tally ho"), line(v, data))


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (line(4, {"phrase": "x"}), "upgrade tracker"),
        (line(0, {"phrase": "x"}), "upgrade tracker"),
        (line(-(10**18), {"phrase": "x"}), "upgrade tracker"),
        (line(3, {}, "MedalWon"), "upgrade tracker"),
        (line(1, {"phrase": "x"}), "not a valid PhraseMixed"),
        (line(1, {"words": 5}), "not a valid PhraseMixed"),
        (line(2, {"text": 5}), "not a valid PhraseMixed"),
        (line(2, []), "not a valid PhraseMixed"),
        (line(3, {"phrase": "x", "more": 1}), "not a valid PhraseMixed"),
        (line(3, {"phrase": "x"})[:-1] + ', "more": 1}', "not an event"),
        (line(True, {"phrase": "x"}), "not an event"),
        ("[" * 100_000, "not an event"),
    ],
    ids=range(12),
)
def test_what_is_not_known_is_refused(read, third_version, body, complaint):
    with pytest.raises(DamagedLog, match=complaint):
        read(body)


def test_an_old_log_replays_and_keeps_its_bytes(tmp_path, third_version):
    with Campaign.create(tmp_path / "a.db", "Old", datetime.date(1940, 7, 10)) as campaign:
        lines = list(campaign.lines())
    lines.append(line(1, {"words": ["tally", "ho"]}, seq=len(lines) + 1))
    with Campaign.from_lines(tmp_path / "b.db", lines) as campaign:
        assert campaign.state().get(Seal).phrase == "tally ho"
        assert list(campaign.lines()) == lines
