"""A new kind of defect takes one row of the table, and nothing else."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
# The kinds are fixed when the events are defined, so the row is added in a process of its own.
WITH_A_SEVENTH_ROW = """
import sys
sys.path.insert(0, sys.argv[1])
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS, Component

COMPONENTS["hydraulics"] = Component(
    words="a burst hydraulic line", told_as=("bursting a hydraulic line",), drawn_at="body"
)
from tests.shell import Shell

print(Shell().script(sys.stdin.read()))
"""
SORTIE = """
init Summer --date 1940-07-10 --seed seventh
pilot add Bell --side RAF --gunner 13
pilot add Keller --side Luftwaffe
aircraft add K9942 --type spitfire-1 --side RAF
aircraft add W4 --type bf-109e --side Luftwaffe
sortie start Patrol --fly bell:K9942 --fly keller:W4
engage bell keller --range 100
fire bell --reason testing {dice}
damage K9942 hydraulics --reason flak
sortie end
report sortie -o ours.html --side RAF
report sortie -o all.html --gm
correct W4.hydraulics=2 --reason miscounted --yes
repair W4 hydraulics
verify
"""
DICE = ("bell.attack=4", "keller.dodge=16", "bell.location=9", "bell.damage=20", "bell.component=7")


def test_a_seventh_kind_is_rolled_reported_corrected_repaired_and_verified(tmp_path, shell):
    played = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", WITH_A_SEVENTH_ROW, ROOT],
        input=SORTIE.format(dice=" ".join(f"--dice {each}" for each in DICE)),
        capture_output=True,
        encoding="utf-8",
    )
    assert played.returncode == 0, played.stderr
    assert "Bell Component 1d7, rolled 7" in played.stdout
    assert "W4 is repaired: a burst hydraulic line" in played.stdout
    assert "bursting a hydraulic line" in (tmp_path / "all.html").read_text("utf-8")
    assert "bursting a hydraulic line" not in (tmp_path / "ours.html").read_text("utf-8")
