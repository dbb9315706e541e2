"""sortie record."""

from typing import Any

import click

from tracker.cli import event_output
from tracker.cli.commands.sorties import enemy_side_option, fly_option
from tracker.cli.decorators import by_option, giver
from tracker.cli.options import reason_option
from tracker.cli.parameters import asks
from tracker.cli.root import catalogue, opened
from tracker.cli.root import sortie as group
from tracker.cli.showing import json_option, show_view
from tracker.core.state import State
from tracker.importers.dates import parse_date
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.typed import typed_sortie
from tracker.service.submit import submit
from tracker.service.typed import given
from tracker.squadron.model.sides import side_called
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.sorties.paper.recording import USUAL_MINUTES, RecordSortie
from tracker.squadron.sorties.paper.summary import rehearsed_in_words

_BRIEFED = ("duty", "place", "over", "height", "time", "weather", "allies", "target")


@group.command()
@click.argument("name")
@click.option("--date", help="When it was flown, which may be past. Default: today.")
@fly_option
@click.option(
    "--claim",
    multiple=True,
    metavar="PILOT=TYPE",
    help="Destroyed and confirmed unless it says probable, damaged, open or denied, as in"
    " bell=bf-109e:probable. Share it as bell+reed=he-111h. The victim may be one who flies.",
)
@click.option(
    "--damage",
    multiple=True,
    metavar="AIRCRAFT=WHAT",
    help="Such as controls, hp:12, or a leak with its counter: oil-leak:3.",
)
@click.option("--wound", multiple=True, metavar="PILOT=HP[:WHERE]", help="The HP that were lost.")
@click.option("--lost", multiple=True, metavar="AIRCRAFT[=HOW]", help="It did not come back.")
@click.option(
    "--forced-down", multiple=True, metavar="AIRCRAFT[=HOW]", help="It came down, and is not lost."
)
@click.option(
    "--fate", multiple=True, metavar="PILOT=FATE", help="killed, missing, captured or bailed-out."
)
@click.option(
    "--raid",
    metavar="[SIDE=]RESULT",
    help="got-through or beaten-off. Say whose, unless one camp alone has bombers here.",
)
@click.option("--target", help="What the raid was on.")
@click.option("--account", metavar="TEXT", help="What happened, for the report.")
@click.option("--enemy", multiple=True, metavar="NxTYPE", help="All who were met, claimed or not.")
@enemy_side_option
@click.option("--minutes", type=int, help=f"From take-off to landing. Default: {USUAL_MINUTES}.")
@click.option("--number", type=int, help="Its number. Default: the next.")
@asks(Briefing, "duty", "place", "over", "height", "time", "weather")
@click.option("--ally", "allies", multiple=True, metavar="SIDE", help="Flew with the first side.")
@reason_option
@by_option
@json_option
def record(name: str, date: str | None, enemy_side: str | None, **outcome: Any) -> None:
    """Record a sortie that was played on paper.

    It rolls nothing, is marked as testimony, and one undo takes it back. The first to fly is on
    the home side.

    \b
    Claims:
    - `bell=bf-109e` or `bell=2xbf-109e`: destroyed and confirmed
    - `bell=he-111h:probable`, and likewise damaged, open or denied
    - `bell+reed=he-111h`: shared between them
    - `bell=1/3 He 111`: shared among three, on this sortie or not
    - `bell=keller` or `bell=W4`: an enemy of the roster, given with --fly too
    - `bell=unknown` or `bell=Do 215 unlisted`: no type, or none of the catalogue

    \b
    Damage:
    - `hp:12` or `12 HP`: hit points lost
    - `controls`, `radio`, `instruments` or `guns x2`: those defects
    - `oil-leak:3` or `oil leak 3 engine 2`: a leak, with its counter
    - `fuel-leak:4`: a leak, with the rounds that were left
    - `damage:2` in Fire and Dice, and `damaged` in Dirtside

    An aircraft is lost with a pilot who is missing, captured or bails out, or who is killed with
    nobody else aboard, unless it was forced down. The statistics put a loss down to gunfire unless
    its words name oil, fuel, fire, flak or a landing, as in `--lost "K9942=out of fuel"`.
    """
    from tracker.views.blocks import Title, items

    if not outcome["fly"]:
        raise click.UsageError("Say who flew: --fly PILOT:AIRCRAFT.")
    if outcome["time"]:
        outcome["time"] = outcome["time"].strip().zfill(5)
    briefed = given(**{key: outcome.pop(key) for key in _BRIEFED})
    briefing = Briefing(name.strip(), **briefed)
    outcome["date"] = None if date is None else parse_date(date).isoformat()
    told: list[str] = []

    def build(state: State) -> RecordSortie:
        side = side_called(state, enemy_side) if enemy_side else None
        enemies = Enemies(state, catalogue(), side)
        command = typed_sortie(state, enemies, briefing, **given(**outcome))
        told.extend([*rehearsed_in_words(state, command), *enemies.notes])
        return command

    with opened() as campaign:
        outcomes, state = submit(campaign, giver(), build), campaign.state()
        layout = Title(f"Recorded: {told[0]}"), items(told[1:])
        show_view(event_output.result_of(state, outcomes), layout)
        event_output.show_next(state)
