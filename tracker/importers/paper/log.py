"""A squadron's log from spreadsheets: its rows gathered into sorties, and what they would add."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

import msgspec
from msgspec.structs import replace

from tracker.core import limits
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import args_of
from tracker.core.errors import Refused
from tracker.core.names import name_of
from tracker.core.phrasing import counted, some
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.importers.dates import DateOrder, evident_order
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.known_sorties import not_there, title_of
from tracker.importers.paper.log_rows import COLUMNS, LogRow, filled_down, is_a_flight, log_row
from tracker.importers.paper.log_sorties import LoggedSortie, LogReader, gathered
from tracker.importers.paper.times import HourStyle, settle_hours, settle_time
from tracker.importers.plan import (
    Files,
    ImportPlan,
    Progress,
    blaming,
    each_tried,
    no_progress,
)
from tracker.importers.spreadsheet import Row, read_table
from tracker.importers.upload import Upload
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.calendar.days import today
from tracker.squadron.game import Catalogue
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import side_called
from tracker.squadron.sorties.numbering import next_sortie_number
from tracker.squadron.sorties.paper.brought_forward import BROUGHT_FORWARD, BroughtForward
from tracker.squadron.sorties.paper.recording import ImportSorties
from tracker.squadron.sorties.paper.summary import calendar_moved, outcome_in_words
from tracker.squadron.sorties.paper.telling import last_flew

MOST_CLAIMS = 5_000
# What a line of the log takes beside its command's arguments.
_ENVELOPE_BYTES = 10_000


@dataclass
class Log(Files):
    """Each file has its rows, and the order in which it writes its dates."""

    files: list[tuple[list[Row], DateOrder | None]] = field(default_factory=list)


def read_log(
    uploads: Iterable[Upload],
    *,
    dates: DateOrder | None = None,
    hours: HourStyle | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Log:
    """`dates` and `hours` are for a log that does not show how it writes them."""
    log = Log()
    for upload in uploads:
        table = read_table(upload, COLUMNS, sheet, encoding)
        if "date" not in table.headings:
            raise Refused(f"{upload.name} has no Date column: add one.")
        settle_time(table, hours)
        settle_hours(table, hours)
        log.note(table)
        rows = list(filled_down(table.rows))
        if idle := [row.place.rpartition(" ")[2] for row in rows if not is_a_flight(row)]:
            log.notes.append(f"{upload.name} has rows on which nobody flies: {some(idle)}.")
        order = dates or evident_order(row.cells.get("date", "") for row in rows)
        log.files.append((list(filter(is_a_flight, rows)), order))
    return log


def plan_log(
    state: State,
    log: Log,
    book: Catalogue,
    *,
    enemy_side: str | None = None,
    reason: str | None = None,
    progress: Progress = no_progress,
) -> ImportPlan:
    """A sortie that is there already stays as it is. `reason` overrides what would be refused."""
    way_out = "To change a sortie that is there, judge its claims or correct it."
    plan = ImportPlan(("sortie", "sorties"), way_out, log.ignored, list(log.notes))
    rows = _rows(state, log, progress)
    enemies = Enemies(state, book, side_called(state, enemy_side) if enemy_side else None)
    reader = LogReader(state, enemies, reason)
    new = not_there(state, reader.sorties(gathered(rows)), plan)
    plan.notes += [
        *enemies.notes,
        *(f"{what}: {some(at)}." for what, at in reader.supposed.items()),
    ]
    _number(state, new, plan)
    _make_good(state, new, plan)
    plan.command = _command(new) if new else None
    rehearsal = Sandbox(state)
    for done, each in enumerate(new):
        progress(len(new) + done, 2 * len(new))
        with blaming(each.place):
            rehearsal.execute_unchecked(ImportSorties((each.record,)))
        plan.added.append(title_of(each.record))
        plan.lines.append(f"{plan.added[-1]}: {'; '.join(outcome_in_words(state, each.record))}")
    if today(rehearsal.state) != today(state):
        plan.notes.append(calendar_moved(rehearsal.state))
    _note_brought_forward(state, new, plan)
    return plan


def _command(sorties: list[LoggedSortie]) -> ImportSorties:
    command = ImportSorties(tuple(each.record for each in sorties))
    if len(msgspec.json.encode(args_of(command))) + _ENVELOPE_BYTES > limits.LINE_BYTES:
        raise Refused(
            f"These sorties would take over {limits.LINE_BYTES // 10**6} MB in the campaign's log,"
            " the limit for an import: import fewer at once."
        )
    return command


def _rows(state: State, log: Log, progress: Progress) -> list[LogRow]:
    """Reading them is the first half of the work."""
    near, done, claims = datetime.date.fromisoformat(today(state)), 0, 0
    total = 2 * sum(len(rows) for rows, _ in log.files)

    def read(row: Row, order: DateOrder | None) -> LogRow:
        nonlocal done, claims
        progress(done, total)
        done += 1
        claims += len((flight := log_row(row, order, near)).claims)
        return flight

    found: list[LogRow] = []
    for rows, order in log.files:
        found += each_tried(
            takewhile(lambda _: claims <= MOST_CLAIMS, rows), partial(read, order=order)
        )
    if claims > MOST_CLAIMS:
        raise Refused(f"An import takes at most {MOST_CLAIMS:,} claims: import fewer rows at once.")
    return found


def _number(state: State, sorties: list[LoggedSortie], plan: ImportPlan) -> None:
    """The log's own numbers are kept if they all go on from the campaign's."""
    numbers = [each.record.number for each in sorties if each.record.number]
    first = state.get(CampaignInfo).sorties + 1
    if len(set(numbers)) == len(sorties) and min(numbers, default=first) >= first:
        sorties.sort(key=lambda each: each.record.number or 0)
        return
    first = next_sortie_number(state)
    for number, each in enumerate(sorties, first):
        each.record = replace(each.record, number=number)
    if numbers:
        plan.notes.append(
            f"The log's own numbers are missing, repeated or taken, so its sorties are"
            f" numbered from {first}."
        )


def _make_good(state: State, sorties: list[LoggedSortie], plan: ImportPlan) -> None:
    """A log seldom notes repairs and healing, so harm is over for whoever flew on a later day.

    Harm that came with a roster is how things stand after the log, which then adds none to it.
    """
    latest: dict[int, str] = {}
    for record in (each.record for each in sorties):
        for id in (id for flight in record.flights for id in (flight.aircraft, *flight.crew)):
            if id not in latest:
                latest[id] = last_flew(state, state.find(Pilot, id) or state.get(Aircraft, id))
            latest[id] = max(latest[id], record.date or "")
    over: dict[int, None] = {}
    for each in sorties:
        record, date = each.record, each.record.date or ""
        harmed = [flight.aircraft for flight in record.flights if flight.damage]
        harmed += [casualty.pilot for casualty in record.casualties if casualty.wound]
        over |= dict.fromkeys(id for id in harmed if latest[id] > date)
        mended = [id for id in harmed if latest[id] > date or _came_harmed(state, id)]
        each.record = replace(
            record,
            flights=tuple(replace(f, repaired=f.aircraft in mended) for f in record.flights),
            casualties=tuple(replace(c, healed=c.pilot in mended) for c in record.casualties),
        )
    if over:
        whose = some(name_of(state, id) for id in over)
        plan.notes.append(f"Harm is taken as made good in those who flew on a later day: {whose}.")


def _came_harmed(state: State, id: int) -> bool:
    if pilot := state.find(Pilot, id):
        return any(wound.place == BROUGHT_FORWARD for wound in pilot.wounds)
    aircraft = state.get(Aircraft, id)
    return aircraft.last_flown is None and bool(faults_of(state, aircraft))


def _note_brought_forward(state: State, sorties: list[LoggedSortie], plan: ImportPlan) -> None:
    crews = (id for each in sorties for flight in each.record.flights for id in flight.crew)
    if both := [id for id in dict.fromkeys(crews) if state.get(BroughtForward, id).figures]:
        plan.notes.append(
            f"These sorties count on top of what {counted(len(both), 'pilot')} brought forward:"
            f" {some(name_of(state, id) for id in both)}."
        )
