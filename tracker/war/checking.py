"""Whether a theatre hangs together: every name is of something, and the war comes to an end."""

from collections.abc import Iterable, Mapping
from itertools import chain, pairwise

from tracker.core.errors import Refused
from tracker.core.mistakes import Key, Mistake, Mistakes, choice_among, key_in_words
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.games.dogfight.rules.design import Design
from tracker.squadron.calendar.days import days_between, is_date
from tracker.squadron.calendar.house_rules import read_house_rules
from tracker.squadron.life.tables import mistakes_in
from tracker.squadron.sorties.weather import VISIBILITY, is_listed
from tracker.war.theatre import RAIDED, Duty, Ending, Phase, Theatre

LONGEST_WAR_DAYS = 3_660
MOST_DAYS_APART = 200
FURTHEST_MILES = 2_000


def first_mistake(theatre: Theatre) -> Mistake | None:
    """Each check may rely on those before it."""
    checks = (_names, _dates, _squadron, _targets, _units, _phases, _endings, _tables)
    return next((mistake for check in checks for mistake in check(theatre)), None)


def first_misjudgement(theatre: Theatre, designs: Mapping[str, Design]) -> Mistake | None:
    """What would give a wrong result. A theatre that began before revision 3 may have these."""
    return next(chain(_weather(theatre), _raids(theatre, designs)), None)


def _among(key: Key, names: Iterable[str], known: Iterable[str], what: str) -> Mistakes:
    choices = list(dict.fromkeys(known))
    for name in names:
        if name not in choices:
            yield Mistake(key, f"names {name!r}, which is no {what}: {choice_among(name, choices)}")


def _names(theatre: Theatre) -> Mistakes:
    sides = {"home": theatre.home, "enemy": theatre.enemy, "allies": theatre.allies}
    groups: list[list[tuple[Key, str]]] = [
        [((key, "name"), side.name) for key, side in sides.items() if side],
        [
            *((("places", n, "name"), each.name) for n, each in enumerate(theatre.places)),
            *((("targets", n, "name"), each.name) for n, each in enumerate(theatre.targets)),
        ],
        [
            (("squadron", "name"), theatre.squadron.name),
            *((("units", n, "name"), each.name) for n, each in enumerate(theatre.units)),
        ],
        [(("units", n, "leader"), u.leader) for n, u in enumerate(theatre.units) if u.leader],
        [(("squadron", "sections", n), name) for n, name in enumerate(theatre.squadron.sections)],
        [(("phases", n, "name"), each.name) for n, each in enumerate(theatre.phases)],
    ]
    for group in groups:
        seen: dict[str, Key] = {}
        for key, name in group:
            if plain(name) in ("", "gm"):
                yield Mistake(key, f"cannot be {name!r}: choose another name.")
            if (first := seen.setdefault(plain(name), key)) != key:
                yield Mistake(key, f"is the same as {key_in_words(first)}: choose another name.")


def _dates(theatre: Theatre) -> Mistakes:
    dates: list[tuple[Key, str]] = [
        *((("phases", n, "begins"), each.begins) for n, each in enumerate(theatre.phases)),
        *((("arrivals", n, "date"), each.date) for n, each in enumerate(theatre.arrivals)),
        *((("units", n, "arrives"), u.arrives) for n, u in enumerate(theatre.units) if u.arrives),
        *((("endings", n, "after"), e.after) for n, e in enumerate(theatre.endings) if e.after),
    ]
    for key, date in dates:
        if not is_date(date) or date >= "9000":
            yield Mistake(key, "is not a date: write it like 1940-07-10.")
    for n, (earlier, later) in enumerate(pairwise(theatre.phases), 1):
        if later.begins <= earlier.begins:
            yield Mistake(("phases", n, "begins"), f"must be after {earlier.begins}.")


def _squadron(theatre: Theatre) -> Mistakes:
    squadron = theatre.squadron
    places = [place.name for place in theatre.places]
    yield from _among(("squadron", "base"), [squadron.base], places, "place")
    if not sum(squadron.pilots.values()):
        yield Mistake(("squadron", "pilots"), "has nobody: write it like { regular = 12 }.")
    for n, place in enumerate(theatre.places):
        if max(theatre.distance_to(place), theatre.enemy_distance_to(place) or 0) > FURTHEST_MILES:
            yield Mistake(("places", n, "at"), f"is over {FURTHEST_MILES:,} miles from a base.")
    for name, value in theatre.house.items():
        try:
            read_house_rules({name: value})
        except Refused as refusal:
            yield Mistake(("house", name), f"cannot be used. {refusal}")


def _targets(theatre: Theatre) -> Mistakes:
    places = [place.name for place in theatre.places]
    for n, target in enumerate(theatre.targets):
        yield from _among(("targets", n, "place"), [target.place], places, "place")
        yield from _among(("targets", n, "covers"), target.covers, places, "place")


def _units(theatre: Theatre) -> Mistakes:
    for n, unit in enumerate(theatre.units):
        if unit.side == "allies" and not theatre.allies:
            yield Mistake(("units", n, "side"), "is allies, so the theatre needs [allies] too.")
    if not any(unit.side == "enemy" and not unit.arrives for unit in theatre.units):
        yield Mistake(("units",), "needs an enemy unit that is there from the start.")
    units = [theatre.squadron.name, *(unit.name for unit in theatre.units)]
    for n, arrival in enumerate(theatre.arrivals):
        yield from _among(("arrivals", n, "unit"), [arrival.unit], units, "unit")


def _phases(theatre: Theatre) -> Mistakes:
    for n, phase in enumerate(theatre.phases):
        fewest, most = phase.days
        if not fewest <= most <= fewest + MOST_DAYS_APART or not most:
            problem = f"must rise by at most {MOST_DAYS_APART}, to 1 or more: write it like [2, 4]."
            yield Mistake(("phases", n, "days"), problem)
        for row, duty in enumerate(phase.missions):
            yield from _duty(theatre, ("phases", n, "missions", row), duty)
        yield from _news(theatre, ("phases", n, "news"), phase)


def _duty(theatre: Theatre, key: Key, duty: Duty) -> Mistakes:
    sites = [*(each.name for each in theatre.targets), *(each.name for each in theatre.places)]
    yield from _among((*key, "at"), duty.at, sites, "target or place")
    for side, roles in ("enemy", duty.enemy), ("allies", duty.allies):
        known = (unit.role for unit in theatre.units if unit.side == side)
        yield from _among((*key, side), roles, known, f"role of a unit of the {side}")
    for name, (least, most) in ("height", duty.height), ("hours", duty.hours):
        if least > most:
            yield Mistake((*key, name), f"must rise: write it like [{most}, {least}].")
    owner = RAIDED.get(duty.objective)
    for target in filter(None, map(theatre.target, duty.at)):
        if owner not in (None, target.side):
            problem = f"names {target.name}, but a {duty.objective} needs a target of side {owner}."
            yield Mistake((*key, "at"), problem)


def _news(theatre: Theatre, key: Key, phase: Phase) -> Mistakes:
    for row, news in enumerate(phase.news):
        targets, units = (t.name for t in theatre.targets), (u.name for u in theatre.units)
        yield from _among((*key, row, "damage"), news.damage, targets, "target")
        yield from _among((*key, row, "losses"), news.losses, units, "unit")


def _endings(theatre: Theatre) -> Mistakes:
    for n, ending in enumerate(theatre.endings):
        targets = (target.name for target in theatre.targets)
        yield from _among(("endings", n, "out_of_action"), ending.out_of_action, targets, "target")
        if ending == Ending(ending.result, ending.title, ending.text):
            yield Mistake(("endings", n), "has no condition: give it one, such as after.")
    key, last = ("endings", len(theatre.endings) - 1), theatre.endings[-1]
    if last != Ending(last.result, last.title, last.text, last.after):
        yield Mistake(key, "is the last, so that every war ends: give it only the date after.")
    first_day = theatre.first_day
    if not 0 < days_between(first_day, theatre.last_day) <= LONGEST_WAR_DAYS:
        yield Mistake((*key, "after"), f"must be 1 to {LONGEST_WAR_DAYS:,} days after {first_day}.")


def _tables(theatre: Theatre) -> Mistakes:
    yield from mistakes_in(theatre.tables)
    phases = [phase.name for phase in theatre.phases]
    for name, table in theatre.tables.items():
        for n, row in enumerate(table.rows):
            key = ("tables", name, "rows", n, "phase")
            yield from _among(key, filter(None, [row.phase]), phases, "phase")


def _weather(theatre: Theatre) -> Mistakes:
    for n, phase in enumerate(theatre.phases):
        for sky in phase.weather or ():
            if not (is_listed(sky) or sky in theatre.visibility):
                problem = (
                    f"names {sky!r}, which has no penalty to spot: choose"
                    f" {listed(VISIBILITY, 'or')}, or give it one under [visibility]."
                )
                yield Mistake(("phases", n, "weather"), problem)


def _raids(theatre: Theatre, designs: Mapping[str, Design]) -> Mistakes:
    types = [(each.unit, each.type) for each in theatre.arrivals]
    types += [(unit.name, unit.type) for unit in theatre.units]
    bombing = {name for name, type in types if designs[type].role == "bomber"}
    bombers = {(unit.side, unit.role) for unit in theatre.units if unit.name in bombing}
    for n, phase in enumerate(theatre.phases):
        for row, duty in enumerate(phase.missions):
            ours = duty.objective == "cover-raid"
            side, roles = ("allies", duty.allies) if ours else ("enemy", duty.enemy)
            if duty.objective in RAIDED and not any((side, role) in bombers for role in roles):
                problem = f"is {duty.objective}, so its {side} must include a role with bombers."
                yield Mistake(("phases", n, "missions", row, "objective"), problem)
