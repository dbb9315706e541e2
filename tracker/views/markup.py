"""Markdown and BBCode behind one set of verbs. Each verb takes plain text, and keeps it text."""

import re
from collections.abc import Iterable, Sequence

# Control characters, and those that reverse the direction of what follows.
_STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Marked(str):
    """Text that is already in a dialect, and so is not escaped again."""


def inert(text: str) -> str:
    return _STEERING.sub("", text)


class Dialect:
    # Whether a report in it has room for every roll, and for the numbers that lead to them.
    long_form = True

    def escape(self, text: str) -> str:
        raise NotImplementedError

    def text(self, *parts: str) -> Marked:
        flat = (p if isinstance(p, Marked) else self.escape(re.sub(r"\s+", " ", p)) for p in parts)
        return Marked(inert("".join(flat)))

    def paragraph(self, *parts: str) -> Marked:
        return self.text(*parts)

    def heading(self, text: str, level: int) -> Marked:
        raise NotImplementedError

    def bold(self, text: str) -> Marked:
        raise NotImplementedError

    def italic(self, text: str) -> Marked:
        raise NotImplementedError

    def struck(self, text: str) -> Marked:
        raise NotImplementedError

    def bullets(self, items: Iterable[str]) -> Marked:
        raise NotImplementedError

    def quote(self, paragraphs: Iterable[str]) -> Marked:
        raise NotImplementedError

    def code(self, text: str) -> Marked:
        """Only for our own text: neither dialect can escape inside it."""
        raise NotImplementedError

    def folded(self, title: str, block: Marked) -> Marked:
        raise NotImplementedError

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Marked:
        raise NotImplementedError


class Markdown(Dialect):
    def escape(self, text: str) -> str:
        text = re.sub(r"[\\`*_\[\]|~$]|#(?!\d)", r"\\\g<0>", text)
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def paragraph(self, *parts: str) -> Marked:
        """At the start of a line, a few more characters would begin a list or a rule."""
        return Marked(re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", self.text(*parts).strip()))

    def heading(self, text: str, level: int) -> Marked:
        return Marked(f"{'#' * level} {self.text(text)}")

    def bold(self, text: str) -> Marked:
        return Marked(f"**{self.text(text).strip()}**")

    def italic(self, text: str) -> Marked:
        return Marked(f"*{self.text(text).strip()}*")

    def struck(self, text: str) -> Marked:
        return Marked(f"~~{self.text(text).strip()}~~")

    def bullets(self, items: Iterable[str]) -> Marked:
        return Marked("\n".join(f"- {self.paragraph(item)}" for item in items))

    def quote(self, paragraphs: Iterable[str]) -> Marked:
        return Marked("\n>\n".join(f"> {self.paragraph(each)}" for each in paragraphs))

    def code(self, text: str) -> Marked:
        return Marked(f"```\n{text}\n```")

    def folded(self, title: str, block: Marked) -> Marked:
        return Marked(f"{self.bold(title)}\n\n{block}")

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Marked:
        lines = [headings, [Marked("---")] * len(headings), *rows]
        return Marked("\n".join(f"| {' | '.join(map(self.text, row))} |" for row in lines))


class BBCode(Dialect):
    # No way of escaping works on every forum, but none takes a full-width bracket for a tag.
    _WIDE = str.maketrans("[]<>", "\uff3b\uff3d\uff1c\uff1e")

    def escape(self, text: str) -> str:
        return text.translate(self._WIDE)

    def heading(self, text: str, level: int) -> Marked:
        bold = self.bold(text.upper() if level == 2 else text)
        return Marked(f"[u]{bold}[/u]") if level == 1 else bold

    def bold(self, text: str) -> Marked:
        return Marked(f"[b]{self.text(text)}[/b]")

    def italic(self, text: str) -> Marked:
        return Marked(f"[i]{self.text(text)}[/i]")

    def struck(self, text: str) -> Marked:
        return Marked(f"[s]{self.text(text)}[/s]")

    def bullets(self, items: Iterable[str]) -> Marked:
        return Marked(
            "\n".join(["[list]", *(f"[*]{self.text(item)}" for item in items), "[/list]"])
        )

    def quote(self, paragraphs: Iterable[str]) -> Marked:
        return Marked("[quote]" + "\n\n".join(map(self.text, paragraphs)) + "[/quote]")

    def code(self, text: str) -> Marked:
        return Marked(f"[code]{text}[/code]")

    def folded(self, title: str, block: Marked) -> Marked:
        return Marked(f"{self.bold(title)}\n[spoiler]{block}[/spoiler]")

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Marked:
        """Many forums have no tables, so a row is an item that names its columns."""
        return self.bullets(named_cells(self, headings, row) for row in rows)


def named_cells(dialect: Dialect, headings: Sequence[str], row: Sequence[str]) -> Marked:
    """A table's row as one line."""
    named = zip(headings[1:], row[1:], strict=True)
    cells = (dialect.text(f" · {name}: ", cell) for name, cell in named if cell)
    return dialect.text(dialect.bold(row[0]), *cells)


DIALECTS: dict[str, Dialect] = {"md": Markdown(), "bbcode": BBCode()}
