"""What every database must do for a campaign."""

import hashlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.store.campaigns import AWKWARD, begun, contents, play_at, played, recruit, sql, unguard
from tracker import api
from tracker.api import Briefing
from tracker.api.commands import EndSortie, StartSortie
from tracker.campaign import Campaign
from tracker.campaign.backups.salvage import salvage
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.seal import DiceRevealed, SealAbandoned
from tracker.core.errors import DamagedLog, Refused, Stale
from tracker.core.orders import CommandGiven
from tracker.core.state import SUBJECTS
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotJoined
from tracker.squadron.notes import NoteAdded
from tracker.store import events, private, projections, schema
from tracker.store.tables import PrivateNote, WebToken

DERIVED = ("events", "subjects", "subject_states")


def names(state):
    return [pilot.name for pilot in state.all(Pilot)]


def types(outcome):
    return [type(entry.event) for entry in outcome.entries]


def test_the_database_itself_refuses_to_change_the_log(place):
    with begun(place) as campaign:
        last = campaign.checkpoint().seq
    row = "(%d, 1, 'x', 'x', 'x')"
    attempts = [
        "UPDATE events SET body = 'x' WHERE seq = 2",
        f"UPDATE events SET seq = 99 WHERE seq = {last}",
        f"DELETE FROM events WHERE seq = {last}",
        "DELETE FROM events",
        f"INSERT INTO events VALUES {row % 2} ON CONFLICT (seq) DO UPDATE SET body = 'x'",
        f"INSERT INTO events VALUES {row % (last + 2)}",
        f"INSERT INTO events VALUES {row % 0}",
    ]
    if "://" in place:
        attempts += [
            "TRUNCATE events",
            "SET session_replication_role = replica; DELETE FROM events",
        ]
    else:
        attempts += [
            f"INSERT OR REPLACE INTO events VALUES {row % 2}",
            f"REPLACE INTO events VALUES {row % last}",
        ]
    before = contents(place)
    for attempt in attempts:
        with pytest.raises(Exception, match="the log is append-only"):
            sql(place, attempt)
    assert contents(place) == before


def test_bodies_are_stored_byte_for_byte_and_chained(place):
    with play_at(place) as campaign:
        lines = list(campaign.lines())
        assert [entry.event.text for entry in campaign.events(types=[NoteAdded])] == [AWKWARD]
    stored = sql(place, "SELECT body, hash FROM events ORDER BY seq")
    hashes = [hashlib.sha256(line.encode()).hexdigest() for line in lines]
    assert stored == list(zip(lines, hashes, strict=True))
    assert [json.loads(line)["prev"] for line in lines] == ["0" * 64, *hashes[:-1]]


def test_a_log_goes_to_a_file_and_comes_back_the_same(places, tmp_path):
    first, file, last = places(), tmp_path / "between.db", places()
    played(first).close()
    for source, target in (first, file), (file, last):
        with Campaign.open(source) as campaign:
            Campaign.from_lines(target, campaign.lines()).close()
        assert contents(target, DERIVED) == contents(first, DERIVED)
        assert not contents(target)["dice_secrets"]
    with Campaign.open(last) as imported:
        assert SealAbandoned in types(imported.execute(recruit("New Boy")))


def test_an_import_that_fails_leaves_the_place_free(place, tmp_path):
    with played(tmp_path / "source.db") as source:
        lines = list(source.lines())
    with pytest.raises(DamagedLog):
        Campaign.from_lines(place, [*lines, "{"])
    with pytest.raises(Refused, match="There is no campaign"):
        Campaign.open(place)
    assert [path.name for path in tmp_path.iterdir()] == ["source.db"]
    Campaign.from_lines(place, lines).close()


def test_a_campaign_is_never_overwritten(place):
    begun(place).close()
    before = contents(place)
    with pytest.raises(Refused, match="never overwritten"):
        begun(place)
    assert contents(place) == before


def test_of_several_who_begin_a_campaign_at_once_one_does(place, monkeypatch):
    monkeypatch.setattr(schema, "migrate", schema.migrate.__wrapped__)

    def begin(_):
        try:
            begun(place).close()
        except Refused as refusal:
            return "never overwritten" in str(refusal) and "refused"
        return "begun"

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(begin, range(3))) == ["begun", "refused", "refused"]


def test_a_backup_is_a_file_with_everything_and_reseals_on_its_first_write(place, tmp_path):
    with played(place) as campaign:
        private.keep(campaign.database, PrivateNote(about=0, at="then", text=AWKWARD))
        private.keep(campaign.database, WebToken(token="t", holder="", role="gm", issued=""))
        campaign.backup(tmp_path / "backup.db")
        with pytest.raises(Refused, match="never overwritten"):
            campaign.backup(tmp_path / "backup.db")
        expected = contents(place)
        assert DiceRevealed not in types(campaign.execute(recruit("New Boy")))
    expected["settings"].add(("restored", "yes"))
    assert contents(tmp_path / "backup.db") == expected
    with pytest.raises(Exception, match="the log is append-only"):
        sql(tmp_path / "backup.db", "DELETE FROM events")
    with Campaign.open(tmp_path / "backup.db") as restored:
        assert DiceRevealed in types(restored.execute(recruit("New Boy")))
        assert DiceRevealed not in types(restored.execute(recruit("Newer Boy")))


def test_a_secret_beyond_mending_is_abandoned_only_once_salvage_has_looked_for_it(place, places):
    with begun(place) as campaign:
        sql(place, "UPDATE dice_secrets SET secret = 'ab'")
        with pytest.raises(Refused, match=r"secret in .* is damaged"):
            campaign.execute(recruit("New Boy"))
    new = places()
    assert not salvage(place, new).secret_kept
    with Campaign.open(new) as campaign:
        assert SealAbandoned in types(campaign.execute(recruit("New Boy")))


def test_private_notes_come_and_go(place):
    with begun(place) as campaign:
        database = campaign.database
        for about, text in (0, "first"), (7, "second"), (7, "third"):
            private.keep(database, PrivateNote(about=about, at="then", text=text))
        private.drop_note(database, private.notes(database)[1].id)
        assert [note.text for note in private.notes(database)] == ["first", "third"]


def test_projections_rebuilt_or_replayed_equal_the_live_ones(place):
    with play_at(place) as campaign:
        live = contents(place)
        sql(place, "DELETE FROM subjects", "UPDATE subject_states SET state = '?'")
        replayed, reports = campaign.replay(), []
        count = campaign.rebuild(lambda *progress: reports.append(progress))
        assert reports[-1] == (count, count) == (replayed.seq, len(live["events"]))
        for kind in SUBJECTS.values():
            assert replayed.all(kind) == campaign.state().all(kind)
    assert contents(place) == live


def test_a_changed_projection_is_mended_as_it_is_read(place):
    with played(place) as campaign:
        live = contents(place, DERIVED)
        sql(place, "UPDATE subject_states SET state = replace(state, '13', '17')")
        assert contents(place, DERIVED) != live
        assert campaign.state().all(SUBJECTS["pilot"]) == campaign.replay().all(SUBJECTS["pilot"])
        assert contents(place, DERIVED) == live


def test_a_landing_is_backed_up_without_being_asked(place):
    with played(place) as campaign:
        state = campaign.state()
        campaign.execute(StartSortie(Briefing("Again"), api.line_up(state, "RAF", 1)))
        campaign.execute(EndSortie())
        landing, take_off = api.list_backups(campaign).kept
        with Campaign.open(landing.path) as one, Campaign.open(take_off.path) as other:
            assert one.checkpoint() == campaign.checkpoint()
            assert other.checkpoint() == campaign.checkpoint(state.seq)


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM events WHERE type = 'RoundBegan'",
        "UPDATE events SET body = 'x' WHERE type = 'RoundBegan'",
        """UPDATE events SET body = replace(body, '"pairing":', '"pairing":9')""",
    ],
)
def test_a_damaged_log_is_not_rebuilt_from_but_can_be_saved(place, damage, tmp_path):
    with played(place) as campaign:
        unguard(place)
        sql(place, damage)
        before = contents(place)
        with pytest.raises(DamagedLog):
            campaign.rebuild()
    assert contents(place) == before
    sql(place, "DELETE FROM settings")
    with Campaign.open(place, upgrade=False) as stale:
        assert len(list(stale.lines())) == len(before["events"])
        with pytest.raises(DamagedLog, match=r"Event #\d+ of .* is damaged"):
            stale.backup(tmp_path / "rescued.db")
    assert salvage(place, tmp_path / "rescued.db").lost
    assert contents(tmp_path / "rescued.db")["events"] < before["events"]


def test_every_projected_row_can_be_found_for_checking(place):
    with played(place) as campaign:
        database, last = campaign.database, campaign.checkpoint().seq
        for seq in -1, 0, last, last + 1:
            sql(place, f"INSERT INTO subject_states VALUES ('planted', 1, {seq}, NULL, 0)")
        strays, saved = projections.strays(database), list(projections.saved(database, last))
    assert [seq for seq, _ in strays] == [-1, last + 1]
    found = {(row.kind, row.id, seq, row.state) for seq, row in saved + strays}
    assert found == {row[:4] for row in contents(place)["subject_states"]}


def test_events_are_read_across_batches_by_range_type_and_direction(place):
    with played(place) as campaign:
        everything = list(campaign.events())
        assert [entry.seq for entry in everything] == list(range(1, len(everything) + 1))
        kinds = (DiceRolled, CommandGiven)
        expected = [entry for entry in everything[9:-5] if isinstance(entry.event, kinds)]
        assert len(expected) > 64
        last = len(everything) - 5
        assert list(campaign.events(10, last, types=kinds)) == expected
        assert list(campaign.events(10, last, types=kinds, reverse=True)) == expected[::-1]
        assert list(campaign.events(-(10**30), 10**30)) == everything
        assert list(campaign.events(types=[])) == []


def test_an_event_outside_the_log_is_refused(place):
    with begun(place) as campaign:
        for seq in -3, campaign.checkpoint().seq + 1, 10**30:
            for look_up in campaign.state, campaign.command_at, campaign.checkpoint:
                with pytest.raises(Refused, match="There is no event"):
                    look_up(seq)


def test_a_transaction_is_all_or_nothing(place):
    with begun(place) as campaign:
        before = contents(place)
        with pytest.raises(KeyboardInterrupt), campaign.transaction() as transaction:
            transaction.execute(recruit("Ann Bell"))
            assert names(campaign.state()) == ["Ann Bell"]
            assert contents(place) == before
            raise KeyboardInterrupt
        assert contents(place) == before
        campaign.execute(recruit("Jan Nowak"))
        assert names(campaign.state()) == ["Jan Nowak"]


def test_half_a_command_is_not_kept_even_if_its_error_is_caught(place, monkeypatch):
    def fail(*_):
        raise MemoryError

    with begun(place) as campaign:
        before = contents(place)
        with pytest.raises(Refused, match="halfway"), campaign.transaction() as transaction:
            with monkeypatch.context() as patch, pytest.raises(MemoryError):
                patch.setattr(projections, "save", fail)
                transaction.execute(recruit("Ann Bell"))
            with pytest.raises(Refused, match="halfway"):
                transaction.execute(recruit("Jan Nowak"))
        assert contents(place) == before


def test_a_transaction_cannot_be_written_around_or_used_after_its_end(place):
    with begun(place) as campaign:
        with campaign.transaction() as transaction, pytest.raises(RuntimeError, match="under way"):
            campaign.execute(recruit("Ann Bell"))
        with pytest.raises(RuntimeError, match="is over"):
            transaction.execute(recruit("Ann Bell"))
        assert names(campaign.state()) == []


def test_a_state_stays_as_it_was_and_a_stale_command_is_refused(place):
    with begun(place) as mine, Campaign.open(place) as theirs:
        seen = mine.state()
        theirs.execute(recruit("Ann Bell"))
        assert names(seen) == []
        with pytest.raises(Stale):
            mine.execute(recruit("Jan Nowak"), expect=seen.seq)
        assert names(mine.state()) == ["Ann Bell"]


def test_a_long_read_does_not_block_a_writer(place):
    with played(place) as campaign, Campaign.open(place) as other:
        last, lines = campaign.checkpoint().seq, campaign.lines()
        next(lines)
        other.execute(recruit("New Boy"))
        assert 1 + len(list(lines)) == last


def test_more_threads_than_pooled_connections_write_in_turn(place):
    start = threading.Barrier(20)

    def join(number):
        start.wait()
        campaign.execute(recruit(f"Pilot {number}"))

    with begun(place) as campaign, ThreadPoolExecutor(20) as pool:
        list(pool.map(join, range(20)))
        assert len(list(campaign.events(types=[PilotJoined]))) == 20
        rows = list(events.rows(campaign.database, 1, 10**6))
    assert [json.loads(row.body)["prev"] for row in rows[1:]] == [row.hash for row in rows[:-1]]
