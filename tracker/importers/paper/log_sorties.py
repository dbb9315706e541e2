"""Which rows of a squadron's log make one sortie, and the command that records each."""

import re
from dataclasses import dataclass
from typing import Any

from tracker.core.command import Run
from tracker.core.errors import Refused
from tracker.core.limits import converted
from tracker.core.names import name_of, plain
from tracker.core.phrasing import some
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.importers.cells import is_nothing, quoted, whole_number
from tracker.importers.paper.claims import claims_in
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.fates import UNSTATED_WOUND, wound_in
from tracker.importers.paper.log_rows import LogRow
from tracker.importers.paper.typed import raid_in
from tracker.importers.paper.worksheet import Worksheet
from tracker.importers.plan import blaming, each_tried
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side, side_key
from tracker.squadron.model.sortie import Briefing, sorties_flown
from tracker.squadron.name_matching import Register
from tracker.squadron.sorties.flying import Assignment
from tracker.squadron.sorties.paper.outcome import RecordedRaid
from tracker.squadron.sorties.paper.recording import USUAL_MINUTES, RecordSortie

# Flights that take off further apart than this many minutes are on different sorties.
TOGETHER = 30
_AND = r" ?[+;&] ?| and | / "


@dataclass
class LoggedSortie:
    """`place` is its first row. It is `timed` if the log gives its time of day."""

    place: str
    record: RecordSortie
    timed: bool


def gathered(rows: list[LogRow]) -> list[list[LogRow]]:
    """The rows of each sortie, in the order of the sorties' dates and times."""
    groups: list[list[LogRow]] = []
    alike: dict[tuple[object, ...], list[list[LogRow]]] = {}
    for row in rows:
        number = _number(row)
        rivals = alike.setdefault((row.date, number or plain(_name(row))), [])
        fits = (each for each in reversed(rivals) if number or _together(each[0], row))
        if (group := next(fits, None)) is None:
            groups.append(group := [])
            rivals.append(group)
        group.append(row)
    # A log may run from the newest day back, but one day's untimed sorties stay in its order.
    timed = all(group[0].time is not None for group in groups)
    return sorted(groups, key=lambda group: (group[0].date, group[0].time if timed else 0))


def _together(first: LogRow, row: LogRow) -> bool:
    return first.time is None or row.time is None or abs(first.time - row.time) <= TOGETHER


def _number(row: LogRow) -> int | None:
    text = row.cells.get("number") or row.cells.get("sortie", "")
    match = re.fullmatch(r"(?:(?:sortie|mission|no\.?|#) ?)*([0-9]{1,6})(?:[.,]0+)?", plain(text))
    return (int(match[1]) or None) if match else None


def _name(row: LogRow) -> str:
    cells = row.cells
    named = "number" in cells or not _number(row)
    return (cells.get("sortie") if named else None) or cells.get("duty") or Briefing("").duty


class LogReader:
    """Finds the rows' pilots and aircraft in a campaign, and notes in which it `supposed` what."""

    def __init__(self, state: State, enemies: Enemies, reason: str | None) -> None:
        self._state, self._enemies, self._reason = state, enemies, reason
        self._home = side_key(own_side(state))
        self._registers: dict[str, Register[Any]] = {
            "pilot": Register(state.all(Pilot)),
            "aircraft": Register(state.all(Aircraft)),
        }
        self._unknown: dict[str, dict[str, str]] = {kind: {} for kind in self._registers}
        self._last_flown: dict[int, int] = {}
        self.supposed: dict[str, list[str]] = {}

    def sorties(self, groups: list[list[LogRow]]) -> list[LoggedSortie]:
        rows = [row for group in groups for row in group]
        found = dict(zip(map(id, rows), each_tried(rows, self._find), strict=True))
        for kind, unknown in self._unknown.items():
            if unknown:
                first, names = next(iter(unknown.values())), some(map(quoted, unknown))
                raise Refused(
                    f"{first}: the campaign has no {kind} called {names}",
                    "correct the spelling",
                    Run("import the roster first", Draft(f"{kind} import")),
                )
        return [self._sortie(group, [found[id(row)] for row in group]) for group in groups]

    def _find(self, row: LogRow) -> tuple[list[int], int | None]:
        """A crew is one name, or several with the captain's first."""

        def id_of(kind: str, name: str) -> int | None:
            if (id := self._registers[kind].id_of(name)) is None:
                self._unknown[kind].setdefault(name, row.place)
            return id

        text, serial = row.cells["pilot"], row.cells.get("aircraft")
        names = [text] if holder_of(self._state, Pilot, text) else re.split(_AND, text)
        crew = [id for name in names if (id := id_of("pilot", name))]
        return crew, id_of("aircraft", serial) if serial else None

    def _sortie(
        self, rows: list[LogRow], found: list[tuple[list[int], int | None]]
    ) -> LoggedSortie:
        sheet, first = Worksheet(self._state, self._enemies), rows[0]
        flown = list(zip(rows, found, strict=True))
        # The first flight's side is the home side, wherever the log lists an enemy.
        flown.sort(
            key=lambda each: side_key(self._state.get(Pilot, each[1][0][0]).side) != self._home
        )
        for row, (crew, aircraft) in flown:
            with blaming(row.place):
                self._fly(sheet, row, crew, aircraft)
        for row, (crew, _) in zip(rows, found, strict=True):
            with blaming(row.place):
                self._enter(sheet, row, crew[0])
        said = {key: text for row in reversed(rows) for key, text in row.cells.items()}
        accounts = dict.fromkeys(row.cells["account"] for row in rows if "account" in row.cells)
        with blaming(first.place):
            for enemy in claims_in(said.get("met", "0")):
                sheet.meet(enemy)
            record = sheet.command(
                _briefing(first, said),
                date=first.date.isoformat(),
                number=_number(first),
                minutes=max(row.minutes or 0 for row in rows) or USUAL_MINUTES,
                raid=_raid(rows),
                account="\n\n".join(accounts) or None,
                reason=self._reason,
            )
        return LoggedSortie(first.place, record, timed=first.time is not None)

    def _fly(self, sheet: Worksheet, row: LogRow, crew: list[int], aircraft: int | None) -> None:
        if again := [id for id in crew if sheet.aircraft_of(id)]:
            raise Refused(
                f"{name_of(self._state, again[0])} is twice in one sortie: put all his claims in"
                " one cell, parted by semicolons, or give a second sortie its own name or time."
            )
        aircraft = aircraft or self._usual_aircraft(crew[0], row)
        self._last_flown[crew[0]] = aircraft
        sheet.fly(Assignment(aircraft, tuple(crew)), row.minutes)

    def _usual_aircraft(self, pilot: int, row: LogRow) -> int:
        if pilot not in self._last_flown:
            flown = sorties_flown(self._state, self._state.get(Pilot, pilot))
            if not flown:
                raise Refused("the aircraft is empty: fill it in, at least for the first flight.")
            self._last_flown[pilot] = flown[-1][1].aircraft
        self._suppose("Where a row has no aircraft, the pilot flies the last one again", row)
        return self._last_flown[pilot]

    def _enter(self, sheet: Worksheet, row: LogRow, pilot: int) -> None:
        cells = row.cells
        for claim in row.claims:
            sheet.claim([pilot], claim)
        if "damage" in cells:
            sheet.damage(pilot, cells["damage"])
        elif row.ending.damaged:
            self._suppose("Damage is recorded only where a column Damage says what it was", row)
        points, place = wound_in(cells.get("wounds", "0"))
        if points is None or (row.ending.wounded and not points):
            self._suppose(f"A wound with no figure is taken as {UNSTATED_WOUND} HP", row)
            points = UNSTATED_WOUND
        if points:
            sheet.wound(pilot, points, place)
        sheet.end(pilot, row.ending)
        if "remarks" in cells:
            sheet.remark(pilot, cells["remarks"])

    def _suppose(self, what: str, row: LogRow) -> None:
        self.supposed.setdefault(what, []).append(row.place.rpartition(", ")[2])


def _raid(rows: list[LogRow]) -> RecordedRaid | None:
    texts = (row.cells["raid"] for row in rows if "raid" in row.cells)
    raids = {raid_in(text) for text in texts if not is_nothing(text)}
    if len(raids) > 1:
        raise Refused("the rows of this sortie differ about the raid: give its result once.")
    return next(iter(raids), None)


def _briefing(first: LogRow, said: dict[str, str]) -> Briefing:
    words = ("duty", "place", "target", "weather")
    figures: dict[str, Any] = {key: said[key] for key in words if key in said}
    if first.time is not None:
        figures["time"] = f"{first.time // 60:02}:{first.time % 60:02}"
    if "height" in said:
        feet = re.sub(r"(?<=[0-9])[,. ](?=[0-9]{3}\b)| ?(ft|feet|')\.?$", "", said["height"])
        figures["height"] = whole_number(feet, "height")
    return converted({"name": _name(first), **figures}, Briefing, "The sortie")
