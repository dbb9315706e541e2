"""A war's ending, and the wars that went before."""

from tracker.core.phrasing import counted, listed, tally
from tracker.views.blocks import (
    Abreast,
    Column,
    Item,
    Items,
    Layout,
    Link,
    Paragraph,
    Section,
    Stack,
    Table,
    Tag,
    Text,
    joined,
    number,
    quiet,
    section,
    strong,
)
from tracker.war.epilogue import Afterword, Service
from tracker.war.mission import in_points
from tracker.war.situation import Situation


def ending_layout(war: Situation) -> Section:
    """How the war ended and why. It is empty while the war goes on."""
    heading = f"{str(war.ending).capitalize()}: {war.ending_title}"
    told = (war.epilogue, war.afterword.why, war.afterword.account) if war.afterword else ()
    return section(heading, [Paragraph(text, prose=True) for text in told], name="ending")


def fates_layout(war: Situation, afterword: Afterword) -> Layout:
    """What became of the players' pilots, of the squadron's lost and of the enemy's best."""
    players = [
        Item((f"{each.player}: ", *_who(each)), details=_deeds(each) + _fate(each))
        for each in afterword.players
    ]
    roll = [
        Item(_who(each), details=_deeds(each) + _fate(each)) for each in afterword.roll_of_honour
    ]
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


def earlier_layout(war: Situation) -> Section:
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


def _who(pilot: Service) -> tuple[Text, ...]:
    """A survivor's rank today may be of a later war, so only the lost are given theirs."""
    name = joined([pilot.rank if pilot.is_lost else "", Link(pilot.name, "pilot", pilot.id)], " ")
    return strong(name), " ", Tag(pilot.status if pilot.is_lost else "survived", pilot.is_lost)


def _deeds(pilot: Service) -> str:
    won = pilot.score
    victories = f" and {tally(won)} {'victory' if won <= 1 else 'victories'}" if won else ""
    honours = f" {listed(pilot.honours)}." if pilot.honours else ""
    return f"{counted(pilot.sorties, 'sortie')}{victories}.{honours}"


def _fate(pilot: Service) -> str:
    return f" On {pilot.fate_date}: {pilot.fate}." if pilot.fate else ""
