"""Typing at the command line, in-process."""

import json
import os
import random
import shlex
import shutil
import sqlite3
from contextlib import chdir, closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from click.testing import CliRunner

from tracker.campaign import Campaign
from tracker.cli.main import tracker


def unsettle(path):
    """Let the campaign be the live one wherever it is next played, and not a copy."""
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("DELETE FROM settings WHERE key = 'home'")
    return path


def transplant(source, target):
    """Copy a prepared campaign, to be played on as if it had been made there."""
    return unsettle(shutil.copy(source, target))


def repeatable(patch, seed):
    """The campaign is not seeded, since that would earn no credit, but its secrets repeat."""
    patch.setattr(
        "tracker.campaign.transaction.secrets",
        SimpleNamespace(token_bytes=random.Random(seed).randbytes),
    )


@cache
def _prepared(before, lines):
    """Played elsewhere, so that the first test to ask finds no more around it than the others."""
    file = Path("campaign.db")
    with TemporaryDirectory() as home, chdir(home), patch.dict(os.environ, XDG_DATA_HOME=home):
        if before:
            file.write_bytes(before)
        Shell().script(lines)
        return unsettle(file).read_bytes()


class Shell:
    def invoke(self, line, typed=None):
        words = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        return CliRunner().invoke(
            tracker, words, typed, catch_exceptions=False, prog_name="tracker"
        )

    def run(self, line):
        """Run a command that must work, and return what it printed."""
        result = self.invoke(line)
        assert result.exit_code == 0, f"{line}\n{result.output}"
        return result.output

    def script(self, lines):
        return "".join(self.run(line) for line in lines.strip().split("\n"))

    def prepare(self, lines):
        """As `script`, for a fixture: the file that it makes is kept, and given to later tests."""
        file = Path("campaign.db")
        before = file.read_bytes() if file.exists() else None
        file.touch(0o600)
        file.write_bytes(_prepared(before, lines))

    def json(self, line):
        result = self.invoke(f"{line} --json")
        assert result.exit_code == 0, f"{line}\n{result.output}"
        return json.loads(result.stdout)

    def rolls(self, line, purpose=None):
        """Run a writing command, and return the data of its rolls."""
        events = self.json(line)["events"]
        rolls = [event["data"] for event in events if event["type"] == "DiceRolled"]
        return [roll for roll in rolls if purpose in (None, roll["purpose"])]

    def refused(self, line):
        """Run a command that must be refused in one sentence and write nothing."""
        before = self.invoke("checkpoint").stdout
        result = self.invoke(line)
        assert result.exit_code == 1, f"{line}\n{result.output}"
        assert result.stdout == ""
        assert len(result.stderr.strip().splitlines()) == 1, result.stderr
        assert self.invoke("checkpoint").stdout == before
        return result.stderr

    def campaign(self):
        return Campaign.open("campaign.db")
