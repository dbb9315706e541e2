"""Downtime, tables, squadron life and prisoners."""

import pytest
from msgspec.structs import replace

from tests.war.front import ISLAND, Front, book, of_type, theatre
from tracker.core.commands.beginning import SetSwitches
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.workshop import Damage
from tracker.importers.tables import parse_tables
from tracker.importers.theatres import SHIPPED, read_theatre
from tracker.service.options import options_for
from tracker.service.permissions import Forbidden, check_allowed
from tracker.service.viewer import player_viewer
from tracker.service.waits import waits
from tracker.squadron.aircraft.hangar import QueueRepairs, RepairQueue
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.life.downtime_choice import ChooseDowntime
from tracker.squadron.life.free_roll import FreeRoll
from tracker.squadron.life.interlude import Happened, tidings_of
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.points import points_of
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.model.strength import strength_of
from tracker.squadron.pilots.attendance import GoAway
from tracker.squadron.pilots.health import SetPilotStatus, WoundPilot
from tracker.squadron.pilots.strain import strain_of
from tracker.war.briefing import mission_sheet
from tracker.war.judging import DeclineMission
from tracker.war.mission import Opposition, open_mission
from tracker.war.planning import NextMission
from tracker.war.situation import situation

MESS = """\
[tables.mess]
dice = "1d6"
rows = [
  { up_to = 3, text = "A quiet night", strain = 6 },
  { up_to = 6, text = "{pilot} falls off a {bicycle} {0} {pilot.name}", wound = 2 },
]
"""


@pytest.fixture
def front():
    """Alice has the veteran, Bob a regular, and two more regulars are the GM's."""
    front = Front(replace(theatre(), players=("Alice", "Bob")))
    front.al, front.bo, front.cy, front.di = strength_of(front.state, "RAF").pilots
    front.do(parse_tables(MESS.encode(), "mess.toml"))
    return front


def pilot(front, id):
    return front.state.get(Pilot, id)


def a_quiet_sortie(front):
    front.fly(ours=4)
    front.land()


def test_a_player_is_offered_downtime_until_it_is_spent_and_nobody_waits_for_it(front):
    def offered():
        options = options_for(front.state, player_viewer(front.state, "Alice"))
        return [(o.command.pilot, o.command.activity) for o in options if o.heading == "Downtime"]

    five = ["rest", "practise", "tinker", "coach", "intelligence"]
    assert offered() == [(front.al, each) for each in five]
    assert waits(front.state, None) == []
    front.do(ChooseDowntime(front.al, "rest"))
    assert offered()[:2] == [(front.al, "nothing"), (front.al, "practise")]
    front.do(Advance(1))
    assert offered() == []
    with pytest.raises(Refused, match="has had this downtime"):
        front.do(ChooseDowntime(front.al, "practise"))
    a_quiet_sortie(front)
    assert len(offered()) == 5
    front.do(SetSwitches({"downtime": "off"}))
    assert offered() == []
    with pytest.raises(Refused, match="the switch downtime is off"):
        front.do(ChooseDowntime(front.al, "rest"))


def test_rest_sheds_a_day_of_leave_and_heals_two(front):
    front.do(FreeRoll(who=front.al, table="mess"), f"#{front.al}.roll=1")
    front.do(WoundPilot(front.al, 3, "a fall"))
    front.do(ChooseDowntime(front.al, "rest"))
    front.do(NextMission())
    assert strain_of(front.state, pilot(front, front.al)).points == 6 - 4
    assert pilot(front, front.al).hp == 10 - 3 + 2
    lines = dict(mission_sheet(front.state, open_mission(front.state), "RAF").lines)
    assert lines["Downtime"].endswith("rests, and sheds 4 strain and heals 2.")


def test_every_third_practice_earns_a_point_and_one_chosen_late_is_told_in_the_debrief(front):
    earned = []
    for _ in range(3):
        front.do(ChooseDowntime(front.al, "practise"))
        a_quiet_sortie(front)
        earned.append(points_of(front.state, front.al).earned)
    assert earned == [1, 2, 3 + 1]
    assert strain_of(front.state, pilot(front, front.al)).points == 3 * (3 + 1)
    third = numbered_sortie(front.state, 3)
    assert "earns a character point" in tidings_of(front.state, "RAF", third)[0].text
    assert tidings_of(front.state, "Luftwaffe", third) == []


def test_a_tinkers_aircraft_goes_first_with_eight_hours_in_hand(front):
    own, other = strength_of(front.state, "RAF").aircraft[:2]
    for aircraft in other, own:
        front.do(Damage(aircraft, "radio", "flak"))
    front.do(QueueRepairs((other, own)))
    front.do(ChooseDowntime(front.al, "tinker"))
    front.do(NextMission())
    jobs = front.state.get(RepairQueue).jobs
    assert [(job.aircraft, job.banked) for job in jobs] == [(own, 8 * 60), (other, 0)]


def test_a_player_who_has_chosen_to_coach_may_name_another_pupil(front):
    alice = player_viewer(front.state, "Alice")
    front.fly(ours=2)
    front.land()
    front.do(ChooseDowntime(front.al, "coach", front.cy))
    others = [o.command for o in options_for(front.state, alice) if o.heading == "Coach instead"]
    assert [each.pupil for each in others] == [front.di]
    check_allowed(front.state, alice, ChooseDowntime(front.al, "coach", front.di))
    with pytest.raises(Forbidden):
        check_allowed(front.state, player_viewer(front.state, "Bob"), others[0])


def test_a_lesson_lasts_for_the_pupils_next_sortie_and_only_a_better_pilot_can_give_it(front):
    with pytest.raises(Refused, match="cannot coach"):
        front.do(ChooseDowntime(front.bo, "coach", front.al))
    front.fly(ours=2)
    front.land()
    front.do(ChooseDowntime(front.al, "coach", front.cy))
    front.fly(ours=4)
    assert [(t.modifier, t.rolls) for t in pilot(front, front.cy).traits] == [(1, ("tactics",))]
    front.land()
    assert pilot(front, front.cy).traits == []


@pytest.mark.parametrize(("roll", "out_by"), [(10, 0), (11, 2)])
def test_a_made_iq_roll_puts_a_miscount_right(front, roll, out_by):
    front.do(ChooseDowntime(front.al, "intelligence"))
    front.do(NextMission(), "gm.duty=4", "gm.intelligence=17", "gm.miscount=6", f"gm.study={roll}")
    (force,) = front.state.get(Opposition, 1).forces
    assert open_mission(front.state).believed[0].count == force.count + out_by


def test_a_plan_lapses_with_its_pilot(front):
    front.do(ChooseDowntime(front.al, "practise"))
    front.do(SetPilotStatus(front.al, "killed"))
    front.do(Advance(1))
    assert strain_of(front.state, pilot(front, front.al)).points == 0


def test_a_row_fills_in_its_pilot_and_leaves_other_braces_alone(front):
    events = front.do(FreeRoll(who=front.bo, table="Mess"), f"#{front.bo}.roll=4")
    surname = pilot(front, front.bo).name.split()[-1]
    assert of_type(events, Happened)[0].text == surname + " falls off a {bicycle} {0} {pilot.name}"
    assert pilot(front, front.bo).hp == 8


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("wound = 2", "wond = 2", r"line 5: tables.mess.rows\[2\].wond is no key"),
        ("wound = 2", 'wound = "two"', r"line 5: .*wound must be a whole number"),
        ("wound = 2", 'defect = "raido"', r"line 5: .*did you mean radio"),
        ("up_to = 6", "up_to = 5", r"line 5: .*up_to is the last, so it must be 6"),
        ("up_to = 6", "up_to = 3", r"line 5: .*up_to must be at least 4"),
        ("up_to = 3, ", "", r"line 4: .*up_to is missing"),
        ("A quiet", "{comrade}'s", r"line 4: .*must say who that is"),
        ("A quiet", "{Pilot}'s", r"line 4: .*has no blank {Pilot}"),
        ('"1d6"', '"six"', r"line 2: tables.mess.dice cannot be used"),
        ("[tables.", "[table.", r"table is outside any table"),
        ("6 },", "6 }", r"not TOML.*line 5"),
    ],
)
def test_a_mistake_in_a_file_of_tables_is_named(old, new, told):
    with pytest.raises(Refused, match=told):
        parse_tables(MESS.replace(old, new).encode(), "mess.toml")


@pytest.mark.parametrize("name", SHIPPED)
def test_no_happening_comes_twice_in_ten_missions_or_befalls_the_dead_or_the_absent(name):
    life = read_theatre(name, book()).theatre.tables["life"]
    assert len({row.text for row in life.rows}) >= 30
    # With 14 rows, they have to come round again.
    few = replace(life, rows=tuple(row for row in life.rows if not (row.when or row.phase))[:14])
    endless = theatre(ISLAND.replace("1941-02-01", "1942-02-01"))
    with_life = replace(endless.theatre, tables={"life": few})
    front = Front(replace(endless, theatre=with_life, players=("Alice", "Bob")))
    dead, away, *here = strength_of(front.state, "RAF").pilots
    front.do(SetPilotStatus(dead, "killed"))
    front.do(SetPilotStatus(on_leave := here[0], "on-leave"))
    front.do(GoAway("Bob"))
    happened = []
    for _ in range(26):
        happened += of_type(front.do(NextMission()), Happened)
        front.do(DeclineMission())
    rows = [each.row for each in happened]
    assert len(rows) == 25
    assert all(row not in rows[n + 1 : n + 11] for n, row in enumerate(rows))
    assert not {dead, away, on_leave} & {each.pilot for each in happened}
    surnames = [pilot(front, id).name.split()[-1] for id in (dead, away, on_leave)]
    assert not any(surname in each.text for surname in surnames for each in happened)


def test_a_ruling_on_a_tables_die_brings_the_other_row_in_every_telling(shell, tmp_path):
    (tmp_path / "mess.toml").write_text(MESS.replace("A quiet night", "{pilot} sits up late"))
    shell.script("""
        init Mess --preset war
        pilot add Bell --side RAF
        pilot add Roth --side Luftwaffe
        house tables mess.toml
    """)
    events = shell.json("roll --table mess --for bell --dice bell.roll=2")["events"]
    roll = next(each["seq"] for each in events if each["type"] == "DiceRolled")
    assert shell.json("recap")["happenings"] == ["Bell sits up late (strain +6)"]
    shell.run(f"dispute open {roll} --by Alice --reason misread")
    shell.run(f"dispute rule {roll} --dice 5 --reason misread --yes")
    bell = shell.json("pilot show bell")
    assert (bell["hp"], bell["strain"]) == (8, 0)
    shell.run("report campaign -o book")
    diary = (tmp_path / "book/index.html").read_text(encoding="utf-8")
    for told in shell.run("recap"), shell.run("pilot logbook bell"), diary:
        assert "Bell falls off a" in told
        assert "sits up late" not in told
    assert shell.json("recap --side Luftwaffe")["happenings"] == []
    assert shell.json("verify")["ok"]


def test_happenings_are_told_as_separate_sentences(shell, tmp_path):
    (tmp_path / "mess.toml").write_text(MESS.replace("A quiet night", "{pilot} sits up late"))
    shell.script("init Mess --theatre britain-1940\nhouse tables mess.toml")
    shell.script("roll --table mess --for inman --dice inman.roll=2\n" * 2)
    told = " ".join(shell.run("mission next").split())
    assert "Inman sits up late (strain +6). Inman sits up late (strain +6)." in told


def test_a_letter_for_the_missing_comes_only_while_somebody_is(front):
    row = '{ when = "comrade-missing", text = "{pilot} opens a letter for {comrade}" }'
    front.do(parse_tables(f"tables.post.rows = [{row}]".encode(), "post.toml"))
    with pytest.raises(Refused, match="No row of the table post fits"):
        front.do(FreeRoll(table="post"))
    front.do(SetPilotStatus(front.cy, "missing"))
    (letter,) = of_type(front.do(FreeRoll(table="post")), Happened)
    assert letter.text.endswith(pilot(front, front.cy).name.split()[-1])


def test_a_prisoner_has_a_roll_each_month_and_the_ending_tells_what_came_of_it(front):
    for id in front.cy, front.di:
        front.do(SetPilotStatus(id, "captured"))
    front.do(NextMission())
    front.do(Advance(29), f"#{front.cy}.breakout=3")
    assert pilot(front, front.cy).status == "captured"
    front.do(Advance(1), f"#{front.cy}.breakout=6", f"#{front.di}.breakout=7")
    front.do(DeclineMission())
    home, held = situation(front.state, "RAF").afterword.prisoners
    assert (home.id, home.fate, home.ended) == (front.cy, "returned", "1941-02-09")
    assert (held.fate, "broke out once" in held.story) == ("held", True)


def test_without_the_switch_nobody_escapes(front):
    front.do(SetSwitches({"breakouts": "off"}))
    front.do(SetPilotStatus(front.cy, "captured"))
    front.do(Advance(30), f"#{front.cy}.breakout=3")
    assert pilot(front, front.cy).status == "captured"


class TestBetweenOtherFeatures:
    @pytest.fixture
    def war(self, shell):
        shell.prepare("init T --theatre britain-1940 --player Alice --player Bob --seed t")
        return shell

    def test_downtime_is_done_before_a_paper_sortie(self, war):
        war.script("downtime inman rest\nsortie record A --fly inman --wound inman=2")
        assert "rests" in war.run("debrief")
        war.run("downtime inman rest")
        assert war.json("pilot show inman")["hp"] == 10 - 2

    def test_a_briefing_does_not_repeat_what_a_declined_one_told(self, war):
        war.script("pilot set inman --iq 16\ndowntime inman intelligence")
        assert "pieces the reports" in war.run("mission next --dice gm.study=9")
        assert "pieces the reports" not in war.script("mission decline\nmission next")

    def test_a_pupil_has_one_coach(self, war):
        war.run("downtime inman coach --pupil yates")
        assert "has a lesson already" in war.refused("downtime wilde coach --pupil yates")
