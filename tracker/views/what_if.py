"""How a command would have gone with other dice, beside how it went."""

from collections import Counter

from tracker.audit.what_if import ComparedEvent, WhatIf
from tracker.core.phrasing import counted
from tracker.core.remedy import Advice, Give
from tracker.core.required_dice import dice_key
from tracker.core.state import State
from tracker.squadron.typed_dice import asked
from tracker.views.blocks import Item, Items, Layout, More, Paragraph, Tag, Tone, items, section

_CHANGES: dict[str, tuple[str, Tone]] = {
    "same": ("either way", "quiet"),
    "gone": ("only in fact", "alarm"),
    "new": ("instead", "good"),
    "open": ("left open", "quiet"),
}
_MOST_COMPARED = 5


def what_if_layout(supposed: WhatIf, then: State, *, full: bool) -> Layout:
    """`then` is the state just after the command."""
    if wanted := supposed.needed:
        key = dice_key(then, wanted.who, wanted.purpose)
        needs = f"Here it needs a roll that was never made: {asked(then, wanted)}, or {key}."
        yield Paragraph(Advice(needs, Give("extra", f"{key}=…", "to go on, add {}")), "warning")
    elif supposed.differences:
        yield Paragraph("Just after it, this would differ:")
        yield items(map(str, supposed.differences))
    elif not supposed.notices:
        # A player's story may be cut short, which only a notice tells.
        yield Paragraph("Just after it, all would be the same.")
    shown = supposed.lines if full else _in_brief(supposed.lines)
    yield section("Step by step", [Items(list(map(_compared, shown)))])
    if more := len(supposed.lines) - len(shown):
        yield More(f"And {counted(more, 'other line')}", "full")


def _in_brief(lines: list[ComparedEvent]) -> list[ComparedEvent]:
    """Only the first few events that would go, and the first few that would come."""
    seen: Counter[str] = Counter()
    shown = []
    for line in lines:
        seen[line.change] += 1
        if line.change != "same" and seen[line.change] <= _MOST_COMPARED:
            shown.append(line)
    return shown


def _compared(line: ComparedEvent) -> Item:
    change, tone = _CHANGES[line.change]
    return Item((Tag(change), f" #{line.seq} " if line.seq else " ", line.words), tone)
