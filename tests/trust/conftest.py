from contextlib import chdir

import pytest

from tests.shell import repeatable, transplant
from tests.trust.table import SETTING, Table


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
