"""Undoing, exporting, importing and backing up."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.audit.forgery import first, lines_of, parsed, rehashed
from tracker.campaign import transfer
from tracker.core.errors import Refused

pytestmark = pytest.mark.upkeep


def files():
    return sorted(path.name for path in Path().iterdir())


def write(name, lines):
    Path(name).write_bytes("".join(f"{line}\n" for line in lines).encode())


def test_undoing_and_repeating_gives_the_same_faces_however_often(holed):
    def faces():
        return [(r["who"], r["purpose"], r["faces"]) for r in holed.rolls("round")]

    before, at_first = holed.json("aircraft show W4"), faces()
    for turn in range(5):
        holed.run("undo")
        assert holed.json("aircraft show W4") == before
        holed.run(["dice mix other", "dice reveal", "checkpoint"][turn % 3])
        assert faces() == at_first
    assert holed.json("verify")["rolls"]["carried"] == 5 * len(at_first)


def test_undo_goes_back_command_by_command_and_the_audit_views_keep_them(holed):
    holed.script("undo\nundo")
    assert holed.json("status")["pairings"] == []
    assert "[undone] Bell Attack" in holed.run("log")
    assert "Bell Attack" not in holed.run("log --no-undone")
    assert "It was undone" in holed.run("explain --purpose attack")


def test_an_export_is_the_log_and_holds_no_unrevealed_secret(sealed):
    sealed.run("export log log.jsonl")
    text = Path("log.jsonl").read_bytes().decode()
    assert text == "\n".join(lines_of(sealed)) + "\n" == sealed.run("export log -")
    with closing(sqlite3.connect("campaign.db")) as connection:
        secrets = [secret for (secret,) in connection.execute("SELECT secret FROM dice_secrets")]
    assert sorted(secret in text for secret in secrets) == [False, True]


def test_an_export_replaces_only_an_earlier_export_of_itself(sealed):
    sealed.script("export log log.jsonl\nroll\nexport log log.jsonl")
    assert len(Path("log.jsonl").read_bytes().splitlines()) == len(lines_of(sealed))
    Path("notes.txt").write_text("mine")
    assert "--force" in sealed.refused("export log notes.txt")
    assert Path("notes.txt").read_text() == "mine"
    sealed.run("export log notes.txt --force")
    assert Path("notes.txt").read_bytes() == Path("log.jsonl").read_bytes()


@pytest.mark.parametrize("target", ["campaign.db", "link.jsonl", ".", "campaign.db/log.jsonl"])
def test_nothing_is_written_over_the_campaign(sealed, target):
    Path("link.jsonl").symlink_to("campaign.db")
    sealed.refused(f"export log {target} --force")
    sealed.refused(f"backup {target}")
    assert files() == ["campaign.db", "link.jsonl"]


def test_an_export_that_fails_leaves_the_earlier_one(sealed, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    sealed.script("export log log.jsonl\nroll")
    earlier = Path("log.jsonl").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in sealed.refused("export log log.jsonl")
    assert (Path("log.jsonl").read_bytes(), files()) == (earlier, ["campaign.db", "log.jsonl"])


def test_an_import_takes_crlf_a_bom_and_blank_lines_and_keeps_every_line(holed):
    holed.run(["roll", "--note", "Zoë\u2028said\nso"])
    lines = lines_of(holed)
    Path("campaign.db").unlink()
    Path("mailed.jsonl").write_bytes(("\ufeff\r\n" + "\r\n \r\n".join(lines)).encode())
    holed.run("import mailed.jsonl")
    assert lines_of(holed) == lines


def test_an_imported_log_can_be_played_on_and_its_last_seal_is_abandoned(shell, log):
    write("log.jsonl", log)
    assert "2 rolls unproved" in shell.run("import log.jsonl")
    shell.script("undo\nsortie start Again --fly bell:K9942\nroll\nsortie end")
    verdict = shell.json("verify")
    assert (verdict["rolls"]["abandoned"], verdict["rolls"]["proved"]) == (2, 5)
    assert any("because the log was imported" in note["words"] for note in verdict["notes"])


def test_a_restored_backup_can_be_played_on_and_reveals_its_secret_first(sealed):
    sealed.script("backup copy.db\nroll")
    Path("copy.db").replace("campaign.db")
    assert sealed.json("roll")["events"][1]["type"] == "DiceRevealed"
    assert sealed.json("verify campaign.db")["rolls"]["proved"] == 6


def test_a_damaged_file_names_its_line_imports_nothing_and_can_be_salvaged(shell, log):
    bad = first(parsed(log), "RangeChanged")
    write("log.jsonl", ["", *log[: bad["seq"] - 1], log[bad["seq"] - 1][:40]])
    refusal = shell.refused("import log.jsonl")
    assert f"(line {bad['seq'] + 1})" in refusal
    assert f"--salvage keeps the whole commands up to #{bad['command'] - 1}" in refusal
    assert files() == ["log.jsonl"]
    shell.run("import log.jsonl --salvage")
    assert lines_of(shell) == log[: bad["command"] - 1]
    shell.script("round\nverify")


def test_a_forged_log_is_not_imported(shell, log):
    events = parsed(log)
    first(events, "RangeChanged")["data"]["range"] += 50
    write("log.jsonl", rehashed(events))
    assert "the rules give" in shell.refused("import log.jsonl")
    write("log.jsonl", log)
    shell.refused(f"import log.jsonl --salvage --checkpoint 20:{'0' * 32}")
    write("log.jsonl", ["junk"])
    shell.refused("import log.jsonl --salvage")
    assert files() == ["log.jsonl"]


def test_an_import_never_overwrites_a_campaign(sealed):
    sealed.run("export log log.jsonl")
    assert "already exists" in sealed.refused("import log.jsonl")
    assert "not a log" in sealed.refused("--campaign new.db import campaign.db")


def test_a_file_that_changes_after_its_check_is_not_imported(shell, log, monkeypatch):
    def checked_then_changed(*arguments, **options):
        verdict = verify(*arguments, **options)
        write("log.jsonl", [line.replace("Ann Bell", "Ann Ball") for line in log])
        return verdict

    verify = transfer.verify
    monkeypatch.setattr(transfer, "verify", checked_then_changed)
    write("log.jsonl", log)
    with pytest.raises(Refused, match="changed while"):
        transfer.import_log(Path("log.jsonl"), "campaign.db")
    assert files() == ["log.jsonl"]


def test_scripts_are_told_the_same_checkpoint_by_each(sealed):
    pinned = sealed.json("checkpoint")
    head = {"seq": pinned["seq"], "checkpoint": pinned["checkpoint"]}
    assert sealed.json("export log log.jsonl") == head | {"path": "log.jsonl"}
    assert sealed.json("backup copy.db") == head | {"path": "copy.db"}
    assert sealed.json("--campaign new.db import log.jsonl") == head | {"fault": None}
    assert sealed.json("verify log.jsonl").items() >= (head | {"ok": True}).items()
