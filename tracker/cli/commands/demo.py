"""demo."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from tracker.cli import screen
from tracker.cli.decorators import json_option
from tracker.cli.lines import quoted
from tracker.cli.root import DEFAULT_CAMPAIGN, catalogue, tracker
from tracker.cli.war_output import show_course
from tracker.core.campaign_info import CampaignInfo
from tracker.core.phrasing import counted, listed, spaced, tally
from tracker.core.state import State
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import numbered_sortie
from tracker.war.judging import war_summary
from tracker.war.situation import situation

if TYPE_CHECKING:
    from tracker.campaign import Campaign

_MOST_TOLD = 8
_MOST_RANKED = 10


@tracker.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default="demo")
@click.option("--sorties", type=click.IntRange(1), default=8, show_default=True, help="How many.")
@click.option("--seed", help="The same seed gives the same dice and outcomes.")
@click.option(
    "--theatre", metavar="THEATRE|FILE", help="Play a war, to its ending or for --sorties."
)
@json_option
def demo(folder: Path, sorties: int, seed: str | None, theatre: str | None, as_json: bool) -> None:
    """Play a sample campaign into a folder, and write its reports."""
    from tracker.demo.folder import clear, mark_untouched
    from tracker.demo.playing import begin, fly_sorties
    from tracker.demo.war import fly_missions
    from tracker.importers.theatres import read_theatre
    from tracker.reports.book import write_book
    from tracker.service.founding import create_war

    path, seed = folder / DEFAULT_CAMPAIGN, seed or str(secrets.randbelow(10**6))
    war = None if theatre is None else read_theatre(theatre, catalogue())
    counted_out = (
        click.get_current_context().get_parameter_source("sorties") != ParameterSource.DEFAULT
    )
    clear(path)
    (folder / "exports").mkdir(exist_ok=True)
    with (
        create_war(path, war.theatre.title, war, seed=seed)
        if war
        else begin(path, seed) as campaign
    ):
        try:
            with screen.progress("Flying") as progress:
                if war:
                    fly_missions(campaign, sorties if counted_out else None, progress)
                else:
                    for number in fly_sorties(campaign, sorties):
                        progress(number, sorties)
        finally:
            mark_untouched(campaign)
        with screen.progress("Writing the reports") as progress:
            book = write_book(campaign, folder / "exports" / "campaign", progress=progress)
        state = campaign.state()
        if as_json:
            sorties = state.get(CampaignInfo).sorties
            result = {"campaign": str(path), "seed": seed, "sorties": sorties, "seq": state.seq}
            more = war_summary(state) if war else {}
            screen.say_json({"events": [], "result": result | {"report": str(book)} | more})
            return
        if war:
            show_course(situation(state))
        else:
            _tell_story(campaign, state, sorties)
        _rank_pilots(state)
        screen.say(f"\n{state.seq:,} events are in {path}. The seed was {seed}.")
        screen.say(f"Next: tracker --campaign {quoted(str(path))} debrief", fg="green")
        screen.say(f"Open {book} in a browser to read the reports.", bold=True)


def _tell_story(campaign: "Campaign", state: State, sorties: int) -> None:
    from tracker.demo.story import story

    info = state.get(CampaignInfo)
    span = f"{counted(sorties, 'sortie')} from {info.began} to {info.date}"
    latest = f", of which these are the last {_MOST_TOLD}" if sorties > _MOST_TOLD else ""
    screen.say(f"{info.name}: {span}{latest}\n")
    for heading, lines in story(campaign, numbered_sortie(state, max(sorties - _MOST_TOLD, 0) + 1)):
        screen.say(heading, bold=True)
        for line in lines:
            screen.say(f"  {line}")
    screen.say()


def _rank_pilots(state: State) -> None:
    ours = [pilot for pilot in state.all(Pilot) if pilot.side == own_side(state)]
    screen.table(
        ["Pilot", "Rank", "Status", ">Sorties", ">Victories", "Honours"],
        [
            (
                p.name,
                p.profile.rank,
                spaced(p.standing),
                p.record.sorties,
                tally(p.victories),
                listed(honour.title for honour in state.get(Career, p.id).distinctions),
            )
            for p in sorted(ours, key=lambda pilot: -pilot.victories)[:_MOST_RANKED]
        ],
    )
