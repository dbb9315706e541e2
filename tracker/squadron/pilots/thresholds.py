"""What it takes to be proposed as an ace, for an award or for promotion (H)."""

from typing import Annotated

from msgspec import Meta, Struct

from tracker.core.ask import Ask
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name, OptionalName
from tracker.core.names import plain
from tracker.core.phrasing import counted, listed
from tracker.core.remedy import Action
from tracker.core.state import Implicit, State
from tracker.squadron.model.career import HonourKind

Least = Annotated[int, Meta(ge=0, le=100_000)]


class Threshold(Struct, frozen=True, forbid_unknown_fields=True):
    """Both figures must be reached. Without a `side`, it is for all with none of their own."""

    kind: HonourKind
    title: Name
    side: Annotated[OptionalName, Ask(label="Side, if not for all")] = ""
    victories: Annotated[Least, Ask("The least that it takes.")] = 0
    sorties: Annotated[Least, Ask("The least that it takes.")] = 0

    @property
    def key(self) -> tuple[str, str]:
        return plain(self.side), plain(self.title)

    @property
    def needs(self) -> str:
        victories = self.victories and counted(self.victories, "victory", "victories")
        sorties = self.sorties and counted(self.sorties, "sortie")
        return listed(each for each in (victories, sorties) if each) or "nothing"


def _ladder(side: str, *ranks: str) -> list[Threshold]:
    rungs = zip(ranks, (0, 6, 15, 30), strict=True)
    return [Threshold("promotion", rank, side, sorties=sorties) for rank, sorties in rungs]


USUAL = (
    Threshold("ace", "Ace", victories=5),
    Threshold("award", "Air Medal", sorties=10),
    Threshold("award", "Flying Cross", victories=6),
    Threshold("award", "Mention in Despatches", "RAF", victories=2, sorties=5),
    Threshold("award", "DFC", "RAF", victories=6),
    Threshold("award", "Bar to the DFC", "RAF", victories=12),
    Threshold("award", "DSO", "RAF", victories=20, sorties=30),
    Threshold("award", "Iron Cross, 2nd Class", "Luftwaffe", victories=2),
    Threshold("award", "Iron Cross, 1st Class", "Luftwaffe", victories=6),
    Threshold("award", "Knight's Cross", "Luftwaffe", victories=20),
    *_ladder("", "Second Lieutenant", "Lieutenant", "Captain", "Major"),
    *_ladder("RAF", "Pilot Officer", "Flying Officer", "Flight Lieutenant", "Squadron Leader"),
    *_ladder("Luftwaffe", "Leutnant", "Oberleutnant", "Hauptmann", "Major"),
)


class Thresholds(Implicit):
    """Empty until the GM changes the usual ones."""

    kind = "thresholds"

    table: tuple[Threshold, ...] | None = None


def all_thresholds(state: State) -> tuple[Threshold, ...]:
    table = state.get(Thresholds).table
    return USUAL if table is None else table


def thresholds_for(state: State, side: str, kind: HonourKind) -> list[Threshold]:
    """The easiest first."""
    of_kind = [each for each in all_thresholds(state) if each.kind == kind]
    own = [each for each in of_kind if plain(each.side) == plain(side)]
    chosen = own or [each for each in of_kind if not each.side]
    return sorted(chosen, key=lambda each: (each.sorties, each.victories))


def ranks_of(state: State, side: str) -> list[str]:
    """From the lowest up."""
    return [rung.title for rung in thresholds_for(state, side, "promotion")]


def threshold_called(state: State, side: str, title: str) -> Threshold | None:
    open_to = (each for each in all_thresholds(state) if plain(each.side) in ("", plain(side)))
    return next((each for each in open_to if plain(each.title) == plain(title)), None)


class ThresholdsSet(Event, frozen=True):
    """What it takes to earn an honour is changed.

    `table` is whole, so that a replay never depends on what is usual.
    """

    category = "campaign"
    public = True

    changed: Threshold
    removed: bool
    table: tuple[Threshold, ...]

    def fold(self, state: State) -> None:
        state.get(Thresholds).table = self.table

    def words(self, state: State) -> str:
        each = self.changed
        what = "is no longer proposed" if self.removed else f"takes {each.needs}"
        return f"House rules (H): {each.title} ({each.kind}, {each.side or 'any side'}) {what}"


class SetThreshold(Command, frozen=True):
    """Add, change or remove the threshold for an honour."""

    verb = "house honour"
    title = "Set what an honour takes"
    noun = "what an honour takes"
    button = "Save"

    threshold: Threshold
    remove: Annotated[bool, Ask("Propose it no more.")] = False

    def decide(self, state: State, dice: Dice) -> Events:
        table, new = all_thresholds(state), self.threshold
        others = tuple(each for each in table if each.key != new.key)
        if not self.remove:
            if new not in table:
                yield ThresholdsSet(new, False, (*others, new))
        elif old := [each for each in table if each.key == new.key]:
            yield ThresholdsSet(old[0], True, others)
        else:
            raise Refused(
                f"There is no threshold for {new.title} ({new.side or 'any side'})",
                Action("see them all", "house-rules"),
            )
