"""The columns of a roster that say what a pilot or an airframe has already been through."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypedDict

from msgspec.structs import replace

from tracker.core.errors import Refused
from tracker.core.limits import converted
from tracker.core.names import plain
from tracker.core.remedy import Advice, Give
from tracker.core.state import State
from tracker.importers.cells import fraction, is_nothing, items_in, minutes_in, quoted, whole_number
from tracker.importers.headings import Columns
from tracker.importers.paper.damage import harm_in
from tracker.importers.paper.fates import UNSTATED_WOUND, aircraft_status, pilot_status, wound_in
from tracker.importers.paper.times import HourStyle, settle_hours
from tracker.importers.plan import Difference
from tracker.importers.spreadsheet import Spreadsheet, read_table, with_dittos_filled
from tracker.importers.upload import Upload
from tracker.squadron.game import Game
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.thresholds import thresholds_for
from tracker.squadron.pilots.titles import title_meant
from tracker.squadron.sorties.paper.brought_forward import (
    AircraftRecord,
    BroughtForward,
    PilotRecord,
)
from tracker.squadron.sorties.paper.game_rules import Harm

_FLOWN: dict[str, Sequence[str]] = {
    "sorties": ("sorties flown", "missions", "missions flown", "ops", "operations"),
    "hours": ("flying hours", "flight hours", "hrs", "flying time", "airframe hours"),
    # Beside a column of full HP, plain HP is what is left.
    "hp_now": ("current hp", "hp left", "hp remaining", "remaining hp", "hp"),
}
PILOT_COLUMNS = _FLOWN | {
    "victories": ("kills", "confirmed kills", "confirmed victories", "victory", "destroyed"),
    "losses": ("aircraft lost", "times shot down"),
    "awards": ("award", "medals", "decorations", "honours", "honors", "gongs"),
    "wounds": ("wound", "wounded", "injury", "injuries"),
    "status": ("fate",),
}
AIRCRAFT_COLUMNS = _FLOWN | {
    "damage": ("damaged",),
    "faults": ("defects",),
    "status": ("fate",),
}
_BARS = r"(?i)(?:, ?| \(| (?:and|&|with|\+) )(?:bar|(?P<two>two|2) bars)\)?(?= ?(?:[,;|]|$))"
_FIGURES = {"sorties": "sorties", "hours": "minutes", "victories": "victories", "losses": "losses"}


class Reading(TypedDict, total=False):
    """How a roster is read. It gives its record too, unless `record` is False.

    An export of our own gives only its sheets, to begin afresh with, unless `record` is True.
    """

    record: bool | None
    hours: HourStyle | None
    sheet: str | None
    encoding: str | None


def read_roster(
    upload: Upload,
    columns: Columns,
    record_columns: Mapping[str, Sequence[str]],
    side: str | None,
    how: Reading,
) -> Spreadsheet:
    """`side` is for whoever has none in the file."""
    record, where = how.get("record"), (how.get("sheet"), how.get("encoding"))
    whole = Columns(columns.noun, {**columns.synonyms, **record_columns}, columns.naming)
    table = read_table(upload, columns if record is False else whole, *where)
    if table.headings.get("hp_now") != "hp_now" or "id" not in table.ignored:
        settle_hours(table, how.get("hours"))
    elif not record:
        table = read_table(upload, columns, *where)
        with_it = Give("record", words="to bring its record forward too, import it with {}")
        note = f"{upload.name} is an export, which gives the sheets alone"
        table.notes.append(Advice(note, with_it))
    for above, row in pairwise(table.rows):
        row.cells.update(with_dittos_filled(row.cells, above.cells))
    if "side" not in table.headings and not side:
        raise Refused(f"{upload.name} has no Side column", "add one", Give("side"))
    return table


def pilot_record(name: str, full_hp: int, cells: Mapping[str, str]) -> tuple[PilotRecord, bool]:
    """The record, and whether it has a wound whose figure had to be supposed."""
    status, wounded = pilot_status(cells.get("status", "active"))
    wounds, _ = wound_in(cells.get("wounds", "0"))
    if "hp_now" in cells:
        lost = full_hp - whole_number(cells["hp_now"], "hp now")
        if lost < 0 or (wounds and wounds != lost):
            raise Refused(f"hp now does not fit {full_hp} HP and the wounds: correct one of them.")
        wounds = lost or wounds
    supposed = wounds is None or (wounded and not wounds)
    figures = {
        **_flown(name, cells),
        "victories": str(fraction(cells.get("victories", "0"), "victories")),
        "losses": whole_number(cells.get("losses", "0"), "losses"),
        "awards": list(_awards(cells.get("awards", ""))),
        "wounds": UNSTATED_WOUND if supposed else wounds,
        "status": status,
    }
    return converted(figures, PilotRecord, repr(name[:40])), supposed


def with_known_awards(state: State, side: str, record: PilotRecord) -> PilotRecord:
    """An award takes the campaign's spelling, so that it is not proposed again."""
    kinds = (thresholds_for(state, side, "ace"), thresholds_for(state, side, "award"))
    titles = [threshold.title for kind in kinds for threshold in kind]
    awards = dict.fromkeys(title_meant(award, titles) or award for award in record.awards)
    return replace(record, awards=tuple(awards))


def compared(
    state: State, pilot: Pilot, record: PilotRecord, given: Collection[str]
) -> tuple[PilotRecord, list[Difference]]:
    """For a pilot who is there already: the record to take, and where it differs from theirs.

    A figure agrees if it is what was brought forward, or the total. Wounds and status are taken
    only if the campaign has said nothing of them.
    """
    before, career = state.get(BroughtForward, pilot.id), state.get(Career, pilot.id)
    taken: dict[str, Any] = {"name": pilot.name, "wounds": 0, "status": pilot.status}
    differences = []
    for column, key in _FIGURES.items():
        filed, brought, total = (getattr(each, key) for each in (record, before, pilot.record))
        if column in given and filed not in (brought, total):
            differences.append(Difference(key, total, filed))
        else:
            taken[key] = brought
    held = [honour.title for honour in career.distinctions]
    known = {*map(plain, held), *career.declined}
    taken["awards"] = tuple(award for award in record.awards if plain(award) not in known)
    if taken["awards"]:
        differences.append(Difference("awards", ", ".join(held), ", ".join(record.awards)))
    if not any(each.kind in ("wound", "status") for each in career.milestones):
        for key, usual in (("wounds", 0), ("status", "active")):
            if (filed := getattr(record, key)) != usual:
                differences.append(Difference(key, usual, filed))
                taken[key] = filed
    return replace(record, **taken), differences


def aircraft_record(name: str, game: Game, cells: Mapping[str, str]) -> AircraftRecord:
    """Its HP now are not in it, since they depend on its full HP."""
    damage = harm_in(cells.get("damage", ""), game.paper)
    faults = harm_in(cells.get("faults", ""), game.paper)
    is_damaged = bool(damage or faults) or "hp_now" in cells
    status = aircraft_status(cells.get("status", "ok"), is_damaged=is_damaged)
    record = converted({**_flown(name, cells), "status": status}, AircraftRecord, repr(name[:40]))
    # The two columns may say the same.
    return replace(record, damage=(*damage, *(each for each in faults if each not in damage)))


def with_hp_now(record: AircraftRecord, full: int, now: int) -> AircraftRecord:
    stated = sum(harm.amount or 0 for harm in record.damage if harm.kind == "hp")
    if now > full or stated not in (0, full - now):
        raise Refused(f"hp now does not fit {full} HP and the damage: correct one of them.")
    lost = () if stated or now == full else (Harm("hp", full - now),)
    return replace(record, damage=(*record.damage, *lost))


def _flown(name: str, cells: Mapping[str, str]) -> dict[str, object]:
    hours = cells.get("hours", "0")
    if re.fullmatch(r"[1-9]\.[0-9]{3}", hours):
        raise Refused(
            f"hours is {quoted(hours)}, whose point may mark thousands: write"
            f" {hours.replace('.', '')}, or hours and minutes like 1:30."
        )
    return {
        "name": name,
        "sorties": whole_number(cells.get("sorties", "0"), "sorties", thousands=True),
        "minutes": minutes_in(hours, "hours", unit=60),
    }


def _awards(text: str) -> Iterator[str]:
    """A class after a comma belongs to the award before it, and a bar is an award of its own."""
    text = re.sub(_BARS, lambda bars: "**" if bars["two"] else "*", text)
    for item in items_in(re.sub(r"(?i), ?(?=(?:1st|2nd|first|second) class)", "\0", text)):
        is_letters = re.fullmatch(r"(?:(?:VC|GC|DSO|DFC|DFM|AFC|AFM|MC|MBE|OBE)\** ?)+", item)
        for award in item.split() if is_letters else [item.replace("\0", ", ")]:
            title = award.rstrip("* ")
            yield from [] if is_nothing(title) else [title]
            for bar in ("Bar", "Second Bar")[: award.count("*", len(title))]:
                yield f"{bar} to the {title.replace('.', '')}"
