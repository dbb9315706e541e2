"""mission show, odds, edit, write and fly."""

from typing import Any, get_args

import click

from tracker.cli import event_output, screen
from tracker.cli.decorators import reads, rolls, writes
from tracker.cli.options import Texts, together
from tracker.cli.parameters import asks
from tracker.cli.root import tracker
from tracker.cli.showing import show_view
from tracker.core.state import State
from tracker.importers.assemble_flights import parse_assignment
from tracker.service.typed import given
from tracker.war.briefing import mission_sheet
from tracker.war.flying import FlyMission
from tracker.war.mission import Force, Sighting, numbered_mission, waiting_mission
from tracker.war.mission_edits import EditMission, WriteMission
from tracker.war.model import the_war
from tracker.war.planning import sighting_of
from tracker.war.seating import orders_for
from tracker.war.situation import check_may_see_the_war
from tracker.war.theatre import Objective
from tracker.war.typed import parse_force, tasking_from

side_option = click.option("--side", help="Show only what this side knows, for the players.")
_fly_option = click.option(
    "--fly",
    multiple=True,
    metavar="PILOT:AIRCRAFT",
    help="Who flies what. Default: the proposed line-up.",
)
_tasking_options = together(
    click.option("--objective", type=click.Choice(get_args(Objective)), help="What decides it."),
    click.option("--target", help="One of the theatre's targets, which also gives the place."),
    click.option("--place", help="One of the theatre's places."),
    click.option("--enemy", multiple=True, metavar="NxUNIT", help='Like "3xJG 90+leader".'),
    click.option("--ally", multiple=True, metavar="NxUNIT", help="Like 2xbombers, or none."),
    click.option("--believed", multiple=True, metavar="NxUNIT", help="What the players are told."),
    click.option("--duty", help="What the report calls it, such as Escort."),
    click.option("--ours", type=int, help="How many of the squadron are asked for."),
    click.option("--points", type=int, help="What it wins, or loses."),
    click.option("--height", type=int, metavar="FEET", help="Such as 15000."),
    click.option("--weather", help="Such as clear, haze, cloud, rain, fog or night."),
    click.option("--visibility", type=int, help="The penalty to spot. Default: by the weather."),
    click.option("--time", metavar="HH:MM", help="The time of take-off."),
)


@tracker.group()
def mission() -> None:
    """Roll, read, change and fly the war's missions."""


@mission.command()
@click.argument("number", type=int, required=False)
@side_option
@reads
def show(state: State, number: int | None, side: str | None) -> None:
    """Show a mission's briefing. Default: the latest."""
    from tracker.views.war import briefing_layout

    check_may_see_the_war(state, side)
    sheet = mission_sheet(state, numbered_mission(state, number), side)
    show_view(sheet, [briefing_layout(sheet)])
    if side is None:
        event_output.show_next(state)


@mission.command()
@_fly_option
@click.option("--runs", type=int, default=100, show_default=True, help="How often to fly it.")
@reads
def odds(state: State, fly: Texts, runs: int) -> None:
    """Fly the waiting mission many times in memory, and show its odds."""
    from tracker.odds.mission import mission_odds
    from tracker.views.odds import mission_odds_layout

    with screen.progress("Flying") as progress:
        found = mission_odds(state, _take_off(state, fly), runs, progress)
    show_view(found, mission_odds_layout(found, waiting_mission(state).id))


@mission.command()
@asks(EditMission)
@click.option("--name", help="What it is called.")
@_tasking_options
@writes
def edit(state: State, enemy: Texts, believed: Texts, **changes: Any) -> EditMission:
    before = orders_for(state, waiting_mission(state))
    truth = _forces(state, "enemy", enemy)
    told = _sightings(state, believed)
    return EditMission(
        tasking=tasking_from(state, _changes(state, **changes), before.tasking),
        enemy=before.enemy if truth is None else truth,
        believed=before.believed if told is None else told,
    )


@mission.command()
@asks(WriteMission)
@click.argument("name")
@_tasking_options
@writes
def write(state: State, enemy: Texts, believed: Texts, **figures: Any) -> WriteMission:
    the_war(state)
    if not (figures["place"] or figures["target"]) or not enemy:
        raise click.UsageError("Say where and against whom: --place or --target, and --enemy.")
    tasking = tasking_from(state, _changes(state, **figures))
    return WriteMission(tasking, _forces(state, "enemy", enemy) or (), _sightings(state, believed))


@mission.command("fly")
@asks(FlyMission)
@_fly_option
@rolls
def fly_mission(state: State, fly: Texts, reason: str | None) -> FlyMission:
    return _take_off(state, fly, reason)


def _take_off(state: State, fly: Texts, reason: str | None = None) -> FlyMission:
    return FlyMission(tuple(parse_assignment(state, text) for text in fly), reason)


def _changes(state: State, ally: Texts, time: str | None, **figures: Any) -> dict[str, Any]:
    allies = _forces(state, "allies", ally)
    return given(allies=allies, time=time and time.strip().zfill(5), **figures)


def _forces(state: State, side: str, texts: Texts) -> tuple[Force, ...] | None:
    """None if the option was not given."""
    named = (text for text in texts if text.strip().lower() != "none")
    return tuple(parse_force(state, side, text) for text in named) if texts else None


def _sightings(state: State, texts: Texts) -> tuple[Sighting, ...] | None:
    forces = _forces(state, "enemy", texts)
    return None if forces is None else tuple(sighting_of(state, force) for force in forces)
