"""Rolling for the place where a person is hit."""

from collections.abc import Container, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from tracker.core.ask import Ask, Spelling
from tracker.core.command import Command, Events
from tracker.core.dice.notation import D6
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.state import State
from tracker.gamelib.hit_location.places import PLACES, parse_cover, place_struck
from tracker.squadron.model.pilot import Pilot

Places = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=6)]
Shooter = Annotated[Who, Ask("Whose roll it is.", label="For", flag="--for")]
ShotAt = Annotated[
    Name | None, Ask("What is shot at, for the log.", label="What is shot at", metavar="NAME")
]
Effect = Literal["stopped", "wounded", "killed"]

LOCATION = Purpose(
    "location",
    "T",
    "One of six places, from the head down. Cover stops a hit on what it hides.",
    D6,
)


class PlaceStruck(Event, frozen=True):
    """There is no `effect` where GURPS damage is still to decide it."""

    who: Who
    target: str | None
    place: str
    blocked: bool
    effect: Effect | None
    cause: int

    owned_by = "who"
    category = "action"
    public = True

    def words(self, state: State) -> str:
        place = f"{self.target}'s {self.place}" if self.target else f"the {self.place}"
        if self.blocked:
            return f"The cover in front of {place} stops the shot"
        effect = {"killed": ", and kills", "wounded": ", and wounds"}.get(self.effect or "", "")
        return f"The shot strikes {place}{effect}"


_COVER = Spelling(
    read=lambda state, text: parse_cover(text),
    write=lambda state, places: ",".join(map(str, places)) or "none",
    as_text=True,
)


class LocateHit(Command, frozen=True):
    """Roll where a person is hit, and whether cover stops it.

    Places go by number or by name, as in 5,6 or 2-4 or head,chest. The roll's purpose is location,
    and nobody on the roster is changed. With --json the result has location, number, blocked and
    effect (stopped, wounded or killed).
    """

    verb = "hit-location"
    noun = "hit location"
    has_form = False
    purposes = (LOCATION,)

    cover: Annotated[
        Places,
        _COVER,
        Ask("The places behind cover.", label="Places behind cover", metavar="low-wall|bunker|5,6"),
    ] = ()
    who: Shooter = GM
    target: ShotAt = None

    def is_ordinary(self, state: State) -> bool:
        """For a pilot it draws on the sealed rolls that their next fight would have used."""
        return self.who == GM

    def decide(self, state: State, dice: Dice) -> Events:
        if self.who != GM:
            state.get(Pilot, self.who)
        place, blocked = roll_place(dice, self.who, self.cover)
        yield PlaceStruck(self.who, self.target, place, blocked, _effect(place, blocked), state.seq)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        hit = next(event for event in events if isinstance(event, PlaceStruck))
        number = PLACES.index(hit.place) + 1
        return {
            "location": hit.place,
            "number": number,
            "blocked": hit.blocked,
            "effect": hit.effect,
        }


def roll_place(
    dice: Dice, who: Who, cover: Container[int], cause: int | None = None
) -> tuple[str, bool]:
    return place_struck(dice.roll(who, LOCATION, cause=cause).result, cover)


def _effect(place: str, blocked: bool) -> Effect:
    """T: an exposed head kills. R: any other place wounds."""
    if blocked:
        return "stopped"
    return "killed" if place == "head" else "wounded"
