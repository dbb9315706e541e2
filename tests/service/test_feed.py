"""The board's feed puts each roll beside what it decided."""

from tracker.service.feed import turns_of
from tracker.service.viewer import Viewer


def test_the_dice_of_a_hit_on_the_canopy_stay_with_the_hit(airborne):
    dice = {"attack": 9, "location": 11, "damage": 20, "occupant": 18}
    typed = " ".join(f"--dice bell.{purpose}={total}" for purpose, total in dice.items())
    airborne.run(f"fire bell --half {typed} --dice keller.dodge=16")
    with airborne.campaign() as campaign:
        turn = turns_of(campaign.state(), Viewer("gm", None), campaign.events())[0]
    beside = {line.words: [roll.brief.split()[1] for roll in rolls] for line, rolls in turn.facts}
    (missed,) = (rolls for words, rolls in beside.items() if words.startswith("Nobody in W4"))
    (hit,) = (rolls for words, rolls in beside.items() if "W4's canopy" in words)
    assert (missed, hit[-2:]) == (["occupant"], ["location", "damage"])
