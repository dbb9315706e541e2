"""Playing script.txt at the command line, with --json."""

import json
import shlex
from contextlib import chdir
from pathlib import Path
from typing import Any, NamedTuple

from tests.shell import Shell
from tracker.cli.main import tracker

SCRIPT = Path(__file__).with_name("script.txt")
FILES = {
    "pilots.csv": "name,side,piloting\nIan Moss,RAF,11\nFrantišek Vlk,RAF,14\n",
    "aircraft.csv": "name,type,side\nP2725,hurricane-1,RAF\n",
}


class Printed(NamedTuple):
    command: str
    value: Any


class Played(NamedTuple):
    campaign: Path
    printed: list[Printed]
    looks: list[int]


def play(folder, script=SCRIPT):
    """Run each line in an empty folder. The script's first lines say how it is written."""
    campaign, latest, printed, looks = "campaign.db", {}, [], []
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    with chdir(folder):
        for line in script.read_text(encoding="utf-8").replace("\\\n", " ").splitlines():
            match [word.format_map(latest) for word in shlex.split(line, comments=True)]:
                case ["USE", name]:
                    campaign = name
                case ["LOOK"]:
                    looks.append(max(latest.values()))
                case ["FAILING", *words]:
                    printed.append(_run(campaign, words, status=1))
                case [_, *_] as words:
                    printed.append(_run(campaign, words))
                    latest |= {each["type"]: each["seq"] for each in _written(printed[-1].value)}
    return Played(folder / campaign, printed, looks)


def ask(campaign, line):
    """What a script gets from a command with --json."""
    return _run(campaign, shlex.split(line)).value


def _run(campaign, words, status=0):
    result = Shell().invoke(["--campaign", campaign, *words, "--json"])
    assert result.exit_code == status, f"{shlex.join(words)}\n{result.output}"
    grouped = hasattr(tracker.commands[words[0]], "commands")
    return Printed(" ".join(words[: 1 + grouped]), json.loads(result.stdout))


def _written(value):
    return value["events"] if isinstance(value, dict) and "result" in value else []
