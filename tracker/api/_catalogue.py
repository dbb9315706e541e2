"""Aircraft types, as the figures that commands take, and the odds of a match-up between them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import cast

from tracker import odds
from tracker.core.state import State
from tracker.games.dogfight.rules.design import Design, design_from
from tracker.games.dogfight.rules.stock import StockFlight
from tracker.importers.catalogue import load_catalogue
from tracker.importers.paper.enemies import Enemies
from tracker.importers.stock import stock_flights
from tracker.importers.theatres import read_theatre
from tracker.odds import Odds, Supposition
from tracker.squadron.game import game_called
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.pilots.quality import Quality
from tracker.squadron.sorties.paper.outcome import Stranger
from tracker.war.beginning import BeginWar


class Catalogue:
    """The built-in aircraft types, with those of the TOML `files` over them, in order."""

    def __init__(self, *files: str | Path) -> None:
        self._book = load_catalogue(map(Path, files))

    def types(self) -> list[str]:
        """The keys, such as "spitfire-1"."""
        return list(self._book["type"])

    def design(self, type: str, settings: Mapping[str, str] | None = None) -> Design:
        """A type's figures, for `AddAircraft`. `settings` are those of `aircraft add --set`."""
        return design_from(self._book, type, settings)

    def stranger(self, type: str, side: str, system: str = "dogfight") -> Stranger:
        """An enemy of a paper sortie, for `RecordedClaim`. The catalogue need not list it."""
        enemies = Enemies(State(), self._book, side)
        return enemies.stranger(game_called(system), "", type, unlisted=True)

    def flights(
        self, state: State, *wanted: str, side: str | None = None
    ) -> tuple[StockFlight, ...]:
        """Stock pilots and aircraft under unused names, for `AddFlights`, as in "3xbf-109e"."""
        return cast(tuple[StockFlight, ...], stock_flights(state, self._book, list(wanted), side))

    def theatre(self, name: str | Path) -> BeginWar:
        """The command that takes on a theatre: one that is shipped, by its name, or a file."""
        return read_theatre(name, self._book)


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
