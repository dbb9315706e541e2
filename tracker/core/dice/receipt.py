"""A receipt: the checkpoint of declared orders, and what a player then gave to the dice."""

import re

from msgspec import Struct

from tracker.core import limits
from tracker.core.dice.phrase import normalised
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint, parse_checkpoint

MOST_RECEIPTS = 100_000
LARGEST_FILE = 20_000_000
# Finding the one spelling of other text can take thousands of times as long.
MOST_BEYOND_ASCII = 200_000
_COMMENT = "//"
_LINE_END = re.compile("\r\n?|\n")


class Receipt(Struct, frozen=True):
    """The `phrase` may be a witness's random digits. Without it, this is only a checkpoint."""

    checkpoint: Checkpoint
    phrase: str = ""

    def __str__(self) -> str:
        return f"{self.checkpoint} {self.phrase}".rstrip()


def parse_receipt(text: str) -> Receipt:
    """Read `SEQ:HASH PHRASE`."""
    checkpoint, *rest = text.strip().split(maxsplit=1) or [""]
    phrase = "".join(rest)
    if len(phrase) > limits.NOTE_LENGTH:
        raise Refused(f"A phrase is at most {limits.NOTE_LENGTH:,} characters long.")
    return Receipt(parse_checkpoint(checkpoint), normalised(phrase))


def parse_receipts(text: str) -> list[Receipt]:
    """Read one receipt from each line that is neither blank nor a comment."""
    if len(text) > LARGEST_FILE:
        raise Refused(f"That is over {LARGEST_FILE // 10**6} MB, which no list of receipts is.")
    receipts, beyond_ascii = [], 0
    for number, line in enumerate(_LINE_END.split(text.removeprefix("\ufeff")), 1):
        if not line.strip() or line.lstrip().startswith(_COMMENT):
            continue
        try:
            receipts.append(parse_receipt(line))
        except Refused as refusal:
            raise Refused(f"Line {number:,} is not a receipt. {refusal}") from None
        check_count(len(receipts))
        beyond_ascii += 0 if line.isascii() else len(line)
        if beyond_ascii > MOST_BEYOND_ASCII:
            raise Refused(
                f"Receipts that are not plain ASCII may have {MOST_BEYOND_ASCII:,} characters"
                " together: check fewer at once."
            )
    return receipts


def check_count(receipts: int) -> None:
    if receipts > MOST_RECEIPTS:
        raise Refused(f"At most {MOST_RECEIPTS:,} receipts can be checked at once.")
