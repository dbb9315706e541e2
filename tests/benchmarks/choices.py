"""`python -m tests.benchmarks.choices`: what each choice in the air is worth, by `odds`."""

import click

from tests.duel import Duel, book
from tracker import odds
from tracker.games.dogfight.rules.approach import Position
from tracker.games.dogfight.rules.fight import live_pairings
from tracker.games.dogfight.rules.plane import plane_of

PLAIN = {"attack": "steady", "approach": "straight"}
ATTACKS = [{"attack": each} for each in ("steady", "press-in", "hang-back", "dive-through")]
APPROACHES = [{"approach": each} for each in ("straight", "sun", "climb")]
SHOTS = [{}, {"half-rate": "on"}, {"aim-at": "vitals"}]
JUDGEMENT = [{"attack": each, "approach": each} for each in ("best", "whim")]


def pair(ours, theirs):
    return Duel("war").bell(type=ours, piloting=12, gunner=12).keller(type=theirs)


def behind(ours, theirs, **briefing):
    return pair(ours, theirs).start(**briefing)


def meeting(ours, theirs, altitude, **briefing):
    return pair(ours, theirs).take_off(**briefing).when(Position(altitude, "towards"))


def close_behind():
    duel = behind("a6m2", "p-47d")
    live_pairings(duel.state)[0].range = 50
    return duel


def nearly_empty():
    duel = behind("p-47d", "bf-109g")
    plane = plane_of(duel.state, duel["bell"])
    plane.airframe.ammunition[:] = [2 * plane.fixed_guns()[0].weapon.rof] * 8
    return duel


# Each with the home pilot's quality and the enemy's, and the standing orders to compare.
SITUATIONS = {
    "An A6M2 close behind a P-47D": (close_behind, "regular", "regular", ATTACKS[:3]),
    "A Hurricane behind a veteran He 111": (
        lambda: behind("hurricane-1", "he-111h"),
        "regular",
        "veteran",
        ATTACKS,
    ),
    "An F4F behind an A6M2": (lambda: behind("f4f-4", "a6m2"), "regular", "regular", ATTACKS[:3]),
    "An Me 262 behind a P-51D": (lambda: behind("me-262a", "p-51d"), "regular", "regular", ATTACKS),
    "A Hurricane with radar level with an He 111": (
        lambda: meeting("hurricane-1", "he-111h", "level", radar=("RAF",)),
        "regular",
        "regular",
        APPROACHES,
    ),
    "An Fw 190 with radar above an ace's P-47D": (
        lambda: meeting("fw-190a", "p-47d", "below", radar=("RAF",)),
        "ace",
        "ace",
        APPROACHES,
    ),
    "An Fw 190 below a P-47D": (
        lambda: meeting("fw-190a", "p-47d", "above"),
        "regular",
        "regular",
        APPROACHES,
    ),
    "An ace's Hurricane behind an He 111": (
        lambda: behind("hurricane-1", "he-111h"),
        "ace",
        "regular",
        SHOTS,
    ),
    "A P-47D with one burst left": (nearly_empty, "veteran", "green", SHOTS),
    "A Spitfire meets a Bf 109E": (
        lambda: pair("spitfire-1", "bf-109e").take_off(),
        "regular",
        "regular",
        JUDGEMENT,
    ),
}


@click.command()
@click.option("--runs", default=2000, show_default=True)
@click.option("--jobs", type=int)
@click.argument("rows", type=int, nargs=-1)
def compare(runs, jobs, rows):
    """Wins less losses, in points, against an enemy who flies steadily and straight in."""
    for row, (name, (start, ours, theirs, choices)) in enumerate(SITUATIONS.items(), 1):
        figures = []
        for orders in choices if row in (rows or [row]) else ():
            home, enemy = odds.Supposition(ours, PLAIN | orders), odds.Supposition(theirs, PLAIN)
            match_up = odds.match_up(start().state, book(), of_home=home, of_enemy=enemy)
            found = odds.odds_of(match_up, runs, "0", jobs=jobs)
            points = 100 * (found.home.wins.value - found.enemy.wins.value)
            figures.append(f"{'='.join(next(iter(orders.items()), ['plain']))} {points:+.0f}")
        if figures:
            click.echo(f"{row}. {name}: {', '.join(figures)}")


if __name__ == "__main__":
    compare()
