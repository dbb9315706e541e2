"""Bad input gets one clear sentence, and nothing is written."""

import os
import sqlite3
import tempfile
from contextlib import chdir, closing, contextmanager
from pathlib import Path

import pytest

from tests.shell import transplant


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("fire nobody", "choose from Max Keller (#9) and Ann Bell (#7)"),
        ("fire keller", "only the Attacker fires"),
        ("round --dice bell.piloting=7,1,1", "a d6 has no 7"),
        ("round --dice keller.oil=19", "cannot total 19"),
        ("round --dice bell.piloting=3,3", "not 2 dice"),
        ("round --dice bell.piloting=three", "is not dice"),
        ("round --dice bell.pilotting=9", "did you mean piloting?"),
        ("round --dice bell=9", "WHO.PURPOSE=VALUE"),
        ("round --mod bell.piloting=a:b", "not a whole number"),
        ("round --mod bell.piloting=5000:b", "at most 1000"),
        ("round --reroll", "needs a reason"),
        ("round --reason cocked", "only with --reroll"),
        pytest.param(f"rules set {'x' * 5000}=on", "x… choose from", id="a long switch"),
        ("roll 1000000d6", "1 to 100 dice"),
        ("roll 3d6 --against 99999999999999999999999999", "against"),
        ("engage bell bell", "name an opponent"),
        ("engage bell keller --range -5", "range must be at least 0"),
        ("position", "already begun"),
        ("sortie start Again --fly bell:K9942", "still under way"),
        ("sortie join --fly bell:W4", "already on this sortie"),
        ("sortie join --fly bell:", "PILOT:AIRCRAFT"),
        ("sortie join --fly bell", "no aircraft ready"),
        ("sortie join --enemy 500xbf-109e", "1 to 100"),
        ("sortie join --enemy spitfire", "--enemy-side"),
        ("pilot add 'ann  BELL' --side RAF", "already a pilot called Ann Bell"),
        ("pilot add gm --side RAF", "another name"),
        ("pilot add ' ' --side RAF", "must not be blank"),
        ("pilot add 'Red\x1b[31m' --side RAF", "control characters"),
        (f"pilot add {'x' * 101} --side RAF", "at most 100 characters"),
        ("pilot add \udcff --side RAF", "neither text nor a number"),
        ("pilot add Ace --side RAF --piloting 99", "piloting must be at most 40"),
        ("aircraft add X --side RAF", "needs a --type"),
        ("aircraft add X --side RAF --type bf", "could be bf-109e, bf-109f, bf-110c"),
        ("aircraft add X --side RAF --type spitfire --set wings=3", "no figure 'wings'"),
        ("aircraft add X --side RAF --type spitfire --set hp=lots", "hp must be a whole number"),
        ("damage W4 radio", "--reason"),
        ("damage W4 hp --reason flak", "--points"),
        ("damage W4 radio --engine 1 --reason flak", "goes with an oil leak"),
        ("damage W4 oil-leak --engine 2 --reason flak", "no engine 2"),
        ("repair W4 radio", "in the air"),
        ("rules set hazards=on", "only between sorties"),
        ("rules set hazards=maybe", "off or on"),
        ("status --at 9999", "no event #9999"),
        ("log --sortie 99999999999999999999999", "no sortie"),
        ("log --kind nonsense", "No event is of the kind"),
        ("answer --dice bell.attack=9", "No orders are waiting"),
        ("init Again", "never overwritten"),
        ("demo .", "never overwritten"),
    ],
)
def test_a_mistake_in_mid_sortie(airborne, line, says):
    assert says in airborne.refused(line)


@pytest.mark.parametrize("line", ["round", "fire bell", "auto", "sortie end", "spot", "leave bell"])
def test_flying_without_a_sortie(squadron, line):
    assert "No sortie is under way" in squadron.refused(line)


def test_the_dead_do_not_fly_unless_the_gm_says_why(airborne):
    airborne.script(
        "damage W4 hp --points 400 --reason flak --dice keller.parachute=18\nsortie end"
    )
    assert "Keller is dead" in airborne.refused("sortie start Again --fly keller:K9942")
    assert "W4 is lost" in airborne.refused("sortie start Again --fly bell:W4")
    printed = airborne.run("sortie start Again --fly keller:K9942 --reason 'it was his twin'")
    assert "The GM overrides" in printed


def test_wrong_usage_exits_with_two(squadron):
    assert squadron.invoke("throttle bell quarter").exit_code == 2


def test_only_init_creates_a_campaign(shell):
    assert "tracker init" in shell.refused("pilot add Bell --side RAF")
    assert "not a date" in shell.refused("init Summer --date soon")
    assert "no switch 'wings'" in shell.refused("init Summer --set wings=on")
    assert "cannot be created" in shell.refused("--campaign nowhere/c.db init Summer")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("content", [b"", b"Dear diary, " * 100])
def test_a_file_that_is_no_campaign_is_left_alone(shell, content):
    Path("campaign.db").write_bytes(content)
    assert "is not a campaign" in shell.refused("status")
    assert Path("campaign.db").read_bytes() == content


def test_a_campaign_from_a_newer_version(squadron):
    with closing(sqlite3.connect("campaign.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "upgrade tracker" in squadron.refused("status")


@contextmanager
def in_a_read_only_folder(campaign):
    """Permissions do not bind root, so root acts as nobody meanwhile."""
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path(transplant(campaign, folder)).chmod(0o644)
        Path(folder).chmod(0o555)
        os.seteuid(user or 65534)
        try:
            yield
        finally:
            os.seteuid(user)
            Path(folder).chmod(0o700)


@pytest.mark.skipif(not hasattr(os, "geteuid"), reason="needs POSIX permissions")
def test_a_read_only_folder_can_be_read_but_not_written(airborne):
    airborne.script("status --json\nroll 3d6")
    with in_a_read_only_folder(Path("campaign.db").absolute()):
        assert airborne.json("status")["pairings"][0]["range"] == 500
        assert "read-only" in airborne.refused("round")
        assert "cannot be created" in airborne.refused("--campaign other.db init Other")


@pytest.mark.parametrize("line", ["{} status", "pilot show {}", "status {}"])
def test_a_password_typed_in_the_wrong_place_is_not_echoed(squadron, line):
    result = squadron.invoke(line.format("postgresql://gm:hunter2@localhost/club"))
    assert result.exit_code != 0
    assert "hunter2" not in result.output
