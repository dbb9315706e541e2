"""A form's fields, worked out from a command's typed fields, and reading them back."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from tracker.core.arguments import Argument, arguments_of
from tracker.core.errors import Refused
from tracker.core.phrasing import spaced
from tracker.importers.dates import parse_date
from tracker.squadron.sorties.weather import VISIBILITY
from tracker.web.request_context import whole_number

_INITIALS = {"dx", "iq", "ht", "hp", "fp", "dr", "ecm", "st"}
# What the forms for a sortie, a mission and a match-up call their conditions.
_CONDITIONS = {
    "over": "Flown over",
    "distance": "Miles to base",
    "enemy_distance": "Miles to the enemy's base",
    "sea": "Miles of sea on the way",
    "flak": "Flak over the target, 0 to 3",
    "run_in": "Rounds to the target",
    "height": "Height, in feet",
    "visibility": "Spotting penalty, if not the weather's",
    "time": "Take-off",
    "ours": "Our aircraft",
    "radar": "Sides with ground radar",
    "target": "Target, for a raid",
    "allies": "Allies of the home side",
}


@dataclass(frozen=True)
class Field(Argument):
    """An argument as an input. Its `name` is a dotted path into the command.

    With `among`, only those pilots, aircraft or names are offered.
    """

    label: str = ""
    value: Any = None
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
    """Nested structs are laid out flat, and what no input can hold is left out.

    `start` has values to begin from, as a struct or a dict.
    """
    for each in arguments_of(shape):
        if isinstance(start, Mapping):
            value = start.get(each.name, each.default)
        else:
            value = getattr(start, each.name, each.default)
        if each.struct:
            for part in fields_of(each.struct, value, f"{prefix}{each.name}."):
                yield _to_edit(part) if each.ask.edits else part
        elif each.kind:
            yield _field(prefix + each.name, each, value)


def _to_edit(field: Field) -> Field:
    """Any figure may be the one to change, so none is folded away. An empty one has no default."""
    required = field.required or (field.kind == "number" and not field.nullable)
    return replace(field, ask=replace(field.ask, folded=False), required=required)


def can_be_filled_in(shape: type[msgspec.Struct]) -> bool:
    """Whether there is an input for everything that it requires."""
    return all(
        can_be_filled_in(each.struct) if each.struct else each.kind or not each.required
        for each in arguments_of(shape)
    )


def _field(name: str, argument: Argument, value: Any) -> Field:
    leaf, is_tick = argument.name, argument.kind == "tick"
    label = leaf.upper() if leaf in _INITIALS else spaced(leaf).capitalize()
    field = Field(**vars(argument), label=argument.ask.label or label, value=value)
    if is_tick and field.nullable:
        # A tick cannot be left open.
        field = replace(field, kind="choice", choices=(True, False))
    return replace(field, name=name, required=field.required and not (field.nullable or is_tick))


def of_a_briefing(fields: Iterable[Field]) -> list[Field]:
    """The fields under the usual labels of a sortie's conditions, with the weathers suggested."""
    labelled = (replace(each, label=_CONDITIONS.get(each.name, each.label)) for each in fields)
    return [replace(f, choices=tuple(VISIBILITY)) if f.name == "weather" else f for f in labelled]


def filled(fields: Iterable[Field], form: "MultiDict[str, str]") -> dict[str, Any]:
    """What was sent, nested as the command is."""
    values: dict[str, Any] = {}
    for each in fields:
        within = values
        for parent in each.name.split(".")[:-1]:
            within = within.setdefault(parent, {})
        if (value := each.read(form)) is not msgspec.NODEFAULT:
            within[each.leaf] = value
    return values
