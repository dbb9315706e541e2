"""A short walk in each game. `python -m tests.walk` takes many more."""

import pytest

from tests.walk.walking import game_of, walk


@pytest.mark.parametrize("seed", range(4), ids=game_of)
def test_no_run_of_play_spoils_the_campaign_or_leaks(tmp_path, seed):
    typed = walk(tmp_path, seed, steps=45)
    assert sum("#" not in line for line in typed) > 30


def test_a_post_names_no_manoeuvre_that_was_advised_from_the_enemys_figures(tmp_path):
    assert walk(tmp_path, 53)
