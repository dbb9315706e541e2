"""The commands of an evening's play: in a long campaign, from a cold start, and warm."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial
from statistics import median

from tests.benchmarks.campaigns import length, mid_fight, on
from tests.benchmarks.timing import Figure, in_turn, ms, python, seconds
from tracker.campaign import Campaign
from tracker.core.campaign_info import CampaignInfo
from tracker.core.commands.undoing import Undo
from tracker.core.dice.roll import DiceRolled
from tracker.games.dogfight.rules.manoeuvring.rounds import Round

# Without a re-roll, every round after the first would use kept faces and roll nothing.
UNDO = "undo --reroll --reason benchmark"


def figures(folder, paths):
    least, most = min(paths), max(paths)
    with mid_fight(paths[least]) as short, mid_fight(paths[most]) as long:
        yield from as_the_log_grows(folder, short, long)
        yield from _cold(folder, long)
        yield _warm(folder, long)


def everyday_lines(path, report):
    with Campaign.open(path) as campaign:
        roll = next(campaign.events(types=[DiceRolled], reverse=True)).seq
        sortie = campaign.state().get(CampaignInfo).sorties - 1
    return {
        "`status`": "status",
        "`round`": "round",
        "`undo`": UNDO,
        "`explain`": f"explain {roll}",
        "`report sortie`": f"report sortie {sortie} -o '{report}'",
        "`debrief`": f"debrief {sortie}",
    }


def as_the_log_grows(folder, short, long, *, where="", repeats=41):
    """In this process, since starting Python would hide any difference."""
    places = {length(short): short, length(long): long}
    lines = {size: everyday_lines(place, folder / f"{size}.html") for size, place in places.items()}
    least, most = places
    works = {
        (what, size): partial(on, place, lines[size][what])
        for size, place in places.items()
        for what in lines[size]
    }
    taken = in_turn(works, repeats)
    for what in lines[least]:
        few, many = taken[what, least], taken[what, most]
        title, beside = f"{what}, {most:,} events{where}", f"at {least:,}: {ms(few)}"
        yield Figure(title, ms(many), beside, many / few, 1.2)


def _cold(folder, path):
    tracker = partial(python, folder, "-m", "tracker", "--campaign", path)
    works = {
        "imports": partial(python, folder, "-c", "import sqlmodel, click"),
        "`status`": partial(tracker, "status"),
        "`round`": partial(tracker, "round"),
        "`--help`": partial(tracker, "--help"),
        "undo": partial(on, path, UNDO),
    }
    in_turn(works, repeats=1)
    taken = in_turn(works, repeats=31)
    beside = f"`import sqlmodel, click`: {ms(taken['imports'])}"
    for what, target in ("`status`", 1.2), ("`round`", 1.35), ("`--help`", 0.35):
        yield Figure(
            f"{what}, cold", ms(taken[what]), beside, taken[what] / taken["imports"], target
        )


def _warm(folder, path):
    """After each round, plain sqlite3 writes its events and subjects into a twin of the file."""
    twin = shutil.copy(path, folder / "twin.db")
    ours, bare = [], []
    with (
        Campaign.open(path) as campaign,
        closing(sqlite3.connect(path)) as written,
        closing(sqlite3.connect(twin, isolation_level=None)) as plain,
    ):
        plain.execute("PRAGMA synchronous=EXTRA")
        for _ in range(101):
            for command in Round(), Undo(None, True, "benchmark"):
                last = campaign.checkpoint().seq
                taken = seconds(campaign.execute, command)
                rows = {
                    table: written.execute(
                        f"SELECT * FROM {table} WHERE seq > ?", [last]
                    ).fetchall()
                    for table in ("events", "subject_states")
                }
                copied = seconds(_write, plain, rows)
                if isinstance(command, Round):
                    ours.append(taken)
                    bare.append(copied)
    twin.unlink()
    beside = f"sqlite3: {ms(median(bare))}"
    return Figure("`round`, warm", ms(median(ours)), beside, median(ours) / median(bare), 5)


def _write(connection, rows):
    connection.execute("BEGIN IMMEDIATE")
    for table, values in rows.items():
        marks = ", ".join("?" * len(values[0]))
        connection.executemany(f"INSERT INTO {table} VALUES ({marks})", values)
    connection.execute("COMMIT")
