"""Reading what is left in a damaged file from its bytes, without SQLite, which may refuse it.

Lines are found by their text and proved by their hashes, so no page need be sound or in its
place. The file format is described at https://www.sqlite.org/fileformat2.html.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tracker.core import limits
from tracker.core.dice.seal import commitment_to

_LINE = re.compile(rb'\{"seq":([1-9][0-9]{0,17}),"prev":"([^"]{64})"')
# A line holds no control character, and a page's number begins with a zero byte.
_TEXT = re.compile(rb"[\x20-\xff]{0,%d}" % limits.LINE_BYTES)
_HEX = re.compile(rb"[0-9a-f]{64,200}")
_HASH = 64
# Two unrelated hashes agree in half their digits once in 10²⁰ times.
_ALIKE = 32
_TABLE_LEAF = 13
# How many pages are read in the search for the rest of one line, and for that of all lines.
_TRIES, _ALL_TRIES = 20_000, 200_000
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}

_json_end = json.JSONDecoder().raw_decode

Value = int | str | None


class Carved(NamedTuple):
    """A line that is as it was written."""

    seq: int
    prev: str
    hash: str
    body: str


class Remains:
    """The bytes of a campaign, a backup or an exported log, in whatever state."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        stated = int.from_bytes(data[16:18])
        self._page = stated if stated >= 512 and stated.bit_count() == 1 else 4096
        self._starts = [(int(found[1]), found.start()) for found in _LINE.finditer(data)]
        self._tries = _ALL_TRIES

    def witnesses(self) -> Iterator[tuple[int, bytes]]:
        """What the file says that each event's hash is: in its own row, and in the next line."""
        for seq, start in self._starts:
            if start >= _HASH and self._data[start - 1] != ord("\n"):
                yield seq, self._data[start - _HASH : start]
            prev = self._data.index(b'"prev":"', start) + len('"prev":"')
            yield seq - 1, self._data[prev : prev + _HASH]

    def lines(self, witnesses: dict[int, list[bytes]]) -> Iterator[Carved]:
        for seq, start in self._starts:
            for text in self._readings(start):
                digest = hashlib.sha256(text).hexdigest()
                said = witnesses.get(seq, [])
                # Nothing vouches for an export's last line, which is left to the rules to judge.
                if _vouched(digest.encode(), said) or (not said and self._ends_with(text)):
                    body = text.decode(errors="replace")
                    yield Carved(seq, body.partition('"prev":"')[2][:_HASH], digest, body)
                    break

    def secret(self, commitment: str) -> bytes | None:
        """The secret behind a commitment, even if one of its digits has been changed."""
        guesses = self._mended_secrets(commitment.encode())
        for digits in guesses:
            with suppress(ValueError):
                if commitment_to(secret := bytes.fromhex(digits.decode())) == commitment:
                    return secret
        return None

    def rows(self, widths: range) -> Iterator[list[Value]]:
        """The readable rows of any table with so many columns. Deleted rows are left alone."""
        for number in range(2, len(self._data) // self._page + 2):
            page = self._page_at(number)
            if len(page) < 8 or page[0] != _TABLE_LEAF or number in self._free_pages:
                continue
            for cell in range(min(int.from_bytes(page[3:5]), self._page // 4)):
                with suppress(IndexError, ValueError):
                    at = int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell])
                    if row := _values(self._payload(page, at), widths):
                        yield row

    @cached_property
    def settings(self) -> dict[str, str]:
        """Every readable row of two texts, among which the settings are found by their keys."""
        pairs = self.rows(range(2, 3))
        return {k: v for k, v in pairs if isinstance(k, str) and isinstance(v, str)}

    def _mended_secrets(self, commitment: bytes) -> Iterator[bytes]:
        for found in re.finditer(re.escape(commitment), self._data):
            stored = self._data[found.end() : found.end() + _HASH]
            for place in range(_HASH):
                for digit in b"0123456789abcdef":
                    yield stored[:place] + bytes([digit]) + stored[place + 1 :]
        # Its row may be unreadable, or gone while a later event reveals it.
        for found in _HEX.finditer(self._data):
            yield from (found[0][at : at + _HASH] for at in range(len(found[0]) - _HASH + 1))

    def _ends_with(self, text: bytes) -> bool:
        return self._data.endswith((b"\n" + text + b"\n", b"\n" + text + b"\r\n"))

    def _readings(self, start: int) -> Iterator[bytes]:
        """What the line that begins here could be, the likeliest first."""
        text = _text_at(self._data, start)
        if whole := _whole(text):
            yield whole
            return
        end = start + len(text)
        # A damaged page number may have joined the text, by its first byte.
        for cut in end, end - 1:
            text, link = self._data[start:cut], int.from_bytes(self._data[cut : cut + 4])
            for leaps in range(3):
                for pieces in islice(self._chains([text], link, leaps), _TRIES):
                    if whole := _whole(b"".join(pieces)):
                        yield whole

    def _chains(self, pieces: list[bytes], link: int, leaps: int) -> Iterator[list[bytes]]:
        """A long line goes on in linked pages. So many times, any page is tried for the next."""
        pieces, seen = list(pieces), set()
        while link not in seen:
            for other in self._overflow_pages if leaps else ():
                if self._tries <= 0:
                    return
                self._tries -= 1
                if other != link:
                    text, after = self._overflow(other)
                    if len(text) == self._page - 4 and after:
                        yield from self._chains([*pieces, text], after, leaps - 1)
                    elif leaps == 1:
                        yield [*pieces, text]
            seen.add(link)
            text, link = self._overflow(link)
            pieces.append(text)
            if len(text) < self._page - 4:
                break
        if not leaps:
            yield pieces

    def _overflow(self, number: int) -> tuple[bytes, int]:
        page = self._page_at(number)
        return _text_at(page, 4), int.from_bytes(page[:4])

    @cached_property
    def _overflow_pages(self) -> list[int]:
        starts = range(0, len(self._data) - 4, self._page)
        data = self._data
        return [at // self._page + 1 for at in starts if not data[at] and data[at + 4] >= 0x20]

    @cached_property
    def _free_pages(self) -> set[int]:
        free: set[int] = set()
        trunk = int.from_bytes(self._data[32:36])
        while trunk not in free and (page := self._page_at(trunk)) and not page[0]:
            listed = page[8 : 8 + 4 * int.from_bytes(page[4:8])]
            free |= {trunk, *(int.from_bytes(listed[i : i + 4]) for i in range(0, len(listed), 4))}
            trunk = int.from_bytes(page[:4])
        return free

    def _page_at(self, number: int) -> bytes:
        return self._data[(number - 1) * self._page : number * self._page] if number else b""

    def _payload(self, page: bytes, at: int) -> bytes:
        size, at = _varint(page, at)
        _, at = _varint(page, at)
        most, least = self._page - 35, (self._page - 12) * 32 // 255 - 23
        if size <= most:
            return page[at : at + size]
        if size > limits.LINE_BYTES:
            raise ValueError("no row is so long")
        local = least + (size - least) % (self._page - 4)
        end = at + (local if local <= most else least)
        payload, link = bytearray(page[at:end]), page[end : end + 4]
        while len(payload) < size and len(more := self._page_at(int.from_bytes(link))) > 4:
            payload += more[4:]
            link = more[:4]
        return bytes(payload[:size])


def witnesses_in(files: list[Remains]) -> dict[int, list[bytes]]:
    said = defaultdict(list)
    for file in files:
        for seq, digest in file.witnesses():
            said[seq].append(digest)
    return said


def _vouched(digest: bytes, witnesses: list[bytes]) -> bool:
    """A witness may be damaged itself."""
    return digest in witnesses or any(
        sum(a == b for a, b in zip(digest, each, strict=True)) >= _ALIKE for each in witnesses
    )


def _text_at(data: bytes, start: int) -> bytes:
    found = _TEXT.match(data, start)
    return found[0] if found else b""


def _whole(text: bytes) -> bytes | None:
    """The JSON object that the text begins with. Latin-1 keeps a character for each byte."""
    try:
        return text[: _json_end(text.decode("latin-1"))[1]]
    except (ValueError, RecursionError):
        return None


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("no number in a campaign is so large")


def _values(record: bytes, widths: range) -> list[Value]:
    body, at = _varint(record, 0)
    kinds: list[int] = []
    while at < body and len(kinds) < widths.stop:
        kind, at = _varint(record, at)
        kinds.append(kind)
    if len(kinds) not in widths:
        return []
    values: list[Value] = []
    for kind in kinds:
        size = (kind - 13) // 2 if kind >= 13 else _INTEGER_BYTES.get(kind, 0)
        stored, body = record[body : body + size], body + size
        if kind >= 13 and kind % 2 and b"\0" not in stored:
            values.append(stored.decode())
        elif kind in _INTEGER_BYTES:
            values.append(int.from_bytes(stored, signed=True))
        elif kind in (0, 8, 9):
            values.append(kind - 8 if kind else None)
        else:
            raise ValueError("a campaign stores only text and whole numbers")
    return values if body == len(record) else []
