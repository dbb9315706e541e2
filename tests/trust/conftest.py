import random
from contextlib import chdir
from types import SimpleNamespace

import pytest

from tests.shell import transplant
from tests.trust.table import SETTING, Table


def repeatable(patch, seed):
    """The campaign is not seeded, since that would earn no credit, but its secrets repeat."""
    patch.setattr(
        "tracker.campaign.transaction.secrets",
        SimpleNamespace(token_bytes=random.Random(seed).randbytes),
    )


@pytest.fixture(scope="session")
def _table_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.delenv("TRACKER_CAMPAIGN", raising=False)
        repeatable(patch, "first")
        Table().script(SETTING)
    return folder / "campaign.db"


@pytest.fixture
def table(shell, _table_file):
    """Bell is on Keller's tail at 300 yards."""
    transplant(_table_file, "campaign.db")
    return Table()
