"""A post cut into messages that Discord will take."""

import re
from collections.abc import Iterator

LONGEST_MESSAGE = 2_000
_TITLE = re.compile(r"#+ .*|\*\*[^*]*\*\*|.*:")
# An escape is one piece, so that no cut parts a backslash from its character.
_PIECE = re.compile(r"\\.|\*\*|~~|.", re.S)


def messages(post: str) -> list[str]:
    """Cut between paragraphs if they fit, else at line ends, and within a line only if need be."""
    packed: list[str] = []
    for block in _titled(post.strip().split("\n\n")):
        pieces = [block] if _fits(block) else _lines(block)
        for index, piece in enumerate(pieces):
            gap = "\n" if index else "\n\n"
            if packed and _fits(packed[-1] + gap + piece):
                packed[-1] += gap + piece
            else:
                packed.append(piece)
    return packed


def _length(text: str) -> int:
    """Counted in UTF-16, the stricter way, by which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _fits(text: str) -> bool:
    return _length(text) <= LONGEST_MESSAGE


def _titled(blocks: list[str]) -> Iterator[str]:
    """A title is joined to what it introduces, so that no message ends with it."""
    titles: list[str] = []
    for block in blocks:
        titles.append(block)
        if not _TITLE.fullmatch(block):
            yield "\n".join(titles)
            titles = []
    if titles:
        yield "\n".join(titles)


def _lines(block: str) -> list[str]:
    first, *rest = (part for line in block.split("\n") for part in _cut(line))
    if rest and _TITLE.fullmatch(first) and _fits(f"{first}\n{rest[0]}"):
        return [f"{first}\n{rest[0]}", *rest[1:]]
    return [first, *rest]


def _cut(line: str) -> Iterator[str]:
    """What follows a cut stays in its quotation, and cannot be taken for a list."""
    lead = "> " if line.startswith("> ") else ""
    while not _fits(line):
        end = _best_cut(line)
        yield line[:end].rstrip()
        line = f"{lead}… {line[end:].lstrip()}"
    yield line


def _best_cut(line: str) -> int:
    """After a sentence, or else after a word. Either way outside bold and struck text."""
    sentence = word = anywhere = length = 0
    open_marks: set[str] = set()
    for piece in _PIECE.finditer(line):
        length += _length(piece[0])
        if length > LONGEST_MESSAGE:
            break
        anywhere = piece.end()
        if piece[0] in ("**", "~~"):
            open_marks ^= {piece[0]}
        elif piece[0] == " " and not open_marks and length > LONGEST_MESSAGE // 4:
            word = anywhere
            sentence = word if line[: piece.start()].rstrip("*").endswith(".") else sentence
    return sentence or word or anywhere
