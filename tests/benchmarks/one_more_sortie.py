"""What one more sortie costs the book and the web page's verdict, beside doing either whole."""

import shutil
from statistics import median

from tests.benchmarks.campaigns import copy_of, usual
from tests.benchmarks.on_the_ground import as_the_gm
from tests.benchmarks.timing import Figure, ms, seconds
from tracker.campaign import Campaign
from tracker.campaign.auditing import verify_campaign
from tracker.demo.playing import fly_sorties
from tracker.reports.book import write_book

REPEATS = 3


def figures(folder, paths):
    size, book, turns = usual(paths), folder / "book", []
    with copy_of(paths[size]) as copy, Campaign.open(copy) as campaign, as_the_gm(copy) as get:
        get("verify")
        for _ in range(REPEATS):
            shutil.rmtree(book, ignore_errors=True)
            turn = {"book": seconds(write_book, campaign, book)}
            (number,) = fly_sorties(campaign, 1)
            turn["book again"] = seconds(write_book, campaign, book)
            turn["page"] = seconds(get, f"book/sortie-{number}.html")
            turn["verdict"] = seconds(get, "verify")
            turn["verify"] = seconds(verify_campaign, campaign)
            with as_the_gm(copy) as get_afresh:
                turn["diary"] = seconds(get_afresh, "book/index.html")
            turns.append(turn)
    shutil.rmtree(book)
    taken = {what: median(turn[what] for turn in turns) for what in turns[0]}
    for title, part, whole, target in (
        ("The book after one more sortie", "book again", "book", 0.2),
        ("Its new report, served", "page", "book", 0.2),
        ("Its diary, from a server that has just started", "diary", "book", 0.2),
        ("The web page's verdict after one more sortie", "verdict", "verify", 0.1),
    ):
        beside = f"whole: {ms(taken[whole])}"
        ratio = taken[part] / taken[whole]
        yield Figure(f"{title}, {size:,} sorties", ms(taken[part]), beside, ratio, target)
