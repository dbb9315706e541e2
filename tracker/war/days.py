"""The war as the days pass: phases, new types, reinforcements and news from elsewhere (H)."""

from msgspec.structs import replace

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event
from tracker.core.phrasing import signed
from tracker.core.state import State
from tracker.games.dogfight.rules.workshop import AddAircraft
from tracker.squadron.aircraft.condition import needs_repair
from tracker.squadron.aircraft.hangar import SetAircraftStatus, mend_at_once
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.calendar.replacements import (
    EstablishmentSet,
    Pattern,
    ask_for_replacements,
    establishment_of,
)
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.strength import strength_of
from tracker.squadron.pilots.postings import PilotAssigned, posting_of
from tracker.war import rulebook
from tracker.war.mission import open_mission, set_date
from tracker.war.model import Bulletin, War, design_of, the_theatre
from tracker.war.people import deliver
from tracker.war.rulebook import Tables
from tracker.war.targets import bomb, knocked_out, mend_targets
from tracker.war.theatre import Arrival
from tracker.war.units import change_strength
from tracker.war.wrecks import write_off_wrecks

WEEK = 7
EXCHANGED = "exchanged for the"


class PhaseBegan(Event, frozen=True):
    name: str
    text: str

    category = "campaign"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        state.get(War).phase = self.name

    def words(self, state: State) -> str:
        return f"{self.name}. {self.text}".rstrip(". ")


class TypeArrived(Event, frozen=True):
    """A new type of aircraft reaches the theatre. `row` is its place among the arrivals."""

    row: int
    unit: str
    side: str
    type: str
    title: str

    category = "roster"

    def owning_side(self) -> str:
        return self.side

    def fold(self, state: State) -> None:
        war = state.get(War)
        war.arrived.append(self.row)
        if self.unit in war.units:
            war.units[self.unit].type = self.type

    def words(self, state: State) -> str:
        return f"{self.unit} begins to receive the {self.title}"


class WeekEnded(Event, frozen=True):
    """The day on which units are reinforced. The enemy's are not if his supply is cut."""

    supply_cut: bool

    category = "routine"

    def fold(self, state: State) -> None:
        state.get(War).reinforced_on = today(state)

    def words(self, state: State) -> str:
        cut = ", and the enemy's supply is cut" if self.supply_cut else ""
        return f"A week of the war is over{cut}"


class NewsHeard(Event, frozen=True):
    """News comes from elsewhere in the war. `row` is its place in the phase's news."""

    phase: str
    row: int
    text: str
    points: int
    cause: int | None

    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        war = state.get(War)
        war.news.append(Bulletin(today(state), self.phase, self.row, self.text, self.points))
        war.score += self.points

    def words(self, state: State) -> str:
        score = f" ({signed(self.points)})" if self.points else ""
        return f"News: {self.text.rstrip('.')}{score}"


def next_day_of_note(state: State) -> str | None:
    theatre, war = the_theatre(state), state.get(War)
    dates = [
        *(phase.begins for phase in theatre.phases if phase.begins > today(state)),
        *(each.date for row, each in enumerate(theatre.arrivals) if row not in war.arrived),
        *(damage.mends_on for damage in war.damage.values()),
    ]
    if today(state) < theatre.last_day:
        dates.append(days_after(war.reinforced_on, WEEK))
    return min(dates, default=None)


def pass_a_day(state: State, dice: Dice) -> Events:
    theatre, war = the_theatre(state), state.get(War)
    phase = theatre.phase_on(today(state))
    if phase.name != war.phase and phase.begins <= today(state):
        yield PhaseBegan(phase.name, phase.text)
    yield from mend_targets(state)
    for row, arrival in enumerate(theatre.arrivals):
        if row not in war.arrived and arrival.date <= today(state):
            yield from _arrive(state, dice, row, arrival)
    if days_after(war.reinforced_on, WEEK) <= today(state):
        yield from _reinforce(state)
    yield from _mend_the_units_aircraft(state, dice)
    if mission := open_mission(state):
        yield from set_date(state, mission, today(state))
    before = state.seq
    yield from write_off_wrecks(state)
    if state.seq > before:
        yield from ask_for_replacements(state)


def hear_the_news(state: State, tables: Tables) -> Events:
    """At most once a week, and each piece only once."""
    theatre, war = the_theatre(state), state.get(War)
    phase = theatre.phase_on(today(state))
    heard = {bulletin.row for bulletin in war.news if bulletin.phase == phase.name}
    unheard = [row for row in range(len(phase.news)) if row not in heard]
    if not unheard or today(state) < days_after(war.news[-1].date if war.news else war.began, WEEK):
        return
    row = yield from tables.choose(rulebook.WAR_NEWS, [(n, f"no. {n + 1}", 1) for n in unheard])
    news = phase.news[row]
    yield NewsHeard(phase.name, row, news.text, news.points, tables.cause)
    cause = state.seq
    for target in theatre.targets:
        yield from bomb(state, target, news.damage.get(target.name, 0), cause)
    for unit, lost in news.losses.items():
        yield from change_strength(state, unit, -lost, cause)


def pattern_of(state: State, type: str) -> Pattern:
    design = design_of(state, type)
    return Pattern.of(
        design.title, AddAircraft("Replacement", the_theatre(state).home.name, design)
    )


def _arrive(state: State, dice: Dice, row: int, arrival: Arrival) -> Events:
    theatre, title = the_theatre(state), design_of(state, arrival.type).title
    ours = arrival.unit == theatre.squadron.name
    side = theatre.home if ours else theatre.side_of(theatre.unit(arrival.unit))
    yield TypeArrived(row, arrival.unit, side.name, arrival.type, title)
    if ours and (establishment := establishment_of(state, side.name)):
        yield EstablishmentSet(replace(establishment, pattern=pattern_of(state, arrival.type)))
    if not arrival.exchange:
        return
    owner = strength_of(state, side.name) if ours else state.get(War).units[arrival.unit]
    for old in [state.get(Aircraft, id) for id in owner.aircraft]:
        if old.status == "in-service" and old.type != title:
            handing_in = SetAircraftStatus(old.id, "transferred", f"{EXCHANGED} {title}")
            postings = {id: posting_of(state, id) for id in owner.pilots}
            yield from handing_in.decide(state, dice)
            if ours:
                new = yield from deliver(state, dice, side, arrival.type)
                for id, posting in postings.items():
                    if posting.aircraft == old.id:
                        yield PilotAssigned(id, new, posting.section, posting.position)


def _reinforce(state: State) -> Events:
    cut = bool(knocked_out(state, "enemy", "supply"))
    yield WeekEnded(cut)
    week = state.seq
    for unit in the_theatre(state).units:
        if not (cut and unit.side == "enemy"):
            short = max(unit.strength - state.get(War).units[unit.name].strength, 0)
            yield from change_strength(state, unit.name, min(unit.weekly, short), week)


def mends_overnight(state: State, aircraft: int) -> bool:
    """Whether it is another unit's. Their mechanics are not rolled for."""
    return any(aircraft in unit.aircraft for unit in state.get(War).units.values())


def _mend_the_units_aircraft(state: State, dice: Dice) -> Events:
    for unit in state.get(War).units.values():
        for aircraft in (state.get(Aircraft, id) for id in unit.aircraft):
            if needs_repair(state, aircraft):
                yield from mend_at_once(state, dice, aircraft)
