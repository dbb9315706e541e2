"""What must hold after any run of commands."""

import pytest

from tests.random_play import random_campaign
from tracker.core.orders import Pending
from tracker.core.sandbox import Sandbox
from tracker.games.dogfight.rules.standing.moves import next_command
from tracker.service.options import next_steps
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.secrecy import tell
from tracker.store import projections

pytestmark = pytest.mark.slow

SEEDS = range(6)


def projected(campaign):
    rows = projections.saved(campaign.database, campaign.checkpoint().seq)
    return set(rows), projections.listed(campaign.database)


@pytest.mark.parametrize("seed", SEEDS)
def test_rebuilt_projections_equal_the_live_ones(tmp_path, seed):
    with random_campaign(tmp_path / "c.db", seed, 120) as campaign:
        live = projected(campaign)
        campaign.rebuild()
        assert projected(campaign) == live
        assert len(live[0]) > 100


@pytest.mark.parametrize("seed", SEEDS)
def test_every_step_that_is_offered_can_be_taken(tmp_path, seed):
    taken = []

    def take_each(table):
        steps = next_steps(table.state)
        assert steps
        if current_sortie(table.state) and not table.state.get(Pending).declaration:
            taken.extend(Sandbox(table.state).execute(step.command) for step in steps)

    random_campaign(tmp_path / "c.db", seed, watch=take_each).close()
    assert taken
    assert all(len(events) > 1 for events in taken)


@pytest.mark.parametrize("seed", SEEDS)
def test_auto_comes_to_an_end_from_any_state(tmp_path, seed):
    def fly_out(table):
        if table.state.seq % 5 or not current_sortie(table.state):
            return
        if not table.state.get(Pending).declaration:
            sandbox = Sandbox(table.state, seed)
            for _ in range(2_000):
                if not (command := next_command(sandbox.state)):
                    return
                sandbox.execute_unchecked(command)
            pytest.fail("auto is still flying")

    random_campaign(tmp_path / "c.db", seed, watch=fly_out).close()


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_every_event_can_be_told_later_to_anyone_and_points_back_to_its_cause(tmp_path, seed):
    with random_campaign(tmp_path / "c.db", seed, 120) as campaign:
        state = campaign.state()
        for entry in campaign.events():
            assert tell(state, entry, None)
            assert tell(state, entry, "Red") != ""
            assert (getattr(entry.event, "cause", None) or 0) < entry.seq
