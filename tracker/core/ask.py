"""Annotations by which a command's field says how people are asked for it.

The command line, the web forms and the reference are all worked out from these.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from tracker.core.event import PilotId
from tracker.core.limits import Note
from tracker.core.state import State


@dataclass(frozen=True)
class Ask:
    """The wording of one field. A field without an `Ask` goes by its name alone.

    Where a field's type has an `Ask` too, the field's own adds to it.
    """

    # What its option's help says. By default, the label. The field's default is added to it.
    help: str = ""
    _: KW_ONLY
    # What a form calls it. By default, its name.
    label: str = ""
    # Whether a player may fill it in. With no such field, she can only take the command as an
    # option that is offered to her.
    players: bool = False

    # How a line gives it: as an option such as "--for" or "--half-rate/--full-rate", as an
    # argument such as "DAYS", or with None not at all. By default a required field is an
    # argument, and any other is the option of its name.
    flag: str | None = ""
    # What stands for an option's value in the help.
    metavar: str = ""

    # Whether a form keeps it under "More".
    folded: bool = False
    # Whether a form leaves it out, and takes it only from its address.
    omitted: bool = False
    # The names that a form offers for a text, given the pilots whom the form could be about.
    names: Callable[[State, list[int]], Iterable[str]] | None = None

    # For a struct: it starts as the command's `prefilled` has it, and only what is given changes.
    edits: bool = False


def _unchanged(state: State, value: Any) -> Any:
    return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Spelling:
    """How a value is typed, where that is not how the command holds it.

    Pilots, aircraft, dates, times, numbers and choices need none.
    """

    # From what was typed to the value. It may raise Refused.
    read: Callable[[State, Any], Any] = _unchanged
    # From the value to what is typed.
    write: Callable[[State, Any], Any] = _unchanged
    # The value that is meant by a line that gives none.
    usual: Callable[[State], Any] | None = None
    # Whether any text is typed, though the value is a number or a tuple.
    as_text: bool = False
    # The only words that can be typed, if there are few.
    choices: tuple[str, ...] = ()


def in_words(meanings: Mapping[str, Any]) -> Spelling:
    """A value that is typed as one of a few words, such as on and off."""
    words = {value: word for word, value in meanings.items()}
    return Spelling(
        read=lambda state, word: meanings[word],
        write=lambda state, value: words[value],
        choices=tuple(meanings),
    )


# A tick that is typed as its opposite, such as --remove for `present`.
OPPOSITE = Spelling(read=lambda state, tick: not tick, write=lambda state, tick: not tick)

# A pilot who is looked for first among those in the air, who answer to their aircraft's name too.
Flyer = Annotated[PilotId, "flyer"]
# The pilot who acts, whom a player may name if that pilot is her own.
OwnFlyer = Annotated[Flyer, Ask(players=True)]
# The `seq` of an event, which may be typed with the # that the log shows.
EventNumber = Annotated[int, "seq"]

Reason = Annotated[Note | None, Ask("Why, for the log: for an override or a re-roll.")]
# With one, the GM sets aside a rule that would bar the command.
Override = Annotated[Reason, Ask(label="Reason, to override a rule")]
# A reason that has to be given.
Grounds = Annotated[Note, Ask("Why, for the log.", flag="--reason")]
