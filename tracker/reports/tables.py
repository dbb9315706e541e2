"""The campaign as CSV that Excel and LibreOffice open as it is meant."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, get_args

import msgspec

from tracker.campaign import Campaign
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.seal import DiceSealed
from tracker.core.errors import Refused
from tracker.core.names import name_of
from tracker.core.orders import PhraseMixed
from tracker.core.phrasing import listed, signed, spaced
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.sortie import Camp, Sortie
from tracker.squadron.secrecy import existing_side, has_heard_of, is_own, may_see, tell
from tracker.squadron.sorties.record import record_of
from tracker.views.markup import inert

Row = dict[str, Any]
Table = tuple[list[str], Iterable[Row]]
# Without it, Excel reads UTF-8 as the local code page.
BOM = "\ufeff"
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def csv_lines(campaign: Campaign, table: str, side: str | None) -> Iterator[str]:
    """The heading, then a string for each row. With a `side`, the enemy's figures are blank."""
    if table not in TABLES:
        raise Refused(f"There is no table {table[:40]!r}: choose {listed(TABLES, 'or')}.")
    state = campaign.state()
    columns, rows = TABLES[table](campaign, state, existing_side(state, side))
    body = (_line(row.get(column) for column in columns) for row in rows)
    return chain([BOM + _line(columns)], body)


def _line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        # A spreadsheet would take 1/2 for a date.
        return int(value) if value.denominator == 1 else round(float(value), 4)
    if isinstance(value, str):
        text = inert(value)
        return f"'{text}" if _FORMULA.match(text) else text
    return value


def _listing(items: list[str]) -> str:
    """An import parts a list at its commas, unless it has a semicolon."""
    return f"{items[0]};" if len(items) == 1 and "," in items[0] else "; ".join(items)


def _pilots(campaign: Campaign, state: State, side: str | None) -> Table:
    def row(pilot: Pilot) -> Row:
        profile, record = pilot.profile, pilot.record
        known = {
            "id": pilot.id,
            "name": pilot.name,
            "side": pilot.side,
            "rank": profile.rank,
            "squadron": profile.squadron,
            "status": pilot.status,
            "sorties": record.sorties,
            "losses": record.losses,
            "victories": pilot.victories,
            "awards": _listing([each.title for each in state.get(Career, pilot.id).distinctions]),
        }
        if not may_see(state, side, pilot.id):
            return known
        return known | {
            **msgspec.structs.asdict(profile),
            "status": pilot.standing,
            "hp_now": pilot.hp,
            "hours": Fraction(record.minutes, 60),
            "bursts": record.bursts,
            "hits": record.hits,
            "joined": pilot.joined,
            "luck": pilot.luck,
        }

    record = "status hp_now sorties hours bursts hits losses victories joined luck awards"
    return ["id", *Profile.__struct_fields__, *record.split()], (
        row(each)
        for each in state.all(Pilot)
        if not each.stranger and has_heard_of(state, side, each.id)
    )


def _aircraft(campaign: Campaign, state: State, side: str | None) -> Table:
    rows, figures = [], dict[str, None]()
    for aircraft in (each for each in state.all(Aircraft) if not each.stranger):
        if not has_heard_of(state, side, aircraft.id):
            continue
        row: Row = {**msgspec.structs.asdict(aircraft), "delivered": aircraft.joined}
        if may_see(state, side, aircraft.id):
            system = game_called(aircraft.system)
            built = _as_settings(system.as_built(state, aircraft))
            figures.update(dict.fromkeys(built))
            faults = "; ".join(fault.text for fault in system.faults(state, aircraft))
            hp = system.hit_points(state, aircraft)
            row = {**built, **row, "hp_now": hp.left if hp else None, "faults": faults}
            row["hours"] = Fraction(aircraft.minutes, 60)
        else:
            row["status"] = "lost" if aircraft.status == "lost" else None
        rows.append(row)
    first, last = "id name side system type", "status hp_now faults sorties delivered hours"
    return list(dict.fromkeys([*first.split(), *figures, *last.split()])), rows


def _as_settings(as_built: dict[str, Any]) -> Row:
    """The undamaged figures, as `aircraft add --set` would take them."""
    figures = dict(as_built)
    figures.pop("title", None)
    if "seat_armour" in figures:
        figures["seat_armour"] = ", ".join(map(str, figures["seat_armour"])) or "none"
    return {key: value for key, value in figures.items() if isinstance(value, str | int)}


def _sorties(campaign: Campaign, state: State, side: str | None) -> Table:
    def row(sortie: Sortie) -> Row:
        found = msgspec.structs.asdict(sortie.briefing) | msgspec.structs.asdict(sortie)
        record = record_of(state, sortie)
        for camp in get_args(Camp):
            flights = [flight for flight in record.flights if flight.camp == camp]
            found[f"{camp}_side"] = "; ".join(dict.fromkeys(flight.side for flight in flights))
            found[f"{camp}_pilots"] = "; ".join(name_of(state, f.pilot) for f in flights)
            played = (f"{f.player} ({name_of(state, f.pilot)})" for f in flights if f.player)
            found[f"{camp}_players"] = "; ".join(played)
            found[f"{camp}_aircraft"] = len(flights)
            found[f"{camp}_downed"] = len(record.downed(camp))
        found["on_paper"] = sortie.recorded
        return found | {"first_event": sortie.id, "last_event": sortie.ended}

    columns = (
        "number date time name duty place over height weather system rounds minutes home_side"
        " home_pilots home_aircraft home_downed enemy_side enemy_pilots enemy_aircraft enemy_downed"
        " first_event last_event on_paper home_players enemy_players"
    )
    return columns.split(), map(row, state.all(Sortie))


def _victories(campaign: Campaign, state: State, side: str | None) -> Table:
    def rows(claim: Claim) -> Iterator[Row]:
        sortie, victim = state.get(Sortie, claim.sortie), state.get(Aircraft, claim.victim)
        flight = sortie.flight_of(claim.victim)
        for pilot in (state.get(Pilot, id) for id in claim.pilots):
            yield {
                "claim": claim.id,
                "date": sortie.date,
                "sortie": sortie.number,
                "pilot": pilot.name,
                "side": (sortie.flight_of(pilot.id) or pilot).side,
                "victim": victim.name,
                "victim_type": victim.type,
                "victim_pilot": flight and name_of(state, flight.pilot),
                "result": claim.result,
                "verdict": claim.verdict,
                "shared_among": claim.shared_among,
                "credit": claim.share,
            }

    columns = (
        "claim date sortie pilot side victim victim_type victim_pilot result verdict shared_among"
        " credit"
    )
    return columns.split(), chain.from_iterable(map(rows, state.all(Claim)))


def _rolls(campaign: Campaign, state: State, side: str | None) -> Table:
    def rows() -> Iterator[Row]:
        sorties = state.all(Sortie)[::-1]
        phrase = ""
        for entry in campaign.events(1, state.seq, types=[DiceRolled, DiceSealed, PhraseMixed]):
            if not isinstance(roll := entry.event, DiceRolled):
                phrase = roll.phrase if isinstance(roll, PhraseMixed) else ""
                continue
            if side is not None and tell(state, entry, side) is None:
                continue
            while sorties and (sorties[-1].ended or state.seq) < entry.command:
                sorties.pop()
            during = sorties and sorties[-1].id < entry.seq
            row = {
                "seq": entry.seq,
                "recorded": entry.at,
                "purpose": roll.purpose,
                "sortie": sorties[-1].number if during else None,
                "who": name_of(state, roll.who) if isinstance(roll.who, int) else "GM",
                "faces": "·".join(map(str, roll.faces or ())),
                "total": roll.total,
                "source": roll.source,
                "undone": is_undone(state, entry.command),
                "phrase": phrase if roll.source == "sealed" else "",
            }
            if is_own(state, entry, side):
                terms = (f"{m.label or spaced(m.rule)} {signed(m.value)}" for m in roll.modifiers)
                row |= {
                    "dice": str(roll.notation),
                    "result": roll.result,
                    "skill": roll.base,
                    "modifiers": "; ".join(terms),
                    "target": roll.target,
                    "margin": roll.margin,
                    "outcome": roll.outcome,
                }
            yield row

    columns = (
        "seq recorded sortie who purpose dice faces total result skill modifiers target margin"
        " outcome source undone phrase"
    )
    return columns.split(), rows()


TABLES: dict[str, Callable[[Campaign, State, str | None], Table]] = {
    "pilots": _pilots,
    "aircraft": _aircraft,
    "sorties": _sorties,
    "victories": _victories,
    "rolls": _rolls,
}
