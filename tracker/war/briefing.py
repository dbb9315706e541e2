"""A mission's briefing as it is read out: for the squadron, or with the truth for the GM."""

from msgspec import Struct

from tracker.core.names import name_of
from tracker.core.phrasing import because, capitalised, listed
from tracker.core.state import State
from tracker.squadron.calendar.days import today
from tracker.squadron.life.interlude import tidings_of, under_headings
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.sorties.stand_ins import free_seats, stand_ins_among, unseated
from tracker.squadron.sorties.weather import weather_in_words
from tracker.war.flying import proposed_flights
from tracker.war.judging import PRICE_OF_DECLINING
from tracker.war.mission import (
    Force,
    Mission,
    Sighting,
    Tasking,
    Verdict,
    in_points,
    sightings_in_words,
)
from tracker.war.model import War, design_flown_by, in_war, number_of_war, the_theatre
from tracker.war.seating import orders_for
from tracker.war.targets import COSTS, has_radar, targets_of
from tracker.war.units import grudges_held, likely_pilots

_GROUND = {"home": "over our own ground", "enemy": "over enemy ground", "sea": "over the sea"}
_FLAK = ("", "light flak", "heavy flak", "intense flak")


class ProposedFlight(Struct, frozen=True):
    """`player` is who would fly it at the table, with her own pilot or a `stand_in`."""

    pilot: str
    aircraft: str
    player: str | None = None
    stand_in: bool = False

    @property
    def words(self) -> str:
        whose = f"{self.player}'s stand-in" if self.stand_in else self.player
        return f"{self.pilot}{because(whose)} in {self.aircraft}"


class MissionSheet(Struct, frozen=True, kw_only=True):
    """A mission as it is shown.

    `lines` are the briefing under its headings. Only the GM is given `enemy` and `truth`. `briefed`
    is the event of the briefing, and `distance` is in miles.
    """

    number: int
    date: str
    briefed: int
    tasking: Tasking
    over: str
    distance: int
    radar: bool
    believed: tuple[Sighting, ...]
    flying: bool
    line_up: list[ProposedFlight]
    verdict: Verdict | None
    why: str
    lines: list[tuple[str, str]]
    enemy: tuple[Force, ...] | None
    truth: str | None

    @property
    def title(self) -> str:
        return f"Mission {self.number}: {self.tasking.name}"

    @property
    def line_up_in_words(self) -> str:
        """Nothing, once the mission no longer waits."""
        seats = listed(each.words for each in self.line_up)
        return seats or ("" if self.flying or self.verdict else "Nobody can fly")


def mission_sheet(state: State, mission: Mission, side: str | None) -> MissionSheet:
    state = in_war(state, number_of_war(state, mission.id))
    theatre, (task, forces, believed) = the_theatre(state), orders_for(state, mission)
    place = theatre.place(task.place)
    distance = theatre.distance_to(place)
    away = f"{distance:,} miles from {theatre.squadron.base}" if distance else "our own base"
    where = (place.name, away, _GROUND[place.over] if distance else "", _FLAK[place.flak])
    with_allies = f", with {_forces(state, task.allies)}" if task.allies else ""
    waiting = mission.sortie is None and mission.verdict is None
    date = today(state) if waiting else mission.date
    weather = weather_in_words(task.weather, task.penalty)
    lines = [
        ("Objective", task.aim),
        ("Where", ", ".join(filter(None, where))),
        ("When", f"{date} at {task.time}, {task.height:,} ft, {weather}"),
        ("Duty", f"{task.duty} by {task.ours} aircraft{with_allies}"),
        ("Intelligence", sightings_in_words(believed)),
        ("Beware", "" if mission.verdict else _warning(state, mission)),
        ("Radar", "" if mission.verdict else _radar(state, task.place)),
        ("At stake", _stakes(state, task)),
        ("Verdict", mission.why),
    ]
    if waiting:
        lines += under_headings(tidings_of(state, theatre.home.name))
    enemy = forces if side is None else None
    return MissionSheet(
        number=mission.id,
        date=date,
        briefed=mission.briefed,
        tasking=task,
        over=place.over,
        distance=distance,
        radar=has_radar(state, "home", task.place),
        believed=believed,
        flying=mission.sortie is not None and mission.verdict is None,
        line_up=_line_up(state) if waiting else [],
        verdict=mission.verdict,
        why=mission.why,
        lines=[(heading, capitalised(text)) for heading, text in lines if text],
        enemy=enemy,
        truth=None if enemy is None else _forces(state, enemy) or "Nobody",
    )


def _line_up(state: State) -> list[ProposedFlight]:
    """Those for whom the squadron has no seat come last, with what it will have to borrow."""
    side, flights = the_theatre(state).home.name, proposed_flights(state)
    crews = [flight.crew for flight in flights]
    waiting = unseated(state, side, crews)
    stand_ins = stand_ins_among(state, waiting, free_seats(state, side, crews))
    rows = []
    for flight in flights:
        own = next(filter(None, (state.get(Pilot, id).profile.player for id in flight.crew)), None)
        pilot, aircraft = name_of(state, flight.crew[0]), name_of(state, flight.aircraft)
        stand_in = stand_ins.get(flight.crew[0])
        rows.append(ProposedFlight(pilot, aircraft, own or stand_in, bool(stand_in)))
    lent = (name for name in waiting if name not in stand_ins.values())
    return rows + [ProposedFlight(name, "a borrowed seat") for name in lent]


def _forces(state: State, forces: tuple[Force, ...]) -> str:
    def told(force: Force) -> str:
        unit = the_theatre(state).unit(force.unit)
        type = design_flown_by(state, unit.name).title
        led = f" led by {unit.leader}" if force.led and unit.leader else ""
        quality = f" ({unit.quality})" if unit.quality != "regular" else ""
        return f"{force.count} × {type} of {unit.name}{quality}{led}"

    return listed(map(told, forces))


def _warning(state: State, mission: Mission) -> str:
    """The worst old enemy in a unit that intelligence has named."""
    war, grudges = state.get(War), grudges_held(state)
    named = (war.units[each.unit] for each in mission.believed if each.unit in war.units)
    for pilot in (id for unit in named for id in likely_pilots(state, unit)[:1]):
        victims = dict.fromkeys(each.victim for each in grudges if each.pilot == pilot)
        if victims:
            sheet = state.get(Pilot, pilot).profile
            fallen = listed(name_of(state, id) for id in victims)
            return f"{sheet.rank} {sheet.name} of {sheet.squadron}, who shot down {fallen}".strip()
    return ""


def _radar(state: State, place: str) -> str:
    radars = listed(radar.name for radar in targets_of(state, "home", "radar", place))
    ours = "Ours will guide you" if has_radar(state, "home", place) else ""
    if radars and not ours:
        ours = f"None, with {radars} out of action"
    theirs = "The enemy's will see you coming" if has_radar(state, "enemy", place) else ""
    return ". ".join(filter(None, (ours, theirs)))


def _stakes(state: State, task: Tasking) -> str:
    declining = in_points(-task.points - PRICE_OF_DECLINING)
    stakes = f"{in_points(task.points)} or {in_points(-task.points)}, and {declining} to decline"
    target = the_theatre(state).target(task.target)
    cost = target and COSTS.get((target.side, target.kind))
    return f"{stakes}. With {task.target} out of action, {cost}" if cost else stakes
