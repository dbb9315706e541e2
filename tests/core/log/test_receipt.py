"""Receipts as text, read by tracker and by the checker."""

import pytest

from tests.checker.bridge import ScriptError, call
from tracker.audit.verify import verify
from tracker.core.dice.receipt import Receipt, parse_receipts
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint

HASH = "9f" * 32


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_that_has_been_through_an_editor(end):
    text = f"\ufeff// Ann's{end}{end}  #42:{HASH.upper()}\t Tally  Ho {end}7:{HASH[:32]}{end}"
    assert parse_receipts(text) == [
        Receipt(Checkpoint(42, HASH), "tally ho"),
        Receipt(Checkpoint(7, HASH[:32])),
    ]
    assert call("receipts", text) == [
        {"seq": 42, "hash": HASH, "phrase": "tally ho"},
        {"seq": 7, "hash": HASH[:32], "phrase": ""},
    ]


@pytest.mark.parametrize(
    "line",
    ["tally ho", f"0:{HASH}", f"4:{HASH[:31]} x", f"4:{HASH}x", f"4:{HASH} {'x' * 10_001}"],
    ids=range(5),
)
def test_a_bad_line_is_named(line):
    text = f"1:{HASH}\n{line}"
    with pytest.raises(Refused, match="Line 2 is not a receipt"):
        parse_receipts(text)
    with pytest.raises(ScriptError, match="Line 2 is not a receipt"):
        call("receipts", text)


@pytest.mark.parametrize(
    ("line", "most", "words"),
    [
        (f"1:{HASH[:32]}\n", 100_000, "At most 100,000"),
        (f"1:{HASH} {'é' * 9_933}\n", 20, "200,000 characters together"),
        (f"//{'x' * 9_997}\n", 2_000, "over 20 MB"),
    ],
    ids=["receipts", "beyond ASCII", "size"],
)
def test_both_have_the_same_limits(line, most, words):
    with pytest.raises(Refused, match=words):
        parse_receipts(line * (most + 1))
    with pytest.raises(ScriptError, match=words):
        call("receipts", line * (most + 1))


def test_several_lists_together_are_held_to_the_limit():
    with pytest.raises(Refused, match="At most 100,000"):
        verify(list, [Checkpoint(1, HASH)] * 100_001)
