"""The first release's manual taught these imports for reports, so they have to keep working."""

from pathlib import Path

from tracker.campaign import Campaign
from tracker.reports.book import write_book
from tracker.reports.documents import round_post, sortie_report
from tracker.reports.tables import csv_text


def test_the_first_manuals_program_for_reports_still_runs(airborne):
    with Campaign.open("campaign.db") as campaign:
        assert "Bell" in sortie_report(campaign, 1, "html", side="RAF")
        assert "[b]To act[/b]" in round_post(campaign, "bbcode")
        assert "purpose" in csv_text(campaign, "rolls").splitlines()[0].split(",")
        assert write_book(campaign, Path("site")).samefile("site/index.html")
