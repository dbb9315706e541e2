"""A pilot from a GCS (GURPS Character Sheet) file."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, get_args

from tracker.core.command import Run
from tracker.core.errors import UPGRADE, Refused
from tracker.core.names import plain
from tracker.core.phrasing import because, figure, listed, signed
from tracker.core.remedy import Draft
from tracker.importers.cells import text_of
from tracker.importers.upload import Upload
from tracker.squadron.model.trait import LuckLevel
from tracker.squadron.pilots.traits import luck_named

VERSIONS = range(2, 6)

_BY_HAND = Run("add the pilot by hand", Draft("pilot add"))

Node = dict[str, Any]

# G: what each attribute starts from. The others start from 10.
_BASES = {"per": "iq", "will": "iq", "hp": "st", "fp": "ht", "vision": "per"}
# G: the level that one point buys, relative to the attribute (B170).
_ONE_POINT = {"e": 0, "a": -1, "h": -2, "vh": -3}


@dataclass(frozen=True)
class _Wanted:
    """A skill, patterns for the specialties that suit a pilot, best first, and its default (G)."""

    name: str
    specialties: tuple[str, ...]
    attribute: str
    penalty: int


_PLANE = "(airplane|aeroplane|aircraft|plane|fighter)"
_SKILLS = (
    _Wanted("Piloting", (f"light {_PLANE}", f"high.?perf.* {_PLANE}", _PLANE, "^$"), "iq", -6),
    _Wanted(
        "Tactics", (r"\bair(?!borne|mobile)|aerial|aviation|dog.?fight|fighter", "^$"), "iq", -6
    ),
    _Wanted("Gunner", (r"machine.?gun|\bmgs?\b", "cannon", "^$"), "dx", -4),
    _Wanted("Parachuting", ("^$",), "dx", -4),
)


@dataclass(frozen=True)
class Character:
    """`values` are fields of a pilot's sheet, and `notes` say where they came from."""

    values: dict[str, Any]
    notes: list[str]


def is_character_file(upload: Upload) -> bool:
    opening = upload.content[:200].translate(None, b"\x00\xef\xbb\xbf\xfe\xff").lstrip()
    return upload.name.lower().endswith(".gcs") or bool(re.match(rb'\{\s*"', opening))


def read_character(upload: Upload, encoding: str | None = None) -> Character:
    text, guess = upload.text(encoding)
    sheet = _Sheet(upload.name, _document(upload.name, text))
    profile = _node(sheet.document, "profile")
    name, notes = _text(profile, "name"), [guess] if guess else []
    if not name:
        name = text_of(PurePosixPath(upload.name).stem.replace("_", " "))
        notes.append(f"{upload.name} gives no name, so the pilot is called {name}.")
    values: dict[str, Any] = {"name": name}
    values |= {key: sheet.attribute(key) for key in ("dx", "iq", "per", "ht", "hp", "fp")}
    sources = []
    for wanted in _SKILLS:
        values[wanted.name.lower()], source = sheet.skill(wanted)
        sources.append(source)
    values["acute_vision"] = sheet.acute_vision()
    # G: Enhanced Time Sense includes Combat Reflexes (B52).
    quick = [*sheet.traits("combat reflexes"), *sheet.traits("enhanced time sense")]
    values["combat_reflexes"] = any(enabled for _, enabled in quick)
    values["luck"] = sheet.luck()
    if plain(player := _text(profile, "player_name")) not in ("", "npc"):
        values["player"] = player
    notes.append(f"{name}: {'; '.join(sources)}.")
    if sheet.worked_out:
        notes.append(
            f"{name}: the file has no saved value for {listed(sheet.worked_out)}, so the points"
            " spent were used, without any bonus from traits."
        )
    return Character(values, notes + [f"{name}: {remark}" for remark in sheet.remarks])


def _document(name: str, text: str) -> Node:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refused(
            f"{name} is not a GCS file, or is damaged at line {error.lineno}: save it again in GCS."
        ) from None
    except (RecursionError, ValueError):
        document = None
    version = _number(document.get("version")) if isinstance(document, dict) else None
    if version is None:
        raise Refused(f"{name} is not a GCS character file: save the character in GCS.")
    if version < VERSIONS[0]:
        too_old = f"{name} is a version {version} GCS file, which is too old"
        raise Refused(too_old, "open it in a newer GCS and save it again", _BY_HAND)
    if version > VERSIONS[-1]:
        raise Refused(
            f"{name} is a version {version} GCS file, and this tracker reads versions"
            f" {VERSIONS[0]} to {VERSIONS[-1]}",
            UPGRADE,
            _BY_HAND,
        )
    if document.get("type", "character") != "character" or not _nodes(document, "attributes"):
        raise Refused(
            f"{name} has no attributes, so it is not a character: choose a .gcs character sheet."
        )
    return dict(document)


class _Sheet:
    def __init__(self, file: str, document: Node) -> None:
        self.document = document
        self.worked_out: dict[str, None] = {}
        self.remarks: list[str] = []
        self._file = file
        self._attributes = {
            _text(each, "attr_id").lower(): each for each in _nodes(document, "attributes")
        }

    def attribute(self, key: str) -> int:
        node = self._attributes.get(key, {})
        if (saved := self._figure(_node(node, "calc"), "value", key)) is not None:
            return saved
        self.worked_out["Per" if key == "per" else key.upper()] = None
        base = self.attribute(_BASES[key]) if key in _BASES else 10
        return base + (self._figure(node, "adj", key) or 0)

    def skill(self, wanted: _Wanted) -> tuple[int, str]:
        """The level to fly with, and in words where it came from."""
        known = []
        for node, enabled in _walk(_nodes(self.document, "skills")):
            title = re.fullmatch(r"([^(/]*)(?:/TL[^ (]*)? ?(?:\((.*)\))?", _text(node, "name"))
            if enabled and title and plain(title[1]).rstrip(".") == plain(wanted.name):
                parts = (
                    _text(node, "specialization") or title[2],
                    _text(node, "optional_specialization"),
                )
                specialty = ", ".join(filter(None, parts))
                if (level := self._level(node, wanted.name)) is not None:
                    known.append((level, specialty))
        if not known:
            level = self.attribute(wanted.attribute) + wanted.penalty
            default = f"{wanted.attribute.upper()}{signed(wanted.penalty)}"
            return level, f"{wanted.name} {figure(level)} by default ({default})"
        fits = ([k for k in known if re.search(each, plain(k[1]))] for each in wanted.specialties)
        suited = next(filter(None, fits), None)
        level, specialty = max(suited or known)
        if not suited:
            self.remarks.append(
                f"{wanted.name} ({specialty}) is not the specialty of air combat, and was taken at"
                " its full level: lower it if it should not count."
            )
        return level, f"{wanted.name}{because(specialty)} {figure(level)}"

    def traits(self, name: str) -> list[tuple[Node, bool]]:
        return [(node, on) for node, on in self._traits() if plain(_text(node, "name")) == name]

    def luck(self) -> LuckLevel:
        """The best that is enabled. The level may be in the trait's name, or be a modifier."""
        levels: list[LuckLevel] = ["none"]
        for node, enabled in self._traits():
            name = _text(node, "name")
            if enabled and "luck" in plain(name) and (level := luck_named(name)):
                chosen = [
                    _text(each, "name") for each, on in _walk(_nodes(node, "modifiers")) if on
                ]
                levels += [level, *filter(None, map(luck_named, chosen))]
                if others := [each for each in chosen if each and not luck_named(each)]:
                    self.remarks.append(f"{name} is taken without its {listed(others)}.")
        return max(levels, key=get_args(LuckLevel).index)

    def _traits(self) -> Iterator[tuple[Node, bool]]:
        return _walk(_nodes(self.document, "traits") or _nodes(self.document, "advantages"))

    def acute_vision(self) -> int:
        """Vision already includes the trait, so the two are never added together."""
        traits = self.traits("acute vision")
        levels = sum(self._trait_level(node) or 0 for node, on in traits if on)
        vision = self._figure(_node(self._attributes.get("vision", {}), "calc"), "value", "vision")
        if vision is None:
            return levels
        per = self.attribute("per")
        levels = levels if traits else max(vision - per, 0)
        if per + levels != vision:
            self.remarks.append(
                f"Vision is {vision} in the file, and spotting uses {per + levels}."
            )
        return levels

    def _trait_level(self, trait: Node) -> int | None:
        """Newer sheets save it with any bonus, beside the levels that were bought."""
        now = self._figure(_node(trait, "calc"), "current_level", _text(trait, "name"))
        return self._figure(trait, "levels", _text(trait, "name")) if now is None else now

    def _level(self, skill: Node, name: str) -> int | None:
        saved = self._figure(_node(skill, "calc"), "level", name)
        if saved is not None:
            # GCS saves a level of 0 or less for a skill that cannot be used.
            return saved if saved > 0 else None
        attribute, _, difficulty = _text(skill, "difficulty").lower().partition("/")
        points = self._figure(skill, "points", name) or 0
        if points < 1 or difficulty not in _ONE_POINT or attribute not in self._attributes:
            return None
        self.worked_out[name] = None
        bought = points // 4 + 1 if points >= 4 else int(points >= 2)
        return self.attribute(attribute) + _ONE_POINT[difficulty] + bought

    def _figure(self, node: Node, key: str, what: str) -> int | None:
        number = _number(node.get(key))
        if number is None and node.get(key) not in (None, ""):
            raise Refused(f"{self._file}: the {key} of {what} is no number: save it again in GCS.")
        return number


def _walk(nodes: list[Node]) -> Iterator[tuple[Node, bool]]:
    """Everything but the containers, and whether it and all that contain it are enabled."""
    stack = [(node, True) for node in nodes]
    while stack:
        node, enabled = stack.pop()
        enabled = enabled and node.get("disabled") is not True
        if children := _nodes(node, "children"):
            stack += [(child, enabled) for child in children]
        else:
            yield node, enabled


def _node(parent: Node, key: str) -> Node:
    value = parent.get(key)
    return value if isinstance(value, dict) else {}


def _nodes(parent: Node, key: str) -> list[Node]:
    value = parent.get(key)
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _text(parent: Node, key: str) -> str:
    """With each placeholder, such as @Type@ or @Type|choice|choice@, filled in or left out."""

    def filled(placeholder: re.Match[str]) -> str:
        given = _node(parent, "replacements")
        label = placeholder[1].partition("|")[0].strip()
        alike = (text for key, text in given.items() if key.partition("|")[0] == label)
        return str(given.get(placeholder[1], next(alike, "")))[:100]

    value = parent.get(key)
    return text_of(re.sub("@([^@]+)@", filled, value[:1000])) if isinstance(value, str) else ""


def _number(value: object) -> int | None:
    """GURPS rounds down. Version 2 writes some numbers as text."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        return math.floor(float(value))
    except (ValueError, OverflowError):
        return None
