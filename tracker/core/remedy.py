"""Remedies: the ways out of a refusal, as values that each front end shows in its own way.

A remedy's `words` are a lower-case imperative that reads well by itself, such as "end the sortie".
They never hold command-line syntax: the terminal adds a line to type, and a page adds a button.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal, Self, cast

from msgspec import Struct

from tracker.core.phrasing import capitalised


class Draft(Struct, frozen=True):
    """A command that is still to be filled in: its verb, and the arguments that are settled."""

    verb: str
    args: Mapping[str, Any] = {}


class Remedy(Struct, frozen=True):
    """One way out. Its `str` is for a reader who has neither a command line nor a form."""


class _Argument(Remedy, frozen=True):
    def __str__(self) -> str:
        return naming(cast("Give | Omit", self), lambda argument: argument.replace("_", " "))


class Give(_Argument, frozen=True):
    """Ask again, with an argument. In `words`, {} stands for the front end's name for it.

    A `setting` is one of an aircraft's figures. The arguments `besides` are needed as well.
    """

    argument: str
    value: str | bool | None = None
    words: str = "give {}"
    setting: bool = False
    besides: tuple["Give", ...] = ()


class Omit(_Argument, frozen=True):
    """Ask again, without an argument."""

    argument: str
    words: str = "leave out {}"


ActionName = Literal[
    "verify",
    "rebuild",
    "backup",
    "salvage",
    "reveal",
    "status",
    "log",
    "pilots",
    "aircraft",
    "disputes",
    "honours",
    "house-rules",
    "private-notes",
    "modifiers",
    "figures",
]


class Action(Remedy, frozen=True):
    """Do something that is no command of the log, such as verifying it or looking at a list.

    `about` is what it concerns: an id, or a word such as "sortie".
    """

    words: str
    name: ActionName
    about: int | str | None = None

    def __str__(self) -> str:
        return self.words


class Amend(Remedy, frozen=True):
    """Correct one more figure: of the pilot or aircraft `owner`, who is called `name`.

    `sortie` is the number of the sortie that the figure belongs to, where that must be said.
    """

    owner: int
    name: str
    figure: str
    value: str
    sortie: int | None = None

    @property
    def words(self) -> str:
        """As the other remedies have them."""
        return f"set {self.name}'s {self.figure.replace('-', ' ')} to {self.value}"

    def __str__(self) -> str:
        return self.words


VERIFY = Action("check the log", "verify")
SALVAGE = Action("save what it still holds", "salvage")
REBUILD = Action("rebuild from the log", "rebuild")


def naming(remedy: Give | Omit, label_of: Callable[[str], str]) -> str:
    """The remedy's words, with each of its arguments called by its label."""
    if isinstance(remedy, Omit):
        return remedy.words.replace("{}", f"“{label_of(remedy.argument)}”")
    names = []
    for each in remedy, *remedy.besides:
        value = ("yes" if each.value else "no") if isinstance(each.value, bool) else each.value
        label = label_of(each.argument)
        names.append(f"“{label}: {value}”" if value else f"“{label}”")
    return remedy.words.replace("{}", " and ".join(names))


class Advice(str):
    """A sentence made of a `reason` and the ways out, which keeps them apart for the front ends.

    It is a `str`, so it goes wherever a notice or a finding does. The ways are alternatives, and
    one that is only words is given as a string. After a reason that has its own full stop, they
    make a second sentence.
    """

    reason: str
    ways: tuple[Remedy | str, ...]

    def __new__(cls, reason: str, *ways: Remedy | str) -> Self:
        if isinstance(reason, Advice):
            ways = (*reason.ways, *ways)
            reason = reason.reason
        advice = super().__new__(cls, _sentence(reason, ways, str))
        advice.reason, advice.ways = reason, ways
        return advice

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.reason, *self.ways)

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        return tuple(way for way in self.ways if not isinstance(way, str))

    def format(self, *args: object, **kwargs: object) -> "Advice":
        """As `str.format`, on the reason alone."""
        return Advice(self.reason.format(*args, **kwargs), *self.ways)

    def worded(self, words_for: Callable[[Remedy], str | None]) -> str:
        """The sentence in a front end's words. A remedy that it has none for is left out."""
        return _sentence(self.reason, self.ways, words_for)


def prefixed(prefix: str, sentence: str) -> Advice:
    """A sentence with something before it. Unlike an f-string, this keeps its remedies."""
    advice = Advice(sentence)
    return Advice(prefix + advice.reason, *advice.ways)


def _sentence(
    reason: str, ways: tuple[Remedy | str, ...], words_for: Callable[[Remedy], str | None]
) -> str:
    if not ways:
        return reason
    said = ", or ".join(filter(None, (w if isinstance(w, str) else words_for(w) for w in ways)))
    if not reason.endswith("."):
        return f"{reason}: {said}." if said else f"{reason}."
    return f"{reason} {capitalised(said)}." if said else reason
