"""The command in CONTRIBUTING.md, added to a copy of the source, reaches every front end."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
IMPORTS = "from msgspec.structs import replace\nfrom tracker.core.limits import Name\n"
TRIAL = """
import json
from tests.api.names import sources
from tests.docs.reference import reference
from tests.shell import Shell
from tests.web.club import Club

shell = Shell()
shell.run("init Trial")
shell.run("pilot add 'Ann Bell' --side RAF --player Alice")
shell.run("pilot callsign bell Tinker")
seen = {"typed": shell.json("pilot show tinker")["name"], "help": shell.run("pilot --help")}
with shell.campaign() as campaign:
    club = Club(campaign, shell)
    form = club.gm.get(f"pilot/{club.id('bell')}").follow("Give a callsign")
    form.press("Give a callsign", {"callsign": "Tailor"})
    seen |= {"form": form.text, "buttons": club.gm.get().buttons}
seen |= {"sent": shell.json("pilot show tailor")["name"], "ok": shell.json("verify")["ok"]}
seen["reference"] = reference()
seen["stale"] = [path.name for path, text in sources().items() if path.read_text("utf-8") != text]
print(json.dumps(seen))
"""


def test_one_class_in_one_file_is_a_whole_command(tmp_path):
    for folder in ("tracker", "migrations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    recipe = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    file, code = re.search(r"Add this to `(.*?)`:\n\n```python\n(.*?)```", recipe, re.S).groups()
    with (tmp_path / "tracker" / file).open("a", encoding="utf-8") as module:
        module.write(IMPORTS + code)

    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    environment.pop("TRACKER_CAMPAIGN", None)
    printed = subprocess.check_output([sys.executable, "-c", TRIAL], cwd=tmp_path, env=environment)

    seen = json.loads(printed)
    assert seen["typed"] == seen["sent"] == "Ann Bell"
    assert "Give a callsign, which the pilot then answers to." in seen["help"]
    assert "Give a callsign: Ann Bell" in seen["form"]
    assert "New callsign" in seen["form"]
    assert "Undo new callsign, by the GM" in seen["buttons"]
    assert "### `tracker pilot callsign WHO CALLSIGN`" in seen["reference"]
    assert seen["ok"]
    assert seen["stale"] == ["commands.py"]
