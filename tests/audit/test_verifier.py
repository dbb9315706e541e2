"""The verdict that judges each sortie once is always that of a whole check."""

import pytest

from tests.store.campaigns import sql, unguard
from tracker.audit import verify
from tracker.campaign import verifier as verifier_module
from tracker.campaign.auditing import verify_campaign
from tracker.campaign.verifier import Verifier
from tracker.core.log.checkpoint import Checkpoint

pytestmark = pytest.mark.upkeep

SORTIE = """
    sortie start Patrol --fly bell:K9942 --fly keller:W4
    engage bell keller
    round
    roll 3d6
    undo
    round
    sortie end
"""


@pytest.fixture
def campaign(squadron):
    squadron.script(SORTIE)
    with squadron.campaign() as campaign:
        yield campaign


@pytest.fixture
def judged(monkeypatch):
    """The first event of each command that is judged."""
    seen, rejudge = [], verify.rejudge

    def noting(state, command, *rest):
        seen.append(command[0].entry.seq)
        return rejudge(state, command, *rest)

    monkeypatch.setattr(verify, "rejudge", noting)
    return seen


def test_after_each_command_it_judges_nothing_before_the_last_seal_it_knew(
    squadron, campaign, judged
):
    verifier = Verifier(campaign)
    verifier.verdict()
    known = campaign.checkpoint()
    lines = [*SORTIE.strip().splitlines(), "undo", "undo", "round", "dice reveal", "sortie end"]
    for line in lines:
        squadron.run(line)
        whole = verify_campaign(campaign, [known])
        judged.clear()
        assert verifier.verdict([known]) == whole
        assert whole.ok
        assert min(judged) > known.seq


def test_an_undo_that_reaches_past_what_it_kept_costs_a_whole_check(
    squadron, campaign, monkeypatch
):
    monkeypatch.setattr(verifier_module, "_UNDOABLE", 0)
    verifier = Verifier(campaign)
    verifier.verdict()
    squadron.run("undo")
    assert verifier.verdict() == verify_campaign(campaign)
    assert verifier.verdict().ok


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ("UPDATE events SET body = replace(body, 'Ann Bell', 'Ann Ball')", "chain"),
        ("UPDATE events SET type = 'RollNoted' WHERE seq = 7", "columns"),
        ("UPDATE subject_states SET state = replace(state, 'K9942', 'K1')", "projections"),
        ("DELETE FROM subjects WHERE kind = 'pilot'", "projections"),
        ("UPDATE pilots SET victories = 5", "projections"),
    ],
)
def test_it_sees_a_change_to_what_it_had_found_sound(campaign, change, check):
    verifier = Verifier(campaign)
    assert verifier.verdict().ok
    unguard("campaign.db")
    sql("campaign.db", change)
    assert verifier.verdict() == verify_campaign(campaign)
    assert verifier.verdict().fault.check == check


@pytest.mark.parametrize("pin", [Checkpoint(9, "0" * 64), Checkpoint(10**6, "0" * 64)])
def test_it_refuses_another_logs_checkpoint(campaign, pin):
    verifier = Verifier(campaign)
    verifier.verdict()
    assert verifier.verdict([pin]).fault.check == "checkpoint"
