"""The result of checking a log: its first fault, its notes and its counts of rolls."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct

from tracker.core.log.checkpoint import Checkpoint

Check = Literal[
    "format", "chain", "checkpoint", "receipt", "dice", "rules", "columns", "projections"
]
NoteKind = Literal[
    "undo",
    "re-roll",
    "lapsed-faces",
    "withdrawal",
    "override",
    "modifier",
    "correction",
    "replaced-phrase",
    "early-reveal",
    "abandoned-seal",
    "typed-dice",
    "clock",
    "wording",
    "open-dispute",
    "by-hand",
    "testimony",
    "spent-roll",
    "loose-phrase",
    "phrase-spelling",
    "unprotected",
    "unwitnessed",
    "reseal",
]
# In the order in which they are listed.
NOTE_HEADINGS: dict[NoteKind, str] = {
    "undo": "Undos",
    "re-roll": "Re-rolls",
    "lapsed-faces": "Faces that lapsed unused",
    "withdrawal": "Withdrawn orders",
    "override": "Overrides",
    "modifier": "The GM's modifiers",
    "correction": "Corrections",
    "by-hand": "Figures and rules that the GM changed by hand",
    "testimony": "Play that was recorded afterwards",
    "spent-roll": "Sealed rolls used up outside play",
    "unwitnessed": "Rolls without their witnesses",
    "unprotected": "Orders that a phrase did not protect",
    "loose-phrase": "Phrases that no orders waited for",
    "replaced-phrase": "Replaced phrases",
    "phrase-spelling": "Phrases with more than one spelling",
    "early-reveal": "Reveals in mid-sortie",
    "reseal": "Other changes of secret",
    "abandoned-seal": "Abandoned seals",
    "typed-dice": "Typed dice from those who roll sealed",
    "clock": "A clock that ran backwards",
    "wording": "Other wording",
    "open-dispute": "Open disputes",
}


class Fault(Struct, frozen=True):
    """The first bad event, and its `line` in a file, where blank lines count."""

    seq: int
    line: int | None
    check: Check
    problem: str

    @property
    def is_misjudged(self) -> bool:
        """Whether the event is whole and chained, but the rules or the dice give something else."""
        return self.check in ("rules", "dice") and self.line is not None


class Unsound(Exception):
    """Ends a check at the first bad event."""

    def __init__(self, seq: int, check: Check, problem: str, line: int | None = None) -> None:
        super().__init__(problem)
        self.fault = Fault(seq, line, check, problem)


class Note(Struct, frozen=True, gc=False):
    """Something that is allowed, and that a player would want to know."""

    seq: int
    kind: NoteKind
    words: str


class Rolls(Struct):
    """How many rolls rest on what.

    Each is counted once by its faces, from `proved` to `table`, and once by its standing.
    """

    proved: int = 0
    seeded: int = 0
    unrevealed: int = 0
    abandoned: int = 0
    carried: int = 0
    table: int = 0
    unforeseeable: int = 0
    sealed: int = 0
    testimony: int = 0


class Standings(Struct, frozen=True, kw_only=True):
    """How many rolls nobody could foresee, the GM could, or rest on somebody's word."""

    unforeseeable: int = 0
    sealed: int = 0
    testimony: int = 0

    @classmethod
    def of(cls, parts: Iterable["Standings"]) -> Self:
        all_parts = list(parts)
        return cls(
            unforeseeable=sum(each.unforeseeable for each in all_parts),
            sealed=sum(each.sealed for each in all_parts),
            testimony=sum(each.testimony for each in all_parts),
        )


class RollerStandings(Standings, frozen=True, kw_only=True):
    """The rolls of one roller. `who` is a pilot's id or "gm"."""

    who: int | Literal["gm"]


class Phrase(Struct, frozen=True, kw_only=True):
    """A phrase that declared orders waited for, and how many of their rolls it protected."""

    seq: int
    phrase: str
    declaration: int
    witnesses: list[str]
    unforeseeable: int


class Verdict(Struct, frozen=True):
    """What verifying a log found.

    `head` ends the whole, sound commands: all of the log, unless the log has a `fault`.

    `proved`, `testimony`, `unrevealed` and `unproved` are sentences, for a log without a fault.
    """

    fault: Fault | None
    head: Checkpoint
    commands: int
    pinned: int
    rolls: Rolls
    proved: list[str] = []
    testimony: list[str] = []
    unrevealed: list[str] = []
    unproved: list[str] = []
    notes: list[Note] = []
    rollers: list[RollerStandings] = []
    phrases: list[Phrase] = []

    @property
    def ok(self) -> bool:
        return self.fault is None

    @property
    def words(self) -> str:
        if self.fault and self.fault.check == "receipt":
            return f"Your receipt for #{self.fault.seq} fails: {self.fault.problem}"
        if self.fault:
            line = f" (line {self.fault.line:,})" if self.fault.line else ""
            return f"Event #{self.fault.seq}{line} is the first that fails: {self.fault.problem}"
        if not self.pinned:
            return "The log is consistent. Only a checkpoint can show that it was never rewritten."
        return f"The log is consistent, and up to #{self.pinned} it is the one that you were shown."
