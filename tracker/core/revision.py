"""Revisions of the rules. A command is always judged by those of the revision that it records."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from tracker.core.registry import Lazy
from tracker.core.state import State

P = ParamSpec("P")
R = TypeVar("R")


def revised(
    revision: int, *, was: str
) -> Callable[[Callable[Concatenate[State, P], R]], Callable[Concatenate[State, P], R]]:
    """Mark a rule as corrected in a revision. Earlier commands get the rule that it `was`.

    That is named as "package.module:function", and takes the same arguments. It may itself be
    marked, if it corrected a still older rule.
    """

    def mark(rule: Callable[Concatenate[State, P], R]) -> Callable[Concatenate[State, P], R]:
        @wraps(rule)
        def of_its_day(state: State, /, *args: P.args, **kwargs: P.kwargs) -> R:
            chosen = rule if state.revision >= revision else Lazy(was).load()
            return cast(R, chosen(state, *args, **kwargs))

        return of_its_day

    return mark


def since(
    revision: int, *, before: object = ()
) -> Callable[[Callable[Concatenate[State, P], R]], Callable[Concatenate[State, P], R]]:
    """Mark a rule as new in a revision. Earlier commands get the result `before`, or no events."""

    def mark(rule: Callable[Concatenate[State, P], R]) -> Callable[Concatenate[State, P], R]:
        @wraps(rule)
        def of_its_day(state: State, /, *args: P.args, **kwargs: P.kwargs) -> R:
            return rule(state, *args, **kwargs) if state.revision >= revision else cast(R, before)

        return of_its_day

    return mark
