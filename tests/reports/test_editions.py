"""A book that is written again is the one that would be written afresh."""

import datetime
import random
import shutil

import pytest

from tests.reports.any_campaign import TYPES, _Player
from tests.web.club import Club
from tracker import api
from tracker.api import commands
from tracker.reports.book import EDITION, write_book
from tracker.reports.book.text import Book
from tracker.squadron.model.pilot import Pilot

pytestmark = pytest.mark.slow

SORTIE = "sortie start Patrol --fly bell:K9942 --enemy 1xbf-109e\nauto --rounds 1\nsortie end\n"


def files(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def assert_as_afresh(campaign, tmp_path, side=None):
    write_book(campaign, tmp_path / "kept", side=side)
    shutil.rmtree(tmp_path / "fresh", ignore_errors=True)
    write_book(campaign, tmp_path / "fresh", side=side)
    kept, fresh = files(tmp_path / "kept"), files(tmp_path / "fresh")
    assert kept.keys() == fresh.keys()
    assert [name for name in fresh if kept[name] != fresh[name] and name != EDITION] == []


@pytest.mark.parametrize(("seed", "side"), [(0, None), (1, "Red")])
def test_after_any_play_or_ruling(tmp_path, seed, side):
    chance, day = random.Random(seed), datetime.date(1940, 7, 10)
    with api.Campaign.create(
        tmp_path / "c.db", "Any", day, rules="war", seed=str(seed)
    ) as campaign:
        moves = [
            lambda player: player.fly(chance.choice(list(TYPES)), 3),
            lambda player: player.rule(),
            lambda player: player.rule(),
            lambda player: player.give(commands.Advance(3)),
            lambda player: player.give(commands.AddNote(player.state.all(Pilot)[0].id, "Noted")),
        ]
        for move in [moves[0], *chance.sample(moves * 2, 10)]:
            with campaign.transaction() as table:
                move(_Player(chance, table))
            assert_as_afresh(campaign, tmp_path, side)


def test_after_each_thing_that_reaches_into_the_past(squadron, tmp_path):
    squadron.script(
        f"""
        sortie start First --fly bell:K9942 --fly keller:W4
        correct W4.flight=downed --reason seen --yes
        sortie end
        {SORTIE}
        """
    )
    with squadron.campaign() as campaign:
        for line in (
            "claim add bell W4 --sortie 1",
            "pilot add 'Otto Keller' --side Luftwaffe",
            "honours grant 'Max Keller' Cross",
            "honours withhold 'Max Keller' Cross",
            "note add Misty --sortie 1",
            "aircraft rename W4 Gustav",
            "undo",
            "sortie record Earlier --date 1940-07-02 --fly bell:K9942",
            "sortie start Third --fly bell:K9942 --enemy 1xbf-109e",
            "correct K9942.flight=downed --reason seen --yes",
            "sortie end",
        ):
            write_book(campaign, tmp_path / "kept")
            squadron.run(line)
            assert_as_afresh(campaign, tmp_path)


def test_one_more_sortie_leaves_older_pages_alone_unless_they_were_spoiled(squadron, tmp_path):
    squadron.script(SORTIE * 3)
    folder = tmp_path / "kept"
    with squadron.campaign() as campaign:
        write_book(campaign, folder, gm=True)
        inodes = {path.name: path.stat().st_ino for path in folder.iterdir()}
        (folder / "sortie-2.html").write_text("spoiled")
        squadron.script(SORTIE)
        write_book(campaign, folder, gm=True)
        untouched = {name for name, ino in inodes.items() if (folder / name).stat().st_ino == ino}
        assert {
            "sortie-1.html",
            f"pilot-{api.pilot_id(campaign.state(), 'keller')}.html",
        } <= untouched
        (folder / EDITION).write_text("{")
        assert_as_afresh(campaign, tmp_path)
        assert_as_afresh(campaign, tmp_path, "RAF")


def test_a_page_is_served_without_writing_the_others(squadron, monkeypatch):
    squadron.script(SORTIE * 2)
    read, data_of = [], Book._data_of
    monkeypatch.setattr(Book, "_data_of", lambda book, n: read.append(n) or data_of(book, n))
    with squadron.campaign() as campaign:
        gm = Club(campaign, squadron, "Ann Bell").gm
        assert "Sortie 2" in gm.get("book/sortie-2.html").text
        assert read == [2]
        assert "Sortie 1" in gm.get("book/index.html").text
        assert read == [2, 1]
        squadron.script(SORTIE)
        assert "Sortie 3" in gm.get("book/index.html").text
        assert 1 not in read[2:]
