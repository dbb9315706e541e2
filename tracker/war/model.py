"""The state of a war: its theatre, which never changes, and how things stand."""

from msgspec import Struct

from tracker.core.command import Run
from tracker.core.errors import Refused
from tracker.core.remedy import Draft
from tracker.core.state import Implicit, State, Subject
from tracker.games.dogfight.rules.design import Design
from tracker.war.theatre import Ending, Forms, Theatre


class TheatreInPlay(Subject):
    """The theatre that is being played. `designs` has the figures of each of its types."""

    kind = "theatre"

    theatre: Theatre
    designs: dict[str, Design]


class Damage(Struct, frozen=True):
    """A target's damage. It loses a point on `mends_on`. `cause` is the event that last added."""

    points: int
    mends_on: str
    cause: int


class UnitState(Struct):
    """How an enemy or allied unit stands.

    `strength` counts the crews that it can still put up, of whom only those who have flown have
    ids. The other fields are what the squadron has seen: the type that it flies, and how many of
    its aircraft have gone down.
    """

    type: str
    strength: int
    pilots: list[int] = []
    aircraft: list[int] = []
    leader: int | None = None
    seen_flying: str = ""
    seen_down: int = 0

    @property
    def met(self) -> bool:
        return bool(self.seen_flying)


class Grudge(Struct, frozen=True):
    """An enemy `pilot` shot down one of the squadron, by that `claim`."""

    pilot: int
    victim: int
    claim: int


class Bulletin(Struct, frozen=True):
    """A piece of news that has been heard. `row` is its place in its phase's list."""

    date: str
    phase: str
    row: int
    text: str
    points: int


class Standing(Struct, frozen=True):
    """How things stood on a day. The squadron's figures include its spares."""

    date: str
    score: int
    pilots: int
    aircraft: int
    enemy_strength: int
    enemy_down: int


class War(Implicit):
    """How the war stands.

    `missions` counts those that have been briefed. The last is `open` until it is judged or
    declined. `arrived` are places in the theatre's list of arrivals, and `began` and `ended` are
    dates. `on_loan` has the pilots and aircraft that were each lent for one mission.
    """

    kind = "war"

    began: str = ""
    phase: str = ""
    score: int = 0
    missions: int = 0
    open: bool = False
    damage: dict[str, Damage] = {}
    units: dict[str, UnitState] = {}
    arrived: list[int] = []
    reinforced_on: str = ""
    news: list[Bulletin] = []
    grudges: list[Grudge] = []
    opening: Standing | None = None
    ending: Ending | None = None
    ended: str = ""
    on_loan: list[int] = []


def theatre_in_play(state: State) -> Theatre | None:
    found = state.find(TheatreInPlay, 0)
    return found.theatre if found else None


def forms_of(state: State) -> Forms:
    """What the paperwork is called, with a theatre or without."""
    theatre = theatre_in_play(state)
    return theatre.forms if theatre else Forms()


def the_theatre(state: State) -> Theatre:
    theatre = theatre_in_play(state)
    if theatre is None:
        raise Refused("This campaign has no war", Run("take on a theatre", Draft("theatre begin")))
    return theatre


def the_war(state: State) -> War:
    """The war, while it is still being fought."""
    the_theatre(state)
    war = state.get(War)
    if war.ending:
        raise Refused(
            f"The war ended on {war.ended} ({war.ending.title})",
            Run("fly a sortie of your own", Draft("sortie start")),
        )
    return war


def design_of(state: State, type: str) -> Design:
    return state.get(TheatreInPlay).designs[type]


def squadrons_type(state: State) -> str:
    """The type that the squadron is sent today."""
    theatre = the_theatre(state)
    arrived = (theatre.arrivals[row] for row in state.get(War).arrived)
    types = [each.type for each in arrived if each.unit == theatre.squadron.name]
    return types[-1] if types else theatre.squadron.type
