"""The frozen campaigns: each is a file, its exported log, and the state that both must give."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.frozen.playing import SCRIPT, ask
from tests.shell import unsettle
from tracker import api
from tracker.core.command import COMMANDS
from tracker.core.event import EVENTS
from tracker.store.schema import REVISIONS

FOLDER = Path(__file__).with_name("campaigns")
AT_EACH_LOOK = ("status", "aircraft list", "hangar show")
AT_THE_END = (
    *AT_EACH_LOOK, "pilot list", "sortie list", "dispute list", "note list", "establishment show",
    "rules show", "house show", "checkpoint",
)  # fmt: skip
# Sentences for people, which a later release may word otherwise.
WORDING = {"next", "fate", "words", "where", "outlook"}


def frozen_campaigns(folder=FOLDER):
    return sorted(folder.glob("[0-9]*"))


def thaw(frozen, folder):
    """A copy of the campaign file. It is kept packed, so that nothing upgrades it in place."""
    path = folder / "campaign.db"
    path.write_bytes(gzip.decompress((frozen / "campaign.db.gz").read_bytes()))
    return path


def lines_of(frozen):
    return (frozen / "log.jsonl").read_bytes().decode().split("\n")[:-1]


def state_of(frozen):
    """Each command line, with what its --json must hold."""
    return json.loads((frozen / "state.json").read_text(encoding="utf-8"))


def differences(frozen, now, path=""):
    """Where `now` departs from a frozen value. It may have more keys."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        for key, value in frozen.items():
            if key in now:
                yield from differences(value, now[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is gone"
    elif isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        for index, pair in enumerate(zip(frozen, now, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif (type(frozen), frozen) != (type(now), now):
        yield f"{path} was {frozen!r}, and is {now!r}"


def is_of_the_first_script(frozen):
    return frozen.name.split("-")[1] == "schema"


def held_by(played):
    """The events, commands and schema in a campaign that was just played."""
    with api.Campaign.open(played.campaign) as campaign:
        return _held(campaign.lines(), REVISIONS[-1])


def not_frozen(campaigns):
    """The present events, commands and schema that none of these campaigns holds."""
    wanted = {f"{name} v{event.version}" for name, event in EVENTS.items()}
    wanted |= {*(f"`{verb}`" for verb in COMMANDS), f"schema {REVISIONS[-1]}"}
    for frozen in campaigns:
        wanted -= _held(lines_of(frozen), frozen.name.rpartition("-schema-")[2])
    return sorted(wanted)


def _held(lines, schema):
    held = {f"schema {schema}"}
    for line in map(json.loads, lines):
        held.add(f"{line['type']} v{line['v']}")
        if line["type"] == "CommandGiven":
            held.add(f"`{line['data']['name']}`")
    return held


def keep(played, folder=FOLDER):
    """Freeze a campaign that was just played, beside those that are frozen already."""
    topic = "" if played.script == SCRIPT else f"-{played.script.stem}"
    frozen = folder / f"{len(frozen_campaigns(folder)) + 1:03}{topic}-schema-{REVISIONS[-1]}"
    frozen.mkdir(parents=True)
    # The file would otherwise hold the path at which it was played.
    with closing(sqlite3.connect(unsettle(played.campaign))) as file:
        file.execute("VACUUM")
    (frozen / "campaign.db.gz").write_bytes(gzip.compress(played.campaign.read_bytes(), mtime=0))
    with api.Campaign.open(played.campaign) as campaign:
        api.export_log(campaign, frozen / "log.jsonl")
    asked = [f"{line} --at {seq}" for seq in played.looks for line in AT_EACH_LOOK]
    state = {line: _figures(ask(played.campaign, line), {"design"}) for line in asked}
    state |= {line: _figures(ask(played.campaign, line), set()) for line in AT_THE_END}
    rows = (json.dumps({line: value}, ensure_ascii=False)[1:-1] for line, value in state.items())
    text = "{\n" + ",\n".join(rows) + "\n}\n"
    (frozen / "state.json").write_text(text, encoding="utf-8", newline="\n")
    return frozen


def _figures(value, bulk):
    if isinstance(value, list):
        return [_figures(each, bulk) for each in value]
    if isinstance(value, dict):
        return {k: _figures(v, bulk) for k, v in value.items() if k not in WORDING | bulk}
    return value
