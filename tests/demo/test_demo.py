"""The demo: a campaign that shows everything, repeats and sustains itself."""

from collections import Counter
from pathlib import Path

import pytest

from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import State
from tracker.demo.playing import begin, fly_sorties
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.pilots.logbook import logbook
from tracker.store import projections


@pytest.fixture(scope="module")
def summer(tmp_path_factory):
    with begin(tmp_path_factory.mktemp("demo") / "campaign.db", "summer") as campaign:
        list(fly_sorties(campaign, 16))
        yield campaign


def test_it_runs_over_weeks_and_uses_the_whole_squadron(summer):
    assert summer.state().get(CampaignInfo).date >= "1940-08-10"
    assert {type(entry.event).__name__ for entry in summer.events()} >= {
        "PilotHealed", "DefectRepaired", "ReplacementsSent", "HonourGranted", "SkillImproved",
        "ClaimJudged", "RaidJudged", "ProfileChanged", "NoteAdded", "PilotAwaited", "TookOffUnfit",
        "AircraftStatusChanged",
    }  # fmt: skip


def test_both_sides_lose_aircraft_and_enemy_survivors_fly_again(summer):
    state = summer.state()
    flights = [flight for sortie in state.all(Sortie) for flight in sortie.flights]
    assert {flight.side for flight in flights if flight.status == "downed"} == {"RAF", "Luftwaffe"}
    assert max(Counter(f.pilot for f in flights if f.camp == "enemy").values()) >= 3


def test_logbooks_add_up_to_the_records_and_victories_to_the_victims(summer):
    state = summer.state()
    for pilot in state.all(Pilot):
        book = logbook(state, pilot.id)
        assert (len(book.lines), book.minutes) == (pilot.record.sorties, pilot.record.minutes)
        assert sum(line.victories for line in book.lines) == pilot.victories
    victims = {(claim.sortie, claim.victim) for claim in state.all(Claim) if claim.share}
    assert sum(pilot.victories for pilot in state.all(Pilot)) == len(victims) > 0


def test_a_rebuild_gives_the_same_rows(summer):
    last = summer.checkpoint().seq
    live = set(projections.saved(summer.database, last))
    summer.rebuild()
    assert set(projections.saved(summer.database, last)) == live


def test_a_sortie_never_reads_everyone_who_has_served(tmp_path, monkeypatch):
    with begin(tmp_path / "campaign.db", "flat") as campaign:
        sorties = fly_sorties(campaign, 4)
        next(sorties)
        monkeypatch.setattr(State, "all", lambda _, cls: pytest.fail(f"every {cls.kind} was read"))
        assert list(sorties) == [2, 3, 4]


def test_a_seed_tells_the_same_story_again_and_names_the_report_to_open(shell):
    story = shell.run("demo --sorties 3 --seed 7")
    assert shell.run("demo --sorties 3 --seed 7") == story
    report = Path(story.splitlines()[-1].split()[1])
    assert report.is_relative_to("demo/exports")
    assert "Evening raiders" in "".join(p.read_text("utf-8") for p in report.parent.glob("*.html"))


def test_a_demo_that_was_played_on_is_never_overwritten(shell):
    shell.run("demo --sorties 1")
    shell.run("--campaign demo/campaign.db advance 1")
    assert "never overwritten" in shell.refused("demo")
