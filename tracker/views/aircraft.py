"""The hangar, the repair queue, an aircraft's sheet and its life."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tracker.core.names import name_of, plain
from tracker.core.phrasing import counted, spaced
from tracker.core.state import State
from tracker.service.permissions import check_sees
from tracker.service.viewer import Viewer
from tracker.squadron.aircraft.condition import faults_in_brief
from tracker.squadron.aircraft.hangar import RepairQueue
from tracker.squadron.aircraft.mechanics import days_to_repair
from tracker.squadron.calendar.days import days_after, duration, today
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.views.blocks import (
    Abreast,
    Column,
    Gauges,
    Item,
    Items,
    Layout,
    Link,
    Paragraph,
    Slot,
    Table,
    Tag,
    Text,
    Title,
    Toned,
    event,
    joined,
    number,
    quiet,
    section,
)
from tracker.views.value import View

if TYPE_CHECKING:
    from tracker.campaign.biography import Biography


class Job(View, frozen=True):
    """An aircraft in the repair queue. `expected` is the likely day of its being ready."""

    aircraft: str
    side: str
    mechanic: int
    expected: str
    words: str


class Incident(View, frozen=True):
    """An event of an aircraft's life. `sortie` is a number."""

    seq: int
    date: str
    sortie: int | None
    kind: str
    text: str


class Life(View, frozen=True, kw_only=True):
    """`sorties` are numbers, and `pilots` counts the sorties of each who flew it."""

    id: int
    name: str
    joined: str
    status: str
    fate: str | None
    minutes: int
    sorties: list[int]
    pilots: dict[str, int]
    hits: int
    happenings: list[Incident]
    _biography: "Biography"


def hangar_table(
    state: State, fleet: Iterable[Aircraft], side: str | None, *, with_sides: bool
) -> Table:
    """The damaged of one `side`, or of all, are shown with when they will be ready."""
    outlooks = {a.id: a.outlook for each in readiness(state, side) for a in each.unserviceable}
    columns: list[str | Column] = [number("#", minor=True), "Aircraft", *["Side"] * with_sides]
    return Table(
        [*columns, number("Sorties", minor=True), "Condition", ""],
        [
            (
                each.id,
                (Link(each.name, "aircraft", each.id), " ", quiet(each.type)),
                *[each.side] * with_sides,
                each.sorties,
                condition_of(state, each, outlooks.get(each.id, "")),
                Slot("bay", each),
            )
            for each in fleet
        ],
    )


def condition_of(state: State, aircraft: Aircraft, outlook: str) -> Text:
    if aircraft.status != "in-service":
        return quiet(aircraft.fate or spaced(aircraft.status))
    faults = faults_in_brief(state, aircraft)
    return (Toned(faults, "alarm"), quiet(outlook and f" ({outlook})")) if faults else "serviceable"


def repair_queue(state: State, side: str | None) -> list[Job]:
    """Every side's jobs, or only those of one `side`."""
    jobs = []
    for id, days in days_to_repair(state).items():
        aircraft, job = state.get(Aircraft, id), state.get(RepairQueue).job_for(id)
        if job and plain(side or aircraft.side) == plain(aircraft.side):
            mechanic = job.mechanic or house_rules(state).mechanic
            day = days_after(today(state), days)
            faults = faults_in_brief(state, aircraft)
            jobs.append(Job(aircraft.name, aircraft.side, mechanic, day, faults))
    return jobs


def queue_table(jobs: list[Job]) -> Table:
    return Table(
        ["Aircraft", "Side", number("Mechanic"), "Ready about", "Faults"],
        [(job.aircraft, job.side, job.mechanic, job.expected, job.words) for job in jobs],
    )


def aircraft_title(aircraft: Aircraft) -> Title:
    about = f"#{aircraft.id}", aircraft.type, aircraft.side, f"delivered on {aircraft.joined}"
    status = Tag(spaced(aircraft.status), bool(aircraft.fate))
    flown = counted(aircraft.sorties, "sortie")
    return Title(aircraft.name, (joined([*about, flown], " · "), " ", status))


def aircraft_layout(state: State, viewer: Viewer, aircraft: Aircraft) -> Layout:
    check_sees(state, viewer, aircraft.id)
    game = game_called(aircraft.system)
    yield aircraft_title(aircraft)
    particulars = (Paragraph(line, "quiet") for line in game.particulars(state, aircraft))
    figures = section("Figures", [Gauges(game.gauges(state, aircraft)), *particulars])
    yield Abreast([figures, section("Damage", _damage(state, aircraft))])


def _damage(state: State, aircraft: Aircraft) -> Layout:
    faults = game_called(aircraft.system).faults(state, aircraft)
    yield Paragraph(f"Fate: {aircraft.fate}" if aircraft.fate else "" if faults else "No damage.")
    for fault in faults:
        repair = Slot("repair", fault) if aircraft.status == "in-service" else None
        yield Paragraph(
            joined([event(fault.cause) if fault.cause else "", fault.text], " "), slot=repair
        )
    if days := days_to_repair(state).get(aircraft.id):
        yield Paragraph(f"In the repair queue, and ready about {days_after(today(state), days)}.")
    yield Slot("queue")


def life_of(state: State, viewer: Viewer, biography: "Biography") -> Life:
    aircraft = biography.aircraft
    check_sees(state, viewer, aircraft.id)
    return Life(
        id=aircraft.id,
        name=aircraft.name,
        joined=aircraft.joined,
        status=aircraft.status,
        fate=aircraft.fate,
        minutes=aircraft.minutes,
        sorties=[sortie.number for sortie, _ in biography.sorties],
        pilots={name_of(state, id): count for id, count in biography.pilots.items()},
        hits=len(biography.of_kind("hit")),
        happenings=[
            Incident(each.entry.seq, each.date, each.sortie, each.kind, words)
            for each in biography.happenings
            if (words := viewer.told(state, each.entry))
        ],
        _biography=biography,
    )


def life_layout(state: State, life: Life) -> Layout:
    """Each sortie, with what befell the aircraft under it."""
    story = life._biography

    def pilot(id: int) -> Link:
        return Link(name_of(state, id), "pilot", id)

    downed = counted(sum(bool(claim.share) for claim in story.claims), "enemy", "enemies")
    totals = (
        f"{counted(story.aircraft.sorties, 'sortie')}, {duration(life.minutes)} in the air,"
        f" {counted(life.hits, 'hit')} taken, {downed} downed"
    )
    pilots = joined((pilot(id), f" ({n})") for id, n in Counter(story.pilots).most_common())
    lines = [(life.joined, life.id, Item((quiet(life.joined), " Delivered")))]
    for sortie, flight in story.sorties:
        named = Link(f"Sortie {sortie.number}, {sortie.briefing.name}", "sortie", sortie.number)
        flown = Item((quiet(sortie.date), " ", named, ", with ", pilot(flight.pilot)))
        lines.append((sortie.date, sortie.id, flown))
    for each in life.happenings:
        day = () if each.sortie else (quiet(each.date), " ")
        told = Item((*day, event(each.seq), " ", each.text), depth=bool(each.sortie))
        lines.append((each.date, each.seq, told))
    yield section(
        "Biography",
        [
            Paragraph(totals),
            Paragraph(("Flown by ", pilots) if pilots else ""),
            Items([item for *_, item in sorted(lines, key=lambda line: line[:2])]),
            Paragraph(f"Fate: {life.fate or spaced(life.status)}", "strong"),
        ],
    )
