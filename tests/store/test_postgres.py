"""What only a campaign on a server can meet with."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.store.campaigns import begun, contents, play_at, recruit, sql
from tests.store.server import PASSWORD
from tracker.campaign import Campaign
from tracker.core.errors import Refused
from tracker.squadron.model.pilot import Pilot
from tracker.store.sqlite import SQLiteDatabase

pytestmark = pytest.mark.slow


def on_database(url, statement):
    sql(url, statement.format(url.rpartition("/")[2]))


def keeps_the_password(text):
    return "tallyho" not in text and "bandits" not in text


@pytest.fixture
def closed_port():
    """A port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_a_club_plays_on_a_database_that_init_creates(shell, server, monkeypatch, tmp_path):
    monkeypatch.setenv("TRACKER_CAMPAIGN", server.url("Summer%201940"))
    assert "There is no campaign at postgresql://gm@127.0.0.1" in shell.refused("status")
    output = shell.script(
        """
        --help
        init "Summer 1940" --seed club
        pilot add "Ann Bell" --side RAF
        pilot add "Max Keller" --side Luftwaffe
        aircraft add K9942 --type spitfire-1 --side RAF
        aircraft add W4 --type bf-109e --side Luftwaffe
        sortie start Patrol --fly bell:K9942 --fly keller:W4
        engage bell keller
        round
        undo
        rebuild
        log
        verify
        export log club.jsonl
        backup club.db
        report sortie 1 -o sortie.html
        """
    )
    assert shell.json("status")["pairings"][0]["range"] == 500
    output += shell.run(["--campaign", server.url("another"), "import", "club.jsonl"])
    output += shell.run("--campaign file.db import club.jsonl")
    for place in server.url("another"), "file.db", "club.db":
        assert shell.run(["--campaign", place, "checkpoint"]) == shell.run("checkpoint")
    output += shell.refused("init Again") + shell.refused("import club.jsonl")
    output += "".join(path.read_text("latin-1") for path in tmp_path.iterdir())
    assert keeps_the_password(output)


def test_the_password_may_be_given_as_a_parameter(shell, server):
    url = server.new_url()
    user, _, rest = url.removeprefix("postgresql://").partition(":")
    password, _, place = rest.partition("@")
    other = f"postgres://{place}?user={user}&password={password}"
    shell.run(["--campaign", other, "init", "Club"])
    assert keeps_the_password(shell.refused(["--campaign", other, "init", "Club"]))


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        ("postgresql://gm:tallyho-bandits@{server}/postgres", "password authentication failed"),
        ("postgresql://gm:tallyho-bandits@{closed}/club", "refused"),
        ("postgresql://{closed}/club?password=tallyho&sslpassword=bandits", "refused"),
        ("postgresql://gm:tallyho@bandits@{closed}/club", "%40"),
        ("postgresql://gm:tallyho/bandits@{closed}/club", "%2F"),
        ("postgresql://gm:tallyho?bandits@{closed}/club", "%3F"),
        ("postgresql://gm:tallyho%bandits%@{closed}/club", "%25"),
        ("postgresql://gm:tallyho%ffbandits@{closed}/club", "%25"),
        ("postgresql://{closed}/club?password=tallyho&bandits", "%26"),
        ("postgresql://{closed}/club&password=tallyho", "not of the form"),
        ("postgresql://127.0.0.1:tallyho-bandits/club", "not of the form"),
        ("postgresql://gm:tallyho-bandits@{closed}", "DATABASE"),
        ("postgresql:/gm:tallyho-bandits@{closed}/club", "of the form"),
        ("mysql://gm:tallyho-bandits@{closed}/club", "of the form"),
        ("gm:tallyho-bandits@{closed}/club", "of the form"),
        ("dbname=club password=tallyho-bandits", "of the form"),
    ],
)
def test_no_complaint_about_an_address_shows_its_password(
    shell, server, closed_port, address, complaint
):
    url = address.format(server=f"127.0.0.1:{server.port}", closed=f"127.0.0.1:{closed_port}")
    for command in ["status"], ["init", "Club"]:
        said = shell.refused(["--campaign", url, *command])
        assert complaint in said
        assert keeps_the_password(said)


def test_without_psycopg_the_way_to_get_it_is_named(shell, closed_port, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    url = f"postgresql://gm:tallyho@127.0.0.1:{closed_port}/club"
    said = shell.refused(["--campaign", url, "status"])
    assert "extra “postgres”" in said
    assert keeps_the_password(said)


def test_a_database_that_cannot_hold_every_name_is_refused(server):
    with pytest.raises(Refused, match="encoded in LATIN1"):
        begun(server.new_url("ENCODING 'LATIN1' TEMPLATE template0"))


def test_a_user_who_may_only_read_can_read_even_a_stale_campaign(server):
    server.run(f"CREATE ROLE reader LOGIN PASSWORD '{PASSWORD}' IN ROLE pg_read_all_data")
    with pytest.raises(Refused, match="ask the server's owner"):
        begun(server.url("theirs", "reader"))
    url = server.new_url()
    theirs = url.replace("//gm:", "//reader:")
    with play_at(url) as campaign:
        expected = campaign.state().all(Pilot)
    for complaint in "lacks a right", "needs an upgrade":
        with Campaign.open(theirs) as campaign:
            assert campaign.state().all(Pilot) == expected
            with pytest.raises(Refused, match=complaint):
                campaign.execute(recruit("New Boy"))
        sql(url, "DELETE FROM settings", "DELETE FROM subject_states")


def test_the_servers_defaults_do_not_weaken_a_command(server):
    url = server.new_url()
    on_database(url, "ALTER DATABASE {} SET default_transaction_isolation = 'repeatable read'")
    on_database(url, "ALTER DATABASE {} SET synchronous_commit = off")
    with begun(url) as campaign, ThreadPoolExecutor(4) as pool:
        list(pool.map(campaign.execute, [recruit(f"Pilot {number}") for number in range(12)]))
        assert len(campaign.state().all(Pilot)) == 12
        with campaign.database.writing() as connection:
            assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_a_backup_is_of_one_moment_while_others_write(server, tmp_path, monkeypatch):
    url, insert = server.new_url(), SQLiteDatabase.insert_in_bulk
    numbers = iter(range(100))

    def insert_while_another_writes(*arguments):
        other.execute(recruit(f"Pilot {next(numbers)}"))
        insert(*arguments)

    with begun(url) as campaign, Campaign.open(url) as other:
        before = contents(url)
        monkeypatch.setattr(SQLiteDatabase, "insert_in_bulk", insert_while_another_writes)
        campaign.backup(tmp_path / "backup.db")
    assert contents(url) != before
    before["settings"].add(("restored", "yes"))
    assert contents(tmp_path / "backup.db") == before
