"""Naming the line of a mistake in a TOML file, which the parser does not keep."""

import re

import msgspec

from tracker.core.errors import Refused
from tracker.core.limits import located_problem
from tracker.core.mistakes import Key, Mistake

_HEADING = re.compile(r"""\s*(\[\[?)([\w.\- "']+)\]\]?\s*(#.*)?""")
_ASSIGNMENT = re.compile(r"""\s*["']?([^="'#\[\]{}]+?)["']?\s*=""")
_QUOTED_OR_COMMENT = re.compile(r"""#.*|"(?:[^"\\]|\\.)*+"?|'[^']*+'?""")
# The opening of a table in a list, and not of one that is a key's value.
_INLINE_ROW = re.compile(r"(?:^|[\[,])\s*+\{")


def refusal_at(mistake: Mistake, text: str, name: str) -> Refused:
    line = line_of(text, mistake.key)
    return Refused(f"{name}, line {line}: {mistake}" if line else f"{name}: {mistake}")


def misshapen(error: msgspec.ValidationError, what: str, within: Key = ()) -> Mistake:
    """A value that does not fit `what` it is a part of, which lies at the key `within`."""
    key, problem = located_problem(error)
    if problem.startswith("has no "):
        unknown = (*within, *key, problem.removeprefix("has no "))
        return Mistake(unknown, f"is no key of {what}: check its spelling and place.")
    return Mistake((*within, *key), f"{problem}.")


def line_of(text: str, key: Key) -> int | None:
    """The line of `key`, or of the nearest table or list that holds it. Lists count from 0."""
    lines = _lines_by_key(text)
    return next((lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in lines), None)


def _lines_by_key(text: str) -> dict[Key, int]:
    lines: dict[Key, int] = {}
    latest: dict[Key, int] = {}
    table: Key = ()
    assigned: Key = ()
    in_long_text = False
    for number, line in enumerate(text.split("\n"), 1):
        if not in_long_text and (heading := _HEADING.fullmatch(line.rstrip())):
            table = _opened(heading[2].split("."), latest, is_list=heading[1] == "[[")
            lines.setdefault(table, number)
        elif not in_long_text and (assignment := _ASSIGNMENT.match(line)):
            lines.setdefault(assigned := (*table, assignment[1]), number)
        if not in_long_text:
            for _ in _INLINE_ROW.findall(_QUOTED_OR_COMMENT.sub("", line)):
                latest[assigned] = latest.get(assigned, -1) + 1
                lines.setdefault((*assigned, latest[assigned]), number)
        in_long_text ^= line.count('"""') % 2 == 1
    return lines


def _opened(names: list[str], latest: dict[Key, int], *, is_list: bool) -> Key:
    """A heading's key. `latest` holds the place that each list of tables has reached."""
    table: Key = ()
    for depth, name in enumerate(names, 1):
        table = (*table, name.strip(" \"'"))
        if is_list and depth == len(names):
            latest[table] = latest.get(table, -1) + 1
        if table in latest:
            table = (*table, latest[table])
    return table
