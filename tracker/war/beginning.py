"""Taking on a theatre: it is copied into the log, and the squadron is brought up to strength."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat, zip_longest
from typing import Annotated, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from tracker.core.ask import Ask
from tracker.core.command import Events
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.names import plain
from tracker.core.phrasing import counted
from tracker.core.revision import since
from tracker.core.state import State
from tracker.games.dogfight.rules.design import Design
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.days import days_after, days_between, today
from tracker.squadron.calendar.house_rules import (
    House,
    HouseChanges,
    SetHouseRules,
    figures_of,
    read_house_rules,
)
from tracker.squadron.calendar.replacements import Establishment, EstablishmentSet
from tracker.squadron.calendar.supply import SparesSet
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import own_pilots
from tracker.squadron.model.sides import OwnSideSet, own_side
from tracker.squadron.model.sortie import check_between_sorties
from tracker.squadron.model.strength import strength_of
from tracker.squadron.pilots.postings import MOST_IN_A_SECTION, PilotAssigned
from tracker.squadron.pilots.quality import Quality
from tracker.squadron.pilots.thresholds import Threshold, Thresholds, all_thresholds
from tracker.war.checking import first_misjudgement, first_mistake
from tracker.war.days import pass_a_day, pattern_of
from tracker.war.ending import StandingNoted, standing
from tracker.war.judging import WarCommand
from tracker.war.model import (
    TheatreInPlay,
    UnitState,
    War,
    is_at_war,
    put_war_by,
    the_theatre,
    theatre_in_play,
)
from tracker.war.people import deliver, enlist, nation_of, sheet_for
from tracker.war.posting import bring_old_foes, bring_the_veterans, expecting_more, wind_up
from tracker.war.theatre import Side, Theatre

# The rules of a campaign that begins with a theatre.
PRESET = "war"


class WarBegan(Event, frozen=True):
    """The whole theatre, so that nothing later needs its file. Only the GM reads it."""

    theatre: Theatre
    designs: dict[str, Design]

    category = "campaign"

    def fold(self, state: State) -> None:
        began = max(today(state), self.theatre.first_day)
        if state.get(War).began:
            put_war_by(state, began)
        state.add(TheatreInPlay(0, self.theatre, self.designs))
        war = state.get(War)
        war.began = war.reinforced_on = began
        war.units = {unit.name: UnitState(unit.type, unit.strength) for unit in self.theatre.units}

    def words(self, state: State) -> str:
        theatre = self.theatre
        return f"{theatre.squadron.name} goes to war at {theatre.squadron.base}: {theatre.title}"

    def enemy_words(self, state: State) -> str:
        return self.words(state)


class HonoursAdopted(Event, frozen=True):
    """The campaign takes a theatre's honours. The whole `table` is logged, defaults included."""

    table: tuple[Threshold, ...]

    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        state.get(Thresholds).table = self.table

    def words(self, state: State) -> str:
        return "House rules (H): ranks and awards are the theatre's"


class BeginWar(WarCommand, frozen=True):
    """Take on a theatre, or after an ending post the squadron to one that begins later.

    The squadron is brought up to strength, counting the pilots and aircraft that it has. Each
    player who is named gets one of the new pilots, the best first. On a posting, the pilots join
    the theatre's side and leave their aircraft behind.
    """

    verb = "theatre begin"
    noun = "start of the war"
    has_form = False
    conduct = "ground"
    purposes = Advance.purposes

    theatre: Theatre
    designs: dict[str, Design]
    side: Annotated[
        Name | None,
        Ask("What to call the home side. Default: the campaign's own, but not on a posting."),
    ] = None
    players: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()

    def resolved(self, state: State) -> Self:
        """A campaign that has missed over half of the war gets all of it, from today."""
        if first_mistake(self.theatre):
            return self
        ended = state.get(War).ended
        side = self.side or (not ended and own_side(state)) or self.theatre.home.name
        theatre = replace(self.theatre, home=replace(self.theatre.home, name=side))
        late = days_between(theatre.first_day, today(state))
        missed = 2 * late > days_between(theatre.first_day, theatre.last_day)
        if missed and theatre.first_day > ended:
            theatre = _put_off(theatre, late)
        return replace(self, theatre=theatre, side=side)

    def purposes_in(self, state: State) -> Sequence[Purpose]:
        """Only on a posting do days pass."""
        return self.purposes if state.get(War).began else ()

    def decide(self, state: State, dice: Dice) -> Events:
        self._check(state)
        theatre, squadron = self.theatre, self.theatre.squadron
        if last := theatre_in_play(state):
            yield from wind_up(state, dice, theatre)
            theatre = expecting_more(state, theatre)
        yield WarBegan(theatre, self.designs)
        yield OwnSideSet(theatre.home.name)
        yield from SetHouseRules(_house_rules(state, theatre, last)).decide(state, dice)
        yield from _adopt_honours(state, theatre)
        if last:
            yield from bring_the_veterans(state, last.home.name)
            yield from bring_old_foes(state)
        yield SparesSet(theatre.home.name, squadron.spare_pilots, squadron.spare_aircraft)
        yield from _form_the_squadron(state, dice, theatre, self.players)
        yield from pass_a_day(state, dice)
        yield StandingNoted(0, standing(state))

    def _check(self, state: State) -> None:
        war = state.get(War)
        if is_at_war(state):
            title = the_theatre(state).title
            raise Refused(f"This campaign has its war, {title}", "play it to its ending first")
        check_between_sorties(state)
        if mistake := first_mistake(self.theatre):
            raise Refused(f"In the theatre, {mistake}")
        if self.theatre.first_day <= war.ended:
            raise Refused(
                f"{self.theatre.title} begins on {self.theatre.first_day}, and the last war ended"
                f" on {war.ended}",
                "choose a theatre that begins later",
            )
        for type in self.theatre.types:
            if type not in self.designs:
                raise Refused(f"The theatre has no figures for the type {type}.")
            self.designs[type].check()
        _check_it_can_be_judged(state, self)


@since(3, before=None)
def _check_it_can_be_judged(state: State, beginning: BeginWar) -> None:
    if mistake := first_misjudgement(beginning.theatre, beginning.designs):
        raise Refused(f"In the theatre, {mistake}")


def _put_off(theatre: Theatre, days: int) -> Theatre:
    def later(date: str) -> str:
        return date and days_after(date, days)

    return replace(
        theatre,
        phases=tuple(replace(each, begins=later(each.begins)) for each in theatre.phases),
        units=tuple(replace(each, arrives=later(each.arrives)) for each in theatre.units),
        arrivals=tuple(replace(each, date=later(each.date)) for each in theatre.arrivals),
        endings=tuple(replace(each, after=later(each.after)) for each in theatre.endings),
    )


def _house_rules(state: State, theatre: Theatre, last: Theatre | None) -> dict[str, int | bool]:
    """The GM's own figures stay, and those of the `last` theatre lapse."""
    usual, wanted = figures_of(House()), read_house_rules(theatre.house)
    unchanged = usual | read_house_rules(last.house) if last else {}
    own = {key for key, now in state.get(HouseChanges).values.items() if now != unchanged.get(key)}
    wanted = usual | wanted if last else wanted
    return {key: value for key, value in wanted.items() if key not in own}


def _adopt_honours(state: State, theatre: Theatre) -> Events:
    sides = filter(None, (theatre.home, theatre.enemy, theatre.allies))
    new = [threshold for side in sides for threshold in _thresholds(side)]
    replaced = {(plain(each.side), each.kind) for each in new}
    kept = [each for each in all_thresholds(state) if (plain(each.side), each.kind) not in replaced]
    if new:
        yield HonoursAdopted((*kept, *new))


def _thresholds(side: Side) -> Iterator[Threshold]:
    """Promotions come at 6, 18 and 36 sorties, and so on."""
    for rung, rank in enumerate(side.ranks):
        yield Threshold("promotion", rank, side.name, sorties=3 * rung * (rung + 1))
    for award in side.awards:
        yield Threshold("award", award.title, side.name, award.victories, award.sorties)


def _form_the_squadron(
    state: State, dice: Dice, theatre: Theatre, players: tuple[str, ...]
) -> Events:
    squadron, home = theatre.squadron, theatre.home
    best_first: list[Quality] = [
        quality
        for quality in get_args(Quality)[::-1]
        for _ in range(squadron.pilots.get(quality, 0))
    ]
    establishment = Establishment(
        side=home.name,
        pilots=len(best_first),
        aircraft=squadron.aircraft,
        recruit=sheet_for("Recruit", home, squadron.name, squadron.recruits),
        nation=nation_of(home),
        pattern=pattern_of(state, squadron.type),
    )
    yield EstablishmentSet(establishment)
    has = strength_of(state, home.name)
    places = best_first[len(has.pilots) :]
    is_posting = bool(state.get(War).earlier)
    if is_posting:
        players = tuple(p for p in players if not any(e.remains for e in own_pilots(state, p)))
        places[: len(players)] = [squadron.recruits] * len(players)
    if len(players) > len(places):
        raise Refused(
            f"The squadron has room for {counted(len(places), 'new pilot')}", "name fewer players"
        )
    is_new, fleet = is_posting or not has.pilots, []
    pilots = list(has.pilots) if is_posting else []
    for quality, player in zip(places, chain(players, repeat("")), strict=False):
        pilots.append((yield from enlist(state, dice, home, squadron.name, quality, player=player)))
    for _ in range(squadron.aircraft - len(has.aircraft)):
        fleet.append((yield from deliver(state, dice, home, squadron.type)))
    pilots = _by_seniority(state, pilots) if is_posting else pilots
    yield from _post(pilots, fleet, squadron.sections if is_new else ())


def _by_seniority(state: State, ids: list[int]) -> list[int]:
    """The players' pilots come first, so that each has an aircraft of his own."""
    pilots = (state.get(Pilot, id) for id in ids)
    return [p.id for p in sorted(pilots, key=lambda p: (not p.profile.player, -p.record.sorties))]


def _post(pilots: list[int], fleet: list[int], sections: tuple[str, ...]) -> Events:
    """The new aircraft go to the new pilots. Dealing them round lets the best lead the sections."""
    seats = [(name, n) for n in range(1, MOST_IN_A_SECTION + 1) for name in sections]
    for pilot, aircraft, seat in zip_longest(pilots, fleet, seats):
        if pilot and (aircraft or seat):
            yield PilotAssigned(pilot, aircraft, *(seat or ("", None)))
