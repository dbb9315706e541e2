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


def projected(campaign):
    rows = projections.saved(campaign.database, campaign.checkpoint().seq)
    return set(rows), projections.listed(campaign.database)


def auto_comes_to_an_end(state, seed):
    sandbox = Sandbox(state, seed)
    for _ in range(2_000):
        if not (command := next_command(sandbox.state)):
            return True
        sandbox.execute_unchecked(command)
    return False


def assert_each_event_can_be_told_to_anyone_and_follows_its_cause(campaign):
    state = campaign.state()
    for entry in campaign.events():
        assert tell(state, entry, None)
        assert tell(state, entry, "Red") != ""
        assert (getattr(entry.event, "cause", None) or 0) < entry.seq


@pytest.mark.parametrize("seed", range(6))
def test_every_step_can_be_taken_auto_ends_and_a_rebuild_changes_nothing(tmp_path, seed):
    taken = []

    def try_every_way_on(table):
        steps = next_steps(table.state)
        assert steps
        if current_sortie(table.state) and not table.state.get(Pending).declaration:
            taken.extend(Sandbox(table.state).execute(step.command) for step in steps)
            if table.state.seq % 5 == 0:
                assert auto_comes_to_an_end(table.state, seed)

    with random_campaign(tmp_path / "c.db", seed, 120, try_every_way_on) as campaign:
        assert taken
        assert all(len(events) > 1 for events in taken)
        assert_each_event_can_be_told_to_anyone_and_follows_its_cause(campaign)
        live = projected(campaign)
        campaign.rebuild()
        assert projected(campaign) == live
        assert len(live[0]) > 100
