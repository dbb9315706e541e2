"""A game's own `correct` and the shared one come to the same figures."""

import pytest

from tests.games.tabletop import Tabletop
from tracker.squadron.corrections.correcting import Correct, parse_amendments
from tracker.squadron.corrections.fields import figures_of
from tracker.squadron.lookup import find_aircraft
from tracker.squadron.model.sortie import current_sortie

TYPES = {"dirtside": "interceptor", "fire-and-dice": "bf-109f"}


def in_the_air(game):
    return Tabletop(
        f"""
        pilot add Vega --side Blue
        pilot add Orlov --side Red
        aircraft add Hawk --system {game} --side Blue --type {TYPES[game]}
        aircraft add Kite --system {game} --side Red --type {TYPES[game]}
        sortie start Sweep --system {game} --fly vega:Hawk --fly orlov:Kite
        """
    )


def figures(table):
    hawk, sortie = find_aircraft(table.state, "Hawk"), current_sortie(table.state)
    return {key: held.value for key, held in figures_of(table.state, hawk.id, sortie.id).items()}


@pytest.mark.parametrize(
    ("game", "option", "figure", "value"),
    [
        ("dirtside", "--ecm superior", "ecm", "superior"),
        ("dirtside", "--damaged", "damaged", "yes"),
        ("dirtside", "--activated", "activated", "yes"),
        ("fire-and-dice", "--damage 1", "damage", 1),
        ("fire-and-dice", "--set duck=d4", "duck", 4),
        ("fire-and-dice", "--altitude high", "altitude", "high"),
        ("fire-and-dice", "--patrol", "patrolling", "yes"),
        ("fire-and-dice", "--acted", "acted", "yes"),
    ],
)
def test_either_command_changes_the_one_figure(game, option, figure, value):
    own, shared = in_the_air(game), in_the_air(game)
    expected = figures(own) | {figure: value}
    assert expected != figures(own)
    own.play(f"{game} correct Hawk {option} --reason misread")
    amendments = parse_amendments(shared.state, [f"Hawk.{figure}={value}"])
    shared.execute(Correct(amendments, "misread"))
    assert figures(own) == figures(shared) == expected
