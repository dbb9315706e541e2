"""Each verdict that revision 3 corrected, beside what revision 2 gave. A mission is worth 2."""

import pytest
from msgspec.structs import replace

from tests.war.front import ISLAND, Front, book, theatre
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.contact.approach import Spot
from tracker.games.dogfight.rules.contact.position import Position
from tracker.games.dogfight.rules.guns.bombing import Bomb
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage, Leave
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.workshop import Damage
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.typed import typed_sortie
from tracker.squadron.aircraft.hangar import QueueRepairs, RepairQueue, SetAircraftStatus
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.corrections.correcting import Correct, parse_amendments
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.sortie import Briefing, sortie_or_latest
from tracker.squadron.model.strength import strength_of
from tracker.squadron.sorties.weather import with_weather
from tracker.war.briefing import mission_sheet
from tracker.war.flying import FlyMission
from tracker.war.judging import AnswerMission, DeclineMission, JudgeMission
from tracker.war.mission import Force, Mission
from tracker.war.mission_edits import AdjustWar, EditMission
from tracker.war.planning import NextMission

HIT, WIDE = 3, 18
ESCORT = {"place": "Sicily", "target": "Comiso", "allies": (Force("Strike Flight", 1),)}


def under(revision, front):
    front.state.revision = revision
    return front


def mission(front):
    return front.state.get(Mission, 1)


def briefed(front, heading):
    return dict(mission_sheet(front.state, mission(front), "RAF").lines)[heading]


def bomb(front, bomber, roll):
    front.do(Bomb(bomber.pilot), f"#{bomber.pilot}.bombing={roll}")


def correct(front, *figures):
    front.do(Correct(parse_amendments(front.state, figures), "a misread die"))


def on_paper(front, **outcome):
    state, ours = front.state, strength_of(front.state, "RAF")
    outcome.setdefault("fly", [f"#{ours.pilots[0]}:#{ours.aircraft[0]}"])
    front.do(typed_sortie(state, Enemies(state, book()), Briefing("Paper"), **outcome))
    return AnswerMission(sortie_or_latest(state).id)


class TestRaids:
    @pytest.mark.parametrize(
        ("revision", "runs", "score", "why"),
        [
            (2, [WIDE, WIDE], -2, ""),
            (3, [WIDE, WIDE], 0, "The raid got through, but every bomb fell wide of the radar."),
            (3, [WIDE, HIT], -2, "The raid got through, and 1 bomber hit the radar."),
            (3, [WIDE], 2, "The raid was beaten off, and did no harm to the radar."),
            (3, [HIT], 0, "The raid was beaten off, but 1 bomber hit the radar."),
        ],
    )
    def test_an_interception_is_won_by_beating_it_off_and_lost_by_a_hit(
        self, front, revision, runs, score, why
    ):
        under(revision, front)
        home, bombers = front.fly("stop-raid", enemy=[("KG 2", 3)], target="the radar")
        for bomber in bombers[len(runs) :]:
            front.shoot_down(bomber, by=home[0])
        for bomber, roll in zip(bombers, runs, strict=False):
            bomb(front, bomber, roll)
        front.land()
        assert (front.war.score, mission(front).why) == (score, why)
        assert bool(front.war.damage) == (HIT in runs)

    def test_an_escort_is_not_blamed_for_its_bombers_aim(self, front):
        home, _ = front.fly("cover-raid", **ESCORT)
        bomb(front, home[-1], WIDE)
        front.land()
        assert front.war.score == 2

    @pytest.mark.parametrize("objective", ["stop-raid", "cover-raid"])
    def test_one_without_bombers_cannot_be_written_or_edited(self, front, objective):
        with pytest.raises(Refused, match="no bombers"):
            front.brief(objective)
        front.brief()
        raid = replace(mission(front).tasking, objective=objective)
        with pytest.raises(Refused, match="no bombers"):
            front.do(EditMission(raid, (Force("JG 1", 2),), ()))

    def test_one_that_was_briefed_without_bombers_is_judged_as_a_fight(self, front):
        under(2, front).brief("stop-raid", target="the radar")
        under(3, front).do(FlyMission())
        flights = sortie_or_latest(front.state).flights
        front.shoot_down(flights[0], by=flights[-1])
        front.land()
        assert (front.war.score, front.war.damage) == (-2, {})
        assert mission(front).why.startswith("No bombers came.")

    def test_a_theatre_cannot_deal_one_without_bombers(self):
        with pytest.raises(Refused, match=r"line \d+: phases\[1\].missions\[1\].objective"):
            theatre(ISLAND.replace("bombers = 2, fighters = 1", "fighters = 1"))

    def test_with_no_bombers_left_it_is_dealt_as_a_fight_to_hold(self):
        front = Front(theatre(ISLAND.replace('"win-fight"', '"hold"\nallies = { bombers = 1 }')))
        front.do(AdjustWar("test", strength={"KG 2": 0, "Strike Flight": 0}))
        front.do(NextMission(), "gm.duty=1")
        assert (mission(front).tasking.name, mission(front).tasking.objective) == ("Raid", "hold")


class TestWithoutAFight:
    @pytest.mark.parametrize(
        ("revision", "objective", "figures", "score"),
        [
            (2, "hold", {}, 2),
            (3, "hold", {}, -2),
            (3, "survive", {}, -2),
            (3, "cover-raid", ESCORT, -2),
        ],
    )
    def test_turning_away_costs_as_much_as_failing(
        self, front, revision, objective, figures, score
    ):
        home, foes = under(revision, front).fly(objective, **figures)
        front.do(Engage(home[0].pilot, foes[0].pilot))
        for flight in home[:3]:
            front.do(Leave(flight.pilot))
        front.land()
        assert front.war.score == score

    @pytest.mark.parametrize("objective", ["hold", "win-fight", "survive"])
    def test_a_squadron_that_searches_and_finds_nobody_may_go_home(self, front, objective):
        home, foes = front.fly(objective)
        front.do(Position())
        front.do(Spot(), *(f"#{flight.pilot}.spot=18" for flight in home + foes))
        for flight in home:
            front.do(Leave(flight.pilot))
        front.land()
        assert (front.war.score, mission(front).verdict) == (0, "drawn")

    def test_a_squadron_does_not_turn_away_from_an_enemy_who_has_gone(self, front):
        home, foes = front.fly("hold")
        for flight in foes + home:
            front.do(Leave(flight.pilot))
        front.land()
        assert (front.war.score, mission(front).why) == (0, "Nobody fought.")

    def test_one_round_against_the_enemy_is_a_fight(self, front):
        home, foes = front.fly("hold")
        front.do(Engage(home[0].pilot, foes[0].pilot, 2_000))
        front.do(Round())
        for flight in home:
            front.do(Leave(flight.pilot, "recalled"))
        front.land()
        assert front.war.score == 2

    @pytest.mark.parametrize(("met", "score"), [([], 0), (["2xbf-109e"], 2)])
    def test_on_paper_whoever_was_met_was_fought(self, front, met, score):
        front.brief("hold")
        front.do(on_paper(front, enemy=met))
        assert front.war.score == score


def test_the_reason_follows_a_correction_and_the_gms_word(front):
    home, foes = front.fly("win-fight")
    for flight in foes:
        front.shoot_down(flight, by=home[0])
    front.land()
    correct(front, f"#{foes[0].aircraft}.flight=landed", f"#{foes[0].aircraft}.status=in-service")
    assert briefed(front, "Verdict") == "The enemy lost 1 aircraft, and we lost none."
    front.do(JudgeMission(1, "drawn", "it was a friend"))
    assert (front.war.score, mission(front).why) == (0, "It was so ruled (it was a friend).")


class TestWeather:
    @pytest.mark.parametrize("weather", ["blizzard", "hazy", "cloudless"])
    def test_it_is_refused_without_a_penalty_unless_it_is_listed(self, front, weather):
        with pytest.raises(Refused, match="no penalty to spot"):
            front.brief(weather=weather)
        with pytest.raises(Refused, match="no penalty to spot"):
            with_weather(Briefing("Patrol"), weather)
        with pytest.raises(Refused, match=r"line \d+: phases\[1\].weather"):
            theatre(ISLAND.replace("fog = 1", f"{weather} = 1"))

    def test_a_theatres_own_is_briefed_and_flown_with_its_penalty(self):
        front = Front(theatre(ISLAND.replace("fog =", "sand =") + "[visibility]\nsand = -5"))
        front.do(NextMission(), "gm.weather=3")
        assert briefed(front, "When").endswith("sand (−5 to spot)")
        front.do(FlyMission())
        assert sortie_or_latest(front.state).briefing.visibility == -5

    def test_a_mission_that_was_briefed_in_any_weather_can_be_edited_and_flown(self, front):
        under(2, front).brief(weather="drizzle")
        higher = replace(mission(front).tasking, height=20_000)
        under(3, front).do(EditMission(higher, (Force("JG 1", 2),), ()))
        front.do(FlyMission())
        assert sortie_or_latest(front.state).briefing.visibility == 0

    def test_the_penalty_follows_a_correction_of_it(self, front):
        front.fly(weather="haze")
        correct(front, "sortie.weather=fog")
        assert sortie_or_latest(front.state).briefing.visibility == -6


class TestDates:
    @pytest.mark.parametrize("date", ["1940-06-01", "1941-01-12"])
    def test_a_sortie_of_another_day_answers_only_with_a_reason(self, front, date):
        front.brief()
        answer = on_paper(front, date=date)
        with pytest.raises(Refused, match=f"dated {date}, but mission 1 was set for 1941-01-10"):
            front.do(answer)
        front.do(replace(answer, reason="we played it that day"))
        assert mission(front).date == date

    def test_a_sortie_that_the_enemy_led_does_not_answer_by_itself(self, front):
        _, foes = front.fly()
        front.land()
        front.brief()
        with pytest.raises(Refused, match="RAF was not on the home side"):
            front.do(on_paper(front, fly=[f"#{foes[0].pilot}:#{foes[0].aircraft}"]))

    @pytest.mark.parametrize(
        "settle", [lambda _: FlyMission(), lambda _: DeclineMission(), on_paper]
    )
    def test_a_waiting_mission_moves_with_the_days(self, front, settle):
        front.brief()
        front.do(Advance(3))
        assert briefed(front, "When").startswith("1941-01-13")
        front.do(settle(front))
        assert mission(front).date == "1941-01-13"


class TestWrecks:
    """A crew restores about 35 HP a day, and a replacement takes 3 days. There are 2 spares."""

    def wreck(self, front, *points):
        fleet = [front.state.get(Aircraft, id) for id in strength_of(front.state, "RAF").aircraft]
        for aircraft, lost in zip(fleet, points, strict=False):
            front.do(Damage(aircraft.id, "hp", "flak", points=lost))
            front.do(QueueRepairs((aircraft.id,)))
        return fleet

    @pytest.mark.parametrize(("revision", "status"), [(2, "in-service"), (3, "written-off")])
    def test_one_that_is_slower_to_mend_than_to_replace_goes(self, front, revision, status):
        wreck, holed, *_ = self.wreck(under(revision, front), 160, 60)
        front.do(Advance(4))
        assert (wreck.status, holed.status) == (status, "in-service")
        assert len(strength_of(front.state, "RAF").aircraft) == 4
        assert bool(front.state.get(RepairQueue).job_for(wreck.id)) == (revision == 2)

    def test_the_worst_go_while_there_are_spares(self, front):
        fleet = self.wreck(front, 160, 200, 180)
        front.do(Advance(1))
        assert [each.status for each in fleet[:3]] == ["in-service", "written-off", "written-off"]

    def test_one_is_mended_if_no_replacement_can_come_sooner(self, front):
        front.do(AdjustWar("test", damage={"the convoy": 2}))
        wreck, *_ = self.wreck(front, 160)
        front.do(Advance(1))
        assert wreck.status == "in-service"

    def test_the_gm_can_keep_one(self, front):
        wreck, *_ = self.wreck(front, 200)
        front.do(Advance(1))
        front.do(SetAircraftStatus(wreck.id, "in-service", "she is the colonel's"))
        front.do(Advance(1))
        assert wreck.status == "in-service"

    def test_one_goes_on_landing_and_comes_back_if_its_damage_is_corrected(self, front):
        (flight, *_), _ = front.fly()
        aircraft = front.state.get(Aircraft, flight.aircraft)
        front.do(Leave(flight.pilot))
        correct(front, f"#{aircraft.id}.hp=-60")
        front.land()
        assert aircraft.status == "written-off"
        correct(front, f"#{aircraft.id}.hp=50")
        assert aircraft.status == "in-service"
