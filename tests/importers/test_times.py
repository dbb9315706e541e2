"""A column of times is judged as a whole."""

import pytest

from tests.importers.files import roster
from tests.importers.test_as_shown import sheet
from tests.importers.test_log import planned
from tracker.core.errors import Refused


def log(headings, cells):
    rows = (f"1940-07-0{day},Bell,K9942,{cell}" for day, cell in enumerate(cells.split(), 1))
    return "\n".join([f"date,pilot,aircraft,{headings}", *rows])


@pytest.mark.parametrize(
    ("headings", "cells", "how", "minutes"),
    [
        ("Hours", "2.35 .40 1.1 2", {}, [155, 40, 70, 120]),
        ("Hours", "２.３５ 1.15E+00 .40hrs", {}, [155, 75, 40]),  # noqa: RUF001
        ("Hours", "2.35 1.75", {}, [141, 105]),
        ("Hours", "1.5 0.4", {}, [90, 24]),
        ("Hours", "1.25 .50", {"hours": "decimal"}, [75, 30]),
        ("Hours", "1.25 .50", {"hours": "hours-minutes"}, [85, 50]),
        ("Hrs,Mins", "1,20 ,45 2, 1.5,90", {}, [80, 45, 120, 90]),
        ("Time up,Time", "09:00,1.05", {}, [65]),
        ("Total time", "1:10", {}, [70]),
        ("Time", "3.10", {"hours": "hours-minutes"}, [190]),
    ],
)
def test_the_time_in_the_air_is_read_as_its_column_shows(headings, cells, how, minutes):
    plan = planned(log(headings, cells), **how)
    assert [sortie.minutes for sortie in plan.command.sorties] == minutes


@pytest.mark.parametrize(
    ("headings", "cells"), [("Time", "7.15 14.00"), ("Time", "0715"), ("Time,Down", "7:15,8:00")]
)
def test_a_time_of_day_is_the_take_off_and_is_said_to_be(headings, cells):
    plan = planned(log(headings, cells))
    assert plan.command.sorties[0].briefing.time == "07:15"
    assert "The column Time was read as the take-off." in plan.notes


@pytest.mark.parametrize(
    ("headings", "cells", "how", "message"),
    [
        ("Hours", "2 1.25 .50", {}, "row 3: '1.25' could be hours and minutes, or decimal"),
        ("Hours", "1.33 1.17", {}, "could be hours and minutes"),
        ("Hours", "1.75", {"hours": "hours-minutes"}, "is not hours and minutes"),
        ("Time", "3.10 1:05", {}, "could be the take-off or the time in the air"),
    ],
)
def test_a_time_that_could_be_either_is_refused(headings, cells, how, message):
    with pytest.raises(Refused, match=message):
        planned(log(headings, cells), **how)


def test_a_rosters_hours_are_judged_as_the_sheet_shows_them():
    saved = sheet([["Name", "Side", "Hours"], ["Ann", "RAF", 14.3]], formats={"C2": "0.00"})
    with pytest.raises(Refused, match=r"'14\.30' could be"):
        roster(saved)
    read = roster(saved, hours="hours-minutes")
    assert read.entries["ann"].record.minutes == 14 * 60 + 30
    assert "was read as hours and minutes" in read.notes[0]
