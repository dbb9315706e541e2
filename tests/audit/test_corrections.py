"""The GM corrects anything, and play goes on."""

import random
from contextlib import suppress

import pytest

from tests.random_play import random_campaign
from tracker.campaign.auditing import verify_campaign
from tracker.core.errors import Refused
from tracker.core.orders import Pending
from tracker.core.remedy import Draft
from tracker.core.sandbox import Sandbox
from tracker.service.options import next_steps
from tracker.squadron.corrections.correcting import Amendment, Correct
from tracker.squadron.corrections.fields import figures_of
from tracker.squadron.model.sortie import current_sortie

DIRTSIDE = """
    pilot add Vega --side Blue
    pilot add Orlov --side Red
    aircraft add Hawk --system dirtside --side Blue --set ecm=basic
    aircraft add Kite --system dirtside --side Red
    sortie start Sweep --system dirtside --fly vega:Hawk --fly orlov:Kite
"""
FIRE_AND_DICE = """
    pilot add Vega --side Blue
    pilot add Orlov --side Red
    aircraft add Hawk --system fire-and-dice --side Blue --set weapons=2d6 --set duck=d12
    aircraft add Kite --system fire-and-dice --side Red --set weapons=2d6 --set duck=d8
    sortie start Raid --system fire-and-dice --fly vega:Hawk --fly orlov:Kite
"""


def correct(shell, amendments):
    return shell.json(f"correct {amendments} --reason mistake --yes")["result"]


def other_values(held):
    allowed = held.figure.allowed(held.spot)
    if isinstance(allowed, range):
        values = [allowed[-1], *allowed[:2]]
    else:
        values = [] if isinstance(allowed, str) else allowed
    return [value for value in dict.fromkeys(values) if value != held.value]


@pytest.mark.parametrize(
    ("amendments", "expected"),
    [
        ("W4.hp=−3", {"hp": -3}),
        ("W4.controls=2 W4.instruments=1", {"handling": 0, "instrument_penalty": -1}),
        ("W4.radio=1", {"radio_works": False}),
        ("W4.oil-leak=none", {"oil_rounds": None}),
        ("W4.oil-rounds=4 W4.engine=stalled", {"oil_rounds": 4, "engines": ["stalled"]}),
        ("W4.fuel-leak=1 W4.fuel-rounds=3", {"fuel_leak": True, "fuel_rounds_left": 3}),
        ("W4.throttled=yes", {"speed": 178}),
        ("W4.design-handling=1", {"handling": 1}),
    ],
)
def test_an_aircraft_is_corrected_in_flight(holed, amendments, expected):
    correct(holed, amendments)
    sheet = holed.json("aircraft show W4")
    assert {key: sheet[key] for key in expected} == expected


def test_ammunition_is_shared_by_the_size_of_the_belts(holed):
    correct(holed, "W4.ammunition=1060")
    assert [gun["rounds"] for gun in holed.json("aircraft show W4")["guns"]] == [1000, 60]


def test_a_wound_is_given_and_taken_away(holed):
    correct(holed, "keller.hp=4")
    wound = holed.json("log --last 1")[0]["seq"]
    assert holed.json("pilot show keller")["hp"] == 4
    correct(holed, f"keller.wound-{wound}=0")
    keller = holed.json("pilot show keller")
    assert (keller["hp"], keller["status"]) == (10, "active")


def test_a_range_and_a_shot_are_given_back(holed):
    correct(holed, "bell.range=50 bell.fired=no")
    assert "from 50 yards" in holed.run("fire bell")


def test_a_death_in_flight_must_take_the_aircraft_out_too(holed):
    assert "W4.flight=downed" in holed.refused("correct keller.status=dead --reason x --yes")
    result = correct(holed, "keller.status=dead W4.flight=downed")
    assert "W4.status=lost" in result["conflicts"][0]
    assert holed.json("status")["pairings"] == []


def test_a_death_and_a_loss_are_taken_back_in_mid_sortie_and_the_fight_goes_on(holed):
    holed.run("round --dice keller.oil=18 --dice keller.parachute=18")
    assert holed.json("pilot show keller")["status"] == "killed"
    result = correct(
        holed, "keller.status=alive W4.status=in-service W4.flight=flying W4.engine=running"
    )
    assert "W4.victors=none" in result["conflicts"][0]
    assert correct(holed, "W4.victors=none")["conflicts"] == []
    assert len(holed.json("status")["pairings"]) == 1
    assert holed.json("pilot show bell")["victories"] == 0
    holed.script("round\nsortie end\nverify")


def test_victories_can_exceed_the_claims_and_never_fall_short_of_them(burnt):
    changes = correct(burnt, "'bell.victories=3 1/2' bell.sorties=40")["changes"]
    assert [(each["before"], each["after"]) for each in changes] == [(1, 3.5), (1, 40)]
    bell = burnt.json("pilot show bell")
    assert (bell["victories"], bell["sorties"]) == (3.5, 40)
    assert "W4.victors=none" in burnt.refused("correct bell.victories=0 --reason x --yes")


def test_an_older_sortie_and_the_calendar_are_corrected(burnt):
    burnt.script("sortie start Later --fly bell:K9942\nsortie end")
    result = correct(burnt, "K9942.flight=downed K9942.status=lost sortie.weather=fog --sortie 1")
    assert "K9942 would be lost, but has flown since, in sortie 2." in result["conflicts"]
    assert "fog" in burnt.run("correct sortie --sortie 1")
    assert "fog" not in burnt.run("correct sortie")
    correct(burnt, "campaign.date=1940-07-01")
    assert "1940-07-01" in burnt.run("sortie start Earlier --fly bell:K9942 --reason x")
    assert "did not fly" in burnt.refused("correct W4.flight=landed --sortie 2 --reason x")


@pytest.mark.parametrize(
    "amendment",
    [
        "W4.hp=66", "W4.hp=many", "W4.hp=", "W4.hp=55", "W4.hitpoints=3", "W4.fuel-leak=1",
        "W4.status=lost", "W4.design-hp=20", "W4.victors=keller", "W4.defect-3=none", "nobody.hp=3",
        "bell.victories=1/0", "bell.conscious=no", "campaign.date=soon", "sortie.time=noon",
        "W4.hp=99999999999999999999999", "W4 bell",
    ],
)  # fmt: skip
def test_a_bad_correction_is_refused(holed, amendment):
    holed.refused(f"correct {amendment} --reason x --yes")


def test_a_correction_needs_a_reason(holed):
    assert "--reason" in holed.refused("correct W4.hp=3 --yes")


@pytest.mark.parametrize(
    "script", ["status", DIRTSIDE, FIRE_AND_DICE], ids=["dogfight", "ds", "fd"]
)
def test_every_figure_takes_its_value_and_every_step_can_still_be_taken(holed, script):
    holed.script(script if script == "status" else "sortie end" + script)
    corrected, refused = set(), set()
    with holed.campaign() as campaign:
        state = campaign.state()
        sortie = current_sortie(state)
        flight = sortie.flights[-1]
        for owner in flight.aircraft, flight.pilot, "sortie":
            for key, held in figures_of(state, owner, sortie.id).items():
                for value in other_values(held):
                    table = Sandbox(state)
                    try:
                        table.execute(Correct((Amendment(owner, key, value, sortie.id),), "why"))
                    except Refused:
                        refused.add(key)
                        continue
                    corrected.add(key)
                    now = figures_of(table.state, owner, sortie.id).get(key)
                    assert now.value == value if now else value == "none"
                    for step in next_steps(table.state):
                        assert isinstance(step.command, Draft) or Sandbox(table.state).execute(
                            step.command
                        )
    # These need another figure to change with them.
    assert refused - corrected <= {"status", "conscious", "fuel-leak"}
    assert len(corrected) > 20


def test_the_other_systems_figures_are_corrected_by_name(holed):
    holed.script("sortie end" + DIRTSIDE)
    changes = correct(holed, "Hawk.ecm=superior Kite.damaged=yes")["changes"]
    assert [(each["before"], each["after"]) for each in changes] == [
        ("basic", "superior"), ("no", "yes"),
    ]  # fmt: skip
    assert "d10" in holed.run("dirtside dogfight vega orlov")
    assert holed.json("verify")["ok"]


@pytest.mark.parametrize("seed", range(2))
def test_random_corrections_amid_random_play_leave_a_log_that_verifies(tmp_path, seed):
    chance, made = random.Random(seed), []

    def meddle(table):
        sortie = current_sortie(table.state)
        if sortie and not table.state.get(Pending).declaration and chance.random() < 0.6:
            flight = chance.choice(sortie.flights)
            owner = chance.choice([flight.aircraft, flight.pilot])
            held = chance.choice(list(figures_of(table.state, owner, sortie.id).values()))
            if values := other_values(held):
                with suppress(Refused):
                    amendment = Amendment(owner, held.key, chance.choice(values), sortie.id)
                    made.append(table.execute(Correct((amendment,), "why")))

    with random_campaign(tmp_path / "c.db", seed, 60, meddle) as campaign:
        assert verify_campaign(campaign).fault is None
    assert len(made) > 10


def test_a_fire_and_dice_loss_is_explained_and_taken_back_by_other_dice(holed):
    holed.script("sortie end" + FIRE_AND_DICE)
    holed.run(
        "fire-and-dice engage vega orlov --dice vega.weapons=6,6 --dice orlov.duck=1"
        " --dice orlov.weapons=1,1 --dice vega.duck=12"
    )
    duck = holed.json("explain --pilot orlov --purpose duck")
    assert any("Kite is lost" in each["words"] for each in duck["consequences"])
    holed.run(f"dispute open {duck['seq']} --reason misread")
    holed.run(f"dispute rule {duck['seq']} --dice 7 --reason misread --yes")
    assert holed.json("aircraft show Kite")["status"] == "in-service"
    assert holed.json("pilot show vega")["victories"] == 0
    holed.script("sortie end\nverify")
