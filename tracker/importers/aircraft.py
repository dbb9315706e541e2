"""Aircraft from spreadsheets, for any game system."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

from msgspec.structs import replace

from tracker.core.command import Run
from tracker.core.errors import Refused
from tracker.core.limits import checked
from tracker.core.names import squeezed
from tracker.core.phrasing import some, spaced
from tracker.core.remedy import Draft, Give
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.importers.cells import quoted, text_of, whole_number
from tracker.importers.figure_columns import columns_of
from tracker.importers.gcs import is_character_file
from tracker.importers.headings import SIDE, Columns
from tracker.importers.paper import records
from tracker.importers.plan import (
    Difference,
    ImportPlan,
    Listed,
    Progress,
    Roster,
    blaming,
    no_progress,
)
from tracker.importers.spreadsheet import Row, Spreadsheet
from tracker.importers.upload import Upload
from tracker.squadron.aircraft.condition import hit_points
from tracker.squadron.aircraft.roster import NewAircraft
from tracker.squadron.aircraft.type_names import type_titles, types_meant
from tracker.squadron.game import GAMES, Catalogue, Game, default_game, game_called
from tracker.squadron.importing import Delivery, ImportAircraft
from tracker.squadron.lookup import find_aircraft
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.sorties.paper.brought_forward import AircraftRecord, BroughtForward

_IDENTITY = {
    "name": (
        "serial",
        "serial number",
        "serial no",
        "aircraft name",
        "registration",
        "reg",
        "tail number",
        "code",
        "airframe",
        "aircraft",
        "plane",
    ),
    "side": SIDE,
    "type": ("aircraft type", "model", "make", "design", "aircraft", "plane"),
    "system": ("game system", "rules"),
}


@dataclass(frozen=True)
class Arrival(Listed):
    """An aircraft in a file. `doubts` say what in its row looks wrong."""

    command: NewAircraft
    record: AircraftRecord
    hp_now: int | None
    doubts: list[str] = field(compare=False)


def read_aircraft(
    uploads: Iterable[Upload],
    book: Catalogue,
    *,
    side: str | None = None,
    system: str | None = None,
    type: str | None = None,
    **how: Unpack[records.Reading],
) -> Roster[Arrival]:
    """`side`, `system` and `type` are for the rows that have none."""
    options = {"side": side, "type": type, "system": system or default_game().name}
    fallback = {key: text_of(value) for key, value in options.items() if value}
    figures = {
        key: columns_of(each).synonyms.get(key, ())
        for each in GAMES.values()
        for key in each.figures
    }
    columns = Columns("aircraft", {**_IDENTITY, **figures})
    roster: Roster[Arrival] = Roster()
    for upload in uploads:
        if is_character_file(upload):
            raise Refused(
                f"{upload.name} is a character file",
                Run("import it as a pilot", Draft("pilot import")),
            )
        table = records.read_roster(upload, columns, records.AIRCRAFT_COLUMNS, side, how)
        for game in GAMES.values():
            columns_of(game).check_headings(upload.name, table.headings)
        roster.enter_table(table, lambda row: _arrival(row, fallback, book))
        roster.ignored += _unused_figures(table, fallback)
    return roster


def plan_aircraft(
    state: State, roster: Roster[Arrival], *, progress: Progress = no_progress
) -> ImportPlan:
    """An aircraft that is there already stays as it is."""
    way_out = "An aircraft keeps the figures it came with: for others, give the row a new name."
    plan = ImportPlan(("aircraft", "aircraft"), way_out, roster.ignored, list(roster.notes))
    added, brought, kept, rehearsal = [], [], [], Sandbox(state)
    doubted: dict[str, list[str]] = {}
    sides = plan.spell_sides(state, (each.command.side for each in roster.entries.values()))
    for done, (arrival, aircraft) in enumerate(roster.paired(state, Aircraft)):
        progress(done, len(roster.entries))
        command = replace(arrival.command, side=sides[arrival.command.side])
        with blaming(arrival.place):
            if aircraft is None:
                rehearsal.execute_unchecked(command)
                added.append(Delivery.of(command))
                if record := _record(rehearsal, arrival):
                    brought.append(record)
                for doubt in arrival.doubts:
                    doubted.setdefault(doubt, []).append(arrival.name)
                plan.add(arrival.name, arrival.defaults)
                continue
            plan.note_rename(arrival, aircraft.name)
            before = state.get(BroughtForward, aircraft.id)
            if arrival.record.sorties not in (0, aircraft.sorties, before.sorties):
                kept.append(aircraft.name)
            if found := _differences(state, aircraft, command, arrival.given):
                plan.differing[aircraft.name] = found
            else:
                plan.unchanged.append(aircraft.name)
    plan.notes += [f"{some(names)}: {doubt}." for doubt, names in doubted.items()]
    if kept:
        plan.notes.append(f"Those that are there keep the record that they have: {some(kept)}.")
    plan.command = ImportAircraft(tuple(added), tuple(brought)) if added else None
    return plan


def _record(rehearsal: Sandbox, arrival: Arrival) -> AircraftRecord | None:
    """What it brings forward, if anything, once it has been delivered in the rehearsal."""
    record, state = arrival.record, rehearsal.state
    if arrival.hp_now is not None and (hp := hit_points(state, find_aircraft(state, arrival.name))):
        record = records.with_hp_now(record, hp.full, arrival.hp_now)
    if record == AircraftRecord(record.name):
        return None
    rehearsal.execute_unchecked(ImportAircraft((), (record,)))
    return record


def _system(row: Row, fallback: dict[str, str]) -> Game:
    typed = (fallback | row.cells)["system"]
    spelled = {squeezed(name): name for name in GAMES}
    return game_called(spelled.get(squeezed(typed.replace("&", "and")), typed[:40]))


def _arrival(row: Row, fallback: dict[str, str], book: Catalogue) -> Arrival:
    cells = fallback | row.cells
    if "name" not in cells:
        raise Refused("the name is empty: fill it in, or delete the row.")
    name, system = cells["name"], _system(row, fallback)
    if "side" not in cells:
        raise Refused(f"{quoted(name)} has no side", Give("side"))
    settings = {
        key: columns_of(system).setting(key, cells[key]) for key in system.figures if key in cells
    }
    try:
        command = system.new_aircraft(name, cells["side"], cells.get("type"), settings, book)
    except Refused as refusal:
        meant = [quoted(cells[key]) for key in settings if f": {spaced(key)} " in str(refusal)]
        if not meant:
            raise
        raise Refused(f"{str(refusal)[:-1]}, not {meant[0]}.") from None
    assert isinstance(command, NewAircraft)
    given = tuple(key for key in row.cells if key in settings or key in _IDENTITY)
    defaults: dict[str, object] = {k: v for k, v in fallback.items() if k not in row.cells}
    if defaults.get("system") == default_game().name:
        del defaults["system"]
    command, type = checked(command, quoted(name)), cells.get("type", "")
    doubts = list(columns_of(system).doubts(book, type, settings))
    if len(types_meant(type, type_titles(book))) > 1 and command.type_title() not in (None, type):
        doubts.append(f"{type} is taken to be the {command.type_title()}")
    return Arrival(
        place=row.place,
        name=name,
        command=command,
        record=records.aircraft_record(name, system, cells),
        hp_now=whole_number(cells["hp_now"], "hp now") if "hp_now" in cells else None,
        doubts=doubts,
        given=given,
        defaults=defaults,
    )


def _unused_figures(table: Spreadsheet, fallback: dict[str, str]) -> list[str]:
    """Columns with a figure that belongs to another system than its row's."""
    strays = (
        f"{table.headings[key]} (for {system.name})"
        for row in table.rows
        for system in [_system(row, fallback)]
        for key in row.cells
        if key not in (*_IDENTITY, *system.figures, *records.AIRCRAFT_COLUMNS)
    )
    return list(dict.fromkeys(strays))


def _differences(
    state: State, aircraft: Aircraft, command: NewAircraft, given: tuple[str, ...]
) -> list[Difference]:
    factory = Sandbox()
    factory.execute_unchecked(command)
    new = _as_built(factory.state, find_aircraft(factory.state, command.name))
    filed = {key: value for key, value in new.items() if key in given}
    return Difference.between(_as_built(state, aircraft), filed)


def _as_built(state: State, aircraft: Aircraft) -> dict[str, Any]:
    """Its figures without its damage, which is no difference from the file."""
    figures = game_called(aircraft.system).as_built(state, aircraft)
    identity = {key: getattr(aircraft, key) for key in _IDENTITY}
    return figures | identity
