"""The tables that a GM can roll on."""

from tracker.core.state import State
from tracker.squadron.life.tables import HouseTables, all_tables
from tracker.views.blocks import Layout, Paragraph, Slot, Table, number, section
from tracker.views.value import View


class TableSummary(View, frozen=True):
    """One without `dice` is drawn by lot. It is the GM's `own`, or else the theatre's."""

    name: str
    dice: str | None
    rows: int
    own: bool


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
