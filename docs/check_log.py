"""Checks a log's chain, your checkpoints and every revealed roll. It does not judge the rules.

It needs only Python's standard library: python check_log.py log.jsonl SEQ:HASH ...
"""

import collections
import hashlib
import hmac
import itertools
import json
import pathlib
import sys


def faces(secret, roll, phrase):
    for k in itertools.count():
        text = f"{roll['who']}:{roll['purpose']}:{roll['n']}:{k}:{phrase}"
        for byte in hmac.digest(secret, text.encode(), "sha256"):
            if byte < 256 - 256 % roll["sides"]:
                yield byte % roll["sides"] + 1


def check(holds, seq, what):
    if not holds:
        sys.exit(f"#{seq}: {what}")


hashes, proved = ["0" * 64], 0
lines = pathlib.Path(sys.argv[1]).read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
for seq, line in enumerate(filter(bytes.strip, lines), 1):
    event = json.loads(line)
    kind, data = event["type"], event["data"]
    check((event["seq"], event["prev"]) == (seq, hashes[-1]), seq, "the chain breaks here")
    hashes.append(hashlib.sha256(line).hexdigest())
    if kind == "DiceSealed":
        commitment, phrase, rolls, drawn = data["commitment"], "", [], collections.Counter()
    elif kind == "PhraseMixed":
        phrase = data["phrase"]
    elif kind == "DiceRolled" and data["source"] == "sealed":
        check(data["n"] == drawn[data["who"], data["purpose"]], seq, "a roll was skipped")
        drawn[data["who"], data["purpose"]] += 1
        rolls.append((seq, data, phrase))
    elif kind == "DiceRevealed":
        secret = bytes.fromhex(data["secret"])
        check(hashlib.sha256(secret).hexdigest() == commitment, seq, "not the sealed secret")
        for at, roll, mixed in rolls:
            due = list(itertools.islice(faces(secret, roll, mixed), roll["dice"]))
            check((roll["faces"], roll["total"]) == (due, sum(due)), at, "not the secret's faces")
        proved += len(rolls)
for seq, digest in (text.split(":") for text in sys.argv[2:]):
    pinned = int(seq) < len(hashes) and hashes[int(seq)].startswith(digest)
    check(pinned, seq, "not the log of this checkpoint")
print(f"{len(hashes) - 1} events are chained, and {proved} sealed rolls fit their secrets.")
