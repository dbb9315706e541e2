"""Reading a GM's tables from TOML: a file of their own, or a part of a theatre's."""

from typing import Any

import msgspec

from tracker.core.limits import Name
from tracker.core.mistakes import Key, Mistake
from tracker.importers.toml_text import LARGEST_FILE, misshapen, read_toml, refusal_at, toml_text
from tracker.squadron.life.tables import SetTables, mistakes_in
from tracker.squadron.model.table import RollTable


def parse_tables(content: bytes, name: str) -> SetTables:
    text = toml_text(content, name, most=LARGEST_FILE, what="a file of tables")
    written = read_toml(text, name)
    is_a_theatre = "squadron" in written
    if stray := next((key for key in written if key != "tables" and not is_a_theatre), None):
        problem = "is outside any table: begin each with a line like [tables.mess]."
        raise refusal_at(Mistake((stray,), problem), text, name)
    if not (tables := tables_in(written, text, name)):
        problem = "has no tables: begin each with a line like [tables.mess]."
        raise refusal_at(Mistake((), problem), text, name)
    return SetTables(tables)


def tables_in(written: dict[str, Any], text: str, name: str) -> dict[str, RollTable]:
    """They are read one by one, since only so does an error say which of them it is in."""
    key: Key = ("tables",)
    tables = {}
    try:
        for called, table in msgspec.convert(written.get("tables", {}), dict[Name, Any]).items():
            key = ("tables", called)
            tables[called] = msgspec.convert(table, RollTable)
    except msgspec.ValidationError as error:
        raise refusal_at(misshapen(error, "a table", within=key), text, name) from None
    if mistake := next(mistakes_in(tables), None):
        raise refusal_at(mistake, text, name)
    return tables
