"""Better skills: by character points for a player's pilot, and by experience for others (H)."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from tracker.core.ask import Ask, Reason
from tracker.core.command import END_SORTIE, Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event, PilotId
from tracker.core.limits import checked
from tracker.core.names import surname_of
from tracker.core.phrasing import because, counted
from tracker.core.revision import since
from tracker.core.state import State
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.model.career import Career, remember
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import own_pilots
from tracker.squadron.model.points import LEVEL, Exported, Ledger, points_of
from tracker.squadron.model.sortie import current_flight, current_sortie
from tracker.squadron.option import Option

Trainable = Literal["piloting", "tactics", "gunner", "parachuting"]
_FIGHTING_SKILLS: tuple[Trainable, ...] = get_args(Trainable)[:3]
_HIGHEST = 40
_HEADING = f"Raise a skill, for {LEVEL} points"


class SkillImproved(Event, frozen=True):
    """A skill rises to `level`, for so many `points` or so many sorties of `experience`.

    With neither given, it uses up all experience, and as many points as it is worth and he has.
    """

    owned_by = "pilot"
    category = "roster"

    pilot: PilotId
    skill: Trainable
    level: int
    reason: str | None
    points: int | None = None
    experience: int | None = None

    def fold(self, state: State) -> None:
        pilot, career = state.get(Pilot, self.pilot), state.get(Career, self.pilot)
        ledger = state.get(Ledger, pilot.id)
        levels = self.level - getattr(pilot.profile, self.skill)
        pilot.profile = replace(pilot.profile, **{str(self.skill): self.level})
        if self.points is None:
            cost = min(LEVEL * levels, max(points_of(state, pilot.id).unspent, 0))
            career.improved_at, ledger.paid_since = pilot.record.sorties, 0
        else:
            cost = self.points
            career.improved_at += self.experience or 0
        ledger.spent += cost
        ledger.gained[self.skill] = ledger.gained.get(self.skill, 0) + levels
        remember(state, self.pilot, "skill", f"{self.skill.capitalize()} improves")

    def words(self, state: State) -> str:
        skill = f"{surname_of(state, self.pilot)}'s {self.skill.capitalize()}"
        paid = f" for {counted(self.points, 'point')}" if self.points else ""
        return f"{skill} improves to {self.level}{paid}{because(self.reason)}"


class PointsAwarded(Event, frozen=True):
    """A pilot gains character points, beside those for his sorties."""

    owned_by = "pilot"
    category = "roster"

    pilot: PilotId
    points: int
    reason: str | None
    cause: int | None = None

    def fold(self, state: State) -> None:
        state.get(Ledger, self.pilot).awarded += self.points

    def words(self, state: State) -> str:
        points = counted(self.points, "character point")
        return f"{surname_of(state, self.pilot)} earns {points}{because(self.reason)}"


class PointsExported(Event, frozen=True):
    """Points go to a pilot's GCS sheet, and can no longer be spent here."""

    owned_by = "pilot"
    category = "roster"

    pilot: PilotId
    points: int

    def fold(self, state: State) -> None:
        state.get(Exported, self.pilot).points += self.points

    def words(self, state: State) -> str:
        points = counted(self.points, "character point")
        return f"{surname_of(state, self.pilot)} takes {points} to the GCS sheet"


class ImproveSkill(Command, frozen=True):
    """Raise a skill, as the GM's gift or for the pilot's character points."""

    verb = "pilot improve"
    title = "Improve a skill"
    noun = "better skill"
    button = "Improve"
    conduct = "ground"

    pilot: PilotId
    skill: Trainable
    levels: Annotated[int, Meta(ge=1, le=20), Ask("By how much.")] = 1
    reason: Reason = None
    spend: Annotated[
        bool, Ask(f"Pay {LEVEL} character points a level.", label="Pay with character points")
    ] = False

    def given_for(self) -> int:
        return self.pilot

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        pilot.check_alive()
        level = getattr(pilot.profile, self.skill) + self.levels
        checked(replace(pilot.profile, **{str(self.skill): level}), pilot.name)
        yield SkillImproved(pilot.id, self.skill, level, self.reason, *_price(state, self))


@since(3, before=(None, None))
def _price(state: State, order: ImproveSkill) -> tuple[int | None, int | None]:
    """In points and in experience. A gift stands for any level that experience has earned."""
    pilot, every = state.get(Pilot, order.pilot), house_rules(state).improve_every
    if not order.spend:
        return 0, every and every * min(order.levels, experience_of(state, pilot) // every)
    cost, unspent = LEVEL * order.levels, points_of(state, pilot.id).unspent
    if cost > unspent:
        raise Refused(
            f"That costs {cost} character points, and {pilot.name} has {max(unspent, 0)} to spend."
        )
    if current_flight(state, pilot.id):
        raise Refused(f"{pilot.name} cannot spend points in the middle of a sortie", END_SORTIE)
    return cost, 0


class AwardPoints(Command, frozen=True):
    """Award character points, beside the one that a player's pilot earns with each sortie."""

    verb = "pilot award"
    noun = "award of points"
    button = "Award"
    conduct = "ground"

    pilot: PilotId
    points: Annotated[int, Meta(ge=1, le=1_000)]
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        yield PointsAwarded(state.get(Pilot, self.pilot).id, self.points, self.reason)


class ExportPoints(Command, frozen=True):
    """Set a pilot's unspent points aside for the GCS sheet."""

    verb = "pilot export"
    noun = "export of points"
    line = None
    has_form = False
    undoable = False
    conduct = "play"

    pilot: Annotated[PilotId, Ask(players=True)]

    def given_for(self) -> int:
        return self.pilot

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        if (unspent := points_of(state, pilot.id).unspent) <= 0:
            raise NothingToDo(f"{pilot.name} has no unspent points.")
        yield PointsExported(pilot.id, unspent)


def experience_of(state: State, pilot: Pilot) -> int:
    """The sorties that have been paid neither in points nor in skill."""
    used = state.get(Career, pilot.id).improved_at + state.get(Ledger, pilot.id).paid_since
    return max(pilot.record.sorties - used, 0)


def weakest_skill(pilot: Pilot) -> tuple[Trainable, int]:
    """The lowest of Piloting, Tactics and Gunner, and its level."""
    skill = min(_FIGHTING_SKILLS, key=lambda each: getattr(pilot.profile, each))
    return skill, getattr(pilot.profile, skill)


def spending_options(state: State, player: str) -> Iterator[Option]:
    """The levels that a player can buy between sorties."""
    for pilot in () if current_sortie(state) else own_pilots(state, player):
        if pilot.remains and points_of(state, pilot.id).unspent >= LEVEL:
            for skill in get_args(Trainable):
                if (level := getattr(pilot.profile, skill) + 1) <= _HIGHEST:
                    label = f"{skill.capitalize()} to {level}"
                    words = f"Raise {surname_of(state, pilot.id)}'s {label}, for {LEVEL} points"
                    buy = ImproveSkill(pilot.id, skill, spend=True)
                    yield Option(words, buy, "choice", pilot.id, label=label, heading=_HEADING)
