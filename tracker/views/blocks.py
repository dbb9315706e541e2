"""The blocks of a layout: headings, tables and paragraphs, in no front end's terms."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

from tracker.core.command import Run
from tracker.core.remedy import Action

if TYPE_CHECKING:
    from tracker.service.feed import ShownLine
    from tracker.squadron.readings import Gauge

Tone = Literal["", "strong", "quiet", "alarm", "warning", "good", "void"]


class Link(Struct, frozen=True):
    """Words that name something with a page. A sortie and its report go by the sortie's number."""

    words: str
    to: Literal["pilot", "aircraft", "sortie", "report", "event", "dispute", "war"]
    id: int


class Toned(Struct, frozen=True):
    """Words that stand out from their sentence or their row, or stand back."""

    text: "Text"
    tone: Tone


class Tag(Struct, frozen=True):
    """A status in a word or two."""

    words: str
    alarm: bool = False


class Slot(Struct, frozen=True):
    """Room for a page's own buttons, form or drawing.

    `about` is whatever the page needs to fill it, such as the claim that its buttons judge.
    Where it is not filled, `otherwise` stands in its place.
    """

    name: str
    about: object = None
    otherwise: "Text" = ""


# A tuple is its parts, one after another. An `Advice` is shown with its remedies.
Text: TypeAlias = "str | int | Link | Toned | Tag | Slot | tuple[Text, ...]"


class Title(Struct, frozen=True):
    """What the whole view is, with a line `about` it. A page has the slot "title" beside it."""

    text: Text
    about: Text = ""


class Paragraph(Struct, frozen=True):
    """Sentences. Only `prose` is wrapped on a terminal, so that the rest can be searched."""

    text: Text
    tone: Tone = ""
    slot: Slot | None = None
    prose: bool = False


class Quote(Struct, frozen=True):
    """Someone's own paragraphs, in a post."""

    rows: Sequence[str]


class Code(Struct, frozen=True):
    """Something to copy from a post. It cannot be escaped, so it must not be a user's text."""

    text: str


class Item(Struct, frozen=True):
    """One item of a list, `depth` steps in, with `details` under it."""

    text: Text
    tone: Tone = ""
    depth: int = 0
    details: Text = ""


class Items(Struct, frozen=True):
    """A list, an item a line."""

    rows: Sequence[Item]


class Events(Struct, frozen=True):
    """Events of the log, as the viewer may read them."""

    rows: Sequence["ShownLine"]


class Column(Struct, frozen=True):
    """A table's column. A phone leaves out a `minor` one, and a terminal prefers `short`."""

    heading: str
    numeric: bool = False
    minor: bool = False
    short: str = ""


class Table(Struct, frozen=True):
    """Rows of cells. A column that needs only a heading is given as a string."""

    headings: Sequence[str | Column]
    rows: Sequence[Sequence[Text]]

    @property
    def columns(self) -> list[Column]:
        return [Column(each) if isinstance(each, str) else each for each in self.headings]


class Figures(Struct, frozen=True):
    """Labelled figures, side by side."""

    rows: Sequence[tuple[str, Text]]


class Facts(Struct, frozen=True):
    """Labelled sentences, one under another. `prose` is as in a `Paragraph`."""

    rows: Sequence[tuple[str, Text]]
    prose: bool = False


class Gauges(Struct, frozen=True):
    """An aircraft's figures, as its game reads them."""

    rows: Sequence["Gauge"]


class Bars(Struct, frozen=True):
    """A histogram: each bar's label, its count and a remark."""

    rows: Sequence[tuple[str, int, str]]


class Faces(Struct, frozen=True):
    """Dice as they fell, and the words that follow them."""

    faces: Sequence[int]
    text: Text


class More(Struct, frozen=True):
    """What a short view leaves out, and the argument that asks for it."""

    words: str
    argument: str = "all"


class Next(Struct, frozen=True):
    """A step to take from here: a line to type, or a button. A link leads to another view."""

    step: Run | Action | Link


class Section(Struct, frozen=True):
    """Blocks under a heading. `name` is its anchor on a page, where a `folded` one starts shut."""

    heading: Text
    rows: Sequence["Block"]
    name: str = ""
    slot: Slot | None = None
    folded: bool = False


class Abreast(Struct, frozen=True):
    """Sections that stand side by side where there is room."""

    rows: Sequence["Block"]


class Stack(Struct, frozen=True):
    """Sections that share one place in an `Abreast`."""

    rows: Sequence["Block"]


Listing = Items | Events | Table | Figures | Facts | Gauges | Bars | Section | Abreast | Stack
Block: TypeAlias = Title | Paragraph | Quote | Code | Faces | More | Next | Slot | Listing
Layout: TypeAlias = Iterator[Block]


def number(heading: str, *, minor: bool = False, short: str = "") -> Column:
    return Column(heading, numeric=True, minor=minor, short=short)


def event(seq: int) -> Link:
    return Link(f"#{seq}", "event", seq)


def quiet(text: Text) -> Toned:
    return Toned(text, "quiet")


def strong(text: Text) -> Toned:
    return Toned(text, "strong")


def items(texts: Iterable[Text], tone: Tone = "") -> Items:
    return Items([Item(text, tone) for text in texts])


def latest(texts: Sequence[Text], most: int | None) -> Layout:
    """A list of at `most` so many of the last texts, and how many it leaves out."""
    if most and len(texts) > most:
        yield More(f"{len(texts) - most:,} earlier")
    yield items(texts[-most:] if most else texts)


def joined(texts: Iterable[Text], between: str = ", ") -> Text:
    """The texts that are not empty, with something between each and the next."""
    return tuple(part for text in texts if text != "" for part in (between, text))[1:]


def section(
    heading: Text,
    blocks: Iterable[Block],
    *,
    name: str = "",
    slot: Slot | None = None,
    folded: bool = False,
) -> Section:
    """A section of those blocks that hold anything. With none, it is itself left out."""
    return Section(heading, list(filled(blocks)), name, slot, folded)


def filled(blocks: Iterable[Block]) -> Layout:
    """Without the empty lists, tables and paragraphs, so that no layout need test for them."""
    for block in blocks:
        if isinstance(block, Listing) and not block.rows:
            continue
        if not (isinstance(block, Paragraph) and block.text in ("", ())):
            yield block
