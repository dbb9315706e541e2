"""Writing a pilot's character points to a GCS sheet, and knowing that sheet when it comes back.

GCS keeps whatever it finds under `third_party`, so a note there says what has been written.
"""

import json
from decimal import Decimal
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from tracker.core.campaign_info import CampaignInfo
from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.state import State
from tracker.importers.gcs import Character, is_character_file, read_character
from tracker.importers.upload import Upload
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.points import Ledger, points_of
from tracker.squadron.name_matching import Register

# Earlier versions of the format have no record of points.
FIRST_WITH_A_RECORD = 4

_Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Note(Struct, frozen=True):
    """Whose sheet it is, and all the `points` that one campaign has added to it.

    `shown` has the levels gained in that campaign which the sheet's own skills already include.
    """

    pilot: int
    points: _Count
    shown: dict[str, _Count] = {}


class _Parts(Struct):
    """All of a sheet that is written to."""

    version: Decimal
    total_points: Decimal = Decimal()
    points_record: list[Raw] | None = None
    third_party: dict[str, Raw] | None = None


class SheetCopy(NamedTuple):
    """A sheet's new text, and how many points were `added` to it."""

    text: str
    added: int


def with_points(state: State, pilot: Pilot, upload: Upload, when: str) -> SheetCopy:
    """The sheet with every point that is unspent or was exported, less those that it has.

    So a copy that was lost can be made again from the old sheet. `when` is the real time.
    """
    character, (text, _) = read_character(upload), upload.text("utf-8")
    parts = _parts_of(upload.name, text)
    if parts.version < FIRST_WITH_A_RECORD:
        raise Refused(
            f"{upload.name} is a version {parts.version} GCS file, which keeps no record of points",
            "open it in GCS 5 or later, save it again, and export to that file",
        )
    points = points_of(state, pilot.id)
    due = points.exported + max(points.unspent, 0)
    note = _note_in(state, upload.name, parts) or _first_note(state, pilot, upload, character)
    if note.pilot != pilot.id:
        owner = state.find(Pilot, note.pilot)
        raise Refused(
            f"{upload.name} is the sheet of {owner.name if owner else 'another pilot'}",
            f"choose that of {pilot.name}",
        )
    added = max(due - note.points, 0)
    notes = {**(parts.third_party or {})}
    notes[_key(state)] = _raw(Note(pilot.id, note.points + added, note.shown), 2)
    changes = {"third_party": Raw(_object(notes, 1))}
    if added:
        reason = f"Earned in {state.get(CampaignInfo).name}"
        entry = _raw({"when": when, "points": added, "reason": reason}, 2)
        # GCS lists the latest first.
        record = b",\n\t\t".join(map(bytes, (entry, *(parts.points_record or ()))))
        changes["total_points"] = Raw(f"{parts.total_points + added:f}")
        changes["points_record"] = Raw(b"[\n\t\t%b\n\t]" % record)
    whole = msgspec.json.decode(text, type=dict[str, Raw]) | changes
    return SheetCopy(_object(whole, 0).decode() + "\n", added)


def as_returned(state: State, upload: Upload, character: Character) -> Character | None:
    """If points were exported to this sheet, the pilot whom it now describes.

    His name, side and player are the campaign's, and the levels that he gained here stay his.
    """
    if _key(state).encode() not in upload.content:
        return None
    note = _note_in(state, upload.name, _parts_of(upload.name, upload.text("utf-8")[0]))
    if note is None or (pilot := state.find(Pilot, note.pilot)) is None:
        return None
    values = {key: value for key, value in character.values.items() if key != "player"}
    values |= {"name": pilot.name, "side": pilot.side}
    return _with_levels(state, pilot, Character(values, character.notes), note)


def with_levels_gained(state: State, upload: Upload, character: Character) -> Character:
    """A sheet that was never exported to does not take away what its pilot has bought here."""
    pilot = holder_of(state, Pilot, character.values["name"])
    if pilot is None:
        return character
    return _with_levels(state, pilot, character, _first_note(state, pilot, upload, character))


def check_replaceable(existing: Upload, sheet: Upload) -> None:
    """A copy of one character's sheet is never written over another's."""
    if is_character_file(existing):
        there, own = (read_character(each).values["name"] for each in (existing, sheet))
        if plain(there) != plain(own):
            raise Refused(f"{existing.name} is the sheet of {there}", "choose another name")


def _with_levels(state: State, pilot: Pilot, character: Character, note: Note) -> Character:
    values, notes = dict(character.values), list(character.notes)
    for skill, levels in state.get(Ledger, pilot.id).gained.items():
        if (ahead := levels - note.shown.get(skill, 0)) > 0:
            values[skill] += ahead
            notes.append(f"{pilot.name} keeps the +{ahead} to {skill.capitalize()} gained here.")
    return Character(values, notes)


def _first_note(state: State, pilot: Pilot, upload: Upload, character: Character) -> Note:
    """The sheet must bear his name, since he will take its skills when it comes back."""
    name = character.values["name"]
    named = holder_of(state, Pilot, name)
    if not (named or Register([pilot]).called(name)):
        raise Refused(
            f"{upload.name} is the sheet of {name}",
            f"choose that of {pilot.name}",
            "give it his name in GCS",
        )
    shown = {}
    for skill, levels in state.get(Ledger, pilot.id).gained.items():
        behind = max(getattr(pilot.profile, skill) - character.values[skill], 0)
        shown[skill] = max(levels - behind, 0)
    return Note((named or pilot).id, 0, shown)


def _key(state: State) -> str:
    return f"tracker:{state.get(CampaignInfo).campaign}"


def _parts_of(name: str, text: str) -> _Parts:
    try:
        parts = msgspec.json.decode(text, type=_Parts)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused(f"{name} is damaged ({error})", "save it again in GCS") from None
    if not (parts.total_points.is_finite() and abs(parts.total_points.adjusted()) < 12):
        raise Refused(f"{name} has no usable total of points", "save it again in GCS")
    return parts


def _note_in(state: State, name: str, parts: _Parts) -> Note | None:
    raw = (parts.third_party or {}).get(_key(state))
    try:
        return None if raw is None else msgspec.json.decode(raw, type=Note)
    except msgspec.DecodeError:
        raise Refused(
            f"In {name}, the note of the points that it was given is damaged",
            "choose an earlier copy",
        ) from None


def _raw(value: object, depth: int) -> Raw:
    """As GCS lays a value out, so many levels in."""
    text = json.dumps(msgspec.to_builtins(value), indent="\t", ensure_ascii=False)
    return Raw(text.replace("\n", "\n" + "\t" * depth))


def _object(members: dict[str, Raw], depth: int) -> bytes:
    """Each value keeps its bytes, so that nothing which is not ours is ever rewritten."""
    margin = b"\n" + b"\t" * depth
    lines = (b"\t%b: %b" % (msgspec.json.encode(key), bytes(raw)) for key, raw in members.items())
    return b"{%b%b%b}" % (margin, (b"," + margin).join(lines), margin)
