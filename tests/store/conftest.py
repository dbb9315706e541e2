import os
import shutil
from contextlib import ExitStack
from itertools import count

import pytest

from tests.store.server import NoServer, own_server
from tracker.store import schema


@pytest.fixture(scope="session")
def running_server():
    with ExitStack() as stack:
        try:
            server = stack.enter_context(own_server())
        except NoServer as reason:
            (pytest.fail if "CI" in os.environ else pytest.skip)(str(reason))
        yield server


@pytest.fixture
def server(running_server):
    yield running_server
    running_server.drop_databases()


@pytest.fixture(params=["sqlite", "postgres"])
def places(request, tmp_path, monkeypatch):
    """Gives a new place for a campaign each time. A test that uses it runs on both databases."""
    monkeypatch.chdir(tmp_path)
    if request.param == "postgres":
        return request.getfixturevalue("server").new_url
    numbers = count(1)
    return lambda: str(tmp_path / f"campaign-{next(numbers)}.db")


@pytest.fixture
def place(places):
    return places()


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it with the body of a migration, and from then on the tool has that revision too."""
    config = schema.alembic_config()
    folder = tmp_path / "migrations"
    shutil.copytree(config.get_main_option("script_location"), folder)
    config.set_main_option("script_location", str(folder))
    released = schema.REVISIONS
    revision = f"{int(released[-1]) + 1:04}"

    def release(*statements):
        body = "".join(f"    {statement}\n" for statement in statements)
        (folder / "versions" / "next.py").write_text(
            "import os\nimport sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = {revision!r}, {released[-1]!r}\n"
            f"def upgrade():\n{body}"
        )
        monkeypatch.setattr(schema, "alembic_config", lambda: config)
        monkeypatch.setattr(schema, "REVISIONS", (*released, revision))
        return revision

    return release
