"""Posting the squadron from a war that has ended to the next theatre (H)."""

from msgspec.structs import replace

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event, PilotId
from tracker.core.names import name_of, plain
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.squadron.aircraft.hangar import SetAircraftStatus
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.calendar.replacements import EstablishmentSet, establishment_of
from tracker.squadron.calendar.supply import SupplyHindered, supply_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career, remember
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.pilot_events import PilotHealed, PilotStatusChanged, ProfileChanged
from tracker.squadron.model.sides import Sides
from tracker.squadron.pilots.quality import with_quality
from tracker.squadron.pilots.thresholds import ranks_of
from tracker.squadron.pilots.titles import title_meant
from tracker.war.model import Grudge, War, design_of, in_each_war, the_theatre
from tracker.war.theatre import Ending, Theatre

LEFT_BEHIND = "left behind when the squadron was posted"
MOST_OLD_FOES = 2
_BEST, _LEVELS_PER_EDGE = 4, 3
_FREE_LEAD, _PERCENT_PER_LEVEL, _HIGHEST_SCORE = 2, 2, 10_000


class SquadronPosted(Event, frozen=True):
    """The squadron leaves the side `was`, whose past stays its own.

    That does not hold for a side that is among the `others` who fly in the new theatre. Each
    new pilot of the enemy's there has an `edge` of so many levels of skill.
    """

    was: str
    side: str
    squadron: str
    base: str
    others: tuple[str, ...]
    edge: int

    category = "campaign"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        sides, others = state.get(Sides), {plain(each) for each in (self.side, *self.others)}
        former = (*sides.became, plain(self.was))
        sides.became = {name: self.side for name in former if name not in others}
        state.get(War).edge = self.edge

    def words(self, state: State) -> str:
        posted = f"The squadron is posted to {self.base}, as {self.squadron} of {self.side}"
        edge = f". The enemy has learnt too: his pilots have {counted(self.edge, 'level')} more"
        return posted + (edge if self.edge else "")


class PilotPosted(Event, frozen=True):
    """A pilot goes on to another war, with all that he has."""

    pilot: PilotId
    side: str
    squadron: str
    rank: str

    owned_by = "pilot"
    category = "roster"

    def fold(self, state: State) -> None:
        pilot = state.get(Pilot, self.pilot)
        for war in state.get(War).earlier:
            state.get(War, war.number).ranks.setdefault(pilot.id, pilot.profile.rank)
        if plain(pilot.side) != plain(self.side):
            state.get(Career, pilot.id).came_with = pilot.record.sorties, pilot.record.victories
        sheet = replace(pilot.profile, side=self.side, squadron=self.squadron, rank=self.rank)
        ProfileChanged(pilot.id, pilot.profile, sheet, None).fold(state)
        if pilot.serving:
            remember(state, pilot.id, "posting", f"posted to {self.squadron}")

    def words(self, state: State) -> str:
        who = f"{self.rank} {name_of(state, self.pilot)}".strip()
        return f"{who} is now on the books of {self.side}"


class FoeReturned(Event, frozen=True):
    """An enemy of an earlier war joins a `unit` of this one, with the `grudges` against him."""

    pilot: PilotId
    unit: str
    grudges: tuple[Grudge, ...]

    owned_by = "pilot"
    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        war = state.get(War)
        war.units[self.unit].pilots.append(self.pilot)
        war.grudges += self.grudges

    def words(self, state: State) -> str:
        return f"An old enemy, {name_of(state, self.pilot)}, is said to be with {self.unit}"


def wind_up(state: State, dice: Dice, next_theatre: Theatre) -> Events:
    """The aircraft and the other units stay behind, and the days pass until the next war."""
    home, units = the_theatre(state).home.name, state.get(War).units.values()
    if wanted := establishment_of(state, home):
        yield EstablishmentSet(replace(wanted, pilots=0, aircraft=0))
    if (supply := supply_of(state, home)).slow_repairs or supply.held_until:
        yield SupplyHindered(home, False, None, state.seq)
    theirs = {id for unit in units for id in (*unit.pilots, *unit.aircraft)}
    for aircraft in state.all(Aircraft):
        if aircraft.remains and (aircraft.id in theirs or plain(aircraft.side) == plain(home)):
            leaving = SetAircraftStatus(aircraft.id, "transferred", LEFT_BEHIND)
            yield from leaving.decide(state, dice)
    others = [state.get(Pilot, id) for unit in units for id in unit.pilots]
    yield from _heal([*others, *_on_the_books(state, home)])
    if (days := days_between(today(state), next_theatre.first_day)) > 0:
        yield from Advance(days).decide(state, dice)
    for pilot in others:
        if pilot.serving and not pilot.profile.player:
            yield PilotStatusChanged(pilot.id, "transferred", "the war moved on", None)


def expecting_more(state: State, theatre: Theatre) -> Theatre:
    """The next theatre, in which a squadron that is far above the usual needs more to win."""
    lead = _lead_of(state, the_theatre(state).home.name)
    percent = _PERCENT_PER_LEVEL * max(lead - _FREE_LEAD, 0)

    def raised(ending: Ending) -> Ending:
        least = ending.score_at_least
        if ending.result != "victory" or not least or least < 0:
            return ending
        return replace(ending, score_at_least=min(least + least * percent // 100, _HIGHEST_SCORE))

    return replace(theatre, endings=tuple(map(raised, theatre.endings)))


def bring_the_veterans(state: State, was: str) -> Events:
    """A prisoner only changes books, so that it is this squadron that he would come back to."""
    theatre = the_theatre(state)
    home, squadron = theatre.home.name, theatre.squadron
    others = tuple(side.name for side in (theatre.enemy, theatre.allies) if side)
    edge = _lead_of(state, was) // _LEVELS_PER_EDGE
    yield SquadronPosted(was, home, squadron.name, squadron.base, others, edge)
    for pilot in _on_the_books(state, was):
        if pilot.status == "captured":
            yield PilotPosted(pilot.id, home, pilot.profile.squadron, pilot.profile.rank)
        else:
            yield PilotPosted(pilot.id, home, squadron.name, _matching_rank(state, pilot, home))


def bring_old_foes(state: State) -> Events:
    """The deadliest survivors of this enemy's earlier wars join his fighter units, one each."""
    theatre, wars = the_theatre(state), [each.get(War) for each in in_each_war(state)[:-1]]
    grudges = list(dict.fromkeys(grudge for war in wars for grudge in war.grudges))
    known = (state.get(Pilot, id) for id in dict.fromkeys(grudge.pilot for grudge in grudges))
    survivors = [
        pilot
        for pilot in known
        if pilot.status == "transferred" and not pilot.stranger
        if plain(pilot.side) == plain(theatre.enemy.name)
    ]
    survivors.sort(key=lambda pilot: -pilot.victories)
    units = [
        unit.name
        for unit in theatre.units
        if unit.side == "enemy" and design_of(state, unit.type).role == "fighter"
    ]
    for pilot, unit in zip(survivors[:MOST_OLD_FOES], units, strict=False):
        yield PilotStatusChanged(pilot.id, "active", None, None)
        yield PilotPosted(pilot.id, theatre.enemy.name, unit, pilot.profile.rank)
        yield FoeReturned(pilot.id, unit, tuple(g for g in grudges if g.pilot == pilot.id))


def _lead_of(state: State, side: str) -> int:
    """The levels of skill by which the squadron's best four, on average, outdo a veteran."""

    def levels(sheet: Profile) -> int:
        return sheet.piloting + sheet.tactics + sheet.gunner

    serving = (pilot.profile for pilot in _on_the_books(state, side) if pilot.serving)
    leads = (levels(sheet) - levels(with_quality(sheet, "veteran")) for sheet in serving)
    return max(sum(sorted(leads)[-_BEST:]) // _BEST, 0)


def _on_the_books(state: State, side: str) -> list[Pilot]:
    """Those of a side who serve, or who may yet come back."""
    ours = (state.get(Pilot, p.id) for p in state.all(Pilot) if plain(p.side) == plain(side))
    return [pilot for pilot in ours if pilot.remains or pilot.status == "captured"]


def _heal(pilots: list[Pilot]) -> Events:
    for pilot in pilots:
        if pilot.wounds and pilot.status != "killed":
            yield PilotHealed(pilot.id, pilot.profile.hp - pilot.hp, pilot.profile.hp, None)


def _matching_rank(state: State, pilot: Pilot, side: str) -> str:
    """As many rungs up the new side's ladder. A rank that is on no ladder is kept."""
    new = ranks_of(state, side)
    for old in (ranks_of(state, each) for each in (pilot.side, *state.get(Sides).became)):
        if new and (rank := title_meant(pilot.profile.rank, old)):
            return new[min(old.index(rank), len(new) - 1)]
    return pilot.profile.rank
