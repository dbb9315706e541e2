"""Damage is noticed early, and named with its way out."""

from pathlib import Path

import pytest

from tests.store.campaigns import begun, recruit, sql, unguard
from tracker.campaign import Campaign
from tracker.campaign.backups.making import back_up
from tracker.core.log.line import hash_of
from tracker.store import events, soundness


def flip(text, bit, at=0):
    file = Path("campaign.db")
    data = bytearray(file.read_bytes())
    data[data.index(text.encode()) + at] ^= bit
    file.write_bytes(data)


@pytest.mark.parametrize("bit", [1, 0x80], ids=["still an event", "no longer text"])
def test_whatever_reads_a_bad_event_names_it_and_the_way_out(airborne, bit):
    airborne.run("sortie end")
    query = "SELECT seq, body FROM events WHERE type = 'SortieBegan'"
    ((seq, body),) = sql("campaign.db", query)
    flip(body, bit, body.index("Convoy"))
    for line in (
        "backup copy.db",
        "export log all.jsonl",
        "export log -",
        "rebuild",
        "report sortie 1",
        "report campaign",
        "verify",
    ):
        said = airborne.refused(line)
        assert f"Event #{seq} " in said, line
        assert "`tracker salvage`" in said, line
    assert not Path("copy.db").exists()
    assert not Path("all.jsonl").exists()
    assert f"stop playing. Event #{seq} " in airborne.invoke(["roll", "3d6"]).output


@pytest.mark.parametrize("bit", [1, 0x80])
@pytest.mark.parametrize("at", [5, 70], ids=["commitment", "secret"])
def test_a_flipped_bit_in_the_secret_is_found_and_mended(squadron, bit, at):
    squadron.run("roll 3d6")
    ((commitment, secret),) = sql("campaign.db", "SELECT * FROM dice_secrets")
    flip(commitment + secret, bit, at)
    if at < len(commitment):
        # The index over it still finds the secret, until the index is made again.
        sql("campaign.db", "REINDEX")
    for line in "verify", "roll 3d6":
        said = squadron.refused(line)
        assert "is damaged" in said
        assert "`tracker salvage`" in said
    assert "secret is kept" in squadron.run("salvage")
    squadron.run("--campaign campaign.salvaged.db dice reveal")
    verdict = squadron.json("verify campaign.salvaged.db")
    assert (verdict["rolls"]["seeded"], verdict["rolls"]["abandoned"]) == (1, 0)
    assert verdict["notes"][-1]["words"].endswith("after the campaign was salvaged")


@pytest.mark.parametrize(
    "harm", ["UPDATE dice_secrets SET secret = 'ruined'", "DELETE FROM dice_secrets"]
)
def test_a_secret_that_is_past_mending_is_not_blamed_on_an_import(squadron, harm):
    squadron.script("dice reveal\nroll 3d6")
    sql("campaign.db", f"{harm} WHERE rowid = 2", "VACUUM")
    assert "`tracker salvage`" in squadron.refused("roll 3d6")
    assert "secret is lost" in squadron.run("salvage")
    squadron.script("restore campaign.salvaged.db\nroll 3d6")
    said = squadron.run("verify")
    assert "with 1 roll, is abandoned because the campaign was salvaged" in said
    assert "import" not in said


def test_damage_that_a_backup_has_met_is_told_at_the_next_glance(tmp_path, monkeypatch):
    monkeypatch.setattr(soundness, "_LATEST", 2)
    monkeypatch.setattr(soundness, "_STRETCH", 10)
    with begun(path := tmp_path / "campaign.db") as campaign:
        for number in range(15):
            campaign.execute(recruit(f"Pilot {number}"))
        unguard(path)
        sql(path, "DELETE FROM events WHERE seq = 15")
        assert soundness.glance(campaign.stored) is None
        assert "Event #15 " in back_up(campaign.stored)
        assert "Event #15 " in soundness.glance(campaign.stored)


def test_a_prev_that_only_contains_the_right_hash_breaks_the_chain(tmp_path):
    with begun(path := tmp_path / "campaign.db") as campaign:
        unguard(path)
        last = campaign.checkpoint().seq
        ((body,),) = sql(path, f"SELECT body FROM events WHERE seq = {last}")
        digest = hash_of(body.replace('"prev":"', '"prev":"0'))
        changed = """replace(body, '"prev":"', '"prev":"0')"""
        sql(path, f"UPDATE events SET body = {changed}, hash = '{digest}' WHERE seq = {last}")
        assert f"Event #{last} " in soundness.glance(campaign.stored)


def test_a_glance_reads_a_bounded_part_and_comes_round_to_all_of_it(tmp_path, monkeypatch):
    monkeypatch.setattr(soundness, "_LATEST", 2)
    monkeypatch.setattr(soundness, "_STRETCH", 10)
    intact, read, warned = events.intact, [], []
    monkeypatch.setattr(events, "intact", lambda *given: read.append(1) or intact(*given))
    with begun(path := tmp_path / "campaign.db") as campaign:
        for number in range(15):
            campaign.execute(recruit(f"Pilot {number}"))
        unguard(path)
        sql(path, "DELETE FROM events WHERE seq = 15")
    # Each command has two events, so their count would come back to the same stretches for ever.
    for number in range(6):
        with Campaign.open(path) as campaign:
            read.clear()
            warned.append(campaign.execute(recruit(f"Late {number}")).notices)
            assert len(read) <= 14
    assert "Event #15 " in warned[-1][0]
    assert sorted(warned, key=bool) == warned
