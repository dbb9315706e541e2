"""The read tables always say what the sheets say, and what a rebuild would."""

import datetime
import random
from contextlib import closing, suppress
from fractions import Fraction

import pytest
from sqlalchemy.exc import DBAPIError
from sqlmodel import select

from tests.frozen.campaigns import frozen_campaigns, thaw
from tests.random_play import _any_command
from tests.reports.any_campaign import any_campaign
from tests.store.campaigns import (
    READ_TABLES,
    begun,
    connect,
    contents,
    play_at,
    played,
    recruit,
    sql,
)
from tracker import api
from tracker.api import commands, events, tables
from tracker.campaign import auditing
from tracker.squadron.corrections.fields import figures_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.amended import is_overturned
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.present import present_aircraft, present_pilots

FIGURES = ("hp", "oil", "fuel", "defect", "engine", "status", "flight", "victor", "side", "sorties")


def any_correction(chance, state):
    sortie = chance.choice(state.all(Sortie)[-2:])
    flight = chance.choice(sortie.flights)
    owner = chance.choice([flight.aircraft, flight.aircraft, flight.pilot])
    figures = figures_of(state, owner, sortie.id)
    key = chance.choice([key for key in figures if key.startswith(FIGURES)])
    allowed = figures[key].figure.allowed(figures[key].spot)
    if isinstance(allowed, str):
        allowed = ["Red", "Blue"] if key == "side" else [f"#{chance.choice(sortie.flights).pilot}"]
    value = chance.choice([each for each in list(allowed[:400]) if each not in range(-400, 0)][:8])
    return commands.Correct((api.Amendment(owner, key, value, sortie.id),), "misread")


def play_a_little(chance, campaign):
    with campaign.transaction() as table:
        for _ in range(chance.randint(1, 4)):
            luck = chance.random()
            if luck < 0.25 and table.state.all(Sortie):
                command = any_correction(chance, table.state)
            elif luck < 0.3:
                command = commands.Advance(1)
            else:
                command = _any_command(chance, campaign, table.state)
            with suppress(api.Refused):
                table.execute(command, wait=True)


def assert_agrees_with_the_sheets(campaign):
    state = campaign.state()
    pilots, fleet = api.pilot_sheets(state), api.aircraft_sheets(state)
    sorties = api.sortie_sheets(state)
    ids = {each["name"]: each["id"] for each in pilots + fleet}
    numbered = {sortie["number"]: sortie["id"] for sortie in sorties}
    with closing(connect(campaign.name)) as connection:

        def rows(query):
            return sorted(connection.execute(query), key=repr)

        def same(query, expected):
            assert rows(query) == sorted(map(tuple, expected), key=repr), query

        keys = ("id", "name", "side", "status", "hp", "sorties")
        same(
            f"SELECT {', '.join(keys)}, victories FROM pilots",
            ([*map(pilot.get, keys), float(pilot["victories"])] for pilot in pilots),
        )
        keys = ("id", "name", "type", "side", "status", "hp")
        same(f"SELECT {', '.join(keys)} FROM aircraft", (map(each.get, keys) for each in fleet))
        dogfighters = [each for each in fleet if each["system"] == "dogfight"]
        same(
            "SELECT id, aircraft_id, kind, sortie_id FROM defects WHERE NOT repaired",
            (
                (defect["id"], each["id"], defect["kind"], numbered.get(defect["sortie"]))
                for each in dogfighters
                for defect in each["defects"]
            ),
        )
        suffered = campaign.events(types=[events.DefectSuffered])
        standing = (entry.seq for entry in suffered if not api.is_undone(state, entry.command))
        same("SELECT id FROM defects", ([id] for id in standing if not is_overturned(state, id)))
        same(
            "SELECT aircraft_id, number, state FROM engines",
            ((a["id"], *engine) for a in dogfighters for engine in enumerate(a["engines"], 1)),
        )
        same(
            "SELECT aircraft_id, max(oil_rounds) FROM engines GROUP BY aircraft_id",
            ((each["id"], each["oil_rounds"]) for each in dogfighters),
        )
        keys = ("id", "number", "name", "date")
        same(f"SELECT {', '.join(keys)} FROM sorties", (map(each.get, keys) for each in sorties))
        flights = [(sortie["id"], flight) for sortie in sorties for flight in sortie["flights"]]
        same(
            "SELECT sortie_id, aircraft_id, pilot_id, outcome FROM flights",
            ((id, ids[f["aircraft"]], ids[f["pilot"]], f["status"]) for id, f in flights),
        )
        same(
            "SELECT sortie_id, pilot_id FROM crews",
            ((id, ids[name]) for id, flight in flights for name in flight["crew"]),
        )
        counters = {each["name"]: each.get("fuel_rounds_left") for each in fleet}
        flying = (flight["aircraft"] for _, flight in flights if flight["status"] == "flying")
        same(
            "SELECT aircraft_id, fuel_rounds_left FROM flights WHERE outcome = 'flying'",
            ((ids[name], counters[name]) for name in flying),
        )
        same(
            "SELECT id, sortie_id, pilot_id, result, status, share FROM claims",
            (
                (c["id"], s["id"], ids[p], c["result"], c["verdict"], float(Fraction(c["share"])))
                for s in sorties
                for c in s["claims"]
                for p in c["pilots"]
            ),
        )


def assert_as_if_made_afresh(campaign, tmp_path):
    live = contents(campaign.name, READ_TABLES)
    api.Campaign.from_lines(tmp_path / "imported.db", campaign.lines()).close()
    assert contents(tmp_path / "imported.db", READ_TABLES) == live
    campaign.rebuild()
    assert contents(campaign.name, READ_TABLES) == live
    return live


@pytest.mark.parametrize("seed", range(3))
def test_after_any_play_undo_or_correction_they_agree_with_the_sheets(tmp_path, seed):
    chance, day = random.Random(seed), datetime.date(1940, 7, 10)
    rules = ("campaign", "war")[seed % 2]
    path = tmp_path / "any.db"
    with api.Campaign.create(path, "Any", day, rules=rules, seed=str(seed)) as campaign:
        for _ in range(60):
            play_a_little(chance, campaign)
            assert_agrees_with_the_sheets(campaign)
        for happened in events.CommandUndone, events.CorrectionMade, events.DefectSuffered:
            assert list(campaign.events(types=[happened]))
        assert_as_if_made_afresh(campaign, tmp_path)
        # The index is today's, and must serve for any earlier moment too.
        for seq in range(10, campaign.checkpoint().seq, 37):
            indexed, whole = campaign.state(seq), campaign.state(seq)
            whole.all(Pilot), whole.all(Aircraft)
            assert present_pilots(indexed) == present_pilots(whole)
            assert present_aircraft(indexed) == present_aircraft(whole)


def test_so_they_do_in_all_three_games(tmp_path):
    with any_campaign(tmp_path / "any.db", 1) as campaign:
        assert_agrees_with_the_sheets(campaign)
        assert assert_as_if_made_afresh(campaign, tmp_path)["claims"]


def test_the_released_campaign_gets_them_when_it_is_opened(tmp_path):
    path, reported = thaw(frozen_campaigns()[0], tmp_path), []
    log = contents(path, ["events"])
    with api.Campaign.open(path, progress=lambda *step: reported.append(step)) as campaign:
        assert_agrees_with_the_sheets(campaign)
        assert sql(campaign.backup_before_upgrade, "SELECT * FROM alembic_version") == [("0001",)]
        assert api.verify_campaign(campaign).ok
    assert (reported[0], reported[-1]) == ((0, 626), (626, 626))
    assert contents(path, ["events"]) == log
    # W4 was force-landed with its engine stalled, and A1 was shot to pieces.
    causes = "SELECT name, loss_cause FROM flights JOIN aircraft ON id = aircraft_id"
    assert {("W4", "oil"), ("A1", "airframe")} <= set(sql(path, causes))


def test_one_too_long_to_upgrade_at_once_shows_its_progress_on_the_way(tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.store.projections._COMMANDS_AT_ONCE", 10)
    path, done = thaw(frozen_campaigns()[0], tmp_path), []
    with api.Campaign.open(path, progress=lambda seq, _: done.append(seq)) as campaign:
        assert api.verify_campaign(campaign).ok
    assert len(done) > 5
    assert done == sorted(set(done))


def test_a_released_campaign_on_a_server_gets_them_too(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = server.new_url()
    play_at(url).close()
    before = contents(url, READ_TABLES)
    sql(url, f"DROP TABLE {', '.join(READ_TABLES)}")
    sql(url, "UPDATE alembic_version SET version_num='0001'")
    api.Campaign.open(url).close()
    assert contents(url, READ_TABLES) == before


def test_the_statistics_and_the_recap_are_the_same_on_a_server(server, tmp_path):
    with played(tmp_path / "played.db") as filed:
        with api.Campaign.from_lines(server.new_url(), filed.lines()) as served:
            for since in None, datetime.date(1940, 7, 10):
                assert api.stats_sheet(served, since=since) == api.stats_sheet(filed, since=since)
            assert api.recap_sheet(served) == api.recap_sheet(filed)
        assert any(side["leaks"] for side in api.stats_sheet(filed)["sides"])


def test_verify_finds_a_wrong_row_in_any_of_them_and_rebuild_puts_it_right(place):
    with played(place) as campaign:
        for change, table in (
            *((f"DELETE FROM {table}", table) for table in READ_TABLES),
            ("UPDATE defects SET repaired = NOT repaired", "defects"),
            ("INSERT INTO engines VALUES (9999, 1, 'running', NULL)", "engines"),
        ):
            sql(place, change)
            fault = api.verify_campaign(campaign).fault
            assert (fault.check, f"“{table}”" in fault.problem) == ("projections", True)
            campaign.rebuild()
        assert api.verify_campaign(campaign).ok


def test_play_that_goes_on_during_a_check_is_no_fault(tmp_path, monkeypatch):
    with played(tmp_path / "played.db") as campaign:
        finish = auditing.Stored.finish

        def after_more_play(stored):
            campaign.execute(recruit("New Boy"))
            campaign.execute(commands.Advance(9))
            return finish(stored)

        monkeypatch.setattr(auditing.Stored, "finish", after_more_play)
        assert api.verify_campaign(campaign).fault is None


def test_a_session_reads_them_and_cannot_write(place):
    with begun(place) as campaign:
        campaign.execute(recruit("New Boy"))
        with pytest.raises(DBAPIError, match=r"read-?only"), campaign.session() as session:
            pilot = session.exec(select(tables.Pilot)).one()
            assert (pilot.name, pilot.status, pilot.victories) == ("New Boy", "active", 0)
            pilot.victories = 20
            session.commit()
        campaign.execute(recruit("Old Hand"))
        assert sql(place, "SELECT count(*), sum(victories) FROM pilots") == [(2, 0)]


def test_a_transaction_that_fails_leaves_no_row(place):
    with begun(place) as campaign:
        with pytest.raises(KeyError), campaign.transaction() as table:
            table.execute(recruit("New Boy"))
            assert [pilot.name for pilot in present_pilots(campaign.state())] == ["New Boy"]
            raise KeyError
        assert sql(place, "SELECT * FROM pilots") == []
