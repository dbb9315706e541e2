"""A form's fields, worked out from a command's typed fields, and reading them back."""

import datetime
import types
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from werkzeug.datastructures import MultiDict

from tracker.core import limits
from tracker.core.errors import Refused
from tracker.core.phrasing import spaced
from tracker.importers.dates import parse_date
from tracker.web.request_context import whole_number

Kind = Literal[
    "text", "note", "number", "tick", "date", "time", "choice", "pilot", "aircraft", "unit"
]

_INITIALS = {"dx", "iq", "ht", "hp", "fp", "dr", "ecm", "st"}


class Unfillable(TypeError):
    """No form can fill in a value of this type."""


@dataclass(frozen=True)
class Field:
    """`name` is a dotted path into the command. `choices` of a pilot are words such as "gm".

    With `among`, only those pilots, aircraft or names are offered.
    """

    name: str
    kind: Kind
    label: str = ""
    value: Any = None
    required: bool = False
    nullable: bool = False
    several: bool = False
    choices: tuple[Any, ...] = ()
    least: float | None = None
    most: float | None = None
    among: tuple[tuple[int | str, str], ...] = ()

    @property
    def leaf(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def ticks(self) -> list[tuple[Any, str]]:
        return [*((choice, spaced(str(choice))) for choice in self.choices), *self.among]

    def read(self, form: "MultiDict[str, str]") -> Any:
        """The value that was sent, or NODEFAULT to leave it to the command."""
        texts = [text.strip().replace("\r\n", "\n") for text in form.getlist(self.name)]
        if self.kind == "tick":
            return any(texts)
        if self.several:
            parts = (part.strip() for text in texts for part in text.split(","))
            return [self._parsed(part) for part in parts if part]
        if texts and texts[0]:
            return self._parsed(texts[0])
        if self.required:
            raise Refused(f"“{self.label}” is empty: fill it in.")
        return None if self.nullable else msgspec.NODEFAULT

    def _parsed(self, text: str) -> Any:
        for choice in self.choices:
            if str(choice) == text:
                return choice
        if self.kind in ("number", "pilot", "aircraft", "unit"):
            return whole_number(text, f"“{self.label}”")
        return parse_date(text).isoformat() if self.kind == "date" else text


def fields_of(shape: type[msgspec.Struct], start: Any = None, prefix: str = "") -> Iterator[Field]:
    """Nested structs are laid out flat. `start` has values to begin from, as a struct or a dict."""
    hints = get_type_hints(shape, include_extras=True)
    for each in msgspec.structs.fields(shape):
        hint, name = hints[each.name], prefix + each.encode_name
        default = None if each.default is msgspec.NODEFAULT else each.default
        if isinstance(start, Mapping):
            value = start.get(each.name, default)
        else:
            value = getattr(start, each.name, default)
        if isinstance(hint, type) and issubclass(hint, msgspec.Struct):
            yield from fields_of(hint, value, f"{name}.")
            continue
        try:
            field = _field(name, hint)
        except Unfillable:
            if each.required:
                raise
            continue
        required = each.required and not field.nullable and field.kind != "tick"
        label = each.name.upper() if each.name in _INITIALS else spaced(each.name).capitalize()
        yield replace(field, label=label, value=value, required=required)


def labelled(
    fields: Iterable[Field], labels: Mapping[str, str], **suggested: Iterable[str]
) -> list[Field]:
    """The fields under a page's own labels, and with the values `suggested` for any of them."""
    return [
        replace(
            each,
            label=labels.get(each.name, each.label),
            choices=tuple(suggested.get(each.name, each.choices)),
        )
        for each in fields
    ]


def filled(fields: Iterable[Field], form: "MultiDict[str, str]") -> dict[str, Any]:
    """What was sent, nested as the command is."""
    values: dict[str, Any] = {}
    for field in fields:
        within = values
        for parent in field.name.split(".")[:-1]:
            within = within.setdefault(parent, {})
        if (value := field.read(form)) is not msgspec.NODEFAULT:
            within[field.leaf] = value
    return values


def _field(name: str, hint: Any) -> Field:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _annotated(_field(name, parts[0]), hint)
    if origin in (Union, types.UnionType):
        return _either(name, parts)
    if origin is Literal:
        return Field(name, "choice", choices=parts)
    if origin is tuple and parts[1:] == (...,):
        item = _field(name, parts[0])
        if not item.several:
            return replace(item, several=True)
    kinds: dict[Any, Kind] = {bool: "tick", int: "number", str: "text", datetime.date: "date"}
    if hint not in kinds:
        raise Unfillable(name)
    return Field(name, kinds[hint])


def _annotated(field: Field, hint: Any) -> Field:
    if hint == limits.TimeOfDay:
        return replace(field, kind="time")
    for mark in get_args(hint)[1:]:
        if mark in ("pilot", "aircraft"):
            field = replace(field, kind=mark)
        elif isinstance(mark, msgspec.Meta) and field.kind == "number":
            field = replace(field, least=mark.ge, most=mark.le)
        elif isinstance(mark, msgspec.Meta) and mark.max_length == limits.NOTE_LENGTH:
            field = replace(field, kind="note")
    return field


def _either(name: str, hints: tuple[Any, ...]) -> Field:
    ways = [_field(name, hint) for hint in hints if hint is not type(None)]
    main = next((way for way in ways if way.kind != "choice"), ways[0])
    choices = tuple(choice for way in ways for choice in way.choices)
    if main.kind == "tick":
        # A tick cannot be left open.
        return Field(name, "choice", choices=(True, False), nullable=True)
    return replace(main, choices=choices, nullable=type(None) in hints)
