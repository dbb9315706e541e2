"""Names as rosters and logs write them."""

import pytest

from tests.importers.files import upload
from tests.importers.test_log import planned, squadron
from tracker.core.errors import Refused
from tracker.core.names import surname_of
from tracker.importers.pilots import plan_pilots, read_pilots
from tracker.squadron.lookup import find_pilot
from tracker.squadron.model.pilot import Profile
from tracker.squadron.pilots.profiles import AddPilot, ChangePilot

NAMES = (
    "Lewis, Owen|Marsh, Lewis|Platt, Hugh R.|Platt, Hugh T.|Quill J.K.|Sam Vane Jr.|Sam Vane Sr."
    "|Webb, Grant|G. C. Yule"
)


def roster(sandbox, *names, **how):
    content = "name\n" + "".join(f'"{name}"\n' for name in names)
    return plan_pilots(sandbox.state, read_pilots([upload(content)], side="RAF"), **how)


@pytest.fixture(scope="module")
def club():
    sandbox = squadron()
    sandbox.execute(roster(sandbox, *NAMES.split("|")).command)
    return sandbox


def flown_by(club, name):
    plan = planned(f'date,pilot,aircraft\n1940-07-02,"{name}",K9942', club)
    return plan.command.sorties[0].flights[0].crew[0]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Lt. Lewis", "Lewis, Owen"),
        ("lewis", "Lewis, Owen"),
        ("Lewis Marsh", "Marsh, Lewis"),
        ("Hugh R. Platt", "Platt, Hugh R."),
        ("Platt, Sgt H.T., DFM", "Platt, Hugh T."),
        ("John Quill", "Quill J.K."),
        ("Vane, Sam, Jr.", "Sam Vane Jr."),
        ("Bell, Ann", "Ann Bell"),
        ("Grant", "Webb, Grant"),
        ("Yule", "G. C. Yule"),
    ],
)
def test_a_log_and_the_command_line_find_the_same_pilot(club, written, meant):
    pilot = find_pilot(club.state, written)
    assert (pilot.name, pilot.id) == (meant, flown_by(club, written))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("Hugh Platt", "could be Platt, Hugh R.* or Platt, Hugh T."),
        ("Sgt Vane", "could be Sam Vane Jr.* or Sam Vane Sr."),
        ("Lt Grant", "[Nn]o pilot"),
        ("Ray Platt", "[Nn]o pilot"),
    ],
)
def test_a_name_that_is_not_one_mans_is_refused(club, written, message):
    for find in flown_by, lambda club, name: find_pilot(club.state, name):
        with pytest.raises(Refused, match=message):
            find(club, written)


def test_a_pilot_is_spoken_of_by_surname_except_by_the_rules_that_knew_no_better():
    sandbox = squadron()
    sandbox.execute(roster(sandbox, "Lewis, Owen", "Marsh, Lewis").command)
    state = sandbox.state
    ids = [find_pilot(state, name).id for name in ("owen", "marsh")]
    assert [surname_of(state, id) for id in ids] == ["Lewis", "Marsh"]
    state.revision = 2
    assert [surname_of(state, id) for id in ids] == ["Owen", "Lewis"]
    with pytest.raises(Refused, match="could be"):
        find_pilot(state, "lewis")


def test_a_roster_in_another_order_adds_nobody_twice(club):
    plan = roster(club, "Owen Lewis", "Bell, Ann", "Sam Vane")
    assert (plan.added, plan.unchanged) == (["Sam Vane"], ["Lewis, Owen", "Ann Bell"])


def test_a_rank_in_a_name_is_the_rank():
    sandbox = squadron()
    sandbox.execute(roster(sandbox, "F/O Ned Ash").command)
    sandbox.execute(AddPilot(Profile("Sgt Lee Orr", "RAF")))
    sandbox.execute(AddPilot(Profile("Col Pike", "RAF", rank="Sgt")))
    sheets = [find_pilot(sandbox.state, name).profile for name in ("ash", "orr", "pike")]
    assert [(each.rank, each.name) for each in sheets] == [
        ("Flying Officer", "Ned Ash"),
        ("Sgt", "Lee Orr"),
        ("Sgt", "Col Pike"),
    ]
    assert roster(sandbox, "F/O Ned Ash").unchanged == ["Ned Ash"]
    (promotion,) = roster(sandbox, "Flt Lt Ned Ash", update=True).updated["Ned Ash"]
    assert promotion.file == "Flight Lieutenant"


def test_a_released_command_keeps_the_rank_in_the_name():
    state, command = squadron().state, AddPilot(Profile("Sgt Lee Orr", "RAF"))
    state.revision = 2
    assert command.resolved(state) == command


def test_a_common_surname_is_not_looked_up_for_each_who_bears_it(monkeypatch):
    sandbox, looked_up = squadron(), []
    sandbox.execute(roster(sandbox, *(f"Hans{number} Pohl" for number in range(50))).command)
    last = find_pilot(sandbox.state, "Hans49 Pohl").id
    state, load = sandbox.state.fork(), sandbox.state.load
    monkeypatch.setattr(sandbox.state, "load", lambda *key: looked_up.append(key) or load(*key))
    assert surname_of(state, last) == "Hans49 Pohl"
    assert 0 < len(looked_up) < 10


def test_a_log_still_finds_a_renamed_pilot_by_his_old_surname_unless_another_now_has_it():
    sandbox = squadron()
    hale = find_pilot(sandbox.state, "hale")
    sandbox.execute(ChangePilot(hale.id, Profile("Roy Smith", "RAF")))
    log = "Date,Pilot,Aircraft\n1940-07-02,P/O Hale,K9942\n"
    assert planned(log, sandbox).command.sorties[0].flights[0].crew == (hale.id,)
    sandbox.execute(AddPilot(Profile("Max Hale", "RAF")))
    (newcomer,) = planned(log, sandbox).command.sorties[0].flights[0].crew
    assert newcomer == find_pilot(sandbox.state, "Max Hale").id
