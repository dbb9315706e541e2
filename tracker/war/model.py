"""The state of a war: its theatre, which never changes, and how things stand."""

from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.command import Run
from tracker.core.errors import DamagedLog, Refused
from tracker.core.remedy import Draft
from tracker.core.state import Implicit, State, Subject
from tracker.games.dogfight.rules.design import Design
from tracker.squadron.calendar.supply import Spares, supply_of
from tracker.squadron.model.strength import strength_of
from tracker.war.theatre import Ending, Forms, Result, Theatre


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


class SquadronStrength(Struct, frozen=True):
    """The pilots and aircraft that the squadron has, and those that it can still be sent."""

    pilots: int
    aircraft: int
    spares: Spares


class Concluded(Struct, frozen=True):
    """A war that has been followed by another. The first has the `number` 1."""

    number: int
    theatre: str
    side: str
    squadron: str
    began: str
    ended: str
    ending: Result
    ending_title: str
    score: int
    missions: int


class War(Implicit):
    """How the war stands. An `earlier` one is kept under its number, as is its theatre.

    Missions are numbered on from one war to the next: `missions` is the last to be briefed, and
    `before` the last of the war before. The last is `open` until it is judged or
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
    ended_with: SquadronStrength | None = None
    on_loan: list[int] = []
    before: int = 0
    # After a posting, the levels of skill that each new enemy pilot has beyond his quality.
    edge: int = 0
    earlier: list[Concluded] = []
    # The day on which the next war began, if one has, and the event that began it.
    followed: str = ""
    put_by: int = 0
    # The rank that each pilot held when he was posted away from it.
    ranks: dict[int, str] = {}

    @property
    def number(self) -> int:
        return len(self.earlier) + 1

    @property
    def mission_numbers(self) -> range:
        return range(self.before + 1, self.missions + 1)

    def covers(self, date: str) -> bool:
        """Whether a day belongs to this war's part of the story, which runs until the next war."""
        return self.began <= date and (not self.followed or date < self.followed)

    def was_fought_on(self, date: str) -> bool:
        return self.began <= date <= (self.ended or date)


def put_war_by(state: State, next_begins: str) -> None:
    """For folds: the war that has ended is kept under its number, and a new one takes its place."""
    war, theatre = state.get(War), the_theatre(state)
    if war.ending is None:
        raise DamagedLog(f"Event #{state.seq} begins a war before the last has ended.")
    concluded = Concluded(
        number=war.number,
        theatre=theatre.title,
        side=theatre.home.name,
        squadron=theatre.squadron.name,
        began=war.began,
        ended=war.ended,
        ending=war.ending.result,
        ending_title=war.ending.title,
        score=war.score,
        missions=len(war.mission_numbers),
    )
    state.add(replace(war, id=war.number, followed=next_begins, put_by=state.seq))
    state.add(replace(state.get(TheatreInPlay), id=war.number))
    state.add(War(0, missions=war.missions, before=war.missions, earlier=[*war.earlier, concluded]))


def in_war(state: State, number: int) -> State:
    """Today's state, but with the war of that number as the one in play. It is only to be read."""
    latest = state.get(War).number
    if number == latest:
        return state
    if not 1 <= number < latest:
        raise Refused(f"There is no war {number}: this campaign has had {latest}.")
    past = state.fork()
    past.add(replace(state.get(War, number), id=0))
    past.add(replace(state.get(TheatreInPlay, number), id=0))
    return past


def in_each_war(state: State) -> list[State]:
    """`in_war` for each, the first first."""
    war = state.get(War)
    return [in_war(state, number) for number in range(1, war.number + 1) if war.began]


def number_of_war(state: State, mission: int) -> int:
    """That of the war in which a mission was briefed."""
    lengths = (each.missions for each in state.get(War).earlier)
    return 1 + sum(last < mission for last in accumulate(lengths))


def theatre_in_play(state: State) -> Theatre | None:
    found = state.find(TheatreInPlay, 0)
    return found.theatre if found else None


def is_at_war(state: State) -> bool:
    """Whether a war has begun, and has not ended."""
    war = state.get(War)
    return bool(war.began) and not war.ending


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
            Run("post the squadron to another theatre", Draft("theatre begin")),
            Run("fly a sortie of your own", Draft("sortie start")),
        )
    return war


def squadron_strength(state: State) -> SquadronStrength:
    """As it is today, or for a war that another has followed, as it was at the ending."""
    war, side = state.get(War), the_theatre(state).home.name
    if war.followed and war.ended_with:
        return war.ended_with
    has, spares = strength_of(state, side), supply_of(state, side).spares
    return SquadronStrength(len(has.pilots), len(has.aircraft), spares or Spares(0, 0))


def design_of(state: State, type: str) -> Design:
    return state.get(TheatreInPlay).designs[type]


def design_flown_by(state: State, unit: str) -> Design:
    """The type that an enemy or allied unit is sent today."""
    return design_of(state, state.get(War).units[unit].type)


def squadrons_type(state: State) -> str:
    """The type that the squadron is sent today."""
    theatre = the_theatre(state)
    arrived = (theatre.arrivals[row] for row in state.get(War).arrived)
    types = [each.type for each in arrived if each.unit == theatre.squadron.name]
    return types[-1] if types else theatre.squadron.type
