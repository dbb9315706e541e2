"""A mission: what the squadron is told, what really waits for it, and how it turned out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Events, Run
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name, OptionalName, TimeOfDay
from tracker.core.phrasing import because, listed, signed
from tracker.core.remedy import Draft
from tracker.core.revision import since
from tracker.core.state import Implicit, State, Subject
from tracker.squadron.calendar.backdrop import SO_RULED
from tracker.squadron.life.interlude import this_interlude
from tracker.squadron.model.sortie import Visibility
from tracker.squadron.sorties.weather import penalty_of
from tracker.war.model import Standing, War, design_flown_by, the_war
from tracker.war.theatre import Feet, Few, Objective

Verdict = Literal["achieved", "drawn", "failed", "declined"]

AIMS: dict[Objective, str] = {
    "stop-raid": "Beat off the raid",
    "cover-raid": "See the bombers through",
    "win-fight": "Bring down more than you lose",
    "hold": "Lose no more than you bring down",
    "survive": "Bring everyone home",
}


class Force(Struct, frozen=True, forbid_unknown_fields=True):
    """Aircraft of one unit. If it is `led`, the unit's leader is among them."""

    unit: Name
    count: Few
    led: bool = False


class Sighting(Struct, frozen=True, forbid_unknown_fields=True):
    """What intelligence expects: aircraft of a type, by its title, and their unit if known."""

    type: Name
    count: Few
    unit: OptionalName = ""


Forces = Annotated[tuple[Force, ...], Meta(max_length=4)]
Sightings = Annotated[tuple[Sighting, ...], Meta(max_length=4)]


class Tasking(Struct, frozen=True, forbid_unknown_fields=True):
    """The orders. `ours` is how many aircraft are asked for, and `points` is what is at stake.

    `visibility` is the penalty to spot, if it is not the weather's own. A mission that was made
    larger to hold the players has `grown_from` so many aircraft.
    """

    name: Name
    place: Name
    objective: Objective = "hold"
    duty: Name = "Patrol"
    target: OptionalName = ""
    height: Feet = 15_000
    weather: Name = "clear"
    time: TimeOfDay = "12:00"
    ours: Few = 3
    points: Annotated[int, Meta(ge=0, le=100)] = 2
    allies: Forces = ()
    visibility: Visibility | None = None
    grown_from: Few | None = None

    @property
    def penalty(self) -> int:
        return penalty_of(self.weather) if self.visibility is None else self.visibility

    @property
    def aim(self) -> str:
        joint = {"stop-raid": "on", "cover-raid": "to"}.get(self.objective)
        aim = AIMS[self.objective]
        return f"{aim} {joint} {self.target or self.place}" if joint else aim


class Mission(Subject):
    """One mission of the war. Its id is its number.

    `briefed` is the event of its latest briefing, and `sortie` is the id of the sortie that
    answered it. `why` is the reason for its verdict, as a sentence. It is empty for most verdicts
    of revisions 1 and 2.
    """

    kind = "mission"

    date: str
    tasking: Tasking
    believed: tuple[Sighting, ...]
    briefed: int
    sortie: int | None = None
    verdict: Verdict | None = None
    points: int = 0
    after: Standing | None = None
    why: str = ""
    # The event of its latest verdict.
    judged: int | None = None
    # Whether that is the GM's own, which no correction changes.
    overruled: bool = False


class Opposition(Implicit):
    """The truth about a mission, whose number is its id."""

    kind = "opposition"

    forces: tuple[Force, ...] = ()


class Answered(Subject):
    """The `mission` that a sortie was flown for. Its id is the sortie's."""

    kind = "answered"

    mission: int


def open_mission(state: State) -> Mission | None:
    """The mission that waits, or is being flown."""
    war = state.get(War)
    return state.get(Mission, war.missions) if war.open else None


def numbered_mission(state: State, number: int | None) -> Mission:
    """Without a number, the latest."""
    briefed = state.get(War).mission_numbers
    if not briefed and (number is None or not state.get(War).before):
        raise Refused(
            "No mission has been briefed", Run("ask for the first", Draft("mission next"))
        )
    return state.get(Mission, briefed[-1] if number is None else number)


def waiting_mission(state: State) -> Mission:
    the_war(state)
    mission = open_mission(state)
    if mission is None:
        raise Refused("No mission is waiting", Run("ask for the next", Draft("mission next")))
    if mission.sortie:
        raise Refused(f"Mission {mission.id} is being flown", Run("land", Draft("sortie end")))
    return mission


def mission_flown_as(state: State, sortie: int) -> Mission | None:
    answered = state.find(Answered, sortie)
    return state.get(Mission, answered.mission) if answered else None


def bombers_sent(state: State, tasking: Tasking, enemy: tuple[Force, ...]) -> int:
    """How many bombers the raid has, if the mission is about one."""
    forces = {"cover-raid": tasking.allies, "stop-raid": enemy}.get(tasking.objective, ())
    return sum(f.count for f in forces if design_flown_by(state, f.unit).role == "bomber")


@since(3)
def set_date(state: State, mission: Mission, date: str) -> Events:
    """A mission has one date: it moves with the days while it waits, and ends as its sortie's."""
    if mission.date != date:
        yield MissionDated(mission.id, date)


def in_points(score: int) -> str:
    return signed(score) if score else "0"


def forces_in_words(forces: tuple[Force, ...]) -> str:
    told = (f"{f.count} of {f.unit}{' with its leader' if f.led else ''}" for f in forces)
    return listed(told) or "nobody"


def sightings_in_words(sightings: tuple[Sighting, ...]) -> str:
    told = (f"{s.count} × {s.type}{f' of {s.unit}' if s.unit else ''}" for s in sightings)
    return listed(told) or "no opposition"


class OppositionChosen(Event, frozen=True):
    """What really waits for a mission. Only the GM reads it."""

    mission: int
    forces: tuple[Force, ...]
    cause: int | None

    category = "campaign"

    def fold(self, state: State) -> None:
        state.get(Opposition, self.mission).forces = self.forces

    def words(self, state: State) -> str:
        return f"Against mission {self.mission} the enemy sends {forces_in_words(self.forces)}"


class MissionBriefed(Event, frozen=True):
    """A second briefing of the same mission takes the place of the first."""

    mission: int
    side: str
    tasking: Tasking
    believed: tuple[Sighting, ...]
    cause: int | None

    category = "campaign"

    def owning_side(self) -> str:
        return self.side

    def fold(self, state: State) -> None:
        date = state.get(CampaignInfo).date
        state.add(Mission(self.mission, date, self.tasking, self.believed, state.seq))
        war = state.get(War)
        war.missions, war.open = self.mission, True

    def words(self, state: State) -> str:
        task = self.tasking
        return (
            f"Mission {self.mission}, {task.name}: {task.place}, {task.time}. {task.aim}."
            f" Intelligence expects {sightings_in_words(self.believed)}"
        )


class MissionDated(Event, frozen=True):
    """A mission has waited until this date, or was answered by a sortie of this date."""

    mission: int
    date: str

    category = "routine"
    public = True

    def fold(self, state: State) -> None:
        state.get(Mission, self.mission).date = self.date

    def words(self, state: State) -> str:
        return f"Mission {self.mission} moves to {self.date}"


class MissionAnswered(Event, frozen=True):
    """That `sortie`, whose `number` is given too, is the answer to the mission."""

    mission: int
    sortie: int
    number: int
    cause: int

    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        mission = state.get(Mission, self.mission)
        mission.sortie, mission.date = self.sortie, state.get(CampaignInfo).date
        state.add(Answered(self.sortie, self.mission))

    def words(self, state: State) -> str:
        return f"Sortie {self.number} answers mission {self.mission}"


class MissionJudged(Event, frozen=True):
    """A later judgement takes the place of an earlier one. `score` is the war's, afterwards.

    `why` is what the sortie's record shows, and `reason` is what the GM or a correction said.
    """

    mission: int
    verdict: Verdict
    points: int
    score: int
    reason: str | None
    cause: int | None
    why: str = ""

    category = "campaign"
    public = True
    grave = True
    wording = ("why",)

    def fold(self, state: State) -> None:
        mission, war = state.get(Mission, self.mission), state.get(War)
        if mission.verdict is None:
            war.open = False
        if self.verdict == "declined":
            # Its briefing has told them, and the next has news of its own.
            this_interlude(state).tidings = []
        # The chart shows the new verdict from this mission on.
        for later in (state.get(Mission, n) for n in range(mission.id, war.missions + 1)):
            if then := later.after:
                later.after = replace(then, score=then.score + self.points - mission.points)
        mission.verdict, mission.points, war.score = self.verdict, self.points, self.score
        mission.why, mission.judged = self.why or self._by_word(), state.seq
        mission.overruled = bool(self.reason and not self.why) and self.cause == mission.briefed

    def _by_word(self) -> str:
        if self.verdict == "declined":
            return f"The squadron stayed on the ground{because(self.reason)}."
        return f"{SO_RULED}{because(self.reason)}." if self.reason else ""

    def words(self, state: State) -> str:
        verdict = "has failed" if self.verdict == "failed" else f"is {self.verdict}"
        said = (
            f"Mission {self.mission} {verdict}{because(self.reason)}: {in_points(self.points)},"
            f" and the score is {in_points(self.score)}"
        )
        return f"{said}. {self.why.removesuffix('.')}" if self.why else said
