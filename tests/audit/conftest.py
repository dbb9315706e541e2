from contextlib import chdir

import pytest

from tests.audit.forgery import lines_of
from tests.shell import Shell, repeatable, transplant

ROSTER = """
    pilot add "Ann Bell" --side RAF --piloting 13 --tactics 12 --gunner 13 --per 12
    pilot add "Max Keller" --side Luftwaffe
    aircraft add K9942 --type spitfire-1 --side RAF
    aircraft add W4 --type bf-109e --side Luftwaffe
    sortie start "Convoy patrol" --fly bell:K9942 --fly keller:W4
    engage bell keller --range 200
"""
# Skill 14 and a 12 are two hits, of (20 − 3) / 3 = 5 injury each. The component is an oil leak.
BURST = (
    "fire bell --dice bell.attack=12 --dice keller.dodge=14 --dice bell.component=6"
    " --dice bell.location=10 --dice bell.damage=18 --dice bell.location=10 --dice bell.damage=18"
    " --dice bell.occupant=12"
)


def _played(folder, script):
    with chdir(folder):
        Shell().script(script)
    return folder / "campaign.db"


@pytest.fixture(scope="session")
def _holed_file(tmp_path_factory):
    script = f"init Summer --date 1940-07-10 --seed audit --set way-home=off{ROSTER}{BURST}"
    return _played(tmp_path_factory.mktemp("holed"), script)


@pytest.fixture
def holed(shell, _holed_file):
    """Bell has just hit Keller's W4 twice, which has 55 HP left and an oil leak."""
    transplant(_holed_file, "campaign.db")
    return shell


@pytest.fixture
def burnt(holed):
    """Three rounds later the leak has set W4 on fire, and the sortie is over."""
    holed.prepare(
        """
        round --dice keller.oil=8
        round --dice keller.oil=8
        round --dice keller.oil=18 --dice keller.parachute=9
        sortie end
        """
    )
    return holed


@pytest.fixture
def seq_of():
    """The number of the latest roll for a purpose."""
    return lambda shell, purpose: shell.json(f"log --purpose {purpose} --last 1")[0]["seq"]


@pytest.fixture(scope="session")
def _sealed_file(tmp_path_factory):
    """With no seed: a sortie that is revealed, and two rolls after it that are not."""
    script = f"""init Summer --date 1940-07-10 --set way-home=off{ROSTER}dice mix "tally-ho"
        roll 3d6 --for bell --against 12 --mod bell.roll=-1:cloud
        roll 3d6 --for bell --against 12
        undo
        roll 3d6 --for bell --against 12
        round --dice bell.piloting=4 --dice keller.piloting=16
        sortie end
        roll 3d6 --for keller
        roll 2d6 --for keller"""
    with pytest.MonkeyPatch.context() as patch:
        repeatable(patch, "sealed")
        return _played(tmp_path_factory.mktemp("sealed"), script)


@pytest.fixture
def sealed(shell, _sealed_file):
    transplant(_sealed_file, "campaign.db")
    return shell


@pytest.fixture(scope="session")
def _sealed_lines(_sealed_file):
    with chdir(_sealed_file.parent):
        return tuple(lines_of(Shell()))


@pytest.fixture
def log(_sealed_lines):
    return list(_sealed_lines)
