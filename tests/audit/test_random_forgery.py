"""One event of a random campaign is changed, and `verify` must name it."""

import copy
import random

import pytest

from tests.audit.forgery import checkpoint_of, fault_in, judged, parsed, rehashed, written
from tests.random_play import random_campaign
from tracker.audit.explain import explain
from tracker.audit.what_if import what_if
from tracker.campaign.auditing import verify_campaign
from tracker.core.commands.declarations import Withdraw
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.typed import TypedDice

pytestmark = pytest.mark.slow

TRIES = 6


@pytest.fixture(scope="module", params=range(3))
def campaign(request, tmp_path_factory):
    with random_campaign(tmp_path_factory.mktemp("random") / "c.db", request.param, 70) as played:
        played.seed = request.param
        yield played


@pytest.fixture
def chance(campaign, request):
    return random.Random(f"{campaign.seed}{request.node.originalname}")


def leaves(value):
    """Each number, text or truth value inside some JSON, as its holder and its key."""
    pairs = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in pairs:
        yield from leaves(inner) if isinstance(inner, dict | list) else [(value, key)]


def test_an_untouched_campaign_passes(campaign):
    verdict = verify_campaign(campaign, [campaign.checkpoint()])
    assert verdict.fault is None
    assert verdict.head == campaign.checkpoint()


def test_a_line_is_edited_dropped_inserted_or_swapped(campaign, chance):
    lines = list(campaign.lines())
    for index in chance.sample(range(len(lines) - 1), TRIES // 2):
        before, line, after = lines[:index], lines[index], lines[index + 1 :]
        edited = written(parsed([line])[0] | {"at": "1999-01-01T00:00:00Z"})
        for forged in (
            [*before, edited, *after],
            [*before, *after],
            [*before, chance.choice(after), line, *after],
            [*before, after[0], line, *after[1:]],
        ):
            assert fault_in(forged).seq == index + 1


def test_a_tail_is_cut(campaign, chance):
    lines = list(campaign.lines())
    for kept in chance.sample(range(len(lines)), TRIES // 2):
        assert fault_in(lines[:kept], checkpoint_of(lines)).seq == kept + 1


def test_any_number_in_an_outcome_is_changed_and_every_hash_recomputed(campaign, chance):
    events = parsed(campaign.lines())
    numbers = [
        (event["seq"], holder, key)
        for event in events
        if event["type"] not in ("CommandGiven", "DiceRolled")
        for holder, key in leaves(event["data"])
        if type(holder[key]) is int
    ]
    rolls = [event for event in events if event["type"] == "DiceRolled"]
    terms = [(e["seq"], term, "value") for e in rolls for term in e["data"]["modifiers"]]
    margins = [(e["seq"], e["data"], "margin") for e in rolls if "margin" in e["data"]]
    for kind in numbers, terms, margins:
        for seq, holder, key in chance.sample(kind, TRIES // 2):
            holder[key] += 1
            assert fault_in(rehashed(events)).seq == seq
            holder[key] -= 1


def test_a_revealed_face_is_changed_and_every_hash_recomputed(campaign, chance):
    with campaign.transaction() as table:
        if waiting := campaign.waiting(table.state):
            table.execute(Withdraw(waiting.declaration))
        table.reveal()
    events = parsed(campaign.lines())
    # Turning the faces round leaves every sum and every consequence as it was.
    rolls = [
        event
        for event in events
        if event["data"].get("source") == "sealed"
        and event["data"]["faces"] != event["data"]["faces"][::-1]
    ]
    for roll in chance.sample(rolls, TRIES // 2):
        roll["data"]["faces"].reverse()
        fault = fault_in(rehashed(events))
        assert (fault.seq, fault.check) == (roll["seq"], "dice")
        roll["data"]["faces"].reverse()


def test_a_hostile_value_anywhere_gets_a_verdict_and_a_checkpoint_always_sees_it(campaign, chance):
    lines = list(campaign.lines())[:150]
    hostile = [None, -1, 0, 2**70, -(2**63), "", "\n", "gm", [], [[]], {}, True]
    for _ in range(TRIES * 3):
        events = parsed(lines)
        given = [event for event in events if event["type"] == "CommandGiven"]
        holder, key = chance.choice(list(leaves(chance.choice(given)["data"])))
        holder[key] = copy.deepcopy(chance.choice([v for v in hostile if v != holder[key]]))
        assert not judged(rehashed(events), checkpoint_of(lines)).ok


def test_every_kind_of_event_can_be_explained(campaign):
    for entry in {type(entry.event): entry for entry in campaign.events()}.values():
        explanation = explain(campaign, entry.seq, None)
        assert explanation.command == entry.command
        assert all(each.seq > entry.seq for each in explanation.consequences)
        assert all(each.seq < entry.seq for each in explanation.causes)


def test_what_if_with_the_same_die_changes_nothing(campaign, chance):
    for entry in chance.sample(list(campaign.events(types=[DiceRolled])), TRIES):
        roll = entry.event
        same = TypedDice(roll.who, roll.purpose, roll.faces or (roll.total,))
        supposed = what_if(campaign, entry.seq, [same])
        assert (supposed.needed, supposed.differences) == (None, [])
        assert {line.seq for line in supposed.lines if line.change == "gone"} <= {entry.seq}
