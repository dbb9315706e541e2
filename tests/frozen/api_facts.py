"""What a Python program relies on: the public names, their members and their signatures."""

import inspect
import types
import typing
from typing import Annotated, Literal, Union, get_args, get_origin

import msgspec

from tests.frozen.snapshot import requires
from tracker import api

MODULES = (api, api.commands, api.events, api.tables)
# The public members of each class besides its fields. docs/python-api.md lists the same.
MEMBERS = {
    "Campaign": (
        "create open close __enter__ __exit__ name backup_before_upgrade execute transaction state"
        " events command_at lines checkpoint waiting rebuild backup session"
    ),
    "Transaction": "execute reveal",
    "Seat": "__init__ board feed options awaited submit answer",
    "Catalogue": "__init__ types design flights stranger theatre",
    "Refused": "reason remedies",
    "Entry": "mentions",
    "Event": "words",
    "Verdict": "ok words",
    "Salvaged": "events",
    "Checkpoint": "__str__",
    "Delivery": "of",
    "Pattern": "of",
    "AddFlights": "assignments",
    "DiceRolled": "result",
}
# Set on an instance, where no signature shows them. tests/api reads each one.
ATTRIBUTES = {
    "State": "seq",
    "Transaction": "state",
    "DiceMissing": "wanted",
    "Unverified": "verdict",
}
# Programs read these and never build them, so a field may be added anywhere.
ONLY_READ = (
    api.Board,
    api.AircraftCard,
    api.Casualty,
    api.Engagement,
    api.Gauge,
    api.FeedLine,
    api.Option,
    api.Reply,
    api.WayHome,
    api.Run,
    api.Give,
    api.Omit,
    api.Amend,
    api.Action,
    api.Draft,
    api.Odds,
    api.SideOdds,
    api.FlightOdds,
    api.Estimate,
    api.ImportPreview,
    api.WebhookStatus,
    api.Phrase,
    api.RollerStandings,
    api.Event,
    api.Entry,
    api.Outcome,
    api.Waiting,
    api.WantedRoll,
    api.Order,
    api.Verdict,
    api.Fault,
    api.Note,
    api.RollCounts,
    api.Salvaged,
    api.Restored,
    api.Backups,
    api.Backup,
    api.events.Course,
    api.events.Route,
    api.events.Plan,
    api.events.RepeatedRoll,
    api.events.WarStanding,
    api.events.Kept,
    api.events.Modifier,
    api.events.Moment,
)


def names_in(module):
    return {name for name in vars(module) if not name.startswith("_")}


def public_names():
    return {
        f"{module.__name__}.{name}".removeprefix("tracker."): getattr(module, name)
        for module in MODULES
        for name in names_in(module)
    }


def api_facts():
    names = public_names()
    spelling = Spelling({thing: path.rpartition(".")[2] for path, thing in names.items()})
    facts = set()
    for path, thing in names.items():
        if inspect.isclass(thing):
            facts.update(_class(path, thing, spelling))
        elif inspect.isfunction(thing):
            facts.update(_function(path, thing, spelling))
        else:
            facts.add(f"{path}: {type(thing).__name__}")
    return facts


class Spelling:
    """Types by their public names, so that moving or renaming what is behind one is no change."""

    def __init__(self, public):
        self.public = public

    def choices(self, hint):
        origin, args = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self.choices(args[0])
        if origin in (Union, types.UnionType):
            return [choice for each in args for choice in self.choices(each)]
        if origin is Literal:
            return [repr(each) for each in args]
        if origin:
            return [f"{origin.__name__}[{', '.join(map(self.whole, args))}]"]
        return [self._plain(hint)]

    def whole(self, hint):
        return " | ".join(sorted(self.choices(hint)))

    def _plain(self, hint):
        if isinstance(hint, list):
            return f"[{', '.join(map(self.whole, hint))}]"
        if hint in (None, types.NoneType, ...):
            return "..." if hint is ... else "None"
        if hint.__module__.startswith("tracker") and hint not in self.public:
            raise TypeError(f"{hint.__name__} is in a public signature, but is not public")
        return self.public.get(hint, hint.__name__)


def _class(path, cls, spelling):
    name = path.rpartition(".")[2]
    yield f"{path}: class"
    for base in cls.__mro__[1:] if issubclass(cls, Exception) else ():
        if base in spelling.public or base is Exception:
            yield f"{path}: is a {spelling.whole(base)}"
    if hasattr(cls, "verb"):
        yield f"{path}: verb {cls.verb}"
    if issubclass(cls, msgspec.Struct):
        yield from _fields(path, cls, spelling)
    yield from (f"{path}.{each}: attribute" for each in ATTRIBUTES.get(name, "").split())
    if hasattr(cls, "__table__"):
        yield f"{path}: table {cls.__tablename__}"
        for column, field in cls.model_fields.items():
            yield from (f"{path}.{column}: {each}" for each in spelling.choices(field.annotation))
    for member in MEMBERS.get(name, "").split():
        found = inspect.getattr_static(cls, member, None)
        if isinstance(found, property):
            yield f"{path}.{member}: {spelling.whole(typing.get_type_hints(found.fget)['return'])}"
        elif found:
            kind = "classmethod" if isinstance(found, classmethod) else "method"
            yield f"{path}.{member}: {kind}"
            yield from _function(f"{path}.{member}", getattr(cls, member), spelling)


def _fields(path, cls, spelling):
    """Whatever a program builds goes into the log, whose facts have its types and defaults."""
    fields, built = msgspec.structs.fields(cls), not issubclass(cls, ONLY_READ)
    if issubclass(cls, api.Event):
        return
    if built:
        yield f"{path}: {requires(field.name for field in fields if field.required)}"
    for position, field in enumerate(fields, 1):
        here = f"{path}.{field.name}"
        types = spelling.choices(field.type)
        if built and field.name in cls.__match_args__:
            yield f"{here}: position {position}"
        elif not built:
            yield from (f"{here}: {each}" for each in types)


def _function(path, function, spelling):
    hints = typing.get_type_hints(inspect.unwrap(function))
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in given if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{path}: {requires(p.name for p in named if p.default is p.empty)}"
    yield f"{path}: returns {spelling.whole(hints['return'])}"
    for position, parameter in enumerate(given, 1):
        here = f"{path}({parameter.name if parameter in named else '*'})"
        yield from (f"{here}: {choice}" for choice in spelling.choices(hints[parameter.name]))
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{here}: position {position}"
        if parameter.kind in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            yield f"{here}: by name"
        if parameter.default is not parameter.empty:
            yield f"{here}: default {parameter.default!r}"
