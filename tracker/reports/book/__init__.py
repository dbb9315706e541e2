"""Writing the campaign book into a folder, where only the pages that have changed are replaced."""

import re
from collections.abc import Callable
from pathlib import Path
from zlib import crc32

import msgspec

from tracker.campaign import Campaign
from tracker.core.errors import Refused
from tracker.reports.audience import audience
from tracker.reports.book.edition import Edition
from tracker.reports.book.text import INDEX, WAR, Book
from tracker.reports.files import write_atomically

Progress = Callable[[int, int], None]

# It holds nothing that the pages do not tell. Without it, they are all written again.
EDITION = ".edition.json"
_NUMBERED = re.compile(r"(sortie|pilot|aircraft|war|stats)-\d+\.html")
_OUR_MARK = b'<meta name="generator" content="tracker">'


def write_book(
    campaign: Campaign,
    folder: str | Path,
    *,
    side: str | None = None,
    progress: Progress | None = None,
    gm: bool = False,
) -> Path:
    """Write the book, and return the file to open. Pages left from an earlier book are removed.

    It is the players' view, unless it is for another `side`, or for the `gm`, who sees everything.
    """
    folder, side = Path(folder), audience(campaign.state(), side, gm=gm)
    with campaign.database.held():
        earlier = _edition_in(folder)
        book = Book(campaign, side, earlier)
        for taken in (folder / file for file in (*book.contents, *book.war_pages)):
            if taken.exists() and not _is_ours(taken):
                raise Refused(f"{taken} is not a page of a campaign book: choose another folder.")
        sums = earlier.files if earlier else {}
        files = {
            name: sums[name]
            for name in book.unchanged()
            if name in sums and _checksum(folder / name) == sums[name]
        }
        for name, text in book.pages(but=set(files)):
            # Flushing each of a thousand pages would take longer than writing them all again.
            write_atomically(folder / name, text, flush=name == INDEX)
            files[name] = crc32(text.encode(errors="replace"))
            if progress:
                progress(len(files), book.length)
    for old in folder.iterdir():
        optional = _NUMBERED.fullmatch(old.name) or old.name == WAR
        if optional and old.name not in files and _is_ours(old):
            old.unlink()
    edition = msgspec.structs.replace(book.edition(), files=dict(sorted(files.items())))
    write_atomically(folder / EDITION, msgspec.json.encode(edition).decode(), flush=False)
    return folder / INDEX


def _edition_in(folder: Path) -> Edition | None:
    try:
        return msgspec.json.decode((folder / EDITION).read_bytes(), type=Edition)
    except (OSError, UnicodeError, msgspec.DecodeError):
        return None


def _checksum(path: Path) -> int | None:
    try:
        return crc32(path.read_bytes())
    except OSError:
        return None


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _OUR_MARK in file.read(200)
