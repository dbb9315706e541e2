"""Reading a theatre: a mistake names its line and its key, and no file does worse."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.war.front import ISLAND, Front, book, theatre
from tracker.core.errors import Refused
from tracker.importers.theatres import LARGEST_FILE, SHIPPED, parse_theatre, read_theatre
from tracker.war.flying import FlyMission
from tracker.war.judging import DeclineMission
from tracker.war.options import war_options
from tracker.war.planning import NextMission

LINES = ISLAND.splitlines()


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("strength = 6", "strength = 0", "units[2].strength must be at least 1"),
        ("strength = 6", 'strength = "six"', "units[2].strength must be a whole number"),
        ("mend_days = 10", "mend_dais = 10", "targets[3].mend_dais is no key"),
        ('base = "Luqa"', 'base = "Luka"', "squadron.base names 'Luka', which is no place: did"),
        ('type = "he-111h"', 'type = "he-999"', "units[2].type cannot be used. There is no air"),
        ("at = [-3, 4]", "at = [-3]", "places[2].at must have 2 entries"),
        ("at = [-3, 4]", "at = [-3.5, 4]", "places[2].at[1] must be a whole number"),
        ("at = [10, 60]", "at = [10, 6000]", "places[3].at is over 2,000 miles"),
        ('name = "Gozo"', 'name = "LUQA"', "places[2].name is the same as places[1].name"),
        ('at = ["Sicily"]', 'at = ["Rome"]', "phases[1].missions[2].at names 'Rome'"),
        ("enemy = { fighters = 2 }", "enemy = { jets = 2 }", "missions[2].enemy names 'jets'"),
        ("enemy = { fighters = 2 }", "enemy = { fighters = 13 }", "enemy must be at most 12"),
        ('objective = "win-fight"', 'objective = "win"', "missions[2].objective cannot be 'win'"),
        ('at = ["the radar", "the airfield"]', 'at = ["Comiso"]', "a target of side home"),
        ("begins = 1941-01-10", 'begins = "January"', "phases[1].begins is not a date"),
        ('losses = { "KG 2" = 1 }', 'losses = { "KG 3" = 1 }', "news[1].losses names 'KG 3'"),
        ("queue-on-landing = true", "mechanic = 2", "house.mechanic cannot be used"),
        ("pilots = { veteran = 1, regular = 3 }", "pilots = {}", "squadron.pilots has nobody"),
        ("pilots = { veteran = 1, regular = 3 }", "pilots = { good = 3 }", "cannot be 'good'"),
        ('leader = "Kurt Habicht"', 'leader = "GM"', "units[1].leader cannot be 'GM'"),
    ],
)
def test_a_mistake_names_its_line_and_its_key(right, wrong, complaint):
    line = LINES.index(right) + 1
    with pytest.raises(Refused, match=rf"^island\.toml, line {line}: .*{re.escape(complaint)}"):
        theatre(ISLAND.replace(right, wrong))


def test_what_is_missing_names_its_table():
    heading = LINES.index('name = "KG 2"')
    with pytest.raises(Refused, match=rf"line {heading}: units\[2\] needs strength"):
        theatre(ISLAND.replace("strength = 6\n", ""))


def test_a_war_that_might_never_end_is_refused():
    with pytest.raises(Refused, match=r"endings\[3\] is the last, so that every war ends"):
        theatre(ISLAND + "score_at_most = 0\n")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b'title = "x"\nhome = = 1', "is not TOML.*line 2"),
        (b"\xe9", "is not UTF-8"),
        (b"#" * (LARGEST_FILE + 1), "is over 200,000 bytes"),
        (b"a = " + b"[" * 5000, "is not TOML"),
        (b"", "the file needs title"),
    ],
    ids=["syntax", "encoding", "size", "nesting", "empty"],
)
def test_a_file_that_is_no_theatre_is_refused(content, complaint):
    with pytest.raises(Refused, match=complaint):
        parse_theatre(content, "bad.toml", book())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_is_read(encoding):
    content = ISLAND.replace("\n", "\r\n").encode(encoding)
    assert parse_theatre(content, "island.toml", book()) == theatre()


def test_a_name_is_the_same_however_its_accent_was_typed():
    text = ISLAND.replace('name = "Luqa"', 'name = "Lu\u0301qa"').replace("Luqa", "L\u00faqa")
    assert theatre(text).theatre.squadron.base == "L\u00faqa"


def several(table, count, keys):
    return "".join(f"\n[[{table}]]\n{keys.replace('#', str(n))}\n" for n in range(count))


MISSION = 'name = "M#"\nobjective = "hold"\nat = ["Gozo"]\nenemy = { fighters = 1 }'


@pytest.mark.parametrize(
    ("table", "most", "has", "keys"),
    [
        ("places", 100, 3, 'name = "P#"\nat = [0, #]'),
        ("targets", 100, 5, 'name = "T#"\nplace = "Gozo"'),
        ("units", 50, 3, 'name = "U#"\nrole = "r"\ntype = "bf-109e"\nstrength = 1'),
        ("arrivals", 50, 2, 'date = 1941-01-20\nunit = "JG 1"\ntype = "bf-109f"'),
        ("lands", 50, 0, "outline = [[0, 0], [0, 1], [1, 1]]"),
        ("phases.news", 50, 1, 'text = "N#"'),
        ("phases.missions", 12, 2, MISSION),
        ("phases", 24, 1, None),
        ("endings", 24, 3, 'result = "draw"\ntitle = "E#"\nafter = 1941-02-01'),
    ],
    ids=lambda value: value if isinstance(value, str) and "=" not in value else "",
)
def test_a_list_takes_as_many_as_its_limit_and_no_more(table, most, has, keys):
    def island(more):
        if keys:
            return ISLAND + several(table, more, keys)
        phase = '[[phases]]\nname = "P{0}"\nbegins = 1942-01-{0:02}\n[[phases.missions]]\n{1}\n'
        return ISLAND + "".join(phase.format(day + 1, MISSION) for day in range(more))

    Front(theatre(island(most - has))).do(NextMission())
    with pytest.raises(Refused, match=f"must have at most {most} entries"):
        theatre(island(most - has + 1))


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("after = 1941-02-01", "after = 1951-01-19", "1 to 3,660 days"),
        ("weight = 3", "weight = 21", "weight must be at most 20"),
        ("{ fighters = 2 }", "{ a = 1, b = 1, c = 1, d = 1, e = 1 }", "at most 4 entries"),
        ("clear = 2", ", ".join(f"w{n} = 1" for n in range(12)), "at most 12 entries"),
        ("A tanker is sunk.", "x" * 2_001, "at most 2000 characters"),
    ],
    ids=["length", "weight", "formations", "weather", "text"],
)
def test_a_figure_past_its_limit_is_refused(right, wrong, complaint):
    with pytest.raises(Refused, match=complaint):
        theatre(ISLAND.replace(right, wrong))


def test_distance_is_as_the_crow_flies_unless_the_place_says():
    island = theatre().theatre
    assert island.distance_to(island.place("Gozo")) == 5
    detour = theatre(ISLAND.replace("at = [-3, 4]", "at = [-3, 4]\ndistance = 40")).theatre
    assert detour.distance_to(detour.place("Gozo")) == 40


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_theatre_gives_a_full_squadron_and_a_first_mission(name):
    front = Front(read_theatre(name, book()))
    front.do(NextMission())
    assert war_options(front.state)[0].command == FlyMission()


VALUES = st.sampled_from(
    [
        *("0", "-1", "1", "12", "1000", "99999999999999999999", "1.5", "inf", "true"),
        *('""', '" "', '"gm"', '"Luqa"', '"enemy"', '"allies"', '"\\u0301"', '"<b>"', '"a\\nb"'),
        *("[]", "[0, 0]", "[5, 1]", '["Luqa"]', '["the convoy"]', "{}", "{ fighters = 12 }"),
        *(
            "0001-01-01",
            "1941-01-10",
            "1941-01-11",
            "9999-12-31",
            "1941-01-10T10:00:00",
            "10:00:00",
        ),
    ]
)
EXTRA_KEYS = st.sampled_from(["days", "hours", "height", "arrives", "withstands", "ours", "allies"])
EDITS = st.tuples(st.integers(0, len(LINES) - 1), st.none() | VALUES, st.none() | EXTRA_KEYS)


@settings(max_examples=200)
@given(st.lists(EDITS, min_size=1, max_size=2))
def test_any_edit_is_refused_by_name_or_gives_a_war_that_can_be_played(edits):
    lines = list(LINES)
    for index, value, key in edits:
        if value is None:
            lines[index] = ""
        elif key:
            lines[index] += f"\n{key} = {value}"
        else:
            lines[index] = re.sub("= .*", lambda _, value=value: f"= {value}", lines[index])
    try:
        beginning = theatre("\n".join(lines))
    except Refused as refusal:
        assert str(refusal).startswith("island.toml")
        return
    front = Front(beginning)
    front.do(NextMission())
    front.do(DeclineMission())
    if not front.war.ending:
        front.do(NextMission())
        front.do(FlyMission())
        front.land()
    assert not front.war.open


@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_any_bytes_are_refused_in_a_sentence(content):
    with pytest.raises(Refused, match=r"^any\.toml"):
        parse_theatre(content, "any.toml", book())
