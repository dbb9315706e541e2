"""Whatever is given to `verify` and the checker, they answer alike and never pass it wrongly.

`python -m tests.checker.test_mangled COUNT` tries more seeds.
"""

import copy
import random
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest

from tests.audit.forgery import agree, checkpoint_of, lines_of, parsed, rehashed, renumbered
from tests.checker.bridge import ScriptError, as_bytes, call, checked
from tests.shell import repeatable
from tests.trust.table import SETTING, Table
from tracker import api
from tracker.core.commands.witnessing import pledge_of
from tracker.core.errors import Refused

SEEDS = 25
DIGITS = "5" * 32
JUNK = [
    *(b"\n", b"\r", b"\r\n", b"\0", b"\xff", b"\xef\xbb\xbf", b"\xff\xfe", b"\xed\xa0\x80", b" "),
    *(b'"', b"\\", b"\\ud800", b"{", b"[" * 40, b"1e5", b"-0", b"9" * 5_000, b"//", b":", b"#"),
    *(each.encode() for each in "\x0b\x1c\x85\xa0\u0301\u200b\u2028\u3000\ufdfa\U0001f6e9"),
]
VALUES = [None, True, -1, 0, 1, 3, 2**70, "", "gm", "0" * 64, "__proto__", [], [None], [[]], {}]


def honest(folder):
    """A log with each thing that the checker follows, and the receipts that it honours."""
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.delenv("TRACKER_CAMPAIGN", raising=False)
        repeatable(patch, "mangled")
        table = Table()
        table.script(SETTING)
        receipts = [table.protected("roll 3d6 --for bell --against 12", "tally ho")]
        table.script("roll 3d6 --for keller\nundo\nroll 3d6 --for keller\ndice witness on")
        table.script(f"roll 2d6\ndice call Alice={pledge_of(DIGITS)}")
        receipts += api.parse_receipts(f"{table.run('checkpoint').strip()} {DIGITS}")
        table.script(f"dice attest Alice {DIGITS}\nroll 1d6\ndice waive\nroll 1d6\nwithdraw")
        table.script("roll 3d6 --for bell --dice bell.roll=1,2,3\nsortie end")
        return lines_of(table), receipts


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    return honest(tmp_path_factory.mktemp("honest"))


def mangled(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 3])):
        edges = [0, len(data), *(at + 1 for at, byte in enumerate(data) if byte == ord("\n"))]
        at = chance.choice(edges) if chance.random() < 0.4 else chance.randint(0, len(data))
        match chance.randrange(7):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + chance.choice([1, 64, 900])]
            case 2:
                data[at : at + 1] = chance.randbytes(1)
            case 3:
                data[at:at] = data[chance.choice(edges) :][: chance.randrange(900)]
            case 4:
                data[at:] = chance.randbytes(chance.randrange(300))
            case 5:
                data[at:at] = chance.choice(JUNK)
            case 6:
                data[at:at] = chance.choice(JUNK) + b"\n"
    return bytes(data)


def parts(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from parts(inner)


def forged(lines, chance):
    """Something in the sortie is changed, dropped or repeated, and every hash is made good."""
    events = parsed(lines)
    first = next(at for at, event in enumerate(events) if event["type"] == "SortieBegan")
    event = chance.choice(events[first:])
    holder, key = chance.choice(list(parts(event["data"])))
    match chance.randrange(6):
        case 0:
            del holder[key]
        case 1:
            event["type"] = chance.choice(events)["type"]
        case 2:
            return renumbered([each for each in events if each["command"] != event["command"]])
        case 3:
            again = [copy.deepcopy(each) for each in events if each["command"] == event["command"]]
            events[again[-1]["seq"] : again[-1]["seq"]] = again
            return renumbered(events)
        case _:
            holder[key] = chance.choice(VALUES)
    return rehashed(events)


def verdict_on(data, held, folder):
    """What both make of a file, which is None if both refuse to read it."""
    (path := folder / "log.jsonl").write_bytes(data)
    try:
        verdict = api.verify_log(path, receipts=held)
    except Refused:
        with pytest.raises(ScriptError, match=r"^That "):
            checked(data, *held)
        return None
    agree(verdict, checked(data, *held))
    return verdict


def mangle_the_log(campaign, seed, folder):
    (lines, receipts), chance = campaign, random.Random(seed)
    data, held = mangled(as_bytes(lines), chance), chance.choice([[], receipts])
    verdict = verdict_on(data, held, folder)
    if verdict and verdict.ok:
        left = [line.removesuffix("\r") for line in data.decode("utf-8-sig").split("\n")]
        left = list(filter(str.strip, left))
        # Only a checkpoint vouches for the last line, or for the length.
        assert left[:-1] == lines[: len(left) - 1]
        assert len(left) >= verdict.pinned
    return verdict and verdict.ok


def forge_the_log(campaign, seed, folder):
    (lines, _), chance = campaign, random.Random(seed)
    forgery, held = forged(lines, chance), chance.choice([[], [api.Receipt(checkpoint_of(lines))]])
    verdict = verdict_on(as_bytes(forgery), held, folder)
    assert not (held and verdict.ok) or forgery[: len(lines)] == lines
    return verdict.ok


def mangle_the_receipts(campaign, seed, folder):
    (lines, receipts), chance = campaign, random.Random(seed)
    text = mangled(as_bytes(["// Alice", *receipts]), chance).decode(errors="replace")
    try:
        held = api.parse_receipts(text)
    except Refused as refusal:
        line = str(refusal).partition(" is not a receipt")[0]
        with pytest.raises(ScriptError, match=f"^{line} is not a receipt"):
            call("receipts", text)
        return None
    read = [[each.checkpoint.seq, each.checkpoint.hash, each.phrase] for each in held]
    assert [list(each.values()) for each in call("receipts", text)] == read
    verdict = verdict_on(as_bytes(lines), held, folder)
    true = {(each.checkpoint.seq, each.phrase) for each in receipts}
    for seq, digest, phrase in read if verdict.ok else ():
        assert checkpoint_of(lines, seq).hash.startswith(digest)
        assert not phrase or (seq, phrase) in true
    return verdict.ok


TRIALS = mangle_the_log, forge_the_log, mangle_the_receipts


@pytest.mark.parametrize("trial", TRIALS)
def test_both_give_the_same_verdict_or_a_clear_error(campaign, trial, tmp_path):
    lines, receipts = campaign
    assert verdict_on(as_bytes(lines), receipts, tmp_path).ok
    assert False in [trial(campaign, seed, tmp_path) for seed in range(SEEDS)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        played = honest(Path(name))
        for each in TRIALS:
            passed = [each(played, seed, Path(name)) for seed in range(int(sys.argv[1]))]
            print(each.__name__, {answer: passed.count(answer) for answer in set(passed)})
