from tracker.squadron.model.pilot import Profile
from tracker.squadron.pilots.quality import with_quality

NEW = Profile("Otto Keller", "Luftwaffe", rank="Leutnant")


def test_a_regular_is_any_new_pilot():
    assert with_quality(NEW, "regular") == NEW


def test_one_flight_can_mix_qualities(shell):
    shell.script("init Trial\nsortie start Sweep --enemy bf-109e@Ace --enemy 2xbf-109e@green")
    assert [each["piloting"] for each in shell.json("pilot list")] == [13, 11, 11]


def test_an_unknown_quality_is_refused_with_the_choices(shell):
    shell.run("init Trial")
    assert "green, regular, veteran or ace" in shell.refused("sortie start A --enemy bf-109e@elite")
