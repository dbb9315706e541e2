"""odds."""

from contextlib import ExitStack
from typing import Any

import click

from tracker import odds
from tracker.cli import screen
from tracker.cli.options import NameIn, Texts, at_option
from tracker.cli.parameters import asks
from tracker.cli.root import DEFAULT_CAMPAIGN, catalogue, has_a_campaign, location, opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.commands.beginning import PRESETS
from tracker.service.typed import given, settings
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.pilots.quality import QUALITIES, Quality
from tracker.views.odds import odds_layout


@tracker.command("odds")
@click.option(
    "--fly", multiple=True, metavar="FLIGHT", help="PILOT:AIRCRAFT, or a type like 2xspitfire-1."
)
@click.option("--enemy", multiple=True, metavar="FLIGHT", help="The same, for the other side.")
@click.option(
    "--preset",
    "--rules",
    type=NameIn(PRESETS),
    help="Play by this preset. Default: the campaign's own rules.",
)
@click.option("--set", "switches", multiple=True, metavar="SWITCH=VALUE", help="Try a switch.")
@asks(
    Briefing,
    "weather",
    "visibility",
    "radar",
    "over",
    "distance",
    "flak",
    "run_in",
    "enemy_distance",
)
@click.option("--quality", type=click.Choice(QUALITIES), help="Of every home pilot.")
@click.option("--enemy-quality", type=click.Choice(QUALITIES), help="Of every enemy pilot.")
@click.option(
    "--orders",
    multiple=True,
    metavar="ORDER=VALUE",
    help="A standing order for every home pilot, like fire-within=200.",
)
@click.option("--enemy-orders", multiple=True, metavar="ORDER=VALUE", help="The same, for enemies.")
@click.option(
    "--runs", type=int, default=odds.RUNS, show_default=True, help="How often to play it."
)
@click.option("--seed", default="0", show_default=True, help="The same seed gives the same odds.")
@click.option("--jobs", type=int, help="How many processes play. Default: one for each core.")
@at_option
@json_option
def show_odds(
    fly: Texts,
    enemy: Texts,
    preset: str | None,
    switches: Texts,
    quality: Quality | None,
    enemy_quality: Quality | None,
    orders: Texts,
    enemy_orders: Texts,
    runs: int,
    seed: str,
    jobs: int | None,
    at: int | None,
    **conditions: Any,
) -> None:
    """Play a match-up many times, and show its odds.

    Without flights it plays the sortie under way, from where it stands. Catalogue types need no
    campaign. Nothing is written, and the campaign's dice are not used.

    \b
    The figures, by their keys under --json. `enemy` has the same as `home`:
    - home.wins: that side lost fewer aircraft than the other
    - even: both lost the same number, and at least one
    - escapes: they met, and nobody was brought down
    - no_contact: they never met. With the above, this adds up to 100%
    - home.raid_gets_through: for a side with bombers
    - home.any_death: at least one of that side's named aircrew died
    - home.losses: the mean number of its aircraft brought down
    - home.flights: each one's chances of downed, escapes, killed and missing,
      which includes captured
    - first_attacker_wins: of the runs won, those won by who attacked first
    - mean_rounds, median_rounds: the length of the runs with contact
    - loss_causes, home.loss_causes: each cause's share of the losses_counted,
      as a plain number. Every cause is always there

    Each estimate has a value, and a 95% interval from low to high. For a sortie under way, losses
    so far count, the rounds are those still to go, and the first Attacker is the present one.
    """
    with ExitStack() as stack:
        wanted = at or has_a_campaign()
        if not wanted and location() != DEFAULT_CAMPAIGN:
            screen.notice(f"There is no campaign at {location()}, so none is used.")
        state = stack.enter_context(opened(upgrade=False)).state(at) if wanted else None
        start = odds.match_up(
            state,
            catalogue(),
            fly,
            enemy,
            preset=preset,
            switches=settings(switches, "hazards=on"),
            briefing=_briefing(**conditions),
            of_home=odds.Supposition(quality, settings(orders, "leave-at=0")),
            of_enemy=odds.Supposition(enemy_quality, settings(enemy_orders, "leave-at=0")),
        )
        with screen.progress("Flying") as progress:
            found = odds.odds_of(start, runs, seed, progress, jobs=jobs)
    show_view(found, odds_layout(found))


def _briefing(radar: Texts, **conditions: Any) -> Briefing | None:
    chosen = given(radar=radar or None, **conditions)
    return Briefing("Odds", **chosen) if chosen else None
