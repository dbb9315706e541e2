"""demo."""

import secrets
from pathlib import Path

import click

from tracker.campaign import Campaign
from tracker.cli import screen
from tracker.cli.lines import quoted
from tracker.cli.options import Texts, was_typed
from tracker.cli.root import DEFAULT_CAMPAIGN, catalogue, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.campaign_info import CampaignInfo
from tracker.core.phrasing import counted, listed, spaced, tally
from tracker.core.state import State
from tracker.demo.folder import clear, mark_untouched
from tracker.demo.playing import begin, fly_sorties
from tracker.demo.story import story
from tracker.demo.war import check_in_order, fly_missions
from tracker.importers.theatres import read_theatre
from tracker.reports.book import write_book
from tracker.service.founding import create_war
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import is_same_side, own_side
from tracker.squadron.model.sortie import numbered_sortie
from tracker.views.blocks import Layout, Paragraph, Table, items, number, section
from tracker.views.war import course_layout
from tracker.war.judging import war_summary
from tracker.war.model import in_each_war
from tracker.war.situation import situation

_MOST_TOLD = 8
_MOST_RANKED = 10


@tracker.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default="demo")
@click.option("--sorties", type=click.IntRange(1), default=8, show_default=True, help="How many.")
@click.option("--seed", help="The same seed gives the same dice and outcomes.")
@click.option(
    "--theatre",
    "theatres",
    multiple=True,
    metavar="THEATRE|FILE",
    help="Play a war, to its ending or for --sorties. Give it again for the war after that.",
)
@json_option
def demo(folder: Path, sorties: int, seed: str | None, theatres: Texts) -> None:
    """Play a sample campaign into a folder, and write its reports."""
    path, seed = folder / DEFAULT_CAMPAIGN, seed or str(secrets.randbelow(10**6))
    wars = [read_theatre(each, catalogue()) for each in theatres]
    war = wars[0] if wars else None
    check_in_order([each.theatre for each in wars])
    clear(path)
    (folder / "exports").mkdir(exist_ok=True)
    if war:
        name = war.theatre.squadron.name if wars[1:] else war.theatre.title
        campaign = create_war(path, name, war, seed=seed)
    else:
        campaign = begin(path, seed)
    with campaign:
        try:
            with screen.progress("Flying") as progress:
                if war:
                    most = sorties if was_typed("sorties") else None
                    fly_missions(campaign, most, progress, wars[1:])
                else:
                    for done in fly_sorties(campaign, sorties):
                        progress(done, sorties)
        finally:
            mark_untouched(campaign)
        with screen.progress("Writing the reports") as progress:
            book = write_book(campaign, folder / "exports" / "campaign", progress=progress)
        state = campaign.state()
        flown = state.get(CampaignInfo).sorties
        result = {"campaign": str(path), "seed": seed, "sorties": flown, "seq": state.seq}
        result |= {"report": str(book)} | (war_summary(state) if war else {})

        def layout() -> Layout:
            for each in in_each_war(state):
                yield from course_layout(situation(each, None))
            yield from () if war else _story(campaign, sorties)
            yield section("", [_ranking(state)])
            kept = f"{state.seq:,} events are in {path}. The seed was {seed}."
            yield section("", [Paragraph(kept)])
            yield Paragraph(f"Next: tracker --campaign {quoted(str(path))} debrief", "good")
            yield Paragraph(f"Open {book} in a browser to read the reports.", "strong")

        show_view({"events": [], "result": result}, layout())


def _story(campaign: Campaign, sorties: int) -> Layout:
    state = campaign.state()
    info = state.get(CampaignInfo)
    span = f"{counted(sorties, 'sortie')} from {info.began} to {info.date}"
    latest = f", of which these are the last {_MOST_TOLD}" if sorties > _MOST_TOLD else ""
    yield Paragraph(f"{info.name}: {span}{latest}")
    for heading, lines in story(campaign, numbered_sortie(state, max(sorties - _MOST_TOLD, 0) + 1)):
        yield section(heading, [items(lines)])


def _ranking(state: State) -> Table:
    ours = [pilot for pilot in state.all(Pilot) if is_same_side(state, pilot.side, own_side(state))]
    return Table(
        ["Pilot", "Rank", "Status", number("Sorties"), number("Victories"), "Honours"],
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
