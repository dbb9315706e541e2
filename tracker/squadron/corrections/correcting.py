"""The GM puts today's figures right, for a reason. Nothing that was played is played again."""

import difflib
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct

from tracker.core import limits
from tracker.core.command import Command, Events, Run
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.limits import Name, Note
from tracker.core.names import plain
from tracker.core.remedy import Action, Draft
from tracker.core.revision import since
from tracker.core.state import State
from tracker.squadron.corrections.aircraft_fields import NO_BOMBS
from tracker.squadron.corrections.dispute import CorrectionMade, Dispute
from tracker.squadron.corrections.fields import FIELDS, Held, Locator, Owner, Value, Why, figures_of
from tracker.squadron.corrections.rereading import Rereading
from tracker.squadron.corrections.ruled_harm import reassess
from tracker.squadron.lookup import UnknownName, find_aircraft, find_pilot, holder_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import EventsOverturned
from tracker.squadron.model.sortie import (
    Sortie,
    current_sortie,
    numbered_sortie,
    sortie_numbers,
    usual_time_aloft,
)
from tracker.squadron.pilots.survival import RESCUED
from tracker.squadron.sorties.amending import amending
from tracker.squadron.sorties.record import record_of


class Amendment(Struct, frozen=True, forbid_unknown_fields=True):
    """One figure's right value. `sortie` is the id of the sortie that it would belong to."""

    owner: Owner
    figure: Name
    value: int | Note
    sortie: int | None = None


class Correct(Command, frozen=True):
    """`rereading` holds the other dice from which the amendments follow, if they do."""

    verb = "correct"
    noun = "correction"

    amendments: Annotated[tuple[Amendment, ...], Meta(max_length=1_000)]
    reason: Note
    dispute: int | None = None
    rereading: Rereading | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        if self.dispute is not None and state.get(Dispute, self.dispute).closed != "corrected":
            raise Refused(
                f"Dispute #{self.dispute} has no ruling to correct",
                Run("rule on it", Draft("dispute rule")),
            )
        yield CorrectionMade(self.dispute, self.reason, _sorties_amended(state, self))
        why = Why(self.reason, state.seq)
        yield from self.rereading.events(state, why.cause) if self.rereading else ()
        unchanged = state.seq
        sorties = dict.fromkeys(each.sortie for each in self.amendments if each.sortie)
        yield from amending(state, sorties, self._amend(state, why))
        yield from reassess(state, self.rereading.harm if self.rereading else (), why)
        if self.rereading and self.rereading.retelling:
            yield from self.rereading.retelling.events(why.cause)
        # Other dice may leave today as it was, as when the hit is dodged, or has been mended since.
        if state.seq == unchanged and not self.rereading:
            raise NothingToDo("That is how things stand already, so there is nothing to correct.")
        self._check_play_can_go_on(state)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"correction": state.seq - len(events) + 1}

    def _amend(self, state: State, why: Why) -> Events:
        made = []
        for amendment in self.amendments:
            held = held_figure(state, amendment.owner, amendment.figure, amendment.sortie)
            if amendment.value != held.value:
                _check_allowed(held, amendment.value)
                yield from held.figure.correct(held.spot, amendment.value, why)
                made.append(amendment)
            elif amendment.figure == "bombs":
                made.append(amendment)
        yield from _ground_the_fallen(state, made, why)
        yield from _time_the_flights(state, made, why)
        yield from _forget_rescues(state, made, why, is_reread=bool(self.rereading))

    def _check_play_can_go_on(self, state: State) -> None:
        sortie = current_sortie(state)
        for owner in dict.fromkeys(amendment.owner for amendment in self.amendments):
            flight = sortie.flight_of(owner) if sortie and isinstance(owner, int) else None
            for each in (flight.aircraft, *flight.crew) if flight else (owner,):
                for held in figures_of(state, each, sortie.id if sortie else None).values():
                    held.figure.check(held.spot)


@since(3)
def _sorties_amended(state: State, correction: Correct) -> tuple[int, ...]:
    """Harm is put down to its amendment's sortie, unless more has come since, on the ground."""
    found = []
    for each in correction.amendments:
        held = figures_of(state, each.owner, each.sortie).get(each.figure)
        if each.sortie and correction.rereading:
            found.append(each.sortie)
        elif each.sortie and held and (held.figure.is_harm or held.figure.system):
            since = (m for m in state.get(Career, held.spot.id).milestones if m.seq > each.sortie)
            if all(m.sortie for m in since if m.kind in ("wound", "status")):
                found.append(each.sortie)
    return tuple(sorted(set(found)))


@since(3)
def _ground_the_fallen(state: State, amendments: Sequence[Amendment], why: Why) -> Events:
    """A bomber that is ruled down has not bombed, unless the same correction says that it did."""
    said = {(each.owner, each.sortie) for each in amendments if each.figure == "bombs"}
    for each in amendments:
        if (each.figure, each.value) == ("flight", "downed"):
            bombs = figures_of(state, each.owner, each.sortie).get("bombs")
            if bombs and bombs.value != NO_BOMBS and (each.owner, each.sortie) not in said:
                yield from bombs.figure.correct(bombs.spot, NO_BOMBS, why)


@since(3)
def _time_the_flights(state: State, amendments: Sequence[Amendment], why: Why) -> Events:
    """A flight's time follows its fate, unless the same correction gives it."""
    timed = {each.owner for each in amendments if each.figure in ("minutes", "aloft")}
    for each in (each for each in amendments if each.figure == "flight"):
        if not (aloft := figures_of(state, each.owner, each.sortie).get("aloft")):
            continue
        sortie, flight, landed = aloft.spot.sortie, aloft.spot.flight, each.value == "landed"
        was, now = (usual_time_aloft(sortie.minutes, landed=way) for way in (not landed, landed))
        if aloft.value == was != now and timed.isdisjoint((flight.aircraft, *flight.crew)):
            yield from aloft.figure.correct(aloft.spot, now, why)


@since(3)
def _forget_rescues(
    state: State, amendments: Sequence[Amendment], why: Why, *, is_reread: bool
) -> Events:
    """Nobody was picked up from a flight that landed, or after other dice had killed him."""
    ends = [("flight", "landed"), *[("status", "killed")] * is_reread]
    for each in (each for each in amendments if (each.figure, each.value) in ends):
        if (spot := Locator(state, each.owner, each.sortie)).flew:
            crew = spot.flight.crew if each.figure == "flight" else (spot.id,)
            befell = (m for id in crew for m in record_of(state, spot.sortie).milestones(id))
            if rescues := tuple(m.seq for m in befell if m.text == RESCUED):
                yield EventsOverturned(rescues, crew, why.cause)


def held_figure(state: State, owner: Owner, key: str, sortie: int | None) -> Held:
    figures = figures_of(state, owner, sortie)
    if key in figures:
        return figures[key]
    name = Locator(state, owner, sortie).name
    close = difflib.get_close_matches(key, figures, n=1, cutoff=0.75)
    unknown = f"{name} has no figure {key!r} now"
    if close:
        raise Refused(f"{unknown}: did you mean {close[0]}?")
    raise Refused(unknown, Action("see the figures", "figures", about=owner))


def _check_allowed(held: Held, value: Value) -> None:
    allowed = held.figure.allowed(held.spot)
    fits = isinstance(value, int if isinstance(allowed, range) else str)
    if not fits or (not isinstance(allowed, str) and value not in allowed):
        raise Refused(f"{held.spot.name}'s {held.key} can be {held.takes}, not {value!r}.")


def find_owner(state: State, text: str, key: str = "") -> Owner:
    """A pilot, an aircraft, "campaign" or "sortie". A figure's `key` can tell two names apart."""
    if (word := plain(text)) in ("campaign", "sortie"):
        return "campaign" if word == "campaign" else "sortie"
    stem = re.sub(r"-[0-9]+$", "", key)
    kinds = {of for of, _, name in FIELDS if name == stem} & {"pilot", "aircraft"}
    found: list[Pilot | Aircraft] = []
    for kind, find in ("pilot", find_pilot), ("aircraft", find_aircraft):
        if kind in kinds or not kinds:
            with suppress(UnknownName):
                found.append(find(state, text))
    exact = [holder_of(state, Pilot, text), holder_of(state, Aircraft, text)]
    found = [each for each in found if each in exact] or found
    if len(found) > 1:
        both = " or ".join(f"{each.name} (#{each.id})" for each in found)
        raise Refused(f"{text!r} could be {both}: type more, or the #id.")
    if not found and kinds == {"aircraft"}:
        return find_aircraft(state, text).id
    if not found and kinds == {"pilot"}:
        return find_pilot(state, text).id
    if not found:
        raise UnknownName(
            f"No pilot or aircraft is called {text[:100]!r}",
            Action("see the pilots", "pilots"),
            Action("see the aircraft", "aircraft"),
        )
    return found[0].id


def sortie_for(state: State, owner: Owner, preferred: int | None) -> int | None:
    """The id of the `preferred` sortie if the owner was in it, or else of the owner's latest."""
    if owner == "campaign":
        return None

    def took_part(sortie: Sortie | None) -> bool:
        return sortie is not None and (isinstance(owner, str) or bool(sortie.flight_of(owner)))

    if preferred and took_part(state.find(Sortie, preferred)):
        return preferred
    latest_first = (numbered_sortie(state, n) for n in reversed(sortie_numbers(state)))
    return next((sortie.id for sortie in latest_first if took_part(sortie)), None)


def parse_amendments(
    state: State, texts: Sequence[str], sortie: int | None = None
) -> tuple[Amendment, ...]:
    """Read each `NAME.FIGURE=VALUE`. `sortie` is the id of the one meant, if not the latest."""
    return tuple(parse_amendment(state, text, sortie) for text in texts)


def parse_amendment(state: State, text: str, sortie: int | None = None) -> Amendment:
    match = None
    if len(text) <= 4 * limits.NAME_LENGTH:
        match = re.fullmatch(r"(.+?)\.([A-Za-z][A-Za-z0-9_-]*)\s*=\s*(\S.*)", text.strip())
    if not match:
        raise Refused(f"{text[:100]!r} is not NAME.FIGURE=VALUE: write it like W4.hp=40.")
    key = match[2].lower().replace("_", "-")
    owner = find_owner(state, match[1], key)
    stem, kind = re.sub(r"-[0-9]+$", "", key), Locator(state, owner).kind
    named = [f for f in FIELDS.values() if f.of == kind and f.key in (key, stem)]
    flying = any(figure.scope == "flying" for figure in named)
    spot = Locator(state, owner, sortie_for(state, owner, None if flying else sortie))
    held = figures_of(state, owner, spot.sortie_id).get(key)
    if held:
        return Amendment(owner, key, held.figure.parse(held.spot, match[3]), spot.sortie_id)
    # An earlier amendment can bring a figure into being, as a leak does its counter.
    value = int(match[3]) if re.fullmatch("-?[0-9]{1,15}", match[3]) else match[3].lower()
    return Amendment(owner, key, value, spot.sortie_id)
