"""Reading a user's TOML in a time that is in step with its length."""

import re
import tomllib
import unicodedata
from typing import Any

from tracker.core.errors import Refused

# In bytes, for a theatre or a file of tables.
LARGEST_FILE = 200_000
# tomllib's work grows with the square of a key's parts.
MOST_KEY_PARTS = 32
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_LONG_KEY = re.compile(rf"(?<![\w\\-])(?:{_PART}){{{MOST_KEY_PARTS}}}")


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
    try:
        if found := _LONG_KEY.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise ValueError(f"a key at line {line} has more than {MOST_KEY_PARTS} parts")
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{name} is not TOML: {str(error)[:200]}.") from None
