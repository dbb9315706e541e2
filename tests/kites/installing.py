"""Installing one more game for the length of a test."""

import gc
from contextlib import contextmanager
from unittest.mock import patch

from tracker import installed
from tracker.core.registry import Registry


@contextmanager
def extra_game(name):
    """It is named as in `tracker.installed`."""
    _empty_the_registries()
    try:
        with patch.object(installed, "GAMES", (*installed.GAMES, name)):
            yield
    finally:
        _empty_the_registries()


def _empty_the_registries():
    for each in gc.get_referrers(Registry):
        if type(each) is Registry:
            vars(each).pop("data", None)
