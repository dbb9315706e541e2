"""The catalogue of guns, aircraft types and names, with a GM's own TOML over it."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.importers.toml_text import read_toml, toml_text
from tracker.squadron.game import Catalogue

OWN_FILE = "catalogue.toml"
LARGEST_FILE = 1_000_000


def load_catalogue(own: Iterable[Path] = ()) -> Catalogue:
    """Later files add entries, or replace those of the same name."""
    book = msgspec.json.decode(_built_in(), type=dict[str, Any])
    for path in own:
        try:
            with path.open("rb") as file:
                extend(book, file.read(LARGEST_FILE + 1), str(path))
        except OSError as error:
            raise Refused(f"{path} cannot be read ({error.strerror}): check the name.") from None
    _link_nations(book)
    return book


@cache
def _built_in() -> bytes:
    """Parsed once, and kept as JSON: decoding that is the quickest way to a fresh copy."""
    text = files(__package__).joinpath(OWN_FILE).read_text(encoding="utf-8")
    return msgspec.json.encode(tomllib.loads(text))


def nation_fault(book: Catalogue, type: str, nation: str) -> str | None:
    """What is wrong if a type's nation is not in the catalogue. Its figures are still good."""
    if not nation or nation in book["nation"]:
        return None
    return (
        f"The type {type} has the unknown nation {nation[:40]!r}: choose"
        f" {listed(book['nation'], 'or')}, or add a [nation.NAME] with its side."
    )


def _link_nations(book: dict[str, Any]) -> None:
    """A nation may come in a later file than its type, so this waits for the last."""
    nations = {plain(key): key for key in book["nation"]}
    for type in book["type"].values():
        if isinstance(nation := type.get("nation"), str) and nation not in book["nation"]:
            type["nation"] = nations.get(plain(nation), nation)
    for key, nation in book["nation"].items():
        nation.setdefault("side", key)


def own_catalogue(campaign: str) -> list[Path]:
    """The GM's file, which is the one beside the campaign."""
    beside = Path(OWN_FILE) if "://" in campaign else Path(campaign).parent / OWN_FILE
    return [beside] if beside.is_file() else []


def extend(book: dict[str, Any], content: bytes, name: str) -> None:
    """An entry with `like = "other"` starts from that other's figures."""
    text = toml_text(content, name, most=LARGEST_FILE, what="a catalogue")
    for section, entries in read_toml(text, name).items():
        if section not in book or not isinstance(entries, dict):
            sections = listed((f"[{each}.NAME]" for each in book), "or")
            raise Refused(f"{name} has {section!r} at its top: begin each entry with {sections}.")
        for key, entry in entries.items():
            if not isinstance(entry, dict):
                raise Refused(f"In {name}, {key!r} needs a heading: [{section}.NAME].")
            like = entry.pop("like", None)
            if like is not None and (not isinstance(like, str) or like not in book[section]):
                known = listed(book[section])
                raise Refused(f"In {name}, {key} is like {like!r}: choose from {known}.")
            model = book[section][like] if like else {}
            inherited = {k: v for k, v in model.items() if k not in ("title", "name")}
            book[section][key] = {**inherited, **entry}
