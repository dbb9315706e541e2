"""Reading a user's TOML, and naming the line of a mistake in it, which the parser does not keep."""

import re
import tomllib
import unicodedata
from typing import Any

import msgspec

from tracker.core.errors import Refused
from tracker.core.limits import located_problem
from tracker.core.mistakes import Key, Mistake

# In bytes, for a theatre or a file of tables.
LARGEST_FILE = 200_000
# tomllib's work grows with the square of a key's parts.
MOST_KEY_PARTS = 32
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_LONG_KEY = re.compile(rf"(?<![\w\\-])(?:{_PART}){{{MOST_KEY_PARTS}}}")
_HEADING = re.compile(r"""\s*(\[\[?)([\w.\- "']+)\]\]?\s*(#.*)?""")
_ASSIGNMENT = re.compile(r"""\s*["']?([^="'#\[\]{}]+?)["']?\s*=""")
_QUOTED_OR_COMMENT = re.compile(r"""#.*|"(?:[^"\\]|\\.)*+"?|'[^']*+'?""")
# The opening of a table in a list, and not of one that is a key's value.
_INLINE_ROW = re.compile(r"(?:^|[\[,])\s*+\{")


def toml_text(content: bytes, name: str, *, most: int, what: str) -> str:
    """The text of the file `name`, which may take `most` bytes since it is `what` it is."""
    if len(content) > most:
        raise Refused(f"{name} is over {most:,} bytes, the most for {what}.")
    wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeError:
        raise Refused(f"{name} is not UTF-8 text: save it as UTF-8.") from None
    # Names refer to each other exactly, however their accents were typed.
    return unicodedata.normalize("NFC", text)


def read_toml(text: str, name: str) -> dict[str, Any]:
    """It takes a time that is in step with the text's length."""
    try:
        if found := _LONG_KEY.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise ValueError(f"a key at line {line} has more than {MOST_KEY_PARTS} parts")
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{name} is not TOML: {str(error)[:200]}.") from None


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
