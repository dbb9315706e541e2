"""Claims at the debrief, and whether the bombers got through."""

from fractions import Fraction

import pytest

from tests.squadron.station import Station
from tracker.core.errors import Refused
from tracker.core.event import evolve
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.squadron.model.raid import RaidJudged, raids_in
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.sorties.claims import JudgeClaim, MakeClaim
from tracker.squadron.sorties.flying import EndSortie
from tracker.squadron.sorties.raids import JudgeRaid


def section(**switches):
    station = Station(**switches).bell().keller()
    return station.add("vlk", "RAF", "spitfire-1").add("marsh", "RAF", "spitfire-1").take_off()


def hit(station, shooter, injury):
    """Given: a hit on Keller's body."""
    hp = station.aircraft("keller")["hp"] - injury
    evolve(
        station.state,
        AircraftHit(
            station.plane("keller"), station[shooter], ".303", "body", 3 * injury + 3, False, 3,
            "1/3", 0, injury, False, hp, 1,
        ),
    )  # fmt: skip
    return station


def victories(station):
    return [Fraction(station.pilot(name)["exact_victories"]) for name in ("bell", "vlk", "marsh")]


def claim(station, *names, outcome="destroyed"):
    sortie = numbered_sortie(station.state, 1).id
    pilots = tuple(station[name] for name in names)
    return station.when(MakeClaim(sortie, pilots, station.plane("keller"), outcome))


def judge(station, verdict, *names, outcome="destroyed", reason=None):
    pilots = tuple(station[name] for name in names)
    return station.when(JudgeClaim(station.claims[0].id, pilots, outcome, verdict, reason))


def test_three_who_share_a_victim_get_exactly_a_third_each():
    station = hit(hit(hit(section(), "bell", 5), "vlk", 9), "marsh", 1).shoot_down("keller")
    assert victories(station) == [Fraction(1, 3)] * 3


def test_by_a_switch_the_victory_goes_whole_to_whoever_did_most_harm():
    station = section(shared_victories="whole")
    hit(hit(station, "bell", 5), "vlk", 9).shoot_down("keller")
    assert victories(station) == [0, 1, 0]
    with pytest.raises(Refused, match="whole to one pilot"):
        judge(station, "confirmed", "bell", "vlk")


def test_however_a_claim_is_judged_its_victim_never_yields_more_than_one():
    station = hit(section(), "bell", 5).shoot_down("keller").when(EndSortie())
    half = Fraction(1, 2)
    assert victories(judge(station, "confirmed", "vlk", "marsh")) == [0, half, half]
    assert victories(judge(station, "denied", "vlk", "marsh")) == [0, 0, 0]
    assert victories(judge(station, "confirmed", "bell", outcome="probable")) == [0, 0, 0]
    assert victories(judge(station, "confirmed", "bell")) == [1, 0, 0]
    with pytest.raises(Refused, match="already"):
        claim(station, "vlk")
    with pytest.raises(Refused, match="twice"):
        judge(station, "confirmed", "vlk", "vlk")


def test_an_early_claim_becomes_the_victory_when_its_victim_goes_down():
    station = claim(hit(section(), "bell", 5), "vlk", outcome="damaged").shoot_down("keller")
    assert [(c.result, c.verdict) for c in station.claims] == [("destroyed", "confirmed")]
    assert victories(station) == [1, 0, 0]


@pytest.mark.parametrize(("injury", "result"), [(43, "damaged"), (44, "probable")])
def test_an_enemy_that_gets_home_hit_is_an_open_claim(injury, result):
    # A third of a Bf 109's 65 HP is 21 and a little.
    station = hit(section(), "bell", injury).when(EndSortie())
    assert [(c.result, c.verdict) for c in station.claims] == [(result, "open")]
    assert victories(station) == [0, 0, 0]


def test_a_victory_over_an_aircraft_that_got_home_takes_an_override():
    station = claim(section().when(EndSortie()), "bell")
    with pytest.raises(Refused, match="does not show"):
        judge(station, "confirmed", "bell")
    assert victories(judge(station, "confirmed", "bell", reason="wreck found")) == [1, 0, 0]


def test_nobody_claims_a_friend():
    with pytest.raises(Refused, match="own side"):
        claim(section(), "keller")


@pytest.fixture
def raid(station):
    for name in ("adler", "brandt", "dorn"):
        station.add(name, "Luftwaffe", "he-111h")
    return station.take_off(target="Chatham")


def test_a_raid_gets_through_if_half_of_its_bombers_do(raid):
    raid.damage("adler", "hp", points=51).shoot_down("dorn").when(EndSortie())  # 52 of 103 HP
    (verdict,) = raid.happened(RaidJudged)
    assert (verdict.got_through, verdict.target) == (True, "Chatham")
    assert verdict.bombed == (raid.plane("adler"), raid.plane("brandt"))
    assert (verdict.downed, verdict.escorts) == ((raid.plane("dorn"),), (raid.plane("keller"),))


def test_a_bomber_turns_back_at_half_its_hp_or_by_the_gms_word(raid):
    raid.damage("adler", "hp", points=52).when(EndSortie(turned_back=(raid.plane("dorn"),)))
    (verdict,) = raid.happened(RaidJudged)
    assert verdict.turned_back == (raid.plane("adler"), raid.plane("dorn"))
    assert not verdict.got_through


def test_the_gm_can_overrule_a_raids_verdict(raid):
    sortie = numbered_sortie(raid.when(EndSortie()).state, 1).id
    raid.when(JudgeRaid(sortie, False, "cloud over the target"))
    assert [each.got_through for each in raids_in(raid.state, sortie)] == [False]


def test_fighters_alone_make_no_raid(station):
    with pytest.raises(Refused, match="not a bomber"):
        station.take_off().when(EndSortie(turned_back=(station.plane("keller"),)))
    assert not station.when(EndSortie()).happened(RaidJudged)
