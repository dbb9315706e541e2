"""A checkpoint pins a log up to one event."""

import re

from msgspec import Struct

from tracker.core.errors import Refused


class Checkpoint(Struct, frozen=True):
    seq: int
    hash: str

    def __str__(self) -> str:
        return f"{self.seq}:{self.hash}"

    def matches(self, full_hash: str) -> bool:
        return full_hash.startswith(self.hash)


def parse_checkpoint(text: str) -> Checkpoint:
    """Read `SEQ:HASH`."""
    match = re.fullmatch(r"#?([1-9][0-9]{0,14}):([0-9a-f]{32,64})", text.strip().lower())
    if not match:
        raise Refused("A checkpoint is SEQ:HASH, with 32 to 64 hex digits of the hash.")
    return Checkpoint(int(match[1]), match[2])
