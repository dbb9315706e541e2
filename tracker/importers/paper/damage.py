"""Damage as people note it, such as "oil leak 3, 12 HP, guns x2"."""

import re
from collections.abc import Iterator
from contextlib import suppress

from tracker.core.errors import Refused
from tracker.core.limits import checked
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.importers.cells import check_length, is_nothing, items_in, quoted
from tracker.squadron.sorties.paper.game_rules import Harm, PaperRules

_FILLER = re.compile(
    r"\b(an?|the|one|damaged?|dead|hit|holed|lost|knocked|shot|out|up|counter|rounds?|left|at)\b"
)
# What an export adds to a fault: where it came from, and its effect.
_ORIGIN = re.compile(
    r"( from [^;]*)? (in sortie [0-9]+|on [0-9]{4}-[0-9]{2}-[0-9]{2})$|, where [^;]*"
)
_EFFECT = re.compile(r"\((?!engine|counter|[0-9]+( rounds?( left)?)?\)|x ?[0-9])[^)]*\)")
_AND = r" and | ?[+&] ?"
_MOST_ALIKE = 20


def harm_in(text: str, rules: PaperRules) -> list[Harm]:
    check_length(text)
    harms = []
    for item in (_ORIGIN.sub("", plain(item)) for item in items_in(_ORIGIN.sub("", text))):
        parts = re.split(_AND, _EFFECT.sub("", item))
        said = [
            harm for part in parts if not is_nothing(part.strip()) for harm in _one(part, rules)
        ]
        kinds = {harm.kind for harm in said}
        harms += said + [harm for harm in _in_brackets(item, rules) if harm.kind not in kinds]
    return harms


def _in_brackets(item: str, rules: PaperRules) -> Iterator[Harm]:
    """Whatever is damage too, as in "20 HP (radio)". The rest is a remark, such as "(2 of 8)"."""
    for remark in _EFFECT.finditer(item):
        for part in re.split(f",|{_AND}", remark[0][1:-1]):
            with suppress(Refused):
                yield from _one(part, rules) if re.search("[a-z]{3}|hp", part) else ()


def _one(item: str, rules: PaperRules) -> list[Harm]:
    text = item.replace("−", "-").replace("×", "x")
    if left := re.fullmatch(r"(-?[0-9]{1,6}) ?(?:of|/) ?([0-9]{1,6})(?: hp)?", text.strip()):
        lost = int(left[2]) - int(left[1])
        return [checked(Harm("hp", lost), quoted(item))] if lost else []
    engine, text = _taken(r"(?:\bengine|@) ?([0-9]{1,6})", text)
    times, text = _taken(r"(?<![a-z])x ?([0-9]{1,6})|([0-9]{1,6}) ?x(?![a-z])", text)
    amount, text = _taken(r"([0-9]{1,6})(?:[.,]0+)?", text)
    words = " ".join(re.sub(r"[-_:=(),]", " ", text).strip(" .").split())
    bare = " ".join(_FILLER.sub("", words).split())
    fits = (
        k for k, said in rules.kinds.items() if any(re.fullmatch(said, w) for w in (words, bare))
    )
    kind = next(fits, rules.points if amount is not None and not words else None)
    if kind is None or times == 0 or (times or 1) > _MOST_ALIKE:
        choice = f"choose from {listed(rules.kinds)}" if rules.kinds else "these rules keep none"
        raise Refused(f"{quoted(item.strip())} is no damage that is known: {choice}.")
    return [checked(Harm(kind, amount, engine), quoted(item))] * (times or 1)


def _taken(pattern: str, text: str) -> tuple[int | None, str]:
    """The first number that fits, and the text without it."""
    match = re.search(pattern, text)
    if not match:
        return None, text
    return int(match[match.lastindex or 1]), f"{text[: match.start()]} {text[match.end() :]}"
