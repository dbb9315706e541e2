import gc
import os
import random
import secrets
import tempfile
import uuid
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.compiling import compiled_once, migrated_once
from tests.duel import Duel
from tests.shell import Shell
from tracker.campaign import transaction
from tracker.campaign.backups import making
from tracker.store import soundness

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# As the command line does: nearly all that is allocated at first is modules, which are no garbage.
gc.set_threshold(200_000, 10, 10)
_MEMORY = "/dev/shm"
# The folders whose tests are about something else than keeping the campaign safe.
_WITHOUT_UPKEEP = {
    "audit", "gamelib", "games", "importers", "odds", "reports", "service", "squadron", "trust",
    "views", "war", "web",
}  # fmt: skip


def pytest_configure():
    """Work in memory where there is room, since every command waits for the disk several times."""
    if "TMPDIR" not in os.environ and os.access(_MEMORY, os.W_OK):
        system = os.statvfs(_MEMORY)
        if system.f_bavail * system.f_frsize > 2**32 and not system.f_flag & os.ST_NOEXEC:
            tempfile.tempdir = os.environ["TMPDIR"] = _MEMORY


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames or "postgres" in item.nodeid.partition("::")[2]:
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Spare a test and its fixtures the backups and the look for damage that follow a commit."""
    folder = item.path.relative_to(Path(__file__).parent).parts[0]
    with pytest.MonkeyPatch.context() as patch:
        if folder in _WITHOUT_UPKEEP and not item.get_closest_marker("upkeep"):
            patch.setattr(making, "follow", lambda *_: [])
            patch.setattr(soundness, "glance", lambda _: None)
        return (yield)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a browser, a server or the disk."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session", autouse=True)
def compiled_and_migrated_once():
    with compiled_once(), migrated_once():
        yield


@pytest.fixture(autouse=True)
def secrets_by_test(request, monkeypatch):
    """Even an unseeded campaign rolls the same dice in every run of a test, so none fails by luck.

    A forked process draws real secrets, or it would draw the same as its siblings.
    """
    seeded, process = random.Random(request.node.nodeid), os.getpid()

    def token_bytes(count):
        return seeded.randbytes(count) if os.getpid() == process else secrets.token_bytes(count)

    monkeypatch.setattr(transaction, "secrets", SimpleNamespace(token_bytes=token_bytes))


@pytest.fixture(scope="session", autouse=True)
def a_home_of_its_own(tmp_path_factory):
    """What tracker keeps for the user goes where the tests' other files go."""
    os.environ["XDG_DATA_HOME"] = str(home := tmp_path_factory.mktemp("home"))
    return home


@pytest.fixture(autouse=True)
def nothing_kept_from_other_tests(a_home_of_its_own, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(a_home_of_its_own / uuid.uuid4().hex))


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    for variable in ("TRACKER_CAMPAIGN", "TRACKER_CATALOGUE"):
        monkeypatch.delenv(variable, raising=False)
    return Shell()


@pytest.fixture
def squadron(shell):
    """A seeded campaign with Bell and a Spitfire, and Keller and a Bf 109, on the ground.

    As in the rule text, leaving the fight is safe.
    """
    shell.prepare(
        """
        init "Summer 1940" --date 1940-07-10 --seed tests --set way-home=off
        pilot add "Ann Bell" --side RAF --piloting 13 --tactics 12 --gunner 13 --per 12
        pilot add "Max Keller" --side Luftwaffe
        aircraft add K9942 --type spitfire-1 --side RAF
        aircraft add W4 --type bf-109e --side Luftwaffe
        """,
    )
    return shell


@pytest.fixture
def airborne(squadron):
    """The same two in a sortie, with Bell on Keller's tail at 500 yards."""
    squadron.prepare(
        """
        sortie start "Convoy patrol" --fly bell:K9942 --fly keller:W4
        engage bell keller
        """
    )
    return squadron


@pytest.fixture
def duel():
    """The rules alone, in memory, with Bell on Keller's tail at 500 yards."""
    return Duel().start()
