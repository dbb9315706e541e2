"""Whose an event is, and who may read it."""

from typing import get_args

from tracker.core.event import EVENTS, Category, Entry, Event, id_fields
from tracker.games.dogfight.rules.airframe import HitPointsSet
from tracker.squadron.calendar.replacements import ReplacementsSought
from tracker.squadron.model.sortie_events import RoundBegan
from tracker.squadron.secrecy import tell


def readers(state, event):
    entry = Entry(state.seq, "", state.seq, event, "")
    return [side or "GM" for side in (None, "RAF", "Luftwaffe") if tell(state, entry, side)]


def test_every_event_declares_its_category():
    declared = {name: vars(event).get("category") for name, event in EVENTS.items()}
    assert [name for name in declared if declared[name] not in get_args(Category)] == []


def test_an_event_about_someone_is_public_or_names_the_field_that_holds_its_owner():
    for name, event in EVENTS.items():
        named = {event.owned_by} if isinstance(event.owned_by, str) else set(event.owned_by)
        assert named <= set(id_fields(event)), name
        assert named or event.public or not id_fields(event), name


def test_an_event_that_declares_nothing_is_for_the_gm_alone(duel):
    class AmbushLaid(Event, frozen=True):
        def words(self, state):
            return "An ambush waits over Dover"

    assert readers(duel.state, AmbushLaid()) == ["GM"]


def test_the_owner_is_the_declared_field_wherever_it_stands(duel):
    class Stalked(Event, frozen=True):
        owned_by = "hunter"

        quarry: int
        hunter: int

        def words(self, state):
            return "Someone is stalked"

    stalked = Stalked(quarry=duel["bell"], hunter=duel["keller"])
    assert readers(duel.state, stalked) == ["GM", "Luftwaffe"]


def test_an_aircrafts_damage_is_for_its_own_side(duel):
    damage = HitPointsSet(duel.flight("bell").aircraft, 66, 60, "flak", None)
    assert readers(duel.state, damage) == ["GM", "RAF"]


def test_a_sides_call_for_replacements_is_its_own(duel):
    sought = ReplacementsSought("luftwaffe", pilots=2, aircraft=1, due="1940-07-14")
    assert readers(duel.state, sought) == ["GM", "Luftwaffe"]


def test_a_public_event_is_for_everyone(duel):
    assert readers(duel.state, RoundBegan(1, "round")) == ["GM", "RAF", "Luftwaffe"]
