"""A paper sortie in the reports, the book and the CSV files."""

import csv
import re
from pathlib import Path

import pytest

LOG = """Date,Sortie,Pilot,Aircraft,Victories,Damage,Outcome,Account
1940-07-02,Dover,Bell,K9942,1 Bf 109E,"radio, 5 HP",,Out of the sun.
1940-07-12,Calais,Bell,K9942,,,killed,
"""


@pytest.fixture
def history(shell):
    """Sortie 48 is flown on the 10th, and then a log adds one before it and one after."""
    Path("log.csv").write_text(LOG)
    shell.script(
        """
        init Summer --date 1940-07-10 --seed paper
        pilot add "Ann Bell" --side RAF
        aircraft add K9942 --type spitfire-1 --side RAF
        sortie number 48
        sortie start Live --fly bell:K9942
        damage K9942 controls --reason flak
        sortie end
        sortie import log.csv
        """
    )
    return shell


def test_a_report_says_what_was_recorded_and_no_more(history):
    report = history.run("report sortie 49 --format md -o -")
    for said in ("testimony", "Out of the sun.", "Bell destroyed one Bf 109", "dead radio"):
        assert said in report
    # Nothing of dice, of the defaults, of later damage, or of the next sortie of the same import.
    story = report.partition("## The evidence")[0]
    for unsaid in ("luck", "15,000", "12:00", "controls", "illed", "Calais"):
        assert unsaid not in story


def test_the_enemy_reads_neither_the_account_nor_the_damage(history):
    report = history.run("report sortie 49 --format md -o - --side Luftwaffe")
    assert "Out of the sun" not in report
    assert "radio" not in report


def test_the_book_goes_by_date_and_all_its_links_lead_somewhere(history):
    history.run("report campaign -o book")
    pages = {path.name: path.read_text() for path in Path("book").glob("*.html")}
    bell = history.json("pilot show bell")["id"]
    for name in ("index.html", f"pilot-{bell}.html"):
        assert re.findall(r'href="sortie-(\d+)\.html"', pages[name]) == ["49", "48", "50"]
    assert "2 July 1940 to 12 July 1940" in pages["index.html"]
    links = {link for page in pages.values() for link in re.findall(r'href="([\w-]+\.html)', page)}
    assert links <= pages.keys()


def test_an_aircrafts_history_dates_paper_damage_by_its_sortie(history):
    happenings = history.json("aircraft history K9942")["happenings"]
    damage = [(each["date"], each["sortie"]) for each in happenings if each["kind"] == "damage"]
    assert damage == [("1940-07-02", 49), ("1940-07-02", 49), ("1940-07-10", 48)]


def test_the_csv_files_count_it_and_mark_it(history):
    def rows(table):
        history.run(f"export {table} {table}.csv")
        with Path(f"{table}.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    assert [row["on_paper"] for row in rows("sorties")] == ["no", "yes", "yes"]
    assert [(row["date"], row["credit"]) for row in rows("victories")] == [("1940-07-02", "1")]
    assert [(row["name"], row["sorties"]) for row in rows("pilots")] == [("Ann Bell", "3")]
