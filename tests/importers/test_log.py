"""A squadron's log, however it was kept, gives the same sorties."""

import datetime
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importers.files import delimited, ods, upload, xlsx
from tracker import api
from tracker.core.commands.beginning import BeginCampaign
from tracker.core.errors import Refused
from tracker.core.sandbox import Sandbox
from tracker.importers.aircraft import plan_aircraft, read_aircraft
from tracker.importers.catalogue import load_catalogue
from tracker.importers.paper.log import plan_log, read_log
from tracker.importers.paper.log_rows import COLUMNS
from tracker.importers.pilots import plan_pilots, read_pilots
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.raid import raids_in
from tracker.squadron.model.sortie import Sortie

BOOK = load_catalogue()
PILOTS = "name,side\nAnn Bell,RAF\nTom Reed,RAF\nJoe Reed,RAF\nRoy Hale,RAF\n"
HANGAR = "name,side,type\nK9942,RAF,Spitfire I\nP3700,RAF,Hurricane I\nN2980,RAF,Wellington\n"
HEADINGS = ["date", "sortie", "pilot", "aircraft", "victories", "victim"]
ROWS = [
    HEADINGS,
    ["1940-07-02", "Dover", "Ann Bell", "K9942", 1.5, "He 111H"],
    ["1940-07-02", "Dover", "Tom Reed", "P3700", 0.5, "He 111H"],
    ["1940-07-13", "Convoy", "Ann Bell", "K9942", 0, ""],
]
TOLD = [
    "Sortie 1, 1940-07-02, Dover: Bell in K9942 and Tom Reed in P3700; He 111H destroyed by Bell;"
    " He 111H destroyed by Bell and Tom Reed (1/2 share)",
    "Sortie 2, 1940-07-13, Convoy: Bell in K9942",
]
CLEAN = delimited(ROWS)


def squadron():
    sandbox = Sandbox()
    sandbox.execute(BeginCampaign(1, "0" * 32, "Summer", "1940-07-10", False, {}))
    sandbox.execute(plan_pilots(sandbox.state, read_pilots([upload(PILOTS)])).command)
    sandbox.execute(plan_aircraft(sandbox.state, read_aircraft([upload(HANGAR)], BOOK)).command)
    return sandbox


def planned(content, sandbox=None, **how):
    state = (sandbox or squadron()).state
    return plan_log(state, read_log([upload(content, "log.csv")], **how), BOOK)


def imported(content):
    sandbox = squadron()
    sandbox.execute(planned(content, sandbox).command)
    return sandbox


KEPT = {
    "clean": CLEAN,
    "from Excel in Europe": CLEAN.replace(",", ";").replace(".5", ",5").encode("utf-16"),
    "day first, short years": CLEAN.replace("1940-07-02", "2.7.40").replace(
        "1940-07-13", "13.7.40"
    ),
    "month first": CLEAN.replace("1940-07-02", "7/2/1940").replace("1940-07-13", "7/13/1940"),
    "newest first": delimited([HEADINGS, ROWS[3], *ROWS[1:3]]),
    "blanks below": CLEAN.replace("1940-07-02,Dover,Tom", ",,Tom"),
    "ditto marks": CLEAN.replace("1940-07-02,Dover,Tom", "do.,〃,Tom"),
    "a row that heads each sortie": CLEAN.replace("Dover,Ann", "Dover,,,,\n,,Ann"),
    "ranks and initials": CLEAN.replace("Ann Bell", "P/O Bell DFC").replace(
        "Tom Reed", "Sgt T. Reed"
    ),
    "surname first": CLEAN.replace("Tom Reed", '"Reed, T."'),
    "types with serials": CLEAN.replace("K9942", "Spitfire K-9942"),
    "fractions": CLEAN.replace("1.5", "1½").replace("0.5", "1/2"),
    "claims in words": "Date,Mission,Pilot's Name,A/C,Claims\n"
    "2 July 1940,Dover,Bell,K9942,Heinkel 111; He 111 (shared)\n"
    "2 July 1940,Dover,Tom Reed,P3700,He 111 shared\n13 July 1940,Convoy,Bell,,nil\n",
    "XLSX": xlsx(Log=[HEADINGS, *([datetime.date.fromisoformat(d), *r] for d, *r in ROWS[1:])]),
    "ODS": ods(ROWS),
}


@pytest.mark.parametrize("way", KEPT)
def test_a_log_gives_the_same_sorties_however_it_was_kept(way):
    assert planned(KEPT[way]).lines == TOLD


def test_shares_add_up_to_what_the_log_says_even_with_other_squadrons():
    state = imported(f"{CLEAN}1940-07-14,Sweep,Hale,P3700,0.83,\n").state
    scores = [find_pilot(state, name).victories for name in ("bell", "tom", "hale")]
    assert scores == [Fraction(3, 2), Fraction(1, 2), Fraction(5, 6)]


def test_importing_again_adds_only_what_is_new_and_reports_what_differs():
    sandbox = imported(CLEAN)
    assert planned(CLEAN, sandbox).command is None
    longer = planned(CLEAN.replace(",0,", ",1,") + "1940-07-14,Sweep,Hale,P3700,,\n", sandbox)
    assert longer.added == ["Sortie 3, 1940-07-14, Sweep"]
    assert "destroyed by Ann Bell in the file, none in the campaign" in " ".join(longer.remarks())


def test_the_logs_own_numbers_are_kept_unless_they_repeat():
    def numbers(first, second):
        log = CLEAN.replace("Dover", first).replace("Convoy", second)
        return [sortie.number for sortie in imported(log).state.all(Sortie)]

    assert numbers("47", "No. 50") == [47, 50]
    assert numbers("7", "7") == [1, 2]


def test_times_part_a_days_sorties_and_give_the_hours():
    log = "date,pilot,aircraft,up,down\n"
    log += "1940-07-02,Bell,K9942,0915,10:05\n,Hale,P3700,09.20,1030\n,Bell,K9942,2:30 pm,15:00\n"
    state = imported(log).state
    assert [(s.briefing.time, len(s.flights)) for s in state.all(Sortie)] == [
        ("09:15", 2),
        ("14:30", 1),
    ]
    assert find_pilot(state, "bell").record.minutes == 50 + 30


def test_the_campaigns_own_side_is_at_home_even_below_an_enemy():
    sandbox = squadron()
    sandbox.execute(api.commands.AddPilot(api.Profile("Max Keller", "Luftwaffe")))
    log = "date,pilot,aircraft,claims\n1940-07-02,Keller,P3700,\n,Bell,K9942,Keller\n"
    sandbox.execute(planned(log, sandbox).command)
    flights = sandbox.state.all(Sortie)[0].flights
    assert [(f.side, f.camp, f.status) for f in flights] == [
        ("RAF", "home", "landed"),
        ("Luftwaffe", "enemy", "downed"),
    ]


def test_rows_in_one_aircraft_are_its_crew():
    log = "date,pilot,aircraft,outcome\n1940-07-02,Bell,N2980,\n,Hale,N2980,killed\n"
    state = imported(log).state
    assert find_pilot(state, "hale").status == "killed"
    assert find_aircraft(state, "N2980").status == "in-service"


def test_harm_is_over_for_those_who_flew_again_and_stands_for_the_rest():
    log = "date,pilot,aircraft,damage,wounds\n1940-07-02,Bell,K9942,oil leak + 20 HP,3\n"
    log += "1940-07-02,Hale,P3700,guns x2,2 (arm)\n1940-07-09,Bell,K9942,radio,\n"
    state = imported(log).state
    sheets = [
        api.aircraft_sheet(state, api.aircraft_id(state, name)) for name in ("K9942", "P3700")
    ]
    assert [[defect["kind"] for defect in each["defects"]] for each in sheets] == [
        ["radio"],
        ["weapon", "weapon"],
    ]
    assert (sheets[0]["hp"], find_pilot(state, "bell").hp, find_pilot(state, "hale").hp) == (
        66,
        10,
        8,
    )


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (CLEAN.replace("Tom Reed", "Reed"), "row 3: 'Reed' could be Tom Reed or Joe Reed"),
        (CLEAN.replace("Ann Bell", "Bel"), "row 2: the campaign has no pilot called 'Bel'"),
        (CLEAN.replace("P3700", "P37"), "row 3: the campaign has no aircraft called 'P37'"),
        (CLEAN.replace("Tom Reed", "Bell"), "row 3: Ann Bell is twice in one sortie"),
        (CLEAN.replace("P3700", "K9942"), "row 3: K9942 seats 1"),
        (CLEAN.replace("0.5", "lots").replace("He 111H", ""), "row 3: victories is 'lots'"),
        (CLEAN.replace("0.5", "-1"), "row 3: .* is '-1'"),
        (CLEAN.replace("0.5", "0.37"), "row 3: .* not made of shares"),
        (CLEAN.replace("1940-07-13", "10/07/1940"), "row 4: .* is ambiguous"),
        (CLEAN.replace("1940-07-13", "2026-07-13"), "row 4: .* years after"),
        (CLEAN.replace("1940-07-13", "14805"), "row 4: .* format the column as dates"),
        (CLEAN.replace("date", "when"), "no Date column"),
        (CLEAN.replace("pilot", "who"), "no column headed Pilot"),
        ("date,pilot,aircraft,outcome\n1940-07-02,Bell,K9942,shot down a 109", "is not known"),
        (
            "date,pilot,aircraft,fate\n1940-07-02,Bell,K9942,KIA\n1940-07-03,Bell,P3700,",
            "is killed",
        ),
        ("date,pilot,aircraft,kills,claims\n1940-07-02,Bell,K9942,2,He 111", "do not add up"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_log_that_cannot_be_read_says_where_and_why(log, message):
    with pytest.raises(Refused, match=message):
        planned(log)


CELLS = st.text(max_size=6) | st.sampled_from(
    [
        "1",
        "0.5",
        "99",
        "1e99",
        "9" * 500,
        "yes",
        "He 111",
        "K9942",
        "killed",
        "oil 2",
        "1:30",
        "Hale",
    ]
)


@given(st.lists(st.tuples(st.sampled_from(list(COLUMNS.synonyms)), CELLS), max_size=3))
def test_any_cells_give_sorties_that_import_once_or_a_refusal(cells):
    row = {"date": "1940-07-02", "pilot": "Bell", "aircraft": "K9942"} | dict(cells)
    log, sandbox = delimited([row, row.values()]), squadron()
    try:
        plan = planned(log, sandbox)
    except Refused as refusal:
        assert len(str(refusal).splitlines()) == 1
        return
    if plan.command:
        sandbox.execute(plan.command)
        assert planned(log, sandbox).unchanged == plan.added


def test_at_the_command_line_it_is_previewed_all_or_nothing_and_one_undo(shell):
    for name, content in {
        "p": PILOTS,
        "h": HANGAR,
        "log": CLEAN,
        "bad": f"{CLEAN},,Nobody",
    }.items():
        Path(f"{name}.csv").write_text(content)
    shell.script("init Summer\npilot import p.csv\naircraft import h.csv")
    assert TOLD[0] in shell.run("sortie import log.csv --dry-run")
    assert "bad.csv, row 5" in shell.refused("sortie import bad.csv")
    with shell.campaign() as campaign:
        assert api.preview_sorties(campaign.state(), "log.csv").lines == TOLD
    assert shell.json("sortie import log.csv")["result"]["sorties"] == [1, 2]
    assert shell.json("verify")["ok"]
    shell.run("undo")
    assert (shell.json("sortie list"), shell.json("status")["date"]) == ([], "1940-07-10")


def test_progress_only_goes_forward():
    shares = []
    plan_log(
        squadron().state,
        read_log([upload(CLEAN)]),
        BOOK,
        progress=lambda done, total: shares.append(done / total),
    )
    assert shares == [0, 1 / 6, 2 / 6, 2 / 4, 3 / 4]


RAIDS = """Date,Up,Pilot,Aircraft,Enemies met,Raid,Target,Claims
1940-07-02,08:00,Bell,K9942,3 He 111,beaten off,Dover harbour,He 111
,,Hale,P3700,,,,
,12:00,Bell,K9942,,,,
,16:00,Bell,K9942,2 He 111,Luftwaffe=got-through,,
"""


def test_a_log_tells_what_became_of_each_raid():
    state = imported(RAIDS).state
    raids = [raids_in(state, sortie.id) for sortie in state.all(Sortie)]
    assert [
        [(r.side, r.got_through, len(r.bombed), len(r.turned_back), len(r.downed)) for r in each]
        for each in raids
    ] == [[("Luftwaffe", False, 0, 2, 1)], [], [("Luftwaffe", True, 2, 0, 0)]]
    assert raids[0][0].target == "Dover harbour"


@pytest.mark.parametrize(
    ("said", "complaint"), [("got through", "differ about the raid"), ("45", "no result of a raid")]
)
def test_a_raid_has_one_result(said, complaint):
    with pytest.raises(Refused, match=complaint):
        planned(RAIDS.replace("P3700,,", f"P3700,,{said}"))


@pytest.mark.parametrize("column", ["Claims", "Victim"])
@pytest.mark.parametrize(
    "cell",
    ["Me 109 possibly destroyed", "ME 109 MISSED", "Ju 88 shared with Reed", "Do 215 got away"],
)
def test_words_about_the_fight_never_pass_for_a_type_that_was_destroyed(column, cell):
    with pytest.raises(Refused, match="There is no aircraft type"):
        planned(f"Date,Pilot,Aircraft,{column}\n1940-07-02,Bell,K9942,{cell}\n")


@pytest.mark.parametrize("cell", ["Do 215", "do 215", "Short Stirling", "He 59 seaplane unlisted"])
def test_a_victim_that_the_catalogue_lacks_is_recorded_by_its_name(cell):
    state = imported(f"Date,Pilot,Aircraft,Victim\n1940-07-02,Bell,K9942,{cell}\n").state
    assert find_pilot(state, "bell").victories == 1
