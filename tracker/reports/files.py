"""Where reports go, and what they may replace."""

import re
from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

from tracker.campaign.whole_file import unwritable, whole_file
from tracker.core.errors import Refused
from tracker.core.names import plain

_IRREPLACEABLE = {b"SQLite format 3": "a campaign", b'{"seq":1,': "an exported log"}
_LONGEST_SLUG = 40


def exports_beside(campaign: str) -> Path:
    """A campaign on a server has no folder, so its reports go to the current one."""
    return (Path() if "://" in campaign else Path(campaign).parent) / "exports"


def file_stem(*parts: object) -> str:
    """A name that is safe on every file system, whatever the users' text in it."""
    slugs = (re.sub(r"[^a-z0-9]+", "-", plain(str(part)))[:_LONGEST_SLUG] for part in parts if part)
    return "-".join(filter(None, (slug.strip("-") for slug in slugs)))


def for_side(side: str | None, *, gm: bool = False) -> str | None:
    """The end of a file's name, if a view was asked for. No two views share one."""
    if side is None:
        return "gm-only" if gm else None
    slug = file_stem(side)
    if slug == plain(side).replace(" ", "-") and "-" not in side:
        return f"for-{slug}"
    return f"for-{slug[:24]}-{crc32(plain(side).encode(errors='replace')):08x}"


def write_atomically(path: Path, text: str | Iterable[str], *, flush: bool = True) -> None:
    """A campaign or an exported log is never written over."""
    try:
        _check_replaceable(path)
    except OSError as error:
        raise unwritable(path, error) from None
    with whole_file(path, flush=flush) as file:
        file.writelines([text] if isinstance(text, str) else text)


def _check_replaceable(target: Path) -> None:
    if not target.exists():
        return
    if not target.is_file():
        what = "a folder" if target.is_dir() else "not an ordinary file"
        raise Refused(f"{target} is {what}: name a file.")
    with target.open("rb") as file:
        start = file.read(16)
    for mark, what in _IRREPLACEABLE.items():
        if start.startswith(mark):
            raise Refused(f"{target} is {what}, and is never overwritten: choose another name.")
