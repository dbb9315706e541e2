"""What every command is, and an order: a command with its physical dice and modifiers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

import msgspec

from tracker.core.campaign_info import CampaignInfo, RuleOverridden
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.purpose import Purpose, RollsDice
from tracker.core.dice.rolling import Dice
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import UPGRADE, DamagedLog, Refused
from tracker.core.event import Event
from tracker.core.limits import Name, Note, checked
from tracker.core.orders import CommandGiven, Declared
from tracker.core.registry import Contents, Registry, all_contents
from tracker.core.remedy import Advice, Draft, Give, Remedy
from tracker.core.state import State

Events = Iterator[Event]
Conduct = Literal[
    "play",  # ordinary play
    "ground",  # ordinary between sorties, and noted during one
    "by-hand",  # the GM changes something at will
    "correction",
    "testimony",  # a record of play that the log did not see
]
Page = Literal[
    "board",  # under the GM's "More orders"
    "cockpit",  # under a player's own choices
    "pilot",
    "aircraft",
]
# The verb of the command that flies whole rounds, in which other commands of play are made.
AUTO = "auto"
COMMANDS: Registry[str, type["Command"]] = Registry(
    "commands", lambda: ((cls.verb, cls) for each in all_contents() for cls in commands_in(each))
)


class Command(RollsDice, frozen=True, forbid_unknown_fields=True):
    """An imperative, fully resolved: ids and not names, figures and not paths.

    The front ends work from the class alone. Its docstring is its help, and each field's type and
    `Ask` give an argument on its line and an input on its form.
    """

    # Its `name` in the log.
    verb: ClassVar[str]
    # Undo passes over a command that is not undoable, which may therefore change only subjects
    # that outlast an undo. Only such commands can be given while declared orders wait.
    undoable: ClassVar[bool] = True
    # Whether the dice's secret is revealed after it.
    reveals: ClassVar[bool] = False
    # How `verify` classes it. It lists every command that is not ordinary.
    conduct: ClassVar[Conduct] = "by-hand"

    # The heading of its form. By default, the opening clause of its docstring.
    title: ClassVar[str] = ""
    # What it is called after "Undo" and after "Alice orders:". By default, its title.
    noun: ClassVar[str] = ""
    # The words that follow `tracker`, if not its verb, or None if it cannot be typed. A parser of
    # that name takes the place of the derived one.
    line: ClassVar[str | None] = ""
    # The heading that the help lists a one-word line under, if not that of its package.
    section: ClassVar[str] = ""
    # False for one that only the campaign gives, or that has a page of its own.
    has_form: ClassVar[bool] = True
    # Its form's button, if not its title, and a sentence under that title.
    button: ClassVar[str] = ""
    hint: ClassVar[str] = ""
    # The pages that have a button for its form.
    shown_on: ClassVar[tuple[Page, ...]] = ()
    # The words of a link to its form, which stands beside its options on the board.
    link: ClassVar[str] = ""

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        """The values that its form starts from, given the fields that are `settled` already."""
        return {}

    @classmethod
    def sortie_concerned(cls, state: State, settled: Mapping[str, Any]) -> int | None:
        """The id of a sortie, if its form is to offer only those who flew in that one."""
        return None

    def is_ordinary(self, state: State) -> bool:
        """Whether a wary player could pass over it. `state` is as it stands afterwards."""
        on_the_ground = state.get(CampaignInfo).sortie is None
        conduct = self.conduct_shown()
        return conduct == "play" or (conduct == "ground" and on_the_ground)

    def conduct_shown(self) -> Conduct:
        """The conduct of this one. Override it where that depends on the fields."""
        return self.conduct

    def gives_up(self, state: State) -> str | None:
        """In a sentence, the aircraft that it gives up, if any. A front end then asks first."""
        return None

    def in_brief(self, state: State) -> str | None:
        """What it did, for `verify`, where its events are too many to say that."""
        return None

    def takes_faces_of(self, verb: str) -> bool:
        return verb == self.verb or (verb == AUTO and self.conduct == "play")

    def given_for(self) -> int | str | None:
        """The pilot who acts, or the person who speaks. A player may name only their own."""
        return None

    def resolved(self, state: State) -> Self:
        """The command with the defaults that depend on the state made explicit."""
        return self

    def purposes_in(self, state: State) -> Sequence[Purpose]:
        """Those of its `purposes` that belong to the game in play."""
        return self.purposes

    def decide(self, state: State, dice: Dice) -> Events:
        """Yield what happens, or raise Refused.

        Each event is folded into `state` before the rule goes on, so after a `yield` the state
        is up to date and `state.seq` is that event's number. No refusal may depend on the dice.
        """
        raise NotImplementedError

    def look_ahead(self, ahead: Lookahead) -> None:
        """Tell `ahead` of every success roll that a pilot could have to make in a legal command.

        Override it if such a roll can follow another die. Rolls of fate may be left out. Where
        the dice do not decide which rolls are made, `ahead.same_rolls_always()` is enough.
        """

    @property
    def looks_ahead(self) -> bool:
        return type(self).look_ahead is not Command.look_ahead

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        """A summary for scripts, from its events and the state after them."""
        return {}


def commands_in(contents: Contents) -> list[type[Command]]:
    return [each for each in contents.classes(Command) if "verb" in vars(each)]


class Order(msgspec.Struct, frozen=True):
    """A command with the dice and modifiers that were given for it.

    `reroll` is the reason for throwing away the faces that an undo has kept.
    """

    command: Command
    dice: tuple[TypedDice, ...] = ()
    mods: tuple[TypedModifier, ...] = ()
    by: str = "gm"
    reroll: str | None = None
    declaration: int | None = None

    def checked(self) -> "Order":
        """The order as it would be read back from the log, or a refusal of a bad value."""
        checked(_Extras(self.dice, self.mods, self.by, self.reroll), "The order")
        command = checked(self.command, "The order")
        return msgspec.structs.replace(self, command=command)

    def declared(self, *, awaits_phrase: bool = False) -> Declared:
        verb, args = self.command.verb, args_of(self.command)
        return Declared(
            name=verb,
            args=args,
            by=self.by,
            dice=self.dice,
            mods=self.mods,
            reroll=self.reroll,
            awaits_phrase=awaits_phrase,
        )


class _Extras(msgspec.Struct):
    """All of an order besides its command, with the limits that it is checked against."""

    dice: tuple[TypedDice, ...]
    mods: tuple[TypedModifier, ...]
    by: Name
    reason: Note | None


def args_of(command: Command) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(command))


def recorded_order(record: CommandGiven | Declared, declaration: int | None = None) -> Order:
    """The order that a log records."""
    if record.name not in COMMANDS:
        raise DamagedLog(f"This tracker has no command {record.name[:60]!r}: {UPGRADE}.")
    try:
        command = msgspec.json.decode(record.args, type=COMMANDS[record.name])
    except msgspec.DecodeError as error:
        raise DamagedLog(f"These are not the arguments of “{record.name}” ({error}).") from None
    if isinstance(record, CommandGiven):
        declaration = record.declaration
    return Order(command, record.dice, record.mods, record.by, record.reroll, declaration)


def unless_overridden(rule: str, reason: str | None) -> Events:
    """Refuse by `rule`, unless the GM has given a reason to set it aside."""
    if reason is None:
        raise Refused(rule, Give("reason", words="the GM can override that with {}"))
    yield RuleOverridden(Advice(rule).reason, reason)


class Run(Remedy, frozen=True):
    """The remedy of giving another command."""

    words: str
    command: Command | Draft

    def __str__(self) -> str:
        return self.words


END_SORTIE = Run("end the sortie first", Draft("sortie end"))
