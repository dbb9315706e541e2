"""The numbers of sorties, which may start from any number and may skip some."""

from typing import Annotated

from msgspec import Meta

from tracker.core.ask import Ask
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.state import State
from tracker.squadron.model.sortie import Numbering

Number = Annotated[int, Meta(ge=1, le=1_000_000)]


def next_sortie_number(state: State) -> int:
    return max(state.get(CampaignInfo).sorties + 1, state.get(Numbering).next)


def check_number(state: State, number: int) -> None:
    if number <= (latest := state.get(CampaignInfo).sorties):
        raise Refused(f"Sorties are numbered upwards, and the last was {latest}: choose a higher.")


class SortiesNumbered(Event, frozen=True):
    next: int

    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        state.get(Numbering).next = self.next

    def words(self, state: State) -> str:
        return f"The next sortie is number {self.next}"


class NumberSorties(Command, frozen=True):
    """Give the next sortie this number, and go on from there.

    It is for a campaign that began on paper.
    """

    verb = "sortie number"
    title = "Number the next sortie"
    noun = "sortie's number"
    button = "Save"
    hint = "For a campaign that began on paper. Later sorties go on from it."
    conduct = "ground"

    next: Annotated[Number, Ask(label="Number", flag="NUMBER")]

    def decide(self, state: State, dice: Dice) -> Events:
        check_number(state, self.next)
        if self.next == next_sortie_number(state):
            raise NothingToDo(f"The next sortie is number {self.next} already.")
        yield SortiesNumbered(self.next)
