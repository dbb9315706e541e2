"""`python -m tests.benchmarks.choices`: what each choice in the air is worth, by `odds`."""

from functools import partial

import click

from tests.duel import Duel, book
from tracker import odds
from tracker.games.dogfight.rules.contact.position import Position
from tracker.games.dogfight.rules.plane import plane_of

ATTACKS = ("steady", "press-in", "hang-back", "dive-through")
APPROACHES = ("straight", "sun", "climb")
SHOTS = ({}, {"half-rate": "on"}, {"aim-at": "vitals"})
PLAIN = {"attack": "steady", "approach": "straight"}
JUDGEMENT = [dict.fromkeys(PLAIN, each) for each in ("best", "whim")]


def pair(ours, theirs):
    return Duel("war").bell(type=ours, piloting=12, gunner=12).keller(type=theirs)


def behind(ours, theirs):
    return pair(ours, theirs).start()


def meeting(ours, theirs, altitude, radar=("RAF",)):
    return pair(ours, theirs).take_off(radar=radar).when(Position(altitude, "towards"))


def nearly_empty():
    duel = behind("p-47d", "bf-109g")
    plane = plane_of(duel.state, duel["bell"])
    plane.airframe.ammunition[:] = [2 * plane.fixed_guns()[0].weapon.rof] * 8
    return duel


def attacks(ours, theirs, ways=3):
    return partial(behind, ours, theirs), [{"attack": each} for each in ATTACKS[:ways]]


def approaches(*how):
    return partial(meeting, *how), [{"approach": each} for each in APPROACHES]


# Each with the orders to compare, and the quality of the home pilot and of the enemy.
SITUATIONS = {
    "An A6M2 behind an F4F": (*attacks("a6m2", "f4f-4"), "regular", "regular"),
    "A Hurricane behind an He 111": (*attacks("hurricane-1", "he-111h", 4), "regular", "veteran"),
    "An F4F behind an A6M2": (*attacks("f4f-4", "a6m2"), "regular", "regular"),
    "A P-51D behind an A6M2": (*attacks("p-51d", "a6m2", 4), "regular", "veteran"),
    "A Hurricane level with an He 111": (
        *approaches("hurricane-1", "he-111h", "level"),
        "regular",
        "regular",
    ),
    "An Fw 190 above a P-47D": (*approaches("fw-190a", "p-47d", "below"), "ace", "ace"),
    "An Fw 190 below a P-47D, without radar": (
        *approaches("fw-190a", "p-47d", "above", ()),
        "regular",
        "regular",
    ),
    "A Hurricane firing at an He 111": (
        partial(behind, "hurricane-1", "he-111h"),
        SHOTS,
        "ace",
        "regular",
    ),
    "A P-47D with one burst left": (nearly_empty, SHOTS, "veteran", "green"),
    "A Spitfire meets a Bf 109E": (
        lambda: pair("spitfire-1", "bf-109e").take_off(),
        JUDGEMENT,
        "regular",
        "regular",
    ),
}


@click.command()
@click.option("--runs", default=1000, show_default=True)
@click.option("--jobs", type=int)
@click.argument("rows", type=int, nargs=-1)
def compare(runs, jobs, rows):
    """Wins less losses, in points, against an enemy who flies by standing orders."""
    for row, (name, (start, choices, ours, theirs)) in enumerate(SITUATIONS.items(), 1):
        figures = []
        for orders in choices if row in (rows or [row]) else ():
            home, enemy = odds.Supposition(ours, PLAIN | orders), odds.Supposition(theirs)
            match_up = odds.match_up(start().state, book(), of_home=home, of_enemy=enemy)
            found = odds.odds_of(match_up, runs, "0", jobs=jobs)
            points = 100 * (found.home.wins.value - found.enemy.wins.value)
            figures.append(f"{' '.join(map('='.join, orders.items())) or 'plain'} {points:+.0f}")
        if figures:
            click.echo(f"{row}. {name} ({ours}, {theirs}): {', '.join(figures)}")


if __name__ == "__main__":
    compare()
