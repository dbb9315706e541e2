"""Input that would take for ever is refused, and output that goes nowhere is no fault."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tracker.audit.log_file import read_lines
from tracker.core import limits
from tracker.importers.toml_text import read_toml


@pytest.mark.parametrize("key", ["a." * 90_000 + "a", "[" + "'a' . \"b\"." * 9_000], ids=len)
@pytest.mark.parametrize(
    "line", ["--catalogue own.toml odds --fly a", "init War --theatre own.toml"]
)
def test_a_key_of_endless_parts_is_refused(shell, key, line):
    Path("own.toml").write_text(f"# Mine\n{key}=1\n")
    assert "line 2 has more than 32 parts" in shell.refused(line)


def test_the_longest_key_and_ordinary_sentences_are_read():
    text = "a." * 31 + "a = 1\nb = '" + "It rains. " * 100 + "'"
    assert read_toml(text, "own.toml").keys() == {"a", "b"}


@pytest.mark.parametrize("command", ["verify", "import", "salvage"])
def test_a_device_is_not_read(shell, command):
    assert "is not a file" in shell.refused(f"{command} /dev/zero")


def test_nothing_is_read_after_an_overlong_line(tmp_path):
    (log := tmp_path / "log.jsonl").touch()
    os.truncate(log, 3 * limits.LINE_BYTES)
    assert len(list(read_lines(log))) == 1


def test_a_command_whose_output_is_closed_ends_quietly(squadron):
    line = ["sh", "-c", '"$0" -m tracker status >&-', sys.executable]
    done = subprocess.run(line, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
