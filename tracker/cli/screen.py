"""Putting text on a terminal, in a pipe, or in a legacy code page."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from tracker.core.limits import WEBHOOK_SECRET
from tracker.core.remedy import Advice

_PLAINER = {
    "−": "-",
    "–": "-",
    "·": ".",
    "×": "x",
    "→": "->",
    "…": "...",
    "“": '"',
    "”": '"',
    "’": "'",
    "█": "#",
    "░": ".",
    "±": "+/-",
}
# Control characters, and those that reverse the direction of what follows.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def tolerate_any_encoding() -> None:
    codecs.register_error("tracker-plainer", _plainer)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tracker-plainer")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end]
    bare = (unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode() for c in letters)
    return "".join(_PLAINER.get(c, b or "?") for c, b in zip(letters, bare, strict=True)), error.end


def harmless(text: str) -> str:
    """Users' text stays text: nothing in it can steer the terminal."""
    return _UNSAFE.sub(lambda match: " " if match[0] in "\t\r" else "?", text)


def worded(text: str) -> str:
    """A sentence with its remedies, if it has any, as things to type."""
    if not isinstance(text, Advice):
        return text
    from tracker.cli.remedies import in_terminal_words

    return in_terminal_words(text)


def styled(text: str, **style: Any) -> str:
    """`style` is that of `click.style`. In a pipe, click takes it off again."""
    text = harmless(worded(text))
    return click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text


def say(text: str = "", **style: Any) -> None:
    click.echo(styled(text, **style))


def say_document(text: str) -> None:
    """Into a pipe or a file a document goes as UTF-8, whatever the system's code page."""
    text = harmless(text.removesuffix("\n"))
    click.echo(text if sys.stdout.isatty() else text.encode(errors="replace"))


def on_windows() -> bool:
    return sys.platform == "win32"


def without_passwords(text: str) -> str:
    """A secret URL that is typed in the wrong place gets quoted back in an error."""
    text = re.sub(r"(postgres[\w+]*:/+[^:/@\s]*:)\S*@", r"\1…@", text)
    text = WEBHOOK_SECRET.sub("/webhooks/…", text)
    return re.sub(r"(password=)[^&\s]+", r"\1…", text)


def complain(text: str) -> None:
    # An error may quote its input, which can be of any length.
    text = re.sub(r"(\S{200})\S+", r"\1…", without_passwords(worded(text)))
    click.echo(styled(text, fg="red"), err=True)


def notice(text: str) -> None:
    click.echo(styled(text, fg="yellow"), err=True)


def say_json(value: Any) -> None:
    # Escaped, it is the same JSON in every code page.
    click.echo(json.dumps(value, ensure_ascii=True))


def say_json_list(values: Iterable[Any]) -> None:
    """As `say_json`, for a list that may be too long to hold."""
    opening = "["
    for value in values:
        sys.stdout.write(opening + json.dumps(value, ensure_ascii=True))
        opening = ",\n"
    click.echo("[]" if opening == "[" else "]")


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. One whose heading starts with > is set right."""
    cells = [
        [h.removeprefix(">") for h in headings],
        *([harmless(str(c)) for c in r] for r in rows),
    ]
    widths = [max(_width(row[index]) for row in cells) for index in range(len(headings))]
    for number, row in enumerate(cells):
        padded = [
            " " * (width - _width(cell)) + cell
            if heading.startswith(">")
            else cell + " " * (width - _width(cell))
            for cell, width, heading in zip(row, widths, headings, strict=True)
        ]
        say("  ".join(padded).rstrip(), **({} if number else {"bold": True}))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and nothing elsewhere. Call what it yields with (done, total)."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def progress_once_begun(label: str) -> Iterator[Callable[[int, int], None]]:
    """Nothing is drawn, or even imported, before the first call. Calls after its end do nothing."""
    bars: list[Callable[[int, int], None]] = []
    over = False

    def show(done: int, total: int) -> None:
        if over:
            return
        if not bars:
            bars.append(stack.enter_context(progress(label)))
        bars[0](done, total)

    with ExitStack() as stack:
        try:
            yield show
        finally:
            over = True
