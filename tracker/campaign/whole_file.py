"""Writing a file so that nobody ever sees half of it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from tracker.core.errors import Refused


@contextmanager
def whole_file(path: Path, *, flush: bool = True) -> Iterator[TextIO]:
    """A draft beside `path`, in UTF-8, which takes its place only when the block has ended."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".draft-{secrets.token_hex(6)}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("x", encoding="utf-8", errors="replace", newline="") as file:
            yield file
            if flush:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def unwritable(path: Path, error: OSError) -> Refused:
    cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
    return Refused(f"{path} cannot be written ({cause}): choose another place.")
