"""Each correction of revision 2, beside what revision 1 gave. Keller has 65 HP, DR 3 and HT 10."""

import gzip
from pathlib import Path

import pytest

from tests.duel import Duel, book
from tests.games.dogfight.test_hits import STALEMATE, hit, injuries
from tracker import api
from tracker.core import state
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.damage.occupants import OccupantsMissed
from tracker.games.dogfight.rules.design import design_from
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.standing.orders import Orders, SetStandingOrders
from tracker.games.dogfight.rules.workshop import Repair
from tracker.squadron.sorties.flying import Assignment, JoinSortie

LEVEL = {"bell.tactics": 12, "keller.tactics": 12}
CANOPY, BODY, ARM = 11, 9, 1


def under(revision, duel):
    duel.state.revision = revision
    return duel


@pytest.mark.parametrize(
    ("revision", "how", "status"), [(1, "broke up", "lost"), (2, "force-landed", "in-service")]
)
def test_a_failed_roll_at_0_hp_disables_the_aircraft(revision, how, status):
    duel = under(revision, Duel().start()).damage("keller", "hp", points=65)
    dice = {"keller.airframe": 11, "keller.landing": 12 + 2, "keller.parachute": 9}
    duel.when(Round(), STALEMATE | dice)
    assert (duel.flight("keller").out_how, duel.aircraft("keller")["status"]) == (how, status)


def test_a_pilot_with_orders_to_jump_abandons_a_disabled_aircraft():
    duel = Duel().start().damage("keller", "hp", points=65)
    duel.when(SetStandingOrders(duel["keller"], Orders(bail_out="always")))
    duel.when(Round(), STALEMATE | {"keller.airframe": 11, "keller.parachute": 9})
    flight = duel.flight("keller")
    assert (flight.bailed_out, flight.lost_to) == ([duel["keller"]], "airframe")


@pytest.mark.parametrize(("revision", "injury"), [(1, (20 - 2) // 3), (2, 0)])
def test_a_canopy_hit_strikes_the_occupant_instead(revision, injury):
    duel = under(revision, Duel().start())
    hit(duel, location=[CANOPY], damage=[18], occupant=6, wound_location=ARM, wound=2)
    assert (injuries(duel), duel.aircraft("keller")["hp"]) == ([injury], 65 - injury)
    assert duel.pilot("keller")["hp"] == 10 - 2 * 3 // 2


def test_a_canopy_hit_that_finds_nobody_hurts_the_airframe():
    duel = hit(Duel().start(), location=[CANOPY], damage=[18], occupant=7)
    assert injuries(duel) == [(20 - 2) // 3]


def test_by_the_book_the_occupant_takes_the_whole_bullet():
    duel = Duel("prose").start()
    hit(duel, location=[CANOPY], damage=[8], occupant=6, wound_location=ARM, knockdown=9)
    assert duel.pilot("keller")["hp"] == 10 - (8 + 2 - 2)


@pytest.mark.parametrize(("revision", "move", "speed"), [(1, 11, 357), (2, 10, 357), (2, 11, 178)])
def test_a_body_hit_over_half_hp_may_halve_the_speed(revision, move, speed):
    duel = under(revision, Duel().keller({"hp": 20}).start())
    # (34 + 2 − DR 3) / 3 is 11, which is over half of 20.
    hit(duel, location=[BODY], damage=[34], fire=9, move=move)
    assert duel.aircraft("keller")["speed"] == speed


def test_the_speed_comes_back_with_the_last_hit_point():
    duel = hit(Duel().keller({"hp": 20}).start(), location=[BODY], damage=[34], fire=9, move=11)
    aircraft = duel.flight("keller").aircraft
    duel.when(Repair(aircraft, "hp", points=10, reason="testing"))
    assert duel.aircraft("keller")["speed"] == 357 // 2
    duel.when(Repair(aircraft, "hp", points=1, reason="testing"))
    assert duel.aircraft("keller")["speed"] == 357


@pytest.mark.parametrize(("revision", "needed"), [(1, 6), (2, 8)])
def test_the_occupant_of_a_small_aircraft_is_easier_to_hit(revision, needed):
    duel = hit(under(revision, Duel().keller({"size": 3}).start()), occupant=9)
    assert duel.happened(OccupantsMissed)[0].needed == needed


def pull_g(revision, fp, total, **dice):
    """Keller needs HT 11 + 2, and loses half of what he fails by, rounding up."""
    duel = under(revision, Duel(g_forces="on").keller(fp=fp, hp=20).start())
    typed = {"bell.g-force": 8, "keller.g-force": total, "keller.piloting": 9, **LEVEL}
    return duel.when(Round(), typed | {f"keller.{key}": roll for key, roll in dice.items()})


@pytest.mark.parametrize(("revision", "hp"), [(1, 20), (2, 19)])
def test_fatigue_below_0_costs_hit_points(revision, hp):
    duel = under(revision, Duel(g_forces="on").keller(fp=3, hp=20).start())
    for _ in range(2):
        dice = {"bell.g-force": 8, "keller.g-force": 16, "keller.will": 10}
        duel.when(Round(), STALEMATE | dice)
    assert duel.pilot("keller")["hp"] == hp


@pytest.mark.parametrize(
    ("revision", "will", "acts"), [(1, 11, True), (2, 10, True), (2, 11, False)]
)
def test_at_0_fp_acting_takes_a_will_roll(revision, will, acts):
    assert bool(pull_g(revision, 2, 16, will=will).rolls("keller.piloting")) == acts


@pytest.mark.parametrize(("revision", "fate"), [(1, ""), (2, "pilot unconscious")])
def test_at_minus_his_fp_a_pilot_passes_out(revision, fate):
    assert pull_g(revision, 1, 16).flight("keller").out_how == fate


def test_the_heavy_cannon_have_shells():
    assert design_from(book(), "bf-109f").guns[1].weapon.follow_up == "2d"
    assert book()["gun"]["hispano"]["follow_up"] == "2d-1"
    duel = Duel().bell(type="bf-109f").start(200)
    # 7d × 2 showing 10 is 20: (20 − DR 3) / 2, and the shell's 7.
    assert injuries(hit(duel, guns="151", damage=[10, 7])) == [17 // 2 + 7]


@pytest.mark.parametrize(("revision", "rounds"), [(1, 3), (2, 9)])
def test_a_new_fuel_leak_rolls_afresh_after_one_was_mended(revision, rounds):
    duel = under(revision, Duel().start()).damage("keller", "fuel-leak", {"keller.fuel": 3})
    duel.when(Repair(duel.flight("keller").aircraft, "fuel-leak", reason="self-sealing"))
    duel.damage("keller", "fuel-leak", {"keller.fuel": 9})
    assert duel.aircraft("keller")["fuel_rounds_left"] == rounds


def short_of_fuel(revision):
    duel = under(revision, Duel().start()).damage("keller", "fuel-leak", {"keller.fuel": 2})
    for _ in range(3):
        duel.when(Round(), STALEMATE)
    return duel, (Assignment(duel.flight("keller").aircraft, (duel["keller"],)),)


def test_one_who_left_short_of_fuel_comes_back_only_by_the_gms_word():
    duel, flights = short_of_fuel(2)
    with pytest.raises(Refused, match="must return to base"):
        duel.when(JoinSortie(flights))
    assert duel.when(JoinSortie(flights, "a drop tank")).flight("keller").flying
    duel, flights = short_of_fuel(1)
    assert duel.when(JoinSortie(flights)).flight("keller").flying


def test_the_component_table_can_be_switched_off():
    duel = hit(Duel(component_roll="off").start(), component=6)
    assert (injuries(duel), duel.aircraft("keller")["defects"]) == ([(22 - 3) // 3], [])


@pytest.mark.parametrize(
    ("revision", "order", "tries", "pilot"),
    [(1, "best", 4, "killed"), (2, "best", 2, "active"), (2, "never", 4, "killed")],
)
def test_a_diving_pilot_jumps_in_time(revision, order, tries, pilot):
    """Each failure costs 183 yards: from 2,000 feet to 1,451, 902, 353 and the ground."""
    duel = under(revision, Duel(hazards="on").bell(piloting=9).take_off(height=2_000))
    duel.when(Engage(duel["bell"], duel["keller"], 200))
    duel.when(SetStandingOrders(duel["bell"], Orders(half_rate=True, bail_out=order)))
    dice = {"bell.piloting": 15, "keller.piloting": 15, "bell.recovery": [9] * 4}
    duel.when(Round(), LEVEL | dice | {"bell.parachute": 9})
    assert (len(duel.rolls("bell.recovery")), duel.pilot("bell")["status"]) == (tries, pilot)


def test_an_old_command_is_verified_and_supposed_by_the_rules_of_its_day(shell, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(state, "REVISION", 1)
        shell.script(
            """
            init Old --seed old
            pilot add Bell --side RAF
            aircraft add K1 --type spitfire-1 --side RAF
            sortie start Patrol --fly bell:K1
            damage K1 hp --points 66 --reason flak
            """
        )
        old = shell.rolls("round --dice bell.airframe=10", "airframe")
    shell.run("round --dice bell.airframe=11 --dice bell.landing=9")
    first, second = (each["seq"] for each in shell.json("log --purpose airframe"))
    assert (len(old), shell.json("verify")["ok"]) == (1, True)
    assert "broke up" in shell.run(f"what-if {first} --dice 11 --extra bell.parachute=9")
    assert "is disabled" in shell.run(f"what-if {second} --dice 12 --full")


def test_fourteen_sorties_flown_by_the_release_are_wholly_judged_again(tmp_path):
    """They have hazards, G-forces, small aircraft, heavy cannon and both kinds of lethality."""
    packed = Path(__file__).with_name("revision-1.jsonl.gz")
    log = tmp_path / "log.jsonl"
    log.write_bytes(gzip.decompress(packed.read_bytes()))
    verdict = api.verify_log(log)
    assert (verdict.fault, verdict.head.seq) == (None, len(log.read_bytes().splitlines()))
