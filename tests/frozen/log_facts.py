"""What a stored log relies on: the line, each event, each command's arguments and stable keys."""

import msgspec
from msgspec import inspect

from tests.frozen.snapshot import UPCAST, ranged, requires
from tracker.core.command import COMMANDS
from tracker.core.event import EVENTS
from tracker.core.log.line import Line
from tracker.core.log.upcast import UPCASTERS
from tracker.core.orders import CommandGiven
from tracker.core.rulebook import RULES
from tracker.squadron.corrections.fields import FIELDS


def log_facts():
    facts = set(_shape("line ", inspect.type_info(Line)))
    for name, event in EVENTS.items():
        facts.update(_shape(f"{name} v{event.version} ", inspect.type_info(event)))
        for version in range(event.version - 1, 0, -1):
            if (name, version) not in UPCASTERS:
                break
            facts.add(f"{name} v{version}: {UPCAST}")
    for verb, command in COMMANDS.items():
        # Arguments have no version but that of the event that holds them.
        subject = f"CommandGiven v{CommandGiven.version} `{verb}` "
        facts.update(_shape(subject, inspect.type_info(command)))
    facts.update(f"modifier {key}: exists" for key in RULES)
    facts.update(f"figure {each.of} {each.key}: exists" for each in FIELDS.values())
    return facts


def _shape(path, shape):
    here = path.rstrip()
    match shape:
        case inspect.Metadata():
            yield from _shape(path, shape.type)
        case inspect.UnionType():
            for each in shape.types:
                yield from _shape(path, each)
        case inspect.StructType():
            fields = {field.encode_name: field for field in shape.fields}
            yield f"{here}: {requires(key for key in fields if fields[key].required)}"
            for key, field in fields.items():
                yield from _shape(f"{path}.{key}", field.type)
                if not field.required:
                    yield f"{path}.{key}: default {msgspec.json.encode(default_of(field)).decode()}"
        case inspect.CollectionType():
            yield f"{here}: {ranged('list', shape.min_length, shape.max_length)}"
            yield from _shape(f"{path}[]", shape.item_type)
        case inspect.TupleType():
            yield f"{here}: list of {len(shape.item_types)}"
            for index, each in enumerate(shape.item_types):
                yield from _shape(f"{path}[{index}]", each)
        case inspect.DictType():
            yield f"{here}: {ranged('table', shape.min_length, shape.max_length)}"
            yield from _shape(f"{path}.*", shape.value_type)
        case inspect.LiteralType():
            yield from (f"{here}: {msgspec.json.encode(each).decode()}" for each in shape.values)
        case inspect.IntType(gt=None, lt=None):
            yield f"{here}: {ranged('int', shape.ge, shape.le)}"
        case inspect.StrType():
            yield f"{here}: {ranged('text', shape.min_length, shape.max_length)}"
        case inspect.BoolType() | inspect.NoneType() | inspect.RawType() | inspect.AnyType():
            yield f"{here}: {type(shape).__name__.removesuffix('Type').lower()}"
        case _:
            raise TypeError(f"{here} is a {shape}, which a snapshot cannot describe")


def default_of(field):
    return field.default_factory() if field.default is msgspec.NODEFAULT else field.default
