"""A player's own account of a sortie, which its report prints beside the narrative."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Struct

from tracker.core.ask import Ask
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event, PilotId
from tracker.core.limits import Note
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import listed
from tracker.core.remedy import Give
from tracker.core.state import Implicit, State
from tracker.squadron.model.sortie import Sortie, numbered_sortie


class Filed(Struct, frozen=True):
    """The text stays in the log, at `event`."""

    event: int
    pilot: int


class Accounts(Implicit):
    """The pilots' own accounts of a sortie. Its id is the sortie's."""

    kind = "accounts"

    filed: list[Filed] = []


class AccountGiven(Event, frozen=True):
    """One that `replaces` stands in for all that the pilot has said of the sortie before."""

    owned_by = "pilot"
    category = "note"

    pilot: PilotId
    sortie: int
    text: str
    replaces: bool

    def fold(self, state: State) -> None:
        accounts = state.get(Accounts, self.sortie)
        kept = [each for each in accounts.filed if each.pilot != self.pilot or not self.replaces]
        accounts.filed = [*kept, Filed(state.seq, self.pilot)]

    def words(self, state: State) -> str:
        sortie = state.find(Sortie, self.sortie)
        which = f"sortie {sortie.number}" if sortie else "a sortie"
        account = "new account" if self.replaces else "account"
        return f"{surname_of(state, self.pilot)}'s {account} of {which}: “{self.text}”"


class GiveAccount(Command, frozen=True):
    """File a pilot's own account of a sortie. `sortie` is the sortie's number."""

    verb = "sortie account"
    title = "A pilot's own account"
    noun = "pilot's account"
    button = "Add"
    hint = "The sortie's report prints it beside the story."
    conduct = "play"

    pilot: Annotated[PilotId, Ask(players=True)]
    sortie: Annotated[int, Ask(players=True)]
    text: Annotated[Note, Ask(label="Account", players=True)]
    replace: Annotated[bool, Ask(label="In place of the earlier account", players=True)] = False

    def given_for(self) -> int:
        return self.pilot

    @classmethod
    def sortie_concerned(cls, state: State, settled: Mapping[str, Any]) -> int:
        return numbered_sortie(state, settled.get("sortie", 0)).id

    def decide(self, state: State, dice: Dice) -> Events:
        sortie = numbered_sortie(state, self.sortie)
        crews = [member for flight in sortie.flights for member in flight.crew]
        if self.pilot not in crews:
            flew = listed((surname_of(state, member) for member in crews), "or")
            raise Refused(
                f"{name_of(state, self.pilot)} did not fly in sortie {sortie.number}",
                f"choose {flew}",
                Give("sortie", words="another {}"),
            )
        yield AccountGiven(self.pilot, sortie.id, self.text, self.replace)
