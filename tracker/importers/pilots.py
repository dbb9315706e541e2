"""Pilots from spreadsheets and character files."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Unpack

from msgspec.structs import asdict, fields, replace

from tracker.core.errors import Refused
from tracker.core.limits import checked, converted
from tracker.core.names import plain
from tracker.core.phrasing import listed, some, spaced
from tracker.core.remedy import Advice, Give
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.importers.cells import quoted, text_of, whole_number, yes_or_no
from tracker.importers.gcs import is_character_file, read_character
from tracker.importers.gcs_points import as_returned, with_levels_gained
from tracker.importers.headings import SIDE, Columns
from tracker.importers.paper import records
from tracker.importers.paper.fates import is_a_status
from tracker.importers.plan import (
    Difference,
    ImportPlan,
    Listed,
    Progress,
    Roster,
    blaming,
    no_progress,
)
from tracker.importers.spreadsheet import Row
from tracker.importers.upload import Upload
from tracker.squadron.importing import ImportPilots, LuckGiven, Revision
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.player import Applicant, own_pilots
from tracker.squadron.model.trait import LuckLevel
from tracker.squadron.pilots.attendance import known_player
from tracker.squadron.pilots.profiles import AddPilot, with_rank_apart
from tracker.squadron.pilots.quality import QUALITIES, skills_of
from tracker.squadron.pilots.successors import OfferCharacter
from tracker.squadron.pilots.thresholds import ranks_of
from tracker.squadron.pilots.titles import title_meant
from tracker.squadron.pilots.traits import luck_named
from tracker.squadron.sorties.paper.brought_forward import PilotRecord

_SYNONYMS = {
    "name": ("pilot name", "character name", "pilot", "character", "airman", "names", "pilots"),
    "side": SIDE,
    "piloting": ("piloting skill", "pilot skill", "flying", "flying skill", "pil"),
    "tactics": ("tactics skill", "tactic", "tac"),
    "gunner": ("gunner skill", "gunnery", "gunnery skill", "shooting", "guns", "gun"),
    "parachuting": ("parachuting skill", "parachute", "para"),
    "dx": ("dexterity", "dex"),
    "iq": ("intelligence", "int"),
    "per": ("perception", "perc"),
    "ht": ("health",),
    "hp": ("hit points",),
    "fp": ("fatigue points", "fatigue"),
    "table_dice": ("real dice", "physical dice", "own dice"),
    "squadron": ("sqn", "sqdn", "unit", "staffel"),
    "player": ("player name", "played by"),
    "callsign": ("nickname", "alias"),
}
_NAME_PARTS = {
    "first_name": ("given name", "forename", "first"),
    "surname": ("last name", "family name", "last"),
}
_DEFAULTS = {each.name: each.default for each in fields(Profile)}
_SHEET = {key: _SYNONYMS.get(key, ()) for key in _DEFAULTS} | _NAME_PARTS | {"luck": ("lucky",)}
COLUMNS = Columns("pilot", _SHEET, ("name", "surname"))
_QUALITIES = {"green": "green", "regular": "blue", "veteran": "orange", "ace": "orange"}


@dataclass(frozen=True)
class Recruit(Listed):
    """A pilot in a file."""

    profile: Profile
    record: PilotRecord
    luck: LuckLevel | None = None
    # Whether it is a sheet to which this campaign exported points, and so is meant to update.
    returned: bool = False


def read_pilots(
    uploads: Iterable[Upload],
    *,
    side: str | None = None,
    state: State | None = None,
    **how: Unpack[records.Reading],
) -> Roster[Recruit]:
    """`side` is for whoever has none in the file. The `state` knows a sheet that comes back."""
    roster: Roster[Recruit] = Roster()
    for upload in uploads:
        if is_character_file(upload):
            character = read_character(upload, how.get("encoding"))
            returned = state and as_returned(state, upload, character)
            if state:
                character = returned or with_levels_gained(state, upload, character)
            with blaming(upload.name):
                recruit = _recruit(upload.name, dict(character.values), side, {})
                roster.enter(dataclasses.replace(recruit, returned=bool(returned)))
            roster.notes += character.notes
        else:
            table = records.read_roster(upload, COLUMNS, records.PILOT_COLUMNS, side, how)
            roster.enter_table(table, lambda r: _recruit(r.place, _values(r), side, r.cells))
    return roster


def offer_from(state: State, player: str, upload: Upload) -> OfferCharacter:
    """The command by which a player brings the character in her GCS file."""
    if not is_character_file(upload):
        raise Refused(f"{upload.name} is not a character's file", "choose one that GCS has saved")
    side = own_pilots(state, known_player(state, player))[-1].side
    (recruit,) = read_pilots([upload], side=side).entries.values()
    return OfferCharacter(player, Applicant(recruit.profile, recruit.luck or "none"))


def plan_pilots(
    state: State, roster: Roster[Recruit], *, update: bool = False, progress: Progress = no_progress
) -> ImportPlan:
    """Pilots who are there already stay as they are, or with `update` take what the file gives."""
    way_out = Advice("To take the file's values", Give("update", words="import it with {}"))
    plan = ImportPlan(("pilot", "pilots"), way_out, roster.ignored, list(roster.notes))
    added, updated, brought, kept, rehearsal = [], [], [], [], Sandbox(state)
    luck: list[LuckGiven] = []
    sides = plan.spell_sides(state, (each.profile.side for each in roster.entries.values()))
    for done, (recruit, pilot) in enumerate(roster.paired(state, Pilot)):
        progress(done, len(roster.entries))
        profile = replace(recruit.profile, side=sides[recruit.profile.side])
        given = recruit.given
        if pilot is None or plain(pilot.name) != plain(profile.name):
            profile = with_rank_apart(state, profile)
            given += ("rank",) if profile.rank else ()
        record = replace(recruit.record, name=profile.name)
        record = records.with_known_awards(state, profile.side, record)
        if pilot is None:
            with blaming(recruit.place):
                rehearsal.execute_unchecked(AddPilot(profile))
            added.append(profile)
            brought += [] if record == PilotRecord(record.name) else [record]
            luck += _luck_to_give(recruit, profile.name, "none")
            plan.add(profile.name, recruit.defaults)
            continue
        plan.note_rename(recruit, pilot.name)
        filed = {key: value for key, value in asdict(profile).items() if key in given}
        on_sheet = Difference.between(asdict(pilot.profile), filed)
        record, in_record = records.compared(state, pilot, record, given)
        if in_record and pilot.last_flown:
            kept.append(pilot.name)
            in_record = []
        new_luck = _luck_to_give(recruit, pilot.name, pilot.luck)
        differing = (
            on_sheet + in_record + [Difference("luck", pilot.luck, each.level) for each in new_luck]
        )
        if not differing:
            plan.unchanged.append(pilot.name)
        elif not (update or recruit.returned):
            plan.differing[pilot.name] = differing
        else:
            plan.updated[pilot.name] = differing
            luck += new_luck
            brought += [record] if in_record else []
            if on_sheet:
                sheet = replace(pilot.profile, **{each.field: each.file for each in on_sheet})
                updated.append(Revision(pilot.id, sheet))
                with blaming(recruit.place):
                    rehearsal.execute_unchecked(updated[-1].command())
    if kept:
        plan.notes.append(
            f"Those who have flown here keep the record that they have: {some(kept)}."
        )
    _note_ranks(state, added, plan)
    if lucky := [f"{each.name} ({each.level})" for each in luck if each.level != "none"]:
        plan.notes.append(f"With Luck: {some(lucky)}.")
    if added or updated or brought or luck:
        plan.command = ImportPilots(tuple(added), tuple(updated), tuple(brought), tuple(luck))
    return plan


def _luck_to_give(recruit: Recruit, name: str, has: LuckLevel) -> list[LuckGiven]:
    return [LuckGiven(name, recruit.luck)] if recruit.luck and recruit.luck != has else []


def _note_ranks(state: State, profiles: list[Profile], plan: ImportPlan) -> None:
    for side in dict.fromkeys(profile.side for profile in profiles):
        ladder = ranks_of(state, side)
        ranks = dict.fromkeys(each.rank for each in profiles if each.side == side and each.rank)
        if strange := [rank for rank in ranks if not title_meant(rank, ladder)]:
            plan.notes.append(
                f"No promotion is proposed from these ranks of {side}: {some(strange)}."
            )


def _values(row: Row) -> dict[str, Any]:
    cells = {key: text for key, text in row.cells.items() if key in _SHEET}
    first, surname = cells.pop("first_name", ""), cells.pop("surname", "")
    name = cells.pop("name", "")
    # Beside a Surname column, Name may hold either the whole name or the rest of it.
    if name and surname and plain(surname) not in plain(name):
        name = f"{name} {surname}"
    elif name and first and plain(first) not in plain(name):
        name = f"{first} {name}"
    if not (name := name or f"{first} {surname}".strip()):
        raise Refused("the name is empty: fill it in, or delete the row.")
    if len(row.cells) == 1 and is_a_status(name):
        raise Refused(f"{quoted(name)} heads those under it: say it in a column Status instead.")
    return {"name": name} | {key: _value(key, text) for key, text in cells.items()}


def _luck(text: str) -> LuckLevel:
    try:
        return luck_named(text) or ("lucky" if yes_or_no(text, "luck") else "none")
    except Refused:
        raise Refused(
            f"luck is {quoted(text)}: write yes, no, extraordinary or ridiculous."
        ) from None


def _value(key: str, text: str) -> object:
    if key == "luck":
        return _luck(text)
    if isinstance(_DEFAULTS[key], bool):
        return yes_or_no(text, spaced(key))
    if isinstance(_DEFAULTS[key], int):
        return whole_number(text, spaced(key))
    if key != "quality":
        return text
    quality = _QUALITIES.get(plain(text), plain(text))
    if quality not in _QUALITIES.values():
        raise Refused(
            f"quality is {quoted(text)}: write {listed(QUALITIES, 'or')}, or a Dirtside colour."
        )
    return quality


def _recruit(
    place: str, values: dict[str, Any], side: str | None, cells: dict[str, str]
) -> Recruit:
    """The `values` are its sheet, and any record is in the `cells`."""
    defaults: dict[str, object] = {}
    luck = values.pop("luck", None)
    if "side" not in values:
        if not side:
            raise Refused(f"{quoted(values['name'])} has no side", Give("side"))
        defaults["side"] = text_of(side)
    quality = plain(cells.get("quality", ""))
    usual = _DEFAULTS | skills_of(quality) if quality in QUALITIES else _DEFAULTS
    # A missing rank or trait is simply not there, so only the figures count as defaults taken.
    defaults |= {
        key: value
        for key, value in usual.items()
        if key not in values and key not in ("name", "side") and value
    }
    who = quoted(values["name"])
    profile = checked(converted(defaults | values, Profile, who), who)
    record, supposed = records.pilot_record(profile.name, profile.hp, cells)
    defaults |= {"wounds": record.wounds} if supposed else {}
    given = (*values, *(key for key in cells if key in records.PILOT_COLUMNS))
    return Recruit(place, profile.name, given, defaults, profile, record, luck)
