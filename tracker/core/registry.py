"""Finding a command, an event or a rule by name, among those in the packages' modules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, ValuesView
from contextlib import contextmanager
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
        for module in self._imported():
            found = (
                c for c in vars(module).values() if isinstance(c, type) and issubclass(c, base)
            )
            yield from (each for each in found if each.__module__ == module.__name__)

    def instances(self, kind: type[T]) -> Iterator[T]:
        values = (each for module in self._imported() for each in vars(module).values())
        return (each for each in (*values, *self.tabled) if isinstance(each, kind))

    def _imported(self) -> list[ModuleType]:
        return [import_module(f"{self.package}.{name}") for name in self.modules.split()]


class Registry(MutableMapping[K, V]):
    """A table by name, which is filled from `entries` when it is first read."""

    def __init__(self, what: str, entries: Callable[[], Iterable[tuple[K, V]]]) -> None:
        self._what = what
        self._entries = entries

    @cached_property
    def _table(self) -> dict[K, V]:
        table: dict[K, V] = {}
        for key, value in self._entries():
            if table.setdefault(key, value) is not value:
                raise TypeError(f"Two {self._what} are called {key}")
        _filled.append(self)
        return table

    def __getitem__(self, key: K) -> V:
        return self._table[key]

    def __setitem__(self, key: K, value: V) -> None:
        self._table[key] = value

    def __delitem__(self, key: K) -> None:
        del self._table[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)

    def values(self) -> ValuesView[V]:
        return self._table.values()

    def forget(self) -> None:
        self.__dict__.pop("_table", None)


_games = [Lazy(name) for name in installed.GAMES]
_filled: list[Registry[Any, Any]] = []


def game_classes() -> list[Any]:
    """Each game's declaration, which is a subclass of the squadron's `Game`."""
    return [game.load() for game in _games]


def all_contents() -> list[Contents]:
    shared = (Lazy(name).load() for name in installed.SHARED)
    return [*(game.contents for game in game_classes()), *shared]


@contextmanager
def extra_game(name: str) -> Iterator[None]:
    """Install one more game for a while, named as in `tracker.installed`."""
    _games.append(Lazy(name))
    _forget_all()
    try:
        yield
    finally:
        _games.remove(Lazy(name))
        _forget_all()


def _forget_all() -> None:
    while _filled:
        _filled.pop().forget()
