"""Changing a log as a cheat would."""

import hashlib
import json

from msgspec.structs import asdict

from tests.checker.bridge import checked
from tracker.audit.verify import verify
from tracker.core.log.checkpoint import Checkpoint


def written(event):
    return json.dumps(event, separators=(",", ":"), ensure_ascii=False)


def sha256(line):
    return hashlib.sha256(line.encode()).hexdigest()


def parsed(lines):
    return [json.loads(line) for line in lines]


def rehashed(events):
    """The events as lines, with every hash made good."""
    lines, prev = [], "0" * 64
    for event in events:
        lines.append(written(event | {"prev": prev}))
        prev = sha256(lines[-1])
    return lines


def renumbered(events):
    """As `rehashed`, with every `seq` and `command` made good too."""
    command = 0
    for seq, event in enumerate(events, 1):
        command = seq if event["type"] == "CommandGiven" else command
        event.update(seq=seq, command=command)
    return rehashed(events)


def first(events, type, **data):
    return next(
        event
        for event in events
        if event["type"] == type and all(event["data"].get(k) == v for k, v in data.items())
    )


def checkpoint_of(lines, seq=None):
    seq = seq or len(lines)
    return Checkpoint(seq, sha256(lines[seq - 1]))


def judged(lines, *held):
    """The verdict of `verify`, which the checker has to share wherever it needs no rule."""
    verdict = verify(lambda: lines, held)
    agree(verdict, checked(lines, *held))
    return verdict


def agree(verdict, second):
    if verdict.ok:
        assert second["fault"] is None
        assert second["head"] == asdict(verdict.head)
        assert second["rolls"].items() <= asdict(verdict.rolls).items()
    elif not needs_the_rules(verdict.fault):
        assert second["fault"], f"the checker misses {verdict.fault}"
        assert second["fault"]["seq"] == verdict.fault.seq, (second["fault"], verdict.fault)
    elif second["fault"]:
        assert second["fault"]["seq"] >= verdict.fault.seq


def needs_the_rules(fault):
    """The checker knows neither what a command does, nor every event's shape."""
    if fault.check == "format":
        return "is not a valid" in fault.problem or "upgrade tracker" in fault.problem
    return fault.check == "rules"


def fault_in(lines, *checkpoints):
    fault = judged(lines, *checkpoints).fault
    assert fault, "the log passed"
    return fault


def lines_of(shell):
    with shell.campaign() as campaign:
        return list(campaign.lines())
