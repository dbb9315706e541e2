"""A ruling that changes how a flight ended, and the later play that still stands."""


def rule(shell, purpose, dice):
    rolls = (each for each in shell.json("log --last 400") if each["type"] == "DiceRolled")
    seq = next(each["seq"] for each in rolls if each["data"]["purpose"] == purpose)
    shell.run(f"dispute open {seq} --by Alice --reason misread")
    shell.run(f"dispute rule {seq} --dice {dice} --reason misread --yes")
    assert shell.json("verify")["ok"]
    return shell.run("report sortie 1 --format md -o -")


def test_a_pilot_who_is_ruled_dead_was_never_rescued_and_died_on_the_sorties_day(squadron):
    squadron.script(
        """
        sortie start Patrol --fly bell:K9942 --fly keller:W4 --over sea
        bail-out bell --dice bell.parachute=9
        sortie end --dice bell.rescue=5
        advance 9
        """
    )
    rule(squadron, "parachute", 18)
    logbook = squadron.run("pilot logbook bell")
    assert "picked up" not in logbook and "1940-07-10 killed" in logbook


def test_a_fall_that_is_ruled_to_have_come_earlier_is_told_once_as_true(airborne):
    airborne.script(
        """
        damage K9942 oil-leak --reason flak
        round --dice bell.oil=8
        bail-out bell --dice bell.parachute=9
        sortie end
        """
    )
    story = rule(airborne, "oil", 18)
    assert "What follows of Bell's Spitfire was played before the ruling" in story
    assert "(since overturned)" in story


def test_a_ruling_on_the_landing_moves_the_time_and_not_the_ammunition(squadron):
    squadron.script(
        """
        rules set way-home=on
        sortie start Patrol --fly bell:K9942 --fly keller:W4 --distance 30
        engage bell keller
        fire bell --dice bell.attack=16
        damage K9942 controls --reason flak
        damage K9942 oil-leak --reason flak
        sortie end --minutes 60 --dice bell.oil=5 --dice bell.landing=9
        """
    )
    left = f"Ammunition {2400 - 8 * 19:,}"
    assert left in squadron.run("report sortie 1 --format md -o -")
    assert left in rule(squadron, "landing", 18)
    book = squadron.json("pilot logbook bell")
    assert (book["minutes"], book["sorties"][0]["minutes"]) == (30, 30)


def test_a_hit_that_is_ruled_a_miss_sends_no_damaged_aircraft_home(squadron):
    squadron.script(
        """
        rules set way-home=on
        sortie start Patrol --fly bell:K9942 --fly keller:W4 --distance 60
        engage keller bell --range 100
        fire keller --dice keller.attack=13 --dice bell.dodge=15 --dice keller.location=10 \
            --dice keller.damage=18 --dice keller.component=6 --dice keller.occupant=12
        sortie end --dice bell.oil=5 --dice bell.oil=5
        """
    )
    assert "with an oil leak" in squadron.run("report sortie 1 --format md -o -")
    story = rule(squadron, "dodge", 3)
    assert "60 miles" in story and "damaged aircraft" not in story
