"""Finding a command, an event or a rule by name, among those in the packages' modules."""

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, TypeVar

from tracker import installed

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


@dataclass(frozen=True)
class Lazy:
    """Something named as "package.module:NAME", whose module is imported only by `load`."""

    name: str

    def load(self) -> Any:
        return resolve_name(self.name)


@dataclass(frozen=True, kw_only=True)
class Contents:
    """What one package adds. Each has one of these, in its contents.py.

    Its commands, events, subjects, rules and switches are found in its `modules`, in their order.
    """

    package: str
    # Their names within the package, with spaces between.
    modules: str
    # The heading that the help lists its commands under.
    section: str = "Other rule texts"
    # Rules that are made in a table, and so have no name of their own in a module.
    tabled: tuple[object, ...] = ()
    # By the preset's name, this package's choices. Several packages may add to one preset.
    presets: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Correctable fields, whose type belongs to the squadron.
    fields: tuple[Any, ...] = ()
    # Backdrops, whose type belongs to the squadron too.
    backdrops: tuple[Any, ...] = ()
    # The purposes of the GM's rolls of which players learn nothing.
    secret_rolls: tuple[Any, ...] = ()
    # Those of pilots' rolls of which the other side learns nothing, besides the rolls of fate.
    private_rolls: tuple[Any, ...] = ()

    def classes(self, base: type[T]) -> Iterator[type[T]]:
        """The subclasses of `base` that its modules define."""
        return (each for each in self._classes if issubclass(each, base))

    def instances(self, kind: type[T]) -> Iterator[T]:
        values = (each for module in self._imported() for each in vars(module).values())
        return (each for each in (*values, *self.tabled) if isinstance(each, kind))

    @cached_property
    def _classes(self) -> list[type]:
        return [
            each
            for module in self._imported()
            for each in vars(module).values()
            if isinstance(each, type) and each.__module__ == module.__name__
        ]

    def _imported(self) -> list[ModuleType]:
        return [import_module(f"{self.package}.{name}") for name in self.modules.split()]


class Registry(UserDict[K, V]):
    """A table by name, which is filled from `entries` when it is first read."""

    def __init__(self, what: str, entries: Callable[[], Iterable[tuple[K, V]]]) -> None:
        self._what = what
        self._entries = entries

    @cached_property
    def data(self) -> dict[K, V]:  # type: ignore[override]
        table: dict[K, V] = {}
        for key, value in self._entries():
            if table.setdefault(key, value) is not value:
                raise TypeError(f"Two {self._what} are called {key}")
        return table


def game_classes() -> list[Any]:
    """Each game's declaration, which is a subclass of the squadron's `Game`."""
    return [resolve_name(name) for name in installed.GAMES]


def all_contents() -> list[Contents]:
    return [*(game.contents for game in game_classes()), *map(resolve_name, installed.SHARED)]
