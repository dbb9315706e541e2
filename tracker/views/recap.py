"""The recap: what an evening's play changed, and what waits for the GM."""

import datetime
from collections.abc import Sequence
from typing import Literal

from tracker.campaign.awaiting import Awaiting
from tracker.campaign.recap import Changed, Recap
from tracker.core.command import Run
from tracker.core.phrasing import counted
from tracker.core.remedy import Action, Draft
from tracker.squadron.aircraft.hangar import QueueRepairs
from tracker.views.blocks import (
    Abreast,
    Block,
    Layout,
    Link,
    More,
    Next,
    Paragraph,
    Section,
    Text,
    Title,
    items,
    joined,
    latest,
    quiet,
    section,
)


def recap_layout(recap: Recap, heading: str, *, most: int | None) -> Layout:
    """Each list holds at `most` so many lines."""
    evening = recap.evening
    began = datetime.datetime.fromisoformat(evening.began).astimezone()
    yield Title(heading, f"Since {began:%Y-%m-%d %H:%M}, event #{evening.first}: {evening.words}")
    if waiting := [each for each in _waiting(recap.outstanding, most) if each.rows]:
        yield Abreast(waiting)
    else:
        yield Paragraph("Nothing waits for the GM.", "quiet")
    flown = [
        (Link(f"{s.number}. {s.name}", "sortie", s.number), quiet(f", {s.date}: {s.words}"))
        for s in recap.sorties
    ]
    yield _latest("Sorties", flown, most)
    yield _latest("Squadron life", recap.happenings, most)
    yield Abreast(
        [*_by_side(recap.pilots, "pilot", most), *_by_side(recap.aircraft, "aircraft", most)]
    )
    undone = [f"{counted(recap.undone, 'command')} undone"] if recap.undone else []
    yield _latest("Put right", [*recap.corrections, *undone], most)


def _waiting(waits: Awaiting, most: int | None) -> list[Section]:
    claims = [
        (Link(f"Sortie {m.sortie}", "sortie", m.sortie or 0), f": {m.words}") for m in waits.claims
    ]
    honours = [Link(m.words, "pilot", m.id) for m in waits.honours]
    disputes = [Link(m.words, "dispute", m.id) for m in waits.disputes]
    damaged = [Link(m.words, "aircraft", m.id) for m in waits.hangar]
    missing = [Link(m.words, "pilot", m.id) for m in waits.missing]
    judge = Link(
        "judge the latest", "sortie", max((m.sortie or 0 for m in waits.claims), default=0)
    )
    grant = Run("grant one", Draft("honours grant"))
    queue = Run(
        "queue the repairs", QueueRepairs(tuple(m.id for m in waits.hangar[-(most or 0) :]))
    )
    return [
        _latest("Open claims", claims, most, Next(judge)),
        _latest("Honours due", honours, most, Next(grant)),
        _latest("Open disputes", disputes, most, Next(Action("rule on them", "disputes"))),
        _latest("Damaged, and not in the repair queue", damaged, most, Next(queue)),
        _latest("Missing", missing, most, Next(Run("let days pass", Draft("advance")))),
    ]


def _latest(heading: str, lines: Sequence[Text], most: int | None, *steps: Next) -> Section:
    return section(heading, [*latest(lines, most), *(steps if lines else ())])


def _by_side(
    changed: list[Changed], kind: Literal["pilot", "aircraft"], most: int | None
) -> Layout:
    """Those who changed most. Newcomers with nothing else to tell share a line."""

    def named(each: Changed) -> Text:
        return each.name if each.changes == ["undone"] else Link(each.name, kind, each.id)

    for side in dict.fromkeys(each.side for each in changed):
        new = [each for each in changed if each.side == side and each.is_only_new]
        others = [each for each in changed if each.side == side and not each.is_only_new]
        notable = {each.id for each in sorted(others, key=lambda each: -len(each.changes))[:most]}
        lines: list[Text] = [("New: ", joined(map(named, new[:most])))] if new else []
        lines += [(named(e), ": ", quiet("; ".join(e.changes))) for e in others if e.id in notable]
        blocks: list[Block] = [items(lines)]
        if left_out := len(others) - len(notable) + len(new) - len(new[:most]):
            blocks.append(More(f"And {left_out:,} more"))
        yield section(f"{side} {'pilots' if kind == 'pilot' else kind}", blocks)
