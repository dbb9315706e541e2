import pytest

from tracker.core.errors import Refused
from tracker.games.dogfight.rules.design import type_called
from tracker.importers.catalogue import load_catalogue
from tracker.squadron.aircraft.type_names import one_family, types_meant

TITLES = {
    "spitfire-1": "Spitfire I",
    "spitfire-2": "Spitfire II",
    "hurricane-1": "Hurricane I",
    "bf-109e": "Bf 109E",
    "bf-109f": "Bf 109F",
    "bf-110c": "Bf 110C",
    "fw-190a": "Fw 190A",
    "p-51d": "P-51D Mustang",
    "a6m2": "A6M2 Zero",
    "a6m3": "A6M3 Zero",
    "f4f-4": "F4F-4 Wildcat",
    "f4u-1": "F4U-1 Corsair",
    "ju-87b": "Ju 87B",
    "ju-88a": "Ju 88A",
    "wellington-1a": "Wellington IA",
    "he-111h": "He 111H",
    "b-17g": "B-17G",
}


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("Spitfire Mk I", "spitfire-1"),
        ("Supermarine Spitfire Mk.Ia", "spitfire-1"),
        ("Spitfire MkII", "spitfire-2"),
        ("Spitfire Mark 2", "spitfire-2"),
        ("spit", "spitfire-1 spitfire-2"),
        ("Hawker Hurricane", "hurricane-1"),
        ("Me 109", "bf-109e bf-109f"),
        ("109", "bf-109e bf-109f"),
        ("Messerschmitt Bf 109 E-4", "bf-109e"),
        ("Me109F", "bf-109f"),
        ("Emil", "bf-109e"),
        ("Me.110", "bf-110c"),
        ("Focke-Wulf 190", "fw-190a"),
        ("Mustang", "p-51d"),
        ("North American P-51 Mustang", "p-51d"),
        ("P-51D-25 Mustang", "p-51d"),
        ("Zeke", "a6m2 a6m3"),
        ("Mitsubishi A6M2", "a6m2"),
        ("Stuka", "ju-87b"),
        ("Junkers Ju 87 Stuka", "ju-87b"),
        ("Vickers Wellington Mk IA", "wellington-1a"),
        ("Heinkel", "he-111h"),
        ("Boeing B-17 Flying Fortress", "b-17g"),
        ("Bf 109E-4/Trop", "bf-109e"),
        ("Spitfire Mk Ia trop", "spitfire-1"),
        ("Hurricane I (Vokes filter)", "hurricane-1"),
        ("B-17G-105-BO", "b-17g"),
        ("Bf 109G-2/Trop", ""),
        ("Spitfire-XIV", ""),
        ("Spitfire Mk V", ""),
        ("Spitfire IX", ""),
        ("Bf 109G", ""),
        ("P-51B Mustang", ""),
        ("Hawker Typhoon", ""),
        ("Hawker", ""),
        ("1", ""),
    ],
)
def test_a_type_is_known_as_people_write_it_and_never_as_another_mark(typed, keys):
    assert types_meant(typed, TITLES) == keys.split()


@pytest.mark.parametrize(
    ("keys", "same"),
    [
        ("spitfire-1 spitfire-5b", True),
        ("bf-109e bf-109f", True),
        ("a6m2 a6m3", True),
        ("bf-109e bf-110c", False),
        ("f4f-4 f4u-1", False),
        ("b-17g b-24", False),
    ],
)
def test_marks_of_one_aircraft_are_a_family(keys, same):
    assert one_family(keys.split()) == same


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("f4f", "f4f-4"),
        ("f4u", "f4u-1"),
        ("Ju 87", "ju-87b"),
        ("spit", "spitfire-1"),
        ("Spitfire II", "spitfire-2"),
    ],
)
def test_a_name_of_one_type_or_one_family_is_taken(typed, key):
    assert type_called(load_catalogue(), typed) == key


@pytest.mark.parametrize(
    ("typed", "choices"), [("f4", "f4f-4 or f4u-1"), ("Ju 8", "ju-87b or ju-88a")]
)
def test_a_name_that_fits_several_aircraft_is_refused_with_the_choices(typed, choices):
    with pytest.raises(Refused, match=f"could be {choices}"):
        type_called(load_catalogue(), typed)


def test_two_types_of_one_title_are_told_apart_by_their_keys():
    book = load_catalogue()
    book["type"]["schwalbe"] = {"title": "Me 262A"}
    with pytest.raises(Refused, match="could be me-262a or schwalbe"):
        type_called(book, "Me 262A")
    assert type_called(book, "me-262a") == "me-262a"
    assert type_called(book, "schwalbe") == "schwalbe"
