"""A short walk in each game, the dogfight's in a war. `python -m tests.walk` takes many more."""

import pytest

from tests.walk.walking import game_of, walk


@pytest.mark.parametrize("seed", range(1, 4), ids=game_of)
def test_no_run_of_play_spoils_the_campaign_or_leaks(tmp_path, seed):
    typed = walk(tmp_path, seed, steps=45)
    assert sum("#" not in line for line in typed) > 30
