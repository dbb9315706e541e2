"""A squadron that is posted from one war to the next."""

import pytest
from msgspec.structs import replace

from tests.frozen.campaigns import frozen_campaigns, thaw
from tests.reports.reading import rows_of
from tests.war.front import ISLAND, Front, book, theatre
from tracker import api
from tracker.core.commands.undoing import Undo
from tracker.core.errors import Refused
from tracker.demo.war import fly_missions
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.typed import typed_sortie
from tracker.importers.theatres import read_theatre
from tracker.reports.book.text import Book
from tracker.service.founding import create_war
from tracker.service.viewer import player_viewer
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.house_rules import SetHouseRules, house_rules
from tracker.squadron.life.downtime_choice import ChooseDowntime
from tracker.squadron.life.interlude import tidings_of
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.player import own_pilots
from tracker.squadron.model.sortie import Briefing, Sortie
from tracker.squadron.model.strength import strength_of
from tracker.squadron.pilots.health import SetPilotStatus, WoundPilot
from tracker.squadron.pilots.honours import GrantHonour
from tracker.squadron.pilots.profiles import AddPilot
from tracker.squadron.pilots.successors import NamePilot
from tracker.squadron.sorties.record import mission_for, record_of
from tracker.views.sheets import pilot_sheet
from tracker.war.judging import DeclineMission, JudgeMission
from tracker.war.model import in_war, the_theatre
from tracker.war.situation import situation

DESERT = (
    ISLAND.replace("1941-", "1942-")
    .replace("The Island", "The Desert")
    .replace("Falcon Flight", "Fox Flight")
    .replace('"RAF"', '"SAAF"')
    .replace('"Cadet", "Ensign", "Captain"', '"Rookie", "Hand", "Boss"')
    .replace("queue-on-landing = true", "repair-crews = 5")
)


def end_the_war(front):
    front.do(Advance(40))
    front.brief()
    front.do(DeclineMission())


@pytest.fixture
def front():
    """Alice's pilot scores, Bob's is shot down, and then the war is lost."""
    front = Front(replace(theatre(), players=("Alice", "Bob")))
    ours, theirs = front.fly("win-fight")
    alice, bob = (next(f for f in ours if f.player == name) for name in ("Alice", "Bob"))
    front.alice, front.bob, front.foe = alice.pilot, bob.pilot, theirs[0].pilot
    front.shoot_down(theirs[1], by=alice)
    front.shoot_down(bob, by=theirs[0])
    front.land()
    front.do(SetPilotStatus(front.bob, "killed"))
    front.do(GrantHonour(front.alice, "award", "Island Star"))
    end_the_war(front)
    return front


def test_a_veteran_keeps_all_that_he_has_and_joins_the_new_side_at_the_matching_rank(front):
    front.do(WoundPilot(front.alice, 3, "a fall"))
    before = pilot_sheet(front.state, front.state.get(Pilot, front.alice))
    front.do(theatre(DESERT))
    after = pilot_sheet(front.state, front.state.get(Pilot, front.alice))
    changed = {key: after[key] for key in after if after[key] != before[key]}
    assert (before["rank"], before["honours"]) == ("Ensign", ["Island Star"])
    assert (changed.pop("status"), bool(changed.pop("own_aircraft"))) == ("active", True)
    assert changed == {
        "side": "SAAF",
        "squadron": "Fox Flight",
        "rank": "Hand",
        "hp": 10,
        "wounds": [],
    }
    has = strength_of(front.state, "SAAF")
    assert (len(has.pilots), len(has.aircraft)) == (4, 4)


def test_the_new_war_starts_afresh_and_the_old_one_is_still_told(front):
    told = situation(front.state, "RAF")
    front.do(theatre(DESERT))
    now = situation(front.state, "SAAF")
    assert (now.date, now.score, now.missions, now.record) == ("1942-01-10", 0, 0, [])
    assert [(e.theatre, e.ending, e.missions) for e in now.earlier] == [("The Island", "defeat", 2)]
    old = situation(in_war(front.state, 1), "SAAF")
    assert (old.record, old.afterword.why) == (told.record, told.afterword.why)
    assert [each.id for each in old.afterword.roll_of_honour] == [front.bob]
    first = record_of(front.state, front.state.all(Sortie)[0])
    assert mission_for(first, "SAAF").number == 1
    assert mission_for(first, "Luftwaffe") is None
    with pytest.raises(Refused, match="a war that is over"):
        front.do(JudgeMission(1, "achieved", "late"))


@pytest.mark.parametrize("side", ["SAAF", "RAF"])
def test_an_earlier_war_shows_the_squadron_as_it_was_at_the_ending(front, side):
    ended = situation(front.state, None)
    front.do(theatre(DESERT.replace("SAAF", side).replace("aircraft = 4", "aircraft = 9")))
    old = situation(in_war(front.state, 1), None)
    assert (old.pilots, old.aircraft, old.spares) == (ended.pilots, ended.aircraft, ended.spares)
    assert old.pilots == 4


def test_what_was_told_before_a_sortie_is_still_the_squadrons_after_a_posting(front):
    front.do(ChooseDowntime(front.alice, "rest"))
    front.do(theatre(DESERT))
    told = tidings_of(front.state, None)
    assert tidings_of(front.state, "RAF") == tidings_of(front.state, "SAAF") == told != []
    assert tidings_of(front.state, "Luftwaffe") == []


def test_the_last_theatres_house_rules_lapse_and_the_gms_stay(front):
    front.do(SetHouseRules({"mechanic": 15}))
    front.do(theatre(DESERT))
    house = house_rules(front.state)
    assert (house.queue_on_landing, house.repair_crews, house.mechanic) == (False, 5, 15)


def test_a_player_whose_pilot_died_in_the_last_war_comes_back_on_the_new_side(front):
    front.do(theatre(DESERT))
    bob = player_viewer(front.state, "Bob")
    assert bob.side == "SAAF"
    assert bob.sees(front.state, front.bob)
    assert not bob.sees(front.state, front.foe)
    front.do(NamePilot("Bob", "Piet Nel"))
    assert own_pilots(front.state, "Bob")[-1].side == "SAAF"


@pytest.mark.parametrize(("enemy", "is_back"), [("Luftwaffe", True), ("Regia", False)])
def test_an_old_enemy_returns_only_with_his_own_air_force(front, enemy, is_back):
    front.do(theatre(DESERT.replace("Luftwaffe", enemy)))
    _, theirs = front.fly()
    assert (front.foe in [flight.pilot for flight in theirs]) == is_back


def test_the_better_the_four_best_the_better_the_enemy_and_the_higher_the_goal(front):
    for id in strength_of(front.state, "RAF").pilots:
        front.do(SetPilotStatus(id, "retired"))
    for name in "Ash", "Birch", "Cedar", "Dale":  # Each is 6 levels above a veteran's 13, 12, 12.
        front.do(AddPilot(Profile(name, "RAF", piloting=15, tactics=14, gunner=14)))
    front.do(theatre(DESERT.replace("Luftwaffe", "Regia").replace("least = 1", "least = 50")))
    assert the_theatre(front.state).goal == 50 + 4  # 2% for each of 6 - 2 levels.
    _, theirs = front.fly()
    sheet = front.state.get(Pilot, theirs[0].pilot).profile
    assert (sheet.piloting, sheet.tactics, sheet.gunner) == (12, 12 + 1, 12 + 1)


def test_a_posting_needs_an_ending_and_a_later_theatre(front):
    with pytest.raises(Refused, match="begins on 1941-01-10, and the last war ended on 1941-02"):
        front.do(theatre())
    with pytest.raises(Refused, match="has its war"):
        Front().do(theatre(DESERT))


def test_two_short_wars_on_one_log_verify_and_make_one_book(tmp_path):
    first, second = (theatre(text.replace("02-01", "01-14")) for text in (ISLAND, DESERT))
    with create_war(tmp_path / "c.db", "Two", replace(first, players=("Alice",)), seed="1") as both:
        fly_missions(both, None, lambda *_: None, [second])
        assert api.verify_campaign(both).ok
        pages = dict(Book(both, "SAAF").pages())
        wars = [api.stats_sheet(both, side="SAAF", war=war) for war in (1, 2, None)]
    assert wars[0]["sorties"] + wars[1]["sorties"] == wars[2]["sorties"] > wars[0]["sorties"] > 0
    flights = [sum(row["flights"] for row in war["sides"][0]["exchanges"]) for war in wars]
    assert flights[0] + flights[1] == flights[2] > flights[0] > 0
    assert "The squadron is posted to Luqa, as Fox Flight of SAAF" in pages["index.html"]
    assert "The Island" in pages["war-1.html"].split("<h1")[1]
    assert "RAF eyes only" in pages["sortie-1.html"]


def test_a_war_that_a_release_played_to_its_ending_is_followed_by_another(tmp_path):
    (released,) = (each for each in frozen_campaigns() if each.name.startswith("009"))
    with api.Campaign.open(thaw(released, tmp_path)) as campaign:
        ended = api.war_sheet(campaign.state())
        campaign.execute(read_theatre("europe-1944", book()))
        campaign.execute(Undo())
        assert api.war_sheet(campaign.state()) == ended
        fly_missions(campaign, 1, lambda *_: None, [read_theatre("europe-1944", book())])
        assert api.war_sheet(campaign.state())["earlier"][0]["ending"] == ended["ending"]
        assert api.verify_campaign(campaign).ok


def on_paper(state, date, pilot, **outcome):
    aircraft = strength_of(state, state.get(Pilot, pilot).side).aircraft[0]
    outcome |= {"fly": [f"#{pilot}:#{aircraft}"], "claim": [f"#{pilot}=bf-109e"]}
    return replace(
        typed_sortie(state, Enemies(state, book()), Briefing("Paper"), **outcome), date=date
    )


def test_what_is_flown_after_the_ending_is_no_part_of_the_war(front):
    ended = situation(front.state, None).afterword
    fate = [f"#{front.alice}=killed"]
    front.do(on_paper(front.state, "1941-06-01", front.alice, fate=fate))
    front.do(GrantHonour(front.alice, "award", "Late Star"))
    assert situation(front.state, None).afterword == ended


def test_a_posting_closes_the_last_war_and_leaves_it_the_ranks_of_its_day(front):
    ended = situation(front.state, None).afterword
    front.do(theatre(DESERT))
    assert situation(in_war(front.state, 1), None).afterword.players == ended.players
    with pytest.raises(Refused, match="was posted on 1942-01-10"):
        front.do(on_paper(front.state, "1941-01-20", front.alice))


def test_a_wars_figures_and_sides_stay_as_they_were_at_its_ending(tmp_path):
    first, second = (theatre(text.replace("02-01", "01-14")) for text in (ISLAND, DESERT))
    with create_war(tmp_path / "c.db", "Two", replace(first, players=("Alice",)), seed="1") as both:
        fly_missions(both, None, lambda *_: None, [])
        ended = api.stats_sheet(both, war=1)
        pilot = strength_of(both.state(), "RAF").pilots[0]
        both.execute(on_paper(both.state(), "1941-06-01", pilot))
        assert api.stats_sheet(both, war=1) == ended
        both.execute(second)
        posted = api.stats_sheet(both, war=1)
        assert posted["sorties"] == ended["sorties"]
        assert posted["sides"][0]["shots"] == ended["sides"][0]["shots"]
        assert rows_of(api.csv_text(both, "victories"))[-1]["side"] == "RAF"


def test_a_player_who_joins_at_a_posting_is_a_recruit_with_an_aircraft_of_her_own(front):
    front.do(replace(theatre(DESERT.replace("aircraft = 4", "aircraft = 2")), players=("Eve",)))
    sheet = pilot_sheet(front.state, own_pilots(front.state, "Eve")[0])
    assert (sheet["piloting"], sheet["gunner"], bool(sheet["own_aircraft"])) == (12, 12, True)
