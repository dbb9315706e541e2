"""The columns of the CSV exports, which a spreadsheet or a script finds by their headings."""

import csv

from tracker import api
from tracker.reports.tables import BOM, TABLES, csv_lines


def csv_facts(campaigns):
    """The aircraft's columns depend on the games that a campaign has aircraft for."""
    facts = set()
    for path in campaigns:
        with api.Campaign.open(path) as campaign:
            for table in TABLES:
                heading = next(csv_lines(campaign, table, None)).removeprefix(BOM)
                facts.update(f"export {table}: column {c}" for c in next(csv.reader([heading])))
    return facts
