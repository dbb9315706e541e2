"""A snapshot is a file of facts, one a line, each of which every later release must keep.

A fact is `SUBJECT: CLAIM`, and is kept if it is still stated. Four kinds can be kept otherwise:

    ...: int 1..40          by a wider range
    ...: requires a b       by requiring no more than those
    ...: anything           by any claim about that subject
    Name v1 ...: ...        by `Name v1: is upcast`
"""

import math
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("snapshots")
_MANUAL = Path(__file__).parents[2] / "docs"
ANYTHING = "anything"
UPCAST = "is upcast"
_RANGE = re.compile(r"(\w+) (-?\d+)?\.\.(-?\d+)?")


@cache
def named_in_the_manual():
    """Every word that the user docs show as code."""
    pages = (page.read_text(encoding="utf-8") for page in _MANUAL.glob("*.md"))
    code = (each for page in pages for each in re.findall(r"```.*?```|`.*?`", page, re.DOTALL))
    return {word for each in code for word in re.findall(r"[\w-]+", each)}


def ranged(kind, least, most):
    return f"{kind} {'' if least is None else least}..{'' if most is None else most}"


def requires(names):
    return " ".join(["requires", *sorted(names)])


def read(name, folder=FOLDER):
    path = folder / f"{name}.txt"
    return set(path.read_text(encoding="utf-8").splitlines()) if path.exists() else set()


def write(name, facts, folder=FOLDER):
    folder.mkdir(exist_ok=True)
    text = "".join(f"{fact}\n" for fact in sorted(facts))
    (folder / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")


def broken(frozen, current):
    """The frozen facts that no longer hold."""
    claims = defaultdict(set)
    for fact in current:
        subject, claim = fact.split(": ", 1)
        claims[subject].add(claim)
    return sorted(fact for fact in frozen - current if not _kept(*fact.split(": ", 1), claims))


def _kept(subject, claim, claims):
    if UPCAST in claims[" ".join(subject.split()[:2])]:
        return True
    return any(_covers(now, claim) for now in claims[subject])


def _covers(now, then):
    if then == ANYTHING:
        return True
    if now.split()[0] == then.split()[0] == "requires":
        return set(now.split()) <= set(then.split())
    new, old = _RANGE.fullmatch(now), _RANGE.fullmatch(then)
    return bool(
        new
        and old
        and new[1] == old[1]
        and _bound(new[2], -math.inf) <= _bound(old[2], -math.inf)
        and _bound(new[3], math.inf) >= _bound(old[3], math.inf)
    )


def _bound(text, otherwise):
    return otherwise if text is None else int(text)
