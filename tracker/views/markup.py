"""The dialects in which a post is written: Markdown, Discord's own Markdown, and BBCode."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

# Control characters, and those that reverse the direction of what follows.
_STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    return _STEERING.sub("", text)


class Frame(NamedTuple):
    """The marks that make lines into a list or a quotation."""

    before: str
    between: str
    after: str = ""

    def around(self, lines: Iterable[str]) -> str:
        return self.before + self.between.join(lines) + self.after


class Dialect(ABC):
    """How to mark text up. The blanks of its patterns take text that has been escaped."""

    bold: str
    italic: str
    struck: str
    code: str
    folded: str
    bullets: Frame
    quote: Frame
    has_tables = False
    # Whether a report in it has room for every roll, and for the numbers that lead to them.
    long_form = True

    @abstractmethod
    def escape(self, text: str) -> str:
        """Plain text, written so that it stays text."""

    @abstractmethod
    def heading(self, text: str, level: int) -> str:
        """Level 1 is the title of the whole post."""

    def line(self, text: str) -> str:
        """Escaped text, made fit to begin a line."""
        return text


class Markdown(Dialect):
    bold = "**{}**"
    italic = "*{}*"
    struck = "~~{}~~"
    code = "```\n{}\n```"
    folded = "**{}**\n\n{}"
    bullets = Frame("- ", "\n- ")
    quote = Frame("> ", "\n>\n> ")
    has_tables = True

    def escape(self, text: str) -> str:
        text = re.sub(r"[\\`*_\[\]|~$]|#(?!\d)", r"\\\g<0>", text)
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {text}"

    def line(self, text: str) -> str:
        """At the start of a line, a few more characters would begin a list or a rule."""
        return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)


class Discord(Markdown):
    """It has no tables and no entities, and a mention pings even when it is escaped."""

    quote = Frame("> ", "\n> ")
    has_tables = False
    long_form = False

    def escape(self, text: str) -> str:
        escaped = re.sub(r"[\\`*_\[\]|~<>]|#(?!\d)", r"\\\g<0>", text)
        return escaped.replace("@", "@\u200b")


class BBCode(Dialect):
    """Many forums have no tables."""

    bold = "[b]{}[/b]"
    italic = "[i]{}[/i]"
    struck = "[s]{}[/s]"
    code = "[code]{}[/code]"
    folded = "[b]{}[/b]\n[spoiler]{}[/spoiler]"
    bullets = Frame("[list]\n[*]", "\n[*]", "\n[/list]")
    quote = Frame("[quote]", "\n\n", "[/quote]")

    def escape(self, text: str) -> str:
        """No way of escaping works on every forum, but none reads a full-width bracket as a tag."""
        return text.translate(str.maketrans("[]<>", "\uff3b\uff3d\uff1c\uff1e"))

    def heading(self, text: str, level: int) -> str:
        bold = self.bold.format(text.upper() if level == 2 else text)
        return f"[u]{bold}[/u]" if level == 1 else bold


DIALECTS: dict[str, Dialect] = {"md": Markdown(), "bbcode": BBCode(), "discord": Discord()}
