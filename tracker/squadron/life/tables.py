"""The tables in play: the GM's own, which are copied into the log, and a theatre's."""

import re
from collections.abc import Iterator, Mapping

from tracker.core.command import Command, Events, Run
from tracker.core.dice.notation import parse_notation
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.mistakes import Key, Mistake, choice_among
from tracker.core.names import plain
from tracker.core.phrasing import counted
from tracker.core.remedy import Draft
from tracker.core.state import Implicit, State
from tracker.squadron.calendar.backdrop import setting_of
from tracker.squadron.game import GAMES
from tracker.squadron.model.table import MOST_TABLES, RollTable, RollTables, Row
from tracker.squadron.pilots.traits import roll_called


class HouseTables(Implicit):
    kind = "house-tables"

    tables: dict[str, RollTable] = {}


def all_tables(state: State) -> dict[str, RollTable]:
    """One of the GM's takes the place of a theatre's of the same name."""
    both = (*setting_of(state).tables.items(), *state.get(HouseTables).tables.items())
    return dict({plain(name): (name, table) for name, table in both}.values())


def find_table(state: State, name: str) -> tuple[str, RollTable] | None:
    """A table and its own spelling of its name."""
    return next((each for each in all_tables(state).items() if plain(each[0]) == plain(name)), None)


def table_called(state: State, name: str) -> tuple[str, RollTable]:
    if found := find_table(state, name):
        return found
    if known := all_tables(state):
        raise Refused(f"There is no table {name!r}: {choice_among(name, known)}")
    raise Refused("This campaign has no tables", Run("copy some in", Draft(SetTables.verb)))


class TableSet(Event, frozen=True):
    """A table is copied into the log, or without one it is dropped. Only the GM reads it."""

    name: str
    table: RollTable | None

    category = "campaign"

    def fold(self, state: State) -> None:
        own = state.get(HouseTables)
        own.tables = {name: t for name, t in own.tables.items() if plain(name) != plain(self.name)}
        if self.table:
            own.tables[self.name] = self.table

    def words(self, state: State) -> str:
        what = f"has {counted(len(self.table.rows), 'row')}" if self.table else "is dropped"
        return f"The table {self.name} {what}"


class SetTables(Command, frozen=True):
    """Copy the tables of a TOML file into the log.

    Each takes the place of any of the same name. A theatre rolls on the one called life before each
    mission. FILE can be a theatre, whose tables alone are taken.
    """

    verb = "house tables"
    title = "Copy in tables"
    noun = "change of tables"
    has_form = False
    conduct = "ground"

    tables: RollTables

    def decide(self, state: State, dice: Dice) -> Events:
        if mistake := next(mistakes_in(self.tables), None):
            raise Refused(f"In the tables, {mistake}")
        own = state.get(HouseTables)
        for name, table in self.tables.items():
            if own.tables.get(name) != table:
                yield TableSet(name, table)
        if len(own.tables) > MOST_TABLES:
            raise Refused(f"A campaign holds at most {MOST_TABLES} tables: drop one first.")


class DropTable(Command, frozen=True):
    """Drop one of the GM's own tables. A theatre's of the same name is then in play again."""

    verb = "house drop-table"
    noun = "dropping of a table"
    conduct = "ground"

    name: Name

    def decide(self, state: State, dice: Dice) -> Events:
        own = state.get(HouseTables).tables
        if plain(self.name) not in map(plain, own):
            raise Refused(f"The GM has no table {self.name!r}: {choice_among(self.name, own)}")
        yield TableSet(self.name, None)


def mistakes_in(tables: Mapping[str, RollTable]) -> Iterator[Mistake]:
    seen: dict[str, str] = {}
    for name, table in tables.items():
        key: Key = ("tables", name)
        if (first := seen.setdefault(plain(name), name)) != name:
            yield Mistake(key, f"is the same as tables.{first}: choose another name.")
        yield from _in_the_numbers(key, table)
        for n, row in enumerate(table.rows):
            yield from _in_a_row((*key, "rows", n), row)


def _in_the_numbers(key: Key, table: RollTable) -> Iterator[Mistake]:
    """Every result of the dice must have a row, and every row a result."""
    if not table.dice:
        if any(row.up_to is not None for row in table.rows):
            yield Mistake(key, 'has rows with up_to, so it needs dice, such as dice = "1d6".')
        return
    try:
        dice = parse_notation(table.dice)
    except Refused as refusal:
        yield Mistake((*key, "dice"), f"cannot be used. {refusal}")
        return
    least, most = ((dice.count * face + dice.add) * dice.times for face in (1, dice.sides))
    for n, row in enumerate(table.rows):
        at: Key = (*key, "rows", n, "up_to")
        if row.up_to is None:
            yield Mistake(at, "is missing: give the highest result that the row takes.")
        elif least > most:
            yield Mistake(at, f"is never reached, since {dice} gives at most {most}.")
        elif row.up_to < least:
            yield Mistake(at, f"must be at least {least}, or no result of {dice} comes to the row.")
        elif n == len(table.rows) - 1 and row.up_to < most:
            yield Mistake(at, f"is the last, so it must be {most}, the most that {dice} gives.")
        else:
            least = row.up_to + 1


def _in_a_row(key: Key, row: Row) -> Iterator[Mistake]:
    defects = list(dict.fromkeys(kind for game in GAMES.values() for kind in game.defect_kinds))
    if row.defect and row.defect not in defects:
        yield Mistake((*key, "defect"), f"is no defect: {choice_among(row.defect, defects)}")
    if row.names("comrade") and not (row.when or "").startswith("comrade-"):
        problem = 'names {comrade}, so the row must say who that is, as in when = "comrade-killed".'
        yield Mistake((*key, "text"), problem)
    for blank in re.findall(r"(?i)\{(?:pilot|aircraft|other|comrade)\}", row.text):
        if not blank.islower():
            yield Mistake((*key, "text"), f"has no blank {blank}: write {blank.lower()}.")
    if trait := row.trait:
        if not trait.modifier:
            yield Mistake((*key, "trait", "modifier"), "changes nothing: give one such as -1.")
        try:
            list(map(roll_called, trait.rolls))
        except Refused as refusal:
            yield Mistake((*key, "trait", "rolls"), f"cannot be used. {refusal}")
