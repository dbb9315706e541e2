"""One seeded walk across the features, with its checks."""

import random
from contextlib import chdir
from types import SimpleNamespace
from unittest.mock import patch

from tests.walk.checks import AmendmentWatch, SecretWatch, check_all
from tests.walk.mishaps import MISHAPS
from tests.walk.moves import MOVES, step
from tests.walk.table import GAMES, Table
from tracker.campaign import transaction

STEPS = 60


def game_of(seed):
    return list(GAMES)[seed % len(GAMES)]


def walk(folder, seed, steps=STEPS):
    """It goes on with the campaign in the folder, or begins one. Returns every line it typed."""
    table, watch, amendments = Table(seed, game_of(seed)), SecretWatch(), AmendmentWatch()
    # The campaign is not seeded, so that its secrets matter. They repeat all the same.
    secrets = SimpleNamespace(token_bytes=random.Random(f"secrets {seed}").randbytes)
    with chdir(folder), patch.object(transaction, "secrets", secrets):
        try:
            if not (folder / "campaign.db").exists():
                table.begin()
            for _ in range(steps):
                step(table, MOVES | MISHAPS)
                watch.look()
                amendments.look(table)
            check_all(table)
        except Exception as error:
            error.add_note("\n".join([f"The walk of seed {seed}:", *table.typed]))
            raise
    return table.typed
