"""What stands in a bracket, a heading or a column of its own is read, or else refused."""

from fractions import Fraction

import pytest

from tests.importers.files import delimited, upload
from tests.importers.test_log import imported, planned, squadron
from tracker import api
from tracker.core.errors import Refused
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
        ({"Dest": "1", "Prob": "", "Dam": "1"}, ["destroyed", "damaged"]),
        ({"Claims": "Damaged: 2 He 111, 1 Ju 88"}, ["damaged"] * 3),
        ({"Claims": "Probable: Me 109; Destroyed: Ju 88"}, ["probable", "destroyed"]),
    ],
)
def test_a_claim_keeps_its_count_and_its_result(cells, results):
    assert [claim.result for claim in imported(flight(cells)).state.all(Claim)] == results


@pytest.mark.parametrize(
    "cells",
    [{"Claims": "0,5 He 111"}, {"Claims": "Bf 109E (sh)"}, {"Victim": "He 111", "Credit": "0.5"}],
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


def test_a_corrected_fate_or_result_is_listed_as_a_difference():
    again = BELL.replace("He 111", "He 111 prob") + HALE.replace("missing", "killed")
    (found,) = planned(HEAD + again, imported(HEAD + BELL + HALE)).differing.values()
    assert [each.file for each in found] == ["Ann Bell probable", "Roy Hale killed"]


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
    assert [(each.name, each.rank) for each in roster(rows).added] == [
        ("Jim Carr", "Sgt"),
        ("Len Dunn", "Sgt"),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Killed in action\nJim Carr,Sgt\n", "heads those under it"),
        ("Jim Carr,,,,Wounded (died of wounds)\n", "says two things"),
    ],
)
def test_a_rosters_fate_is_never_passed_over(rows, message):
    with pytest.raises(Refused, match=message):
        roster(rows)


@pytest.mark.parametrize(
    ("cell", "awards"),
    [
        ("DFC, Bar", ["DFC", "Bar to the DFC"]),
        ("DFC (Bar)", ["DFC", "Bar to the DFC"]),
        ("DFC, Bar to the DFC", ["DFC", "Bar to the DFC"]),
        ("DSO DFC*", ["DSO", "DFC", "Bar to the DFC"]),
        ("DFC and two bars", ["DFC", "Bar to the DFC", "Second Bar to the DFC"]),
    ],
)
def test_each_bar_is_an_award(cell, awards):
    (record,) = roster(f'Jim Carr,,,"{cell}"\n').records
    assert list(record.awards) == awards
