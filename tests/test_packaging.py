import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


def test_the_demo_runs_outside_the_checkout_from_a_wheel_built_from_the_sdist(tmp_path):
    # With no target named, `build` makes the sdist first and the wheel from that.
    root = Path(__file__).parents[1]
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, root]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    def python(*words):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output(
            [sys.executable, *words], cwd=tmp_path, env=environment, text=True
        )

    assert python("-c", "import tracker; print(tracker.__file__)").startswith(str(site))
    assert "Sortie 1" in python("-m", "tracker", "demo", "--sorties", "1")
    assert list((tmp_path / "demo" / "exports").rglob("*.html"))
