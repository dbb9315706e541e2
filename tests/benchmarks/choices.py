"""`python -m tests.benchmarks.choices`: what each choice in the air is worth, by `odds`."""

from functools import partial

import click

from tests.duel import Duel, book
from tracker import odds
from tracker.games.dogfight.rules.approach import Position
from tracker.games.dogfight.rules.fight import live_pairings
from tracker.games.dogfight.rules.intents import Intend
from tracker.games.dogfight.rules.plane import plane_of

ATTACKS = ("steady", "press-in", "hang-back", "dive-through")
APPROACHES = ("straight", "sun", "climb")
SHOTS = ({}, {"half-rate": "on"}, {"aim-at": "vitals"})
PLAIN = {"attack": "steady", "approach": "straight"}


def pair(ours, theirs):
    return Duel("war").bell(type=ours, piloting=12, gunner=12).keller(type=theirs)


def behind(ours, theirs, yards=500):
    duel = pair(ours, theirs).start()
    live_pairings(duel.state)[0].range = yards
    return duel


def meeting(ours, theirs, altitude, radar=("RAF",)):
    return pair(ours, theirs).take_off(radar=radar).when(Position(altitude, "towards"))


def leaking():
    return behind("p-51d", "a6m2").damage("bell", "fuel-leak", {"bell.fuel": 2})


def nearly_empty():
    duel = behind("p-47d", "bf-109g")
    plane = plane_of(duel.state, duel["bell"])
    plane.airframe.ammunition[:] = [2 * plane.fixed_guns()[0].weapon.rof] * 8
    return duel


def once(start, choices):
    """One choice now, and the pilot's own judgement from then on."""
    for choice in choices:
        duel = start()
        yield choice, duel.when(Intend(duel["bell"], choice)), {}


def always(start, orders):
    for each in orders:
        yield " ".join(map("=".join, each.items())) or "plain", start(), PLAIN | each


def attacking(start):
    return always(start, ({"attack": each} for each in ATTACKS[:3]))


# Each with its choices, and the quality of the home pilot and of the enemy.
SITUATIONS = {
    "A Spitfire 50 yards behind a Bf 110": (
        once(partial(behind, "spitfire-1", "bf-110c", 50), ATTACKS[:3]),
        "regular",
        "veteran",
    ),
    "A Hurricane behind an He 111": (
        attacking(partial(behind, "hurricane-1", "he-111h")),
        "regular",
        "veteran",
    ),
    "An F4F behind an A6M2": (attacking(partial(behind, "f4f-4", "a6m2")), "regular", "regular"),
    "A P-51D with fuel for two rounds, behind an A6M2": (once(leaking, ATTACKS), "regular", "ace"),
    "A Hurricane level with an He 111": (
        once(partial(meeting, "hurricane-1", "he-111h", "level"), APPROACHES),
        "regular",
        "regular",
    ),
    "A P-51D above an A6M2": (
        once(partial(meeting, "p-51d", "a6m2", "below"), APPROACHES),
        "veteran",
        "ace",
    ),
    "A P-51D below an A6M2, without radar": (
        once(partial(meeting, "p-51d", "a6m2", "above", ()), APPROACHES),
        "regular",
        "veteran",
    ),
    "A Hurricane firing at an He 111": (
        always(partial(behind, "hurricane-1", "he-111h"), SHOTS),
        "ace",
        "regular",
    ),
    "A P-47D with one burst left": (always(nearly_empty, SHOTS), "veteran", "green"),
    "A Spitfire meets a Bf 109E": (
        always(
            lambda: pair("spitfire-1", "bf-109e").take_off(),
            [dict.fromkeys(PLAIN, each) for each in ("best", "whim")],
        ),
        "regular",
        "regular",
    ),
}


@click.command()
@click.option("--runs", default=2000, show_default=True)
@click.option("--jobs", type=int)
@click.argument("rows", type=int, nargs=-1)
def compare(runs, jobs, rows):
    """Wins less losses, in points, against an enemy who flies by standing orders."""
    for row, (name, (choices, ours, theirs)) in enumerate(SITUATIONS.items(), 1):
        figures = []
        for choice, duel, orders in choices if row in (rows or [row]) else ():
            home, enemy = odds.Supposition(ours, orders), odds.Supposition(theirs)
            match_up = odds.match_up(duel.state, book(), of_home=home, of_enemy=enemy)
            found = odds.odds_of(match_up, runs, "0", jobs=jobs)
            figures.append(
                f"{choice} {100 * (found.home.wins.value - found.enemy.wins.value):+.0f}"
            )
        if figures:
            click.echo(f"{row}. {name} ({ours}, {theirs}): {', '.join(figures)}")


if __name__ == "__main__":
    compare()
