"""Establishments, and the replacements that keep a side up to one (H)."""

from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.core.command import COMMANDS, Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.limits import Name, converted
from tracker.core.names import plain
from tracker.core.phrasing import counted, listed
from tracker.core.remedy import Give
from tracker.core.state import Implicit, State
from tracker.squadron.aircraft.roster import NewAircraft
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.calendar.supply import Requisition, Requisitions, draw_on_spares, supply_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.strength import Strength, Strengths, strength_of
from tracker.squadron.pilots.profiles import AddPilot
from tracker.squadron.pilots.recruits import Nation, unused_names, unused_serials

Places = Annotated[int, Meta(ge=0, le=500)]


class Pattern(Struct, frozen=True, forbid_unknown_fields=True):
    """The command, of any game system, that adds an aircraft. Each delivery gets a new name."""

    title: Name
    verb: str
    args: dict[str, Any]

    @classmethod
    def of(cls, title: str, command: Command) -> Self:
        return cls(title, command.verb, msgspec.json.decode(msgspec.json.encode(command)))

    def command(self, name: str, side: str) -> NewAircraft:
        shape = COMMANDS.get(self.verb)
        if shape is None or not issubclass(shape, NewAircraft):
            raise Refused(
                f"{self.verb[:60]!r} adds no aircraft", Give("type", words="name an aircraft {}")
            )
        return converted({**self.args, "name": name, "side": side}, shape, "The aircraft")


class Establishment(Struct, frozen=True, forbid_unknown_fields=True):
    """What a side should have. A new pilot has the `recruit`'s sheet, and a name from `nation`."""

    side: Name
    pilots: Places
    aircraft: Places
    recruit: Profile
    nation: Nation
    pattern: Pattern | None = None


class Establishments(Implicit):
    kind = "establishments"

    sides: dict[str, Establishment] = {}


def establishment_of(state: State, side: str) -> Establishment | None:
    return state.get(Establishments).sides.get(plain(side))


def numbers_in_words(pilots: int, aircraft: int) -> str:
    wanted = pilots and counted(pilots, "pilot"), aircraft and f"{aircraft} aircraft"
    return listed(each for each in wanted if each)


class EstablishmentSet(Event, frozen=True):
    """One of no pilots and no aircraft ends the side's replacements."""

    category = "roster"

    establishment: Establishment

    def fold(self, state: State) -> None:
        key = plain(self.establishment.side)
        sides, strengths = state.get(Establishments).sides, state.get(Strengths).sides
        if self.establishment.pilots or self.establishment.aircraft:
            sides[key] = self.establishment
            strengths[key] = strengths.get(key) or _count_heads(state, key)
        else:
            sides.pop(key, None)
            strengths.pop(key, None)
            orders = state.get(Requisitions)
            orders.waiting = [each for each in orders.waiting if plain(each.side) != key]

    def words(self, state: State) -> str:
        wanted = self.establishment
        if not (numbers := numbers_in_words(wanted.pilots, wanted.aircraft)):
            return f"{wanted.side} gets no more replacements"
        type = f" ({wanted.pattern.title})" if wanted.pattern and wanted.aircraft else ""
        return f"{wanted.side} is to be kept at {numbers}{type}"

    def owning_side(self) -> str:
        return self.establishment.side


def _count_heads(state: State, key: str) -> Strength:
    return Strength(
        [p.id for p in state.all(Pilot) if p.serving and plain(p.side) == key],
        [a.id for a in state.all(Aircraft) if a.status == "in-service" and plain(a.side) == key],
    )


class ReplacementsSought(Event, frozen=True):
    category = "roster"

    side: str
    pilots: int
    aircraft: int
    due: str

    def fold(self, state: State) -> None:
        order = Requisition(state.seq, self.side, self.pilots, self.aircraft, self.due)
        state.get(Requisitions).waiting.append(order)

    def words(self, state: State) -> str:
        numbers = numbers_in_words(self.pilots, self.aircraft)
        return f"{self.side} asks for {numbers}, due on {self.due}"

    def owning_side(self) -> str:
        return self.side


class ReplacementsSent(Event, frozen=True):
    """Fewer are sent than were asked for in `cause` if the places have been filled since."""

    category = "roster"

    side: str
    pilots: int
    aircraft: int
    cause: int

    def fold(self, state: State) -> None:
        orders = state.get(Requisitions)
        orders.waiting = [each for each in orders.waiting if each.id != self.cause]
        draw_on_spares(state, self.side, self.pilots, self.aircraft)

    def words(self, state: State) -> str:
        if numbers := numbers_in_words(self.pilots, self.aircraft):
            return f"{self.side} is sent {numbers}"
        return f"{self.side} no longer needs the replacements of #{self.cause}"

    def owning_side(self) -> str:
        return self.side


class SetEstablishment(Command, frozen=True):
    """Set a side's strength. What is not given stays as it was."""

    verb = "establishment set"
    noun = "replacements"
    conduct = "ground"

    establishment: Establishment

    def decide(self, state: State, dice: Dice) -> Events:
        wanted = self.establishment
        if wanted.pattern:
            wanted.pattern.command(next(unused_serials(state, wanted.nation)), wanted.side)
        elif wanted.aircraft:
            raise Refused(
                "Replacement aircraft need a type", Give("type", words="add {}, such as spitfire-1")
            )
        before = establishment_of(state, wanted.side)
        if before is None and not (wanted.pilots or wanted.aircraft):
            raise NothingToDo(
                f"{wanted.side} has no establishment", Give("pilots"), Give("aircraft", words="{}")
            )
        if wanted != before:
            yield EstablishmentSet(wanted)


def ask_for_replacements(state: State) -> Events:
    """For the vacancies that nobody has asked to fill yet."""
    for wanted in state.get(Establishments).sides.values():
        pilots, aircraft = _vacancies(state, wanted)
        coming = state.get(Requisitions).of(wanted.side)
        pilots = max(pilots - sum(each.pilots for each in coming), 0)
        aircraft = max(aircraft - sum(each.aircraft for each in coming), 0)
        if pilots or aircraft:
            due = replacements_due(state, wanted.side)
            yield ReplacementsSought(wanted.side, pilots, aircraft, due)


def replacements_due(state: State, side: str) -> str:
    """The day on which any that were asked for today would come."""
    due = days_after(today(state), house_rules(state).replacement_days)
    return supply_of(state, side).arrival(due)


def aircraft_to_spare(state: State, side: str) -> bool:
    """Whether a side with spares has one left over, after filling the places that are empty."""
    wanted, spares = establishment_of(state, side), supply_of(state, side).spares
    return bool(
        wanted and wanted.aircraft and spares and spares.aircraft > _vacancies(state, wanted)[1]
    )


def send_replacements(state: State, dice: Dice, order: Requisition) -> Events:
    wanted = state.get(Establishments).sides[plain(order.side)]
    pilots, aircraft = map(min, _vacancies(state, wanted), (order.pilots, order.aircraft))
    yield ReplacementsSent(wanted.side, pilots, aircraft, order.id)
    for _ in range(pilots):
        name = next(unused_names(state, wanted.nation))
        recruit = replace(wanted.recruit, name=name, side=wanted.side)
        yield from AddPilot(recruit).decide(state, dice)
    if wanted.pattern:
        for _ in range(aircraft):
            serial = next(unused_serials(state, wanted.nation))
            yield from wanted.pattern.command(serial, wanted.side).decide(state, dice)


def _vacancies(state: State, wanted: Establishment) -> tuple[int, int]:
    """The empty places that can be filled."""
    has, spares = strength_of(state, wanted.side), supply_of(state, wanted.side).spares
    pilots = max(wanted.pilots - len(has.pilots), 0)
    aircraft = max(wanted.aircraft - len(has.aircraft), 0)
    if spares is None:
        return pilots, aircraft
    return min(pilots, spares.pilots), min(aircraft, spares.aircraft)
