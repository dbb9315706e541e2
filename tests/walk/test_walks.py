"""A short walk through a war. `python -m tests.walk` takes many more, in every game."""

from tests.walk.walking import game_of, walk

SEED = 1


def test_no_run_of_play_spoils_the_campaign_or_leaks(tmp_path):
    assert game_of(SEED) == "war"
    typed = walk(tmp_path, SEED, steps=45)
    assert sum("#" not in line for line in typed) > 30
