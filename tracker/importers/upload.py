"""A user's file, from a disk or a browser, and the text in it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tracker.core.errors import Refused
from tracker.core.remedy import Advice, Give

LARGEST_FILE = 10_000_000

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A roster has too few accents to tell every encoding apart. Each code page that is added here
# makes some files in the others read wrongly.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "mac-roman", "cp932", "gb18030")
# The fields of a document or a web page could pass for headings and rows.
_MARKUP = re.compile(r"\s*(<[?!]|<[^<>]*>\s*<|\{\\rtf|\[\s*\{)")
_ACCENTED = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes

    def __post_init__(self) -> None:
        if len(self.content) > LARGEST_FILE:
            raise Refused(
                f"{self.name} is over {LARGEST_FILE // 1_000_000} MB, the limit for an import:"
                " split it, or save the table alone."
            )

    @classmethod
    def from_path(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                return cls(path.name, file.read(LARGEST_FILE + 1))
        except OSError as error:
            raise Refused(f"{path} cannot be read ({error.strerror}): check the name.") from None

    def text(self, encoding: str | None = None) -> tuple[str, str | None]:
        """Its text, with a note for the user if the encoding had to be guessed."""
        read_as = encoding or self._detected_encoding()
        if read_as is None:
            raise self.unreadable()
        text = self._decoded(read_as).lstrip("\ufeff").rstrip("\x00\x1a")
        if "\x00" in text or _MARKUP.match(text):
            raise self.unreadable()
        if encoding or read_as.lower() in _UNICODE or not (word := _ACCENTED.search(text)):
            return text, None
        return text, Advice(
            f"{self.name} is not UTF-8 and was read as {read_as}, which gives {word[0]!r}",
            Give("encoding", words="if a name looks wrong, import it with {} instead"),
        )

    def unreadable(self) -> Refused:
        """The refusal of a file in any format that no importer reads."""
        return Refused(
            f"{self.name} is damaged, has a password, or is in a format that cannot be imported:"
            " save a table as CSV, TSV, XLSX or ODS, or a character in a recent GCS."
        )

    def _detected_encoding(self) -> str | None:
        import chardet

        # Old Windows tools end a file with Ctrl-Z, which would make a short one pass for binary.
        return chardet.detect(
            self.content.replace(b"\x1a", b" "),
            max_bytes=LARGEST_FILE,
            include_encodings=_UNICODE + _CODE_PAGES,
        )["encoding"]

    def _decoded(self, encoding: str) -> str:
        try:
            return self.content.decode(encoding)
        except UnicodeDecodeError as error:
            line = self.content.count(b"\n", 0, error.start) + 1
            raise Refused(
                f"{self.name}, line {line}, is not {encoding} text: save the file again as UTF-8."
            ) from None
        except (LookupError, ValueError):
            raise Refused(
                f"There is no encoding {encoding[:40]!r}: try utf-8, windows-1252 or shift-jis."
            ) from None
