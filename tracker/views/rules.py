"""The rules' switches, the house rules, the thresholds for honours and the tables to roll on."""

from typing import Any

from tracker.core.rulebook import SWITCHES
from tracker.core.state import State
from tracker.squadron.calendar.house_rules import MEANINGS, figures_of, house_rules, shown
from tracker.squadron.life.tables import HouseTables, all_tables
from tracker.squadron.model.sides import own_side
from tracker.squadron.pilots.thresholds import Threshold, all_thresholds
from tracker.views.blocks import Layout, Paragraph, Slot, Table, number, section
from tracker.views.value import View


class TableSummary(View, frozen=True):
    """One without `dice` is drawn by lot. It is the GM's `own`, or else the theatre's."""

    name: str
    dice: str | None
    rows: int
    own: bool


class HouseSheet(View, frozen=True, kw_only=True):
    """`side` is the campaign's own, once it has one."""

    origin: str = "H"
    rules: dict[str, Any]
    thresholds: list[Threshold]
    side: str | None
    tables: list[TableSummary]


def switches_in(state: State) -> dict[str, str]:
    return {name: switch.of(state) for name, switch in SWITCHES.items()}


def switches_table(settings: dict[str, str]) -> Table:
    return Table(
        ["Switch", "Now", "Choices", "What it does"],
        [(name, settings[name], "|".join(s.choices), s.text) for name, s in SWITCHES.items()],
    )


def house_sheet(state: State) -> HouseSheet:
    return HouseSheet(
        rules=figures_of(house_rules(state)),
        thresholds=list(all_thresholds(state)),
        side=own_side(state) or None,
        tables=tables_in_play(state),
    )


def house_layout(house: HouseSheet) -> Layout:
    yield Paragraph(f"The campaign's own side is {house.side}." if house.side else "")
    rules = [(name, shown(value), MEANINGS[name]) for name, value in house.rules.items()]
    yield section("", [Table(["House rule (H)", number("Now"), "What it is"], rules)])
    ordered = sorted(house.thresholds, key=lambda t: (t.side, t.kind, t.sorties, t.victories))
    yield Table(
        ["Honour (H)", "Kind", "Side", "Takes"],
        [(each.title, each.kind, each.side or "any other", each.needs) for each in ordered],
    )
    yield from tables_layout(house.tables)


def tables_in_play(state: State) -> list[TableSummary]:
    own = state.get(HouseTables).tables
    return [
        TableSummary(name, table.dice or None, len(table.rows), name in own)
        for name, table in all_tables(state).items()
    ]


def tables_layout(tables: list[TableSummary]) -> Layout:
    rows = [
        (
            t.name,
            t.dice or "by lot",
            t.rows,
            Slot("table", t, "the GM's" if t.own else "the theatre's"),
        )
        for t in tables
    ]
    listing = Table(["Table", "Dice", number("Rows"), ""], rows)
    nothing = Paragraph("" if rows else "There are none yet.", "quiet")
    yield section("Tables", [listing, nothing, Slot("new-tables")], name="tables")
