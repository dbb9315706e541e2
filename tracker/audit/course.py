"""What became of orders that waited for a phrase, and the ways in which that can go wrong."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from tracker.core.dice.roll import Who

Spoiling = Literal[
    "withdrawn", "resealed", "rephrased", "waived", "undone", "corrected", "abandoned"
]
Doubt = Literal["seeded", "second-try", "spelling", "repeated", "typed"]

SPOILED: dict[Spoiling, str] = {
    "withdrawn": "were withdrawn",
    "resealed": "had their dice sealed anew while they waited",
    "rephrased": "were given a second phrase",
    "waived": "were rolled without waiting for every witness",
    "undone": "were undone",
    "corrected": "had their outcome corrected by a ruling",
    "abandoned": "were rolled under a seal that was abandoned",
}
DOUBTS: dict[Doubt, str] = {
    "seeded": "the dice are seeded",
    "second-try": "it was a second try, after dice or protected orders were taken back",
    "spelling": "the phrase has other spellings that look alike",
    "repeated": "the phrase had been used before",
    "typed": "real dice were typed in after the orders were declared",
}


@dataclass(slots=True)
class Course:
    """What became of orders that were declared to wait for a phrase. Its numbers are events'.

    A `doubt` only withholds credit. What `spoiled` them also breaks the receipts for them.
    """

    declaration: int
    doubt: Doubt | None = None
    called: int | None = None
    answers: dict[str, str] = field(default_factory=dict)
    released: int | None = None
    phrase: str | None = None
    ran: int | None = None
    spoiled: tuple[Spoiling, int] | None = None
    typed: tuple[tuple[Who, str], ...] = ()
    # How many sealed rolls each roller made before any doubt, and the last of them all.
    rolls: Counter[Who] = field(default_factory=Counter)
    last_roll: int = 0

    @property
    def unforeseeable(self) -> int:
        return 0 if self.spoiled else self.rolls.total()

    @property
    def problem(self) -> str | None:
        if not self.spoiled:
            return None
        how, seq = self.spoiled
        return (
            f"the orders of #{self.declaration} {SPOILED[how]} in #{seq}, when the GM could know"
            " how they would go."
        )

    def spoil(self, how: Spoiling, seq: int) -> None:
        self.spoiled = self.spoiled or (how, seq)
