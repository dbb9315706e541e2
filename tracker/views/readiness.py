"""Who is fit and what is serviceable, and each side's strength against its establishment."""

from typing import Literal

from tracker.core.names import plain
from tracker.core.phrasing import signed
from tracker.core.state import State
from tracker.squadron.calendar.days import today
from tracker.squadron.calendar.readiness import Readiness, Ready, Unready, readiness
from tracker.squadron.calendar.replacements import Establishments, numbers_in_words
from tracker.squadron.model.strength import strength_of
from tracker.views.blocks import (
    Abreast,
    Layout,
    Link,
    More,
    Paragraph,
    Slot,
    Table,
    Text,
    items,
    joined,
    number,
    quiet,
    section,
    strong,
)
from tracker.views.value import View

_MOST_NAMED = 16

Kind = Literal["pilot", "aircraft"]


class ReadinessSheet(View, frozen=True):
    date: str
    readiness: list[Readiness]


class Strength(View, frozen=True):
    """What a side should have, and what it has."""

    side: str
    pilots: int
    pilots_on_strength: int
    aircraft: int
    aircraft_on_strength: int
    type: str | None


def readiness_sheet(state: State, side: str | None) -> ReadinessSheet:
    """Of every side or of one, with the stock enemies whom nobody has met lately."""
    return ReadinessSheet(today(state), readiness(state, side, everyone=True))


def readiness_layout(sides: list[Readiness], date: str, *, naming_the_ready: bool) -> Layout:
    yield Abreast([section(f"{s.side} on {date}", _side(s, naming_the_ready)) for s in sides])


def _side(side: Readiness, naming_the_ready: bool) -> Layout:
    lots: list[tuple[str, Kind, list[Ready], list[Unready]]] = [
        ("Fit", "pilot", side.fit, side.unfit),
        ("Serviceable", "aircraft", side.serviceable, side.unserviceable),
    ]
    for label, kind, ready, unready in lots:
        names = _names(ready, kind) if naming_the_ready else ""
        yield Paragraph((strong(f"{label}, {len(ready)} of {len(ready) + len(unready)}"), names))
        yield items(
            (Link(each.name, kind, each.id), quiet(f" ({each.why}): {each.outlook}"))
            for each in unready[-_MOST_NAMED:]
        )
        if len(unready) > _MOST_NAMED:
            yield More(f"  and {len(unready) - _MOST_NAMED:,} more", "json")
    tired = [(Link(e.name, "pilot", e.id), f" ({signed(e.penalty)})") for e in side.tired]
    yield Paragraph(("Tired: ", joined(tired)) if tired else "")
    for order in side.replacements:
        yield Paragraph(f"Due on {order.due}: {numbers_in_words(order.pilots, order.aircraft)}")
    yield Slot("repairs", [each.id for each in side.unserviceable if each.expected is None])


def _names(ready: list[Ready], kind: Kind) -> Text:
    names = joined(Link(each.name, kind, each.id) for each in ready[:_MOST_NAMED])
    more = f" and {len(ready) - _MOST_NAMED:,} more" if len(ready) > _MOST_NAMED else ""
    return (": ", names, more) if ready else ""


def strengths(state: State, side: str | None) -> list[Strength]:
    """Of every side that has an establishment, or only of one `side`."""
    return [
        Strength(
            side=wanted.side,
            pilots=wanted.pilots,
            pilots_on_strength=len(strength_of(state, key).pilots),
            aircraft=wanted.aircraft,
            aircraft_on_strength=len(strength_of(state, key).aircraft),
            type=wanted.pattern.title if wanted.pattern else None,
        )
        for key, wanted in state.get(Establishments).sides.items()
        if side is None or plain(side) == key
    ]


def strengths_table(sides: list[Strength]) -> Table:
    return Table(
        ["Side", *map(number, ("Pilots wanted", "Has", "Aircraft wanted", "Has")), "Type"],
        [
            (
                s.side,
                s.pilots,
                s.pilots_on_strength,
                s.aircraft,
                s.aircraft_on_strength,
                s.type or "",
            )
            for s in sides
        ],
    )
