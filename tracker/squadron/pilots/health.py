"""A pilot's status and wounds by the GM's word, and healing by rest."""

from typing import Annotated, get_args

from msgspec import Meta

from tracker.core.ask import Ask, Reason, Spelling
from tracker.core.command import END_SORTIE, Command, Events, Run, unless_overridden
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import PilotId
from tracker.core.limits import Name
from tracker.core.phrasing import spaced
from tracker.core.remedy import Draft, Omit
from tracker.core.state import State
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.model.pilot import Pilot, Status
from tracker.squadron.model.pilot_events import PilotHealed, PilotStatusChanged, PilotWounded
from tracker.squadron.model.sortie import current_flight
from tracker.squadron.model.strength import Absences
from tracker.squadron.pilots.survival import PilotAwaited

HEALING = Purpose("healing", "G", "HT for a day of rest, to heal 1 HP (B424).", fate=True)

Points = Annotated[int, Meta(ge=1, le=1_000)]


def _status_typed(state: State, word: str) -> str:
    if word == "wounded":
        raise Refused("Being wounded takes a wound to heal", Run("give one", Draft("pilot wound")))
    return word


_STATUSES = Spelling(read=_status_typed, choices=(*get_args(Status), "wounded"))


class SetPilotStatus(Command, frozen=True):
    """Send a pilot on leave, post one missing, bring one back and so on.

    STATUS is active, on-leave, missing, captured, killed, transferred or retired.
    """

    verb = "pilot status"
    title = "Change status"
    noun = "pilot's status"
    button = "Change"

    pilot: PilotId
    status: Annotated[Status, _STATUSES, Ask(metavar="STATUS")]
    days: Annotated[
        Annotated[int, Meta(ge=1, le=36_500)] | None,
        Ask("Back after so many days. Default: when the GM says.", label="Back after so many days"),
    ] = None
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = _on_the_ground(state, self.pilot)
        if self.days and self.status in ("active", "killed"):
            raise Refused(f"Nobody comes back from being {self.status}", Omit("days"))
        if self.status == pilot.status:
            if not self.days and pilot.id not in state.get(Absences).pilots:
                raise NothingToDo(f"{pilot.name} is already {spaced(pilot.status)}.")
        elif pilot.status == "killed":
            yield from unless_overridden(f"{pilot.name} is dead", self.reason)
        yield PilotStatusChanged(pilot.id, self.status, self.reason, None)
        if self.days:
            yield PilotAwaited(pilot.id, "leave", days_after(today(state), self.days), 1)


class WoundPilot(Command, frozen=True):
    """Wound a pilot on the ground, by the GM's word.

    Whether it kills is for the GM to say.
    """

    verb = "pilot wound"
    title = "Wound"
    noun = "wound"
    hint = "Harm on the ground."

    pilot: PilotId
    points: Points
    reason: Annotated[Name, Ask("What did it, in a few words.", flag="--reason")]

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = _on_the_ground(state, self.pilot)
        pilot.check_alive()
        yield PilotWounded(pilot.id, self.reason, self.points, pilot.hp - self.points, None, None)


class HealPilot(Command, frozen=True):
    """Heal a pilot at once. Default: fully."""

    verb = "pilot heal"
    title = "Heal"
    noun = "healing"

    pilot: PilotId
    points: Annotated[Points | None, Ask(label="Points, if not all", flag="POINTS")] = None
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        pilot.check_alive()
        lost = pilot.profile.hp - pilot.hp
        if not lost:
            raise NothingToDo(f"{pilot.name} is not wounded.")
        healed = min(self.points or lost, lost)
        yield PilotHealed(pilot.id, healed, pilot.hp + healed, None)


def rest(dice: Dice, pilot: Pilot) -> Events:
    """One day of rest."""
    roll = dice.check(pilot.id, HEALING, pilot.profile.ht, cause=pilot.wounds[0].id)
    if roll.success:
        yield PilotHealed(pilot.id, 1, pilot.hp + 1, roll.seq)


def _on_the_ground(state: State, id: int) -> Pilot:
    pilot, flight = state.get(Pilot, id), current_flight(state, id)
    if flight and flight.status != "downed":
        raise Refused(f"{pilot.name} is in the air", END_SORTIE)
    return pilot
