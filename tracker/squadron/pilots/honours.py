"""Aces, awards, promotions and better skills: proposed by thresholds, granted by the GM (H)."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.core.ask import Ask, Reason
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event, PilotId
from tracker.core.limits import Name, Note
from tracker.core.names import plain, surname_of
from tracker.core.phrasing import because, counted, listed, victories_in_words
from tracker.core.remedy import Action
from tracker.core.state import State
from tracker.squadron.calendar.days import today
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.model.career import Career, Honour, HonourKind, remember
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import Flown
from tracker.squadron.pilots.skills import ImproveSkill, experience_of, weakest_skill
from tracker.squadron.pilots.thresholds import Threshold, thresholds_for
from tracker.squadron.pilots.titles import title_meant
from tracker.squadron.present import present_pilots


class HonourGranted(Event, frozen=True):
    pilot: PilotId
    kind: HonourKind
    title: str
    citation: str | None

    owned_by = "pilot"
    category = "roster"
    public = True

    @property
    def deed(self) -> str:
        verb = {"ace": "recognised as", "award": "awarded", "promotion": "promoted to"}[self.kind]
        return f"{verb} {self.title}{because(self.citation)}"

    def fold(self, state: State) -> None:
        honour = Honour(state.seq, today(state), self.kind, self.title, self.citation)
        pilot, career = state.get(Pilot, self.pilot), state.get(Career, self.pilot)
        career.honours.append(honour)
        if pilot.last_flown:
            career.earned_in[state.seq] = state.get(Flown, pilot.last_flown).sortie
        remember(state, self.pilot, self.kind, self.deed)
        if self.kind == "promotion":
            pilot.profile = replace(pilot.profile, rank=self.title)

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} is {self.deed}"


class HonourWithheld(Event, frozen=True):
    """An award or a promotion is refused.

    It is not proposed again. One that was `granted` by that event is taken back.
    """

    owned_by = "pilot"
    category = "roster"

    pilot: PilotId
    title: str
    granted: int | None
    reason: str | None

    def fold(self, state: State) -> None:
        career = state.get(Career, self.pilot)
        career.declined.append(plain(self.title))
        career.honours = [each for each in career.honours if each.seq != self.granted]
        career.milestones = [each for each in career.milestones if each.seq != self.granted]

    def words(self, state: State) -> str:
        verb = "is stripped of" if self.granted else "is passed over for"
        return f"{surname_of(state, self.pilot)} {verb} {self.title}{because(self.reason)}"


class GrantHonour(Command, frozen=True):
    """Grant an honour, whether or not it was proposed."""

    verb = "honours grant"
    noun = "honour"
    button = "Grant"
    conduct = "ground"

    pilot: PilotId
    kind: HonourKind
    title: Name  # type: ignore[misc]
    citation: Annotated[Note | None, Ask("What it is for.")] = None

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        has_rank = plain(pilot.profile.rank) == plain(self.title)
        if has_rank if self.kind == "promotion" else _honour_called(state, pilot.id, self.title):
            raise NothingToDo(f"{pilot.name} has {self.title} already.")
        yield HonourGranted(pilot.id, self.kind, self.title, self.citation)


class GrantToSeveral(Command, frozen=True):
    """Grant one honour to several pilots, passing over any who have it."""

    verb = "honours share"
    noun = "honour"
    line = None
    button = "Grant"
    conduct = "ground"

    pilots: Annotated[tuple[PilotId, ...], Meta(min_length=1, max_length=1_000)]
    kind: HonourKind
    title: Name  # type: ignore[misc]
    citation: Annotated[Note | None, Ask("What it is for.")] = None

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        ours = (p for p in present_pilots(state) if plain(p.side) == plain(own_side(state)))
        return {"pilots": tuple(pilot.id for pilot in ours if pilot.serving), "kind": "award"}

    def decide(self, state: State, dice: Dice) -> Events:
        before = state.seq
        for pilot in self.pilots:
            with suppress(NothingToDo):
                grant = GrantHonour(pilot, self.kind, self.title, self.citation)
                yield from grant.decide(state, dice)
        if state.seq == before:
            raise NothingToDo(f"They all have {self.title} already.")


class WithholdHonour(Command, frozen=True):
    """Withhold an honour: turn a proposal down for good, or take a title or an award back."""

    verb = "honours withhold"
    noun = "refusal of an honour"
    button = "Withhold"
    conduct = "ground"

    pilot: PilotId
    title: Name  # type: ignore[misc]
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        held = _honour_called(state, pilot.id, self.title)
        if held and held.kind != "promotion":
            yield HonourWithheld(pilot.id, held.title, held.seq, self.reason)
            return
        titles = [each.title for each in _honours_due(state, pilot)]
        if plain(self.title) not in map(plain, titles):
            see_them = Action("see what is due", "honours")
            way_out = f"choose {listed(titles, 'or')}" if titles else see_them
            raise Refused(f"{pilot.name} has no such award or proposal as {self.title}", way_out)
        yield HonourWithheld(pilot.id, self.title, None, self.reason)


class Proposal(Struct, frozen=True):
    """An honour or a better skill that a pilot is due.

    `grounds` is the record that earns it, and `command` grants it.
    """

    pilot: int
    kind: HonourKind | Literal["skill"]
    title: str
    grounds: str
    command: GrantHonour | ImproveSkill


def proposals(state: State, pilots: Iterable[Pilot]) -> list[Proposal]:
    """What is waiting for the GM's word."""
    return [
        proposal
        for pilot in pilots
        for proposal in (*_honours_due(state, pilot), *_skill_due(state, pilot))
    ]


def _honours_due(state: State, pilot: Pilot) -> Iterator[Proposal]:
    """The dead and the captured may be decorated, but only those who serve are promoted."""
    candidates = [
        *thresholds_for(state, pilot.side, "ace"),
        *thresholds_for(state, pilot.side, "award"),
        *(_next_rank(state, pilot) if pilot.serving else ()),
    ]
    career = state.get(Career, pilot.id)
    for each in candidates:
        flown_before, won_before = career.came_with if each.kind == "award" else (0, "0")
        victories = pilot.victories - Fraction(won_before)
        sorties = pilot.record.sorties - flown_before
        if victories < each.victories or sorties < each.sorties:
            continue
        if plain(each.title) in career.declined or _honour_called(state, pilot.id, each.title):
            continue
        flown = counted(sorties, "sortie")
        grounds = f"{victories_in_words(victories)} in {flown}" if victories else flown
        grant = GrantHonour(pilot.id, each.kind, each.title, grounds)
        yield Proposal(pilot.id, each.kind, each.title, grounds, grant)


def _next_rank(state: State, pilot: Pilot) -> list[Threshold]:
    """No rank counts as the lowest. A rank that is not on the ladder leads nowhere."""
    ladder = thresholds_for(state, pilot.side, "promotion")
    if not pilot.profile.rank:
        return [rung for rung in ladder if rung.sorties or rung.victories][:1]
    ranks = [rung.title for rung in ladder]
    rank = title_meant(pilot.profile.rank, ranks)
    return ladder[ranks.index(rank) + 1 :][:1] if rank else []


def _skill_due(state: State, pilot: Pilot) -> Iterator[Proposal]:
    """Experience goes to the weakest of the fighting skills."""
    house = house_rules(state)
    if not (pilot.serving and 0 < house.improve_every <= pilot.record.sorties):
        return
    since = experience_of(state, pilot)
    skill, level = weakest_skill(pilot)
    if since >= house.improve_every and level < house.improve_up_to:
        grounds = f"the experience of {counted(house.improve_every, 'sortie')}"
        improve = ImproveSkill(pilot.id, skill, 1, grounds)
        yield Proposal(pilot.id, "skill", f"{skill.capitalize()} {level + 1}", grounds, improve)


def _honour_called(state: State, pilot: int, title: str) -> Honour | None:
    honours = state.get(Career, pilot).honours
    return next((each for each in honours if plain(each.title) == plain(title)), None)
