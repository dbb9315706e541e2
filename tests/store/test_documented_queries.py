"""The manual's queries give the right answers, on both databases."""

import re

import pytest

from tests.docs.test_examples import ROOT, blocks
from tests.shell import Shell
from tests.store.campaigns import READ_TABLES, sql
from tracker.store.tables import metadata

PAGE = ROOT / "docs" / "sql.md"
LEAKS, VICTIMS, PROGRAM = (text for language, _, text in blocks(PAGE) if language != "console")
PLAY = """
    init Queries --date 1940-07-10
    pilot add Bell --side RAF
    pilot add Cole --side RAF
    pilot add Keller --side Luftwaffe
    aircraft add K1 --type spitfire-1 --side RAF
    aircraft add K2 --type spitfire-1 --side RAF
    aircraft add W4 --type bf-109e --side Luftwaffe
    sortie start Patrol --fly bell:K1 --fly cole:K2 --fly keller:W4
    damage W4 oil-leak --reason flak
    correct W4.flight=downed W4.victors=bell,cole --reason seen --yes
    sortie end
    damage K1 oil-leak --reason strafed
    damage K1 fuel-leak --reason strafed
    damage K2 fuel-leak --reason strafed
    repair K2 all
    correct K1.oil-rounds=3 W4.status=lost --reason counted --yes
"""


@pytest.fixture
def campaign(place):
    for line in PLAY.strip().splitlines():
        Shell().run(f"--campaign '{place}' {line}")
    return place


def test_the_queries_answer_their_questions(campaign, capsys):
    assert set(sql(campaign, LEAKS)) == {("K1", "oil-leak", 3), ("K1", "fuel-leak", None)}
    assert set(sql(campaign, VICTIMS)) == {("Bell", "Bf 109E", 0.5), ("Cole", "Bf 109E", 0.5)}
    exec(PROGRAM.replace('"campaign.db"', repr(campaign)), {})
    assert sorted(capsys.readouterr().out.splitlines()) == ["Luftwaffe 0.0", "RAF 1.0"]


def test_the_page_lists_every_column():
    rows = re.findall(r"^\| `(\w+)` \|[^|]*\|(.*)\|$", PAGE.read_text(encoding="utf-8"), re.M)
    assert {table: re.findall(r"\w+", columns) for table, columns in rows} == {
        table: metadata.tables[table].columns.keys() for table in READ_TABLES
    }
