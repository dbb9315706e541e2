"""What a side may see, and what an old report shows."""

import pytest

from tests.reports.reading import Page, report_of, rows_of, story_of
from tests.reports.scenes import CLOSE_100, HOLD, hit, land
from tracker.api import csv_text, round_post, sortie_report
from tracker.reports.book.text import Book
from tracker.reports.tables import TABLES
from tracker.store import events


def everything(campaign, side):
    documents = [sortie_report(campaign, 1, format, side) for format in ("md", "bbcode")]
    documents += [round_post(campaign, "md", side), *(csv_text(campaign, t, side) for t in TABLES)]
    pages = [text for name, text in Book(campaign, side).pages() if name.endswith(".html")]
    return "\n".join(documents + [Page(text).text for text in pages])


@pytest.fixture
def scarred(airborne):
    airborne.run(f"{CLOSE_100} --mod 'keller.tactics=0:hung over'")
    land(airborne, hit(component=4))
    airborne.run("sortie account keller 'They nearly had me'")
    return airborne


def test_a_sides_reports_leave_out_the_enemys_figures(scarred):
    secrets = ["59/65", "59 HP", "dead radio", "Keller Piloting 12", "hung over", "nearly had me"]
    with scarred.campaign() as campaign:
        whole, ours, theirs = (everything(campaign, side) for side in (None, "raf", "Luftwaffe"))
    assert [secret for secret in secrets if secret not in whole or secret not in theirs] == []
    assert [secret for secret in secrets if secret in ours] == []
    assert "Bell Piloting 13" in ours and "Bell Piloting 13" not in theirs
    assert "radio" not in story_of(scarred, 1, "RAF")
    assert len(report_of(scarred, 1, "RAF").luck) == 1


def test_a_sides_tables_have_the_enemys_names_and_no_skills(scarred):
    with scarred.campaign() as campaign:
        pilots, fleet, rolls = (
            rows_of(csv_text(campaign, table, "RAF")) for table in ("pilots", "aircraft", "rolls")
        )
    assert [(row["name"], row["piloting"]) for row in pilots] == [
        ("Ann Bell", "13"),
        ("Max Keller", ""),
    ]
    assert [row["hp"] for row in fleet] == ["66", ""]
    assert {row["target"] for row in rolls if row["who"] == "Max Keller"} == {""}


def test_a_leak_can_be_seen_from_the_other_side(airborne):
    land(airborne, hit(component=6))
    assert "trail of oil" in story_of(airborne, 1, "RAF")
    (plan,) = report_of(airborne, 1, "RAF").plans
    assert ([flaw.words for flaw in plan.flaws], plan.gauges) == (["trailing oil"], [])


def test_the_gms_private_notes_are_in_no_report(scarred):
    scarred.run("note add 'Keller is a spy' --pilot keller --private")
    with scarred.campaign() as campaign:
        assert "a spy" not in everything(campaign, None)


def test_an_old_report_shows_its_own_day_and_notes_later_rulings(airborne):
    attack = land(airborne, hit(component=4))[1]["seq"]
    airborne.run("sortie end")
    (claim,) = report_of(airborne).claims
    airborne.script(
        f"""
        repair W4 all
        advance 3
        pilot rename bell "Ann Marsh"
        sortie start Later --fly marsh:K9942 --fly keller:W4
        sortie end
        dispute open {attack} --by Max --reason "the die was cocked"
        dispute rule {attack} --stands --reason "it lay flat"
        claim deny {claim.claim.id} --reason "no witness"
        """
    )
    old = Page(airborne.run("report sortie 1 --gm -o -")).text
    assert "10 July 1940" in old and "59/65" in old and "A dead radio" in old
    assert "Ann Bell" in old and "Marsh" not in old
    for later in "Amended", "was cocked", "it lay flat", "no witness", "now denied":
        assert later in old
    assert report_of(airborne, 2).rulings == []


def test_a_correction_to_an_old_sortie_is_shown_and_noted(airborne):
    airborne.script(
        "sortie end\ncorrect sortie.place=Calais --sortie 1 --reason 'misread map' --yes"
    )
    report = report_of(airborne)
    assert report.contested and "misread map" in report.rulings[0].words
    assert dict(report.entries)["Place"] == "Calais"
    assert report.amendments == ["The briefing's “place” was first given as The patrol line"]


def test_a_report_reads_no_more_of_the_log_as_the_campaign_grows(airborne, monkeypatch):
    airborne.script(f"{HOLD}\nsortie end")
    read, bodies = [], events.intact_bodies

    def counting(*args, **options):
        for body in bodies(*args, **options):
            read.append(body)
            yield body

    def cost():
        with airborne.campaign() as campaign, monkeypatch.context() as patch:
            patch.setattr(events, "intact_bodies", counting)
            read.clear()
            sortie_report(campaign, 1)
        return len(read)

    before = cost()
    airborne.script("sortie start Two --fly bell:K9942 --enemy 2xbf-109e\nauto\nsortie end")
    assert cost() == before > 0
