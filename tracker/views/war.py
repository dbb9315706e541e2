"""How the war stands or ended, a mission's briefing, and a theatre before it is taken on."""

from fractions import Fraction
from typing import Self

from tracker.core.phrasing import counted, listed, spaced, tally, victories_in_words
from tracker.views.blocks import (
    Abreast,
    Column,
    Facts,
    Figures,
    Item,
    Items,
    Layout,
    Link,
    Next,
    Paragraph,
    Section,
    Slot,
    Stack,
    Table,
    Tag,
    Text,
    Title,
    Toned,
    items,
    joined,
    number,
    quiet,
    section,
    strong,
)
from tracker.views.value import View
from tracker.war.beginning import BeginWar
from tracker.war.briefing import MissionSheet
from tracker.war.ending import conditions_in_words
from tracker.war.epilogue import Afterword, Service
from tracker.war.mission import in_points
from tracker.war.situation import Foe, MissionRow, NewsRow, Situation
from tracker.war.theatre import Theatre


class TheatreSummary(View, frozen=True):
    """A theatre that comes with the tool, under the `name` that is typed for it."""

    name: str
    title: str
    first_day: str
    last_day: str
    summary: str

    @classmethod
    def of(cls, name: str, theatre: Theatre) -> Self:
        return cls(name, theatre.title, theatre.first_day, theatre.last_day, theatre.summary)


def war_layout(war: Situation, *, most: int | None = None) -> Layout:
    """With `most`, only so many of the known enemies and of the latest missions and news."""
    yield Title(war.theatre, war.date)
    if war.afterword:
        yield ending_layout(war)
        yield from _fates(war, war.afterword)
        yield Slot("onward")
        yield Slot("drawings")
    else:
        yield _under_way(war, most)
    yield _chronicle(war.chronicle[::-1][:most])
    yield _earlier_wars(war)


def _under_way(war: Situation, most: int | None) -> Abreast:
    phase = Paragraph(war.phase_text, prose=True)
    standing = [
        section(war.phase, [phase, Slot("map")], name="map"),
        section(war.squadron, [*standing_layout(war), Slot("charts")], name="standing"),
    ]
    idle = section("No mission is waiting", [Slot("orders")], name="mission")
    mission = briefing_layout(war.mission, Slot("orders")) if war.mission else idle
    ahead = [mission, _foes(war.foes[:most]), _units(war), _conditions(war)]
    return Abreast([Stack(standing), Stack(ahead)])


def course_layout(war: Situation) -> Layout:
    """The whole war in brief."""
    yield Title(f"{war.theatre}: the score is {in_points(war.score)} on {war.date}")
    yield _chronicle(list(war.record))
    yield ending_layout(war)


def briefing_layout(mission: MissionSheet, *orders: Slot) -> Section:
    status = mission.verdict or ("in the air" if mission.flying else "")
    line_up = [("Line-up", mission.line_up_in_words)] if mission.line_up_in_words else []
    why = Next(Link("why this mission", "event", mission.briefed))
    truth = Paragraph(f"{mission.truth}.", prose=True)
    secret = section("For the GM's eyes only", [truth, why], folded=True)
    return section(
        (mission.title, " ", Tag(status)) if status else mission.title,
        [Facts([*mission.lines, *line_up], prose=True), *[secret] * bool(mission.truth), *orders],
        name="mission",
    )


def standing_layout(war: Situation) -> Layout:
    figures: list[tuple[str, Text]] = [("Score", in_points(war.score))]
    if not war.ending:
        figures += [("Par", in_points(war.par)), ("Days to go", war.days_left)]
    yield Figures(
        [
            *figures,
            ("Missions", len(war.record)),
            ("Pilots + spare", f"{war.pilots} + {war.spares.pilots}"),
            ("Aircraft + spare", f"{war.aircraft} + {war.spares.aircraft}"),
        ]
    )
    yield items(
        (
            strong(t.title),
            quiet(f" {t.state}{f' until {t.back_on}' if t.back_on else ''}"),
            quiet(f": {t.cost}") if t.cost else "",
        )
        for t in war.targets
        if t.damage
    )


def war_in_brief(war: Situation) -> Layout:
    """The briefing or the ending, and the score."""
    yield briefing_layout(war.mission) if war.mission else ending_layout(war)
    news: Text = "" if war.record else war.phase_text
    if war.record and not war.mission:
        last = war.record[-1]
        verdict = strong(f"Mission {last.number}, {last.name}: {last.verdict}")
        news = verdict, f", for {in_points(last.points)}. {last.why}".rstrip()
    heading = war.theatre, " ", quiet(war.phase)
    blocks = [Paragraph(news), *standing_layout(war)]
    yield section(heading, blocks, name="war", slot=Slot("war"))


def _units(war: Situation) -> Section:
    rows = [
        (
            (unit.name, " ", Tag("ally")) if unit.side == "allies" else unit.name,
            unit.type,
            unit.seen_down,
            unit.strength_in_words,
        )
        for unit in war.units
    ]
    table = Table(["Unit", "Type", number("Seen down"), number("Strength")], rows)
    return section("Units", [table if rows else Paragraph("None met yet.", "quiet")], name="units")


def _foes(foes: list[Foe]) -> Section:
    rows = []
    for foe in foes:
        name = strong(joined([foe.rank, Link(foe.name, "pilot", foe.id)], " "))
        status = "" if foe.status == "active" else Tag(spaced(foe.status))
        victories = tally(Fraction(foe.exact_victories))
        met = f"{foe.unit}, met on {counted(foe.sorties, 'sortie')}, victories {victories}."
        victims = f" Shot down {listed(foe.victims)}." if foe.victims else ""
        rows.append(Item(joined([name, status], " "), details=met + victims))
    return section("Known enemies", [Items(rows)], name="foes")


def _conditions(war: Situation) -> Section:
    ways = ((strong(c.result.capitalize()), ": ", quiet(c.when)) for c in war.conditions)
    return section("How it can end", [items(ways)], name="endings")


def _chronicle(chronicle: list[NewsRow | MissionRow]) -> Section:
    rows: list[tuple[Text, ...]] = []
    for row in chronicle:
        if isinstance(row, NewsRow):
            rows.append((row.date, row.text, "news", in_points(row.points)))
            continue
        title = f"{row.number}. {row.name}"
        name = Link(title, "report", row.sortie) if row.sortie else title
        what = name, quiet(f": {row.why or row.aim}")
        verdict = Toned(row.verdict, "" if row.verdict in ("achieved", "drawn") else "alarm")
        rows.append((row.date, what, Slot("verdict", row, verdict), in_points(row.points)))
    columns: list[str | Column] = [Column("Date", minor=True), "What", "Verdict", number("Points")]
    return section("The course of the war", [Table(columns, rows)], name="record")


def theatres_layout(theatres: list[TheatreSummary]) -> Layout:
    for each in theatres:
        yield section(f"{each.name}: {each.title}", [Paragraph(each.summary, prose=True)])


def theatre_layout(beginning: BeginWar) -> Layout:
    theatre, designs = beginning.theatre, beginning.designs
    yield Title(f"{theatre.title}, {theatre.first_day} to {theatre.last_day}", theatre.summary)
    phases = [(p.begins, p.name, ", ".join(m.name for m in p.missions)) for p in theatre.phases]
    yield section("", [Table(["From", "Phase", "Missions"], phases)])
    yield Table(
        ["Unit", "Side", "Type", "Quality", number("Strength")],
        [(u.name, u.side, designs[u.type].title, u.quality, u.strength) for u in theatre.units],
    )
    yield Table(
        ["Ending", "", "Comes with"],
        [(each.result, each.title, conditions_in_words(each)) for each in theatre.endings],
    )


def ending_layout(war: Situation) -> Section:
    """How the war ended and why. It is empty while the war goes on."""
    heading = f"{str(war.ending).capitalize()}: {war.ending_title}"
    told = (war.epilogue, war.afterword.why, war.afterword.account) if war.afterword else ()
    return section(heading, [Paragraph(text, prose=True) for text in told], name="ending")


def _fates(war: Situation, afterword: Afterword) -> Layout:
    """What became of the players' pilots, of the squadron's lost and of the enemy's best."""
    players = [Item((f"{p.player}: ", _who(p)), details=_story(p)) for p in afterword.players]
    roll = [Item(_who(each), details=_story(each)) for each in afterword.roll_of_honour]
    victims = {foe.id: f" Shot down {listed(foe.victims)}." for foe in war.foes if foe.victims}
    aces = [
        Item(_who(each), details=_deeds(each) + victims.get(each.id, ""))
        for each in afterword.enemy_aces
    ]
    living = [
        section("The players' pilots", [Items(players)], name="players"),
        section("The enemy's aces", [Items(aces)], name="aces"),
    ]
    lost = Items(roll) if roll else Paragraph("Nobody was lost.")
    held = [
        Item(Link(each.name, "pilot", each.id), details=each.story) for each in afterword.prisoners
    ]
    gone = [
        section("Roll of honour", [lost], name="roll"),
        section("The prisoners", [Items(held)], name="prisoners"),
    ]
    yield Abreast([Stack(living), Stack(gone)])


def _earlier_wars(war: Situation) -> Section:
    rows = [
        (
            (Link(each.theatre, "war", each.number), quiet(f" {each.squadron}, {each.side}")),
            each.ended,
            (strong(each.ending.capitalize()), f": {each.ending_title}"),
            each.missions,
            in_points(each.score),
        )
        for each in war.earlier
    ]
    ended, missions = Column("Ended", minor=True), number("Missions", minor=True)
    table = Table(["War", ended, "Ending", missions, number("Score")], rows)
    return section("Earlier wars", [table], name="earlier")


def _who(pilot: Service) -> Text:
    """A survivor's rank today may be of a later war, so only the lost are given theirs."""
    name = joined([pilot.rank if pilot.is_lost else "", Link(pilot.name, "pilot", pilot.id)], " ")
    return strong(name), " ", Tag(pilot.status if pilot.is_lost else "survived", pilot.is_lost)


def _deeds(pilot: Service) -> str:
    victories = f" and {victories_in_words(pilot.score)}" if pilot.score else ""
    honours = f" {listed(pilot.honours)}." if pilot.honours else ""
    return f"{counted(pilot.sorties, 'sortie')}{victories}.{honours}"


def _story(pilot: Service) -> str:
    return _deeds(pilot) + (f" On {pilot.fate_date}: {pilot.fate}." if pilot.fate else "")
