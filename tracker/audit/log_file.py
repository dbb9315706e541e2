"""An exported log, which may have been through an editor, a forum or a mail program."""

import codecs
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.core import limits
from tracker.core.errors import Refused

_SQLITE = b"SQLite format 3\0"
_BLANK_LINES = re.compile(rb"\s*\n")


def read_lines(path: Path) -> Iterator[str]:
    """Each line without its ending. Bytes that are not UTF-8 are kept for the checks to name.

    A run of blank lines may come as one, with the line breaks between them.
    """
    with path.open("rb") as file:
        start = file.read(len(codecs.BOM_UTF8))
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise Refused(f"{path} was saved as UTF-16: save it as UTF-8, or export it again.")
        if start != codecs.BOM_UTF8:
            file.seek(0)
        while line := file.readline(limits.LINE_BYTES + len("\r\n")):
            if line.isspace() and (blanks := _BLANK_LINES.match(file.peek())):
                line += file.read(blanks.end())
            body = line.removesuffix(b"\n").removesuffix(b"\r").decode(errors="surrogateescape")
            yield body
            # The first piece of an overlong line is refused, so the rest need not be read.
            if not line.endswith(b"\n") and body.strip():
                return


def is_a_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


@contextmanager
def rereadable(path: Path) -> Iterator[Path]:
    """A log is read more than once, which a pipe does not allow."""
    if path.is_char_device() or path.is_block_device():
        raise Refused(f"{path} is not a file: name an exported log.")
    if not path.is_fifo():
        yield path
        return
    with tempfile.TemporaryDirectory(prefix="tracker-") as folder:
        copy = Path(folder) / "log.jsonl"
        with path.open("rb") as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy
