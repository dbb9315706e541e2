import pytest

from tracker.squadron.pilots.titles import split_rank, title_meant

RAF = ["Pilot Officer", "Flying Officer", "Flight Lieutenant", "Squadron Leader"]


@pytest.mark.parametrize(
    ("typed", "titles", "meant"),
    [
        ("P/O", RAF, "Pilot Officer"),
        ("Plt. Off.", RAF, "Pilot Officer"),
        ("flt lt", RAF, "Flight Lieutenant"),
        ("FLYING OFFICER", RAF, "Flying Officer"),
        ("Sgt", RAF, None),
        ("Lt", RAF, None),
        ("Lt", ["Leutnant", "Oberleutnant"], "Leutnant"),
        ("Lt", ["Second Lieutenant", "Lieutenant"], "Lieutenant"),
        ("D.F.C.", ["DSO", "DFC"], "DFC"),
        ("EK II", ["Iron Cross, 1st Class", "Iron Cross, 2nd Class"], "Iron Cross, 2nd Class"),
    ],
)
def test_a_title_is_known_by_its_short_forms(typed, titles, meant):
    assert title_meant(typed, titles) == meant


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Flt Lt A. Bell", "A. Bell"),
        ("P/O Bell", "Bell"),
        ("Major", "Major"),
        ("Ann Bell",) * 2,
        ("G. C. Unwin",) * 2,
        ("Major, Tom",) * 2,
        ("Bell, Flt Lt A.", "Bell, A."),
        ("Bell, Sgt", "Bell"),
    ],
)
def test_a_rank_comes_off_a_name(typed, name):
    assert split_rank(typed)[1] == name
