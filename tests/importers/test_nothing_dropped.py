"""What stands in a bracket, a heading or a column of its own is read, or else refused."""

from fractions import Fraction

import pytest

from tests.importers.files import delimited, upload
from tests.importers.test_log import imported, planned, squadron
from tracker import api
from tracker.core.errors import Refused
from tracker.importers.paper.fates import aircraft_status
from tracker.importers.pilots import plan_pilots, read_pilots
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.pilots.profiles import AddPilot


def flight(cells):
    row = {"Date": "13 July 1940", "Pilot": "Bell", "Aircraft": "K9942"} | cells
    return delimited([row, [f'"{cell}"' for cell in row.values()]])


@pytest.mark.parametrize(
    ("outcome", "pilot", "aircraft"),
    [
        ("Shot down (KIA)", "killed", "lost"),
        ("Shot down by Me 109 - killed", "killed", "lost"),
        ("Missing (POW)", "captured", "lost"),
        ("Baled out (wounded)", "wounded", "lost"),
        ("Landed (wounded)", "wounded", "in-service"),
        ("Belly landed (written off)", "active", "lost"),
        ("Shot down (flak)", "active", "lost"),
        ("KIA (FTR)", "killed", "lost"),
        ("POW (MIA)", "captured", "lost"),
        ("Missing (believed killed)", "missing", "lost"),
        ("Crashed (pilot not injured)", "active", "lost"),
        ("Landed (crashed)", "active", "lost"),
        ("Forced landing (dead engine)", "active", "in-service"),
        ("Landed at Manston - refuelled", "active", "in-service"),
    ],
)
def test_a_fate_counts_wherever_it_stands(outcome, pilot, aircraft):
    state = imported(flight({"Outcome": outcome})).state
    assert find_pilot(state, "bell").standing == pilot
    assert find_aircraft(state, "K9942").status == aircraft


@pytest.mark.parametrize(
    ("cells", "results"),
    [
        ({"Victory No.": "3", "Victim": "He 111"}, ["destroyed"]),
        ({"Claim #": "3", "Victim": "He 111"}, ["destroyed"]),
        ({"Victories (probable)": "1", "Victories (confirmed)": ""}, ["probable"]),
        ({"Piloting skill": "9", "Victory points": "3", "Dest": "Manston", "Dam": "10"}, []),
        ({"Claims": "Bf 109 (E)", "Formation": "Open", "Own aircraft": "Damaged"}, ["destroyed"]),
        ({"Victim": "Do 18 flying boat", "Own aircraft (damaged)": "1"}, ["destroyed"]),
        ({"Claims": "Damaged: 2 He 111, 1 Ju 88"}, ["damaged"] * 3),
        ({"Claims": "Probable: Me 109; Destroyed: Ju 88"}, ["probable", "destroyed"]),
    ],
)
def test_a_claim_keeps_its_count_and_its_result(cells, results):
    assert [claim.result for claim in imported(flight(cells)).state.all(Claim)] == results


@pytest.mark.parametrize(
    "cells",
    [{"Claims": "0,5 He 111"}, {"Claims": "Bf 109E (sh)"}],
)
def test_a_half_stays_a_half(cells):
    assert find_pilot(imported(flight(cells)).state, "bell").victories == Fraction(1, 2)


def test_a_share_without_its_size_joins_one_that_has_it():
    log = flight({"Claims": "He 111 shared"}) + ",Hale,P3700,1/3 He 111\n,Tom,N2980,He 111 shared\n"
    (claim,) = imported(log).state.all(Claim)
    assert (len(claim.pilots), claim.share) == (3, Fraction(1, 3))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Outcome": "Shot down in flames killed"}, "says two things"),
        ({"Claim": "He 111", "Status": "Damaged"}, "of the enemy or of the pilot's own"),
        ({"Victim": "He 111", "Outcome": "Destroyed"}, "of the enemy or of the pilot's own"),
        ({"Claim": "He 111", "Result": "Probable"}, "under Result would be lost"),
        ({"Victim": "He 111", "Share": "1/2"}, "under Share would be lost"),
        ({"Victim": "He 111", "Credit": "0.5"}, "under Credit would be lost"),
        ({"Victim": "He 111", "Result": "Prob."}, "under Result would be lost"),
        ({"Dest": "1", "Prob": ""}, "under Dest would be lost"),
        ({"Outcome": "Landed (gunner killed)"}, "'gunner killed' is not known"),
        ({"Date": "13-15 July"}, "a night or two days"),
        ({"Victory No.": "12"}, "would be lost"),
        ({"Total kills": "2"}, "under Total kills would be lost"),
        ({"Kills (air)": "", "Kills (ground)": "2"}, "would be lost"),
        ({"Claims": "2 Me 109 (1 probable)"}, "several claims"),
        ({"Claims": "Me 109 14:30"}, "in doubt"),
        ({"Claims": "bf-109e:p"}, "in doubt"),
        ({"Up": "12.30", "Down": "1.15"}, "a flight of 12h45"),
        ({"Date": "13/14 July"}, "a night or two days"),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(cells, message):
    with pytest.raises(Refused, match=message):
        planned(flight(cells))


def test_damage_in_brackets_counts_and_a_remark_does_not():
    damage = "20 HP (oil leak, controls); radio (12 HP); guns (2 of 8)"
    state = imported(flight({"Damage": damage})).state
    sheet = api.aircraft_sheet(state, api.aircraft_id(state, "K9942"))
    kinds = [each["kind"] for each in sheet["defects"]]
    assert (sheet["hp"], kinds) == (66 - 32, ["oil-leak", "controls", "radio", "weapon"])


def test_a_time_is_read_from_the_date_and_a_unit_from_the_heading():
    log = flight({"Date": "13 July 1940 14:30", "Flight time (mins)": "20"})
    state = imported(f"{log}13 July 1940 18:30,Bell,K9942,55\n").state
    assert [(s.briefing.time, s.minutes) for s in state.all(Sortie)] == [
        ("14:30", 20),
        ("18:30", 55),
    ]


@pytest.mark.parametrize("date", ["13/7 1940", "1940–07–13", "July 13/40"])
def test_other_columns_of_minutes_and_other_dates_are_read_rightly(date):
    cells = {"Date": date, "Duration": "1:30", "Fuel left (min)": "20"}
    (sortie,) = imported(flight(cells)).state.all(Sortie)
    assert (sortie.date, sortie.minutes) == ("1940-07-13", 90)


def test_a_ditto_mark_reaches_past_a_row_that_goes_on_with_its_sortie():
    rows = "15.7.40,Convoy,Bell,K9942\n,,Hale,P3700\n16.7.40,ditto,Bell,K9942\n"
    state = imported(f"Date,Sortie,Pilot,Aircraft\n{rows}").state
    assert [each.briefing.name for each in state.all(Sortie)] == ["Convoy", "Convoy"]


HEAD = "Date,Pilot,Aircraft,Up,Duty,Claims,Outcome\n"
BELL, HALE = "13.7.40,Bell,K9942,14:10,,He 111,\n", "13.7.40,Hale,P3700,14:05,,,missing\n"


@pytest.mark.parametrize(
    ("first", "again"),
    [
        (BELL + HALE, HALE + BELL),
        (BELL, BELL.replace(",,He", ",Sweep,He")),
        (BELL.replace("14:10", ""), BELL),
    ],
)
def test_a_log_that_was_sorted_or_filled_in_adds_nothing(first, again):
    plan = planned(HEAD + again, imported(HEAD + first))
    assert (plan.command, len(plan.unchanged)) == (None, 1)


def test_times_that_part_a_sortie_which_is_there_add_nothing():
    untimed = (BELL + HALE).replace("14:10", "").replace("14:05", "")
    assert (
        planned(HEAD + BELL + HALE.replace("14:05", "16:00"), imported(HEAD + untimed)).added == []
    )


@pytest.mark.parametrize("claim", ["Ju 88", ""])
def test_a_second_sortie_of_the_day_is_added(claim):
    first = f"13.7.40,Bell,K9942,,Patrol,{claim and 'He 111'},\n"
    second = f"13.7.40,Bell,K9942,,Scramble,{claim},\n"
    assert len(planned(HEAD + second, imported(HEAD + first)).added) == 1


def test_a_corrected_fate_or_result_is_listed_as_a_difference():
    again = BELL.replace("He 111", "He 111 prob") + HALE.replace("missing", "killed")
    (found,) = planned(HEAD + again, imported(HEAD + BELL + HALE)).differing.values()
    assert [each.file for each in found] == ["He 111H probable by Ann Bell", "Roy Hale killed"]


def test_a_rank_that_points_to_another_man_is_refused_with_both():
    sandbox = squadron()
    for name, rank in ("J. Smith", "Pilot Officer"), ("John Smith", "Sergeant"):
        sandbox.execute(AddPilot(Profile(name, "RAF", rank=rank)))
    with pytest.raises(Refused, match=r"could be J\. Smith or John Smith"):
        planned(flight({"Pilot": "Sgt J. Smith"}), sandbox)
    assert "J. Smith in" in planned(flight({"Pilot": "P/O J. Smith"}), sandbox).lines[0]


def roster(rows):
    content = f"Name,Rank,Victories,Awards,Status\n{rows}"
    return plan_pilots(squadron().state, read_pilots([upload(content)], side="RAF")).command


def test_a_rosters_totals_subheadings_and_ditto_marks_are_no_pilots_or_ranks():
    rows = "A Flight\nJim Carr,Sgt,2\nLen Dunn,do.,3\nSquadron total,,5\nTotal (2 pilots),,5\n"
    rows += "**Total**,,5\nAverage:,,2\nA Flight total,,5\n"
    assert [(each.name, each.rank) for each in roster(rows).added] == [
        ("Jim Carr", "Sgt"),
        ("Len Dunn", "Sgt"),
    ]


def test_a_fate_that_heads_a_rosters_rows_is_refused():
    with pytest.raises(Refused, match="heads those under it"):
        roster("Killed in action\nJim Carr,Sgt\n")


@pytest.mark.parametrize(
    ("cell", "status", "wounds"),
    [
        ("Wounded (died of wounds)", "killed", 0),
        ("Wounded in action - POW", "captured", 1),
        ("Missing (presumed dead)", "missing", 0),
        ("Dead (KIA)", "killed", 0),
        ("Hospital (wounded)", "on-leave", 1),
    ],
)
def test_a_roster_gives_the_gravest_status_that_is_certain(cell, status, wounds):
    (record,) = roster(f"Jim Carr,,,,{cell}\n").records
    assert (record.status, record.wounds) == (status, wounds)


@pytest.mark.parametrize(
    ("cell", "status"),
    [
        ("Damaged (written off)", "written-off"),
        ("Written off (SOC 12.8.40)", "written-off"),
        ("Lost (pilot killed)", "lost"),
    ],
)
def test_an_aircraft_that_was_written_off_is_not_in_service(cell, status):
    assert aircraft_status(cell, is_damaged=True) == status


@pytest.mark.parametrize(
    ("cell", "awards"),
    [
        ("DFC, Bar", ["DFC", "Bar to the DFC"]),
        ("DFC (Bar)", ["DFC", "Bar to the DFC"]),
        ("DFC, Bar to the DFC", ["DFC", "Bar to the DFC"]),
        ("DFC (1940) and Bar", ["DFC (1940)", "Bar to the DFC (1940)"]),
        ("DFC (Bar 1941)", ["DFC (Bar 1941)"]),
        ("DSO DFC*", ["DSO", "DFC", "Bar to the DFC"]),
        ("DFC and two bars", ["DFC", "Bar to the DFC", "Second Bar to the DFC"]),
    ],
)
def test_each_bar_is_an_award(cell, awards):
    (record,) = roster(f'Jim Carr,,,"{cell}"\n').records
    assert list(record.awards) == awards
