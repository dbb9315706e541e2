"""Reports of random campaigns, against the projections."""

import re
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tests.random_play import random_campaign
from tests.reports.reading import Page, broken_links, report_of, rows_of, sentences_of
from tests.reports.scenes import HOLD
from tracker.api import csv_text, round_post, sortie_report
from tracker.core.dice.roll import DiceRolled
from tracker.core.phrasing import tally
from tracker.games.dogfight.rules.airframe import Condition
from tracker.reports.book.text import Book
from tracker.reports.sortie.report import Report
from tracker.reports.sortie_data import SortieData
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie


@pytest.fixture(scope="module", params=range(3))
def campaign(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("random") / "campaign.db"
    with random_campaign(path, request.param, commands=110) as played:
        yield played


@pytest.fixture(scope="module")
def reports(campaign):
    return [
        Report(SortieData(campaign, each.number, None)) for each in campaign.state().all(Sortie)
    ]


@pytest.mark.parametrize("side", [None, "Blue"])
def test_every_link_of_the_book_resolves_and_none_leaves_it(campaign, side):
    files = dict(Book(campaign, side).pages())
    assert broken_links(files) == []
    linked = {link for name in files if "." in name for link in Page(files[name]).links}
    assert set(files) <= linked
    assert not re.search(r"https?:|url\(|@import", "".join(files.values()))


def test_a_report_stands_alone_and_every_sentence_has_evidence(campaign, reports):
    for report in reports:
        assert broken_links({"it.html": sortie_report(campaign, report.sortie.number)}) == []
        assert all(report.cited(sentence) for sentence in sentences_of(report))
        assert not any(re.search(r"[{}]|None\b(?! of)|  ", s.text) for s in sentences_of(report))
    assert str(campaign.checkpoint()) in round_post(campaign, "bbcode", "Red")


def test_each_chapter_is_told_round_by_round(reports):
    for chapter in (each for report in reports for each in report.story if each.when):
        rounds = [sentence.round for sentence in chapter.sentences if sentence.seq]
        assert rounds == sorted(rounds)


def test_the_appendix_has_every_roll(campaign, reports):
    for report in reports:
        rolls = campaign.events(report.sortie.id, report.sortie.ended, types=[DiceRolled])
        assert [line.seq for line in report.lines if line.kind == "roll"] == [e.seq for e in rolls]


def test_the_hits_that_are_charted_and_drawn_are_those_in_the_pilots_records(campaign, reports):
    charted, drawn = Counter(), 0
    for report in reports:
        drawn += sum(len(plan.strikes) for plan in report.plans)
        for chart in (chart for chapter in report.story for chart in report.charts(chapter)):
            for *_, mark in chart.marks:
                charted[mark.pilot] += mark.hits
    recorded = Counter({pilot.id: pilot.record.hits for pilot in campaign.state().all(Pilot)})
    assert +charted == +recorded
    assert drawn == recorded.total() > 0


def test_a_plan_has_the_hp_and_the_defects_of_its_day(campaign, reports):
    for report in reports:
        state = campaign.state(report.sortie.ended)
        for plan in report.plans:
            airframe = state.get(Condition, plan.flight.aircraft)
            assert plan.gauges[0].value == airframe.hp
            assert {defect.id for defect in airframe.defects} <= {flaw.seq for flaw in plan.flaws}


def test_the_book_and_the_tables_agree_with_the_records(campaign):
    state, files = campaign.state(), dict(Book(campaign, None).pages())
    credits = Counter()
    for row in rows_of(csv_text(campaign, "victories")):
        credits[row["pilot"]] += float(row["credit"])
    rows = {row["name"]: row for row in rows_of(csv_text(campaign, "pilots"))}
    for pilot in state.all(Pilot):
        figures = f"Sorties {pilot.record.sorties} Victories {tally(pilot.victories)} "
        assert figures in Page(files[f"pilot-{pilot.id}.html"]).text
        assert credits[pilot.name] == pytest.approx(float(pilot.victories), abs=0.001)
        assert int(rows[pilot.name]["sorties"]) == pilot.record.sorties
    assert len(rows_of(csv_text(campaign, "sorties"))) == len(state.all(Sortie))
    assert len(rows_of(csv_text(campaign, "rolls"))) == len([*campaign.events(types=[DiceRolled])])


def test_the_last_day_of_the_strength_graph_is_today(campaign):
    book = Book(campaign, None)
    (ready,), today = readiness(book.state, book.home), book.diary.days[-1]
    assert today.serviceable == len(ready.serviceable)
    assert today.unserviceable == len(ready.unserviceable)
    assert today.fit == len(ready.fit)
    assert today.ours_down + today.theirs_down == sum(map(len, book.losses().values()))


def test_luck_is_the_exact_distribution_of_the_rolls_made(airborne):
    airborne.script(f"{HOLD}\n{HOLD}")
    bell = report_of(airborne).luck[0]
    three = 3 @ icepool.d6
    made = 2 @ (three <= 12).if_else(1, 0) + 2 @ (three <= 15).if_else(1, 0)
    assert bell.odds == {score: made.probability(score) for score in range(5)}
    assert (bell.tally, bell.expected) == ("4 of 4 made", made.mean())
    assert bell.tail == Fraction(160 * 206, 216**2) ** 2
    assert bell.verdict == "About par"


@pytest.mark.parametrize(("total", "verdict"), [(9, "Charmed"), (18, "About par")])
def test_a_verdict_is_about_how_rare_the_score_is(airborne, total, verdict):
    for _ in range(2):
        airborne.run(f"roll 3d6 --for bell --against 9 --dice bell.roll={total}")
    airborne.run(f"roll 3d6 --for bell --against 6 --dice bell.roll={total - 3}")
    assert report_of(airborne).luck[0].verdict == verdict
