"""A layout on a terminal."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import Any

import click

from tracker.cli import screen
from tracker.cli.hints import show_hint
from tracker.cli.remedies import in_terminal_words, line_for
from tracker.core.command import Run
from tracker.core.remedy import Action
from tracker.core.state import State
from tracker.service.feed import ShownLine
from tracker.views import blocks
from tracker.views.blocks import Block, Link, Slot, Tag, Text, Tone, Toned

_STYLES: dict[Tone, dict[str, Any]] = {
    "": {},
    "strong": {"bold": True},
    "quiet": {"dim": True},
    "alarm": {"fg": "red"},
    "warning": {"fg": "yellow"},
    "good": {"fg": "green"},
    "void": {"strikethrough": True},
}
_EVENT_TONES: dict[str, Tone] = {"heading": "strong", "routine": "quiet", "grave": "alarm"}
_SHOWN_BY = {
    "pilot": "pilot show",
    "aircraft": "aircraft show",
    "sortie": "debrief",
    "report": "report sortie",
    "event": "explain",
    "dispute": "dispute show",
}
_LONGEST_BAR = 30
_DEEPEST = 12


def print_layout(layout: Iterable[Block | str], state: State | None = None) -> None:
    """With a `state` to look names up in, a next step is a whole line to type."""
    _Printer(state).print(blocks.Paragraph(e) if isinstance(e, str) else e for e in layout)


def _is_for_pages(block: Block) -> bool:
    inside = block.rows if isinstance(block, blocks.Section) else [block]
    return all(isinstance(each, Slot) for each in inside)


def _stand_apart(first: Block, second: Block) -> bool:
    """Whether an empty line goes between two blocks."""
    if isinstance(second, blocks.Section):
        return not second.folded
    both_tables = isinstance(first, blocks.Table) and isinstance(second, blocks.Table)
    return both_tables or isinstance(first, blocks.Section)


class _Printer:
    def __init__(self, state: State | None) -> None:
        self.state = state
        self.indent = ""
        self.last: Block | None = None

    def print(self, layout: Iterable[Block]) -> None:
        for block in blocks.filled(layout):
            if isinstance(block, blocks.Abreast | blocks.Stack):
                self.print(block.rows)
            elif not _is_for_pages(block):
                if self.last and _stand_apart(self.last, block):
                    screen.say()
                self._block(block)
                self.last = block

    def _section(self, section: blocks.Section) -> None:
        outer, step = self.indent, "  " * section.folded
        self.indent, self.last = outer + step, None
        if section.heading:
            self._line(section.heading, "strong")
        self.indent += step
        self.print(section.rows)
        self.indent = outer

    def _block(self, block: Block) -> None:
        match block:
            case blocks.Section():
                self._section(block)
            case blocks.Title(title, about):
                self._line(title, "strong")
                if about:
                    self._line(about)
            case blocks.Paragraph(text, tone, prose=prose):
                self._line(text, tone, wrapped=prose)
            case blocks.Items(rows):
                for item in rows:
                    indent = "  " * min(item.depth + 1, _DEEPEST)
                    self._line(item.text, item.tone, indent)
                    if item.details:
                        self._line(item.details, "quiet", indent + "    ")
            case blocks.Events(rows):
                for line in rows:
                    self._event(line)
            case blocks.Table(_, rows):
                headings = [">" * c.numeric + (c.short or c.heading) for c in block.columns]
                cells = [[self._words(cell).replace("\n", " ") for cell in row] for row in rows]
                screen.table(headings, cells)
            case blocks.Figures(rows):
                self._line(blocks.joined(((label, " ", value) for label, value in rows), "  "))
            case blocks.Facts(rows, prose):
                width = max(len(label) for label, _ in rows) + 2
                for label, text in rows:
                    self._line(text, lead=f"  {label:{width}}", wrapped=prose)
            case blocks.Gauges(rows):
                for gauge in rows:
                    self._line(f"  {gauge.label:12} {gauge.text}", "alarm" if gauge.alarm else "")
            case blocks.Bars(rows):
                longest = max(count for _, count, _ in rows) or 1
                for label, count, remark in rows:
                    bar = "█" * round(_LONGEST_BAR * count / longest)
                    screen.say(f"{label:>7} {bar:{_LONGEST_BAR}} {count:>7,}  {remark}")
            case blocks.Faces(faces, text):
                self._line(blocks.joined(["·".join(map(str, faces)), text], " "))
            case blocks.More(words, argument):
                screen.say(f"{words}, which --{argument} lists.", dim=True)
            case blocks.Next(Link(words, to, id)):
                self._line(f"{words.capitalize()}: tracker {_SHOWN_BY[to]} {id}", "quiet")
            case blocks.Next(Run() | Action() as step):
                show_hint("Next:", line_for(step, self.state), step.words)

    def _event(self, line: ShownLine) -> None:
        void = "[replayed] " if line.replayed else "[undone] " if line.undone else ""
        tone = "quiet" if line.undone else _EVENT_TONES.get(line.style, "")
        self._line(
            (blocks.quiet(f"#{line.seq}"), " ", Toned(void + line.words, tone)),
            lead="" if self.indent else "  ",
        )

    def _line(self, text: Text, tone: Tone = "", lead: str = "", *, wrapped: bool = False) -> None:
        lead = self.indent + lead
        if wrapped:
            width, under = min(max(shutil.get_terminal_size().columns, 40), 100), " " * len(lead)
            lines = textwrap.wrap(
                self._words(text), width, initial_indent=lead, subsequent_indent=under
            )
            screen.say("\n".join(lines), **_STYLES[tone])
            return
        styled = (screen.styled(words, **_STYLES[own]) for words, own in self._runs(text, tone))
        # An indent keeps a line break in someone's text from passing for a line of its own.
        click.echo(screen.harmless(lead) + "".join(styled).replace("\n", "\n        "))

    def _words(self, text: Text) -> str:
        return "".join(words for words, _ in self._runs(text, "")).rstrip()

    def _runs(self, text: Text, tone: Tone) -> list[tuple[str, Tone]]:
        match text:
            case tuple():
                return [run for part in text for run in self._runs(part, tone)]
            case Toned(inner, own):
                return self._runs(inner, own or tone)
            case Link(words):
                return [(words, tone)]
            case Tag(words, alarm):
                return [(f"({words})", "alarm" if alarm else tone)]
            case Slot(otherwise=otherwise):
                return self._runs(otherwise, tone)
            case str():
                return [(in_terminal_words(text, self.state), tone)]
        return [(str(text), tone)]
