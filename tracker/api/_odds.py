"""The odds of a match-up."""

from collections.abc import Mapping, Sequence

from tracker import odds
from tracker.api._catalogue import Catalogue
from tracker.core.state import State
from tracker.odds import Odds, Supposition
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.pilots.quality import Quality


def simulate_odds(
    state: State | None = None,
    *,
    fly: Sequence[str] = (),
    enemy: Sequence[str] = (),
    catalogue: Catalogue | None = None,
    rules: str | None = None,
    switches: Mapping[str, str] | None = None,
    briefing: Briefing | None = None,
    quality: Quality | None = None,
    enemy_quality: Quality | None = None,
    orders: Mapping[str, str] | None = None,
    enemy_orders: Mapping[str, str] | None = None,
    runs: int = odds.RUNS,
    seed: str = "0",
    jobs: int | None = None,
) -> Odds:
    """Play a match-up many times, as the `odds` command does. Nothing is written.

    Flights are written as for that command. With none, it is the sortie under way in `state`.
    `orders`, such as {"leave-at": "0"}, change the standing orders of every home pilot.
    """
    start = odds.match_up(
        state,
        (catalogue or Catalogue())._book,
        fly,
        enemy,
        preset=rules,
        switches=switches,
        briefing=briefing,
        of_home=Supposition(quality, orders or {}),
        of_enemy=Supposition(enemy_quality, enemy_orders or {}),
    )
    return odds.odds_of(start, runs, seed, jobs=jobs)
