"""The board, now or at any event, and the presses and dice that move the fight on."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from flask import request, url_for
from werkzeug import Response

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.orders import Pending
from tracker.core.state import State
from tracker.core.witness import Scrutiny
from tracker.service.board import AircraftCard, Board, board_for
from tracker.service.feed import own_news, turns_of
from tracker.service.options import likeliest, next_steps
from tracker.service.permissions import check_nobodys_moment
from tracker.service.questions import answers_for, occasion, questions_for, retyped, rule_for
from tracker.service.replay import standing_state, step_back, step_on
from tracker.service.submit import submit
from tracker.service.undoing import undoable
from tracker.squadron.calendar.days import today
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.game import Game, game_called
from tracker.squadron.model.sortie import Sortie, current_sortie, numbered_sortie
from tracker.squadron.present import pilots_of_late
from tracker.squadron.sorties.auto import FlyOn, standing_commands
from tracker.squadron.sorties.record import mission_for, record_of
from tracker.squadron.sorties.turn import EndTurn
from tracker.views.honours import proposals_layout, proposed_for
from tracker.views.news import verdict_in_words
from tracker.views.own_page import own_account, own_layout
from tracker.views.readiness import readiness_layout
from tracker.views.sorties import sortie_layout
from tracker.views.war import war_in_brief
from tracker.war.situation import may_see_the_war, situation
from tracker.web.forms import forms_on
from tracker.web.game_pages import pages_of
from tracker.web.offers import NO_OFFERS, Offers, offers_to
from tracker.web.request_context import asked_number, context, gm_only, page, site
from tracker.web.submit import done, from_the_tray, give, submitted, typed_answer

_FEED_EVENTS = 150
_MOST_PROPOSED = 8
# The range that fills a track, unless a pairing is farther apart.
_TRACK = {"yards": 500, "inches": 60}


@site.get("/")
def board() -> str:
    now, at = context(), asked_number("at")
    at = now.state.seq if at is None else max(at, 1)
    live = at == now.state.seq
    state = now.state if live else standing_state(now.campaign, now.state, at)
    now.viewer = now.viewer.looking_back(now.state, state)
    sortie, waiting = current_sortie(state), now.campaign.waiting(state) if live else None
    first = max(state.seq - _FEED_EVENTS, sortie.id - 1 if sortie else 1)
    entries = list(now.campaign.events(first, state.seq))
    shared = {
        "state": state,
        "live": live,
        "sortie": sortie,
        "replay": _replay(state, sortie, at),
        "turns": turns_of(state, now.viewer, entries),
        "own_news": own_news(state, now.viewer, entries),
        "waiting": waiting,
        "offers": (offers := offers_to(state, now.viewer) if live else NO_OFFERS),
        "questions": questions_for(state, now.viewer, waiting),
        "answers": answers_for(state, now.viewer),
        "occasion": occasion,
        "rule_for": rule_for,
        "undoable": undoable(now.campaign, state, now.viewer) if live else None,
    }
    if sortie is None:
        return page("ground", **shared, **_on_the_ground(state))
    return page("fight", **shared, **_in_the_air(state, sortie, offers))


@site.get("/pulse")
def pulse() -> str:
    """The last event's number, which an open page asks for to learn that it is out of date."""
    return str(context().campaign.checkpoint().seq)


@site.post("/press")
def press() -> Response:
    viewer = context().viewer

    def pressed(state: State) -> Command:
        for offer in offers_to(state, viewer).all:
            if offer.key == request.form.get("offer"):
                return offer.command
        check_nobodys_moment(state, viewer)
        raise Refused("That is not on offer now: look again first.")

    return give(pressed)


@site.post("/answer")
def answer() -> Response:
    """An answer names its declaration and not the log position, so several can come at once."""
    now = context()
    thrown = EndTurn(tuple(sorted(now.viewer.pilots)), asked_number("declaration"))
    given = thrown if "thrown" in request.form else typed_answer
    return done(submit(now.campaign, now.viewer, given), url_for("site.board"))


@site.post("/retype")
def retype() -> Response:
    now, text = context(), request.form.get("dice", "")
    declaration, answer = asked_number("declaration"), asked_number("answer") or 0

    def put_right(state: State) -> Command:
        return retyped(state, now.viewer, declaration, answer, text)

    return done(submit(now.campaign, now.viewer, put_right), url_for("site.board"))


@site.post("/auto")
@gm_only
def auto() -> Response:
    """Standing orders stop where they have to wait for real dice.

    With anything in the tray they are one command, so that it covers all that is flown.
    """
    if from_the_tray() or context().state.get(Scrutiny).witnessing:
        return give(lambda state: FlyOn(asked_number("rounds")))

    def by_orders(state: State) -> Iterator[Command]:
        for command in standing_commands(lambda: state, asked_number("rounds")):
            yield command
            if state.get(Pending).orders:
                return

    outcomes = submitted(by_orders)
    return done(outcomes, notices=[] if outcomes else ["Standing orders call for nothing more."])


def _in_the_air(state: State, sortie: Sortie, offers: Offers) -> dict[str, Any]:
    viewer, system = context().viewer, game_called(sortie.system)
    commands, seen = [offer.command for offer in offers.all], board_for(state, viewer)
    mission = mission_for(record_of(state, sortie), viewer.side)
    return {
        "system": system,
        "objective": verdict_in_words(mission).removesuffix(".") if mission else "",
        "situation": seen.situation,
        "tracks": tracks_of(seen, system.range_unit),
        "cards": seen.cards,
        "has_odds": pages_of(system).has_odds,
        "purposes": list(
            dict.fromkeys(p.key for command in commands for p in command.purposes_in(state))
        ),
        "more": forms_on("board", system),
        "has_standing_orders": type(system).by_standing_orders is not Game.by_standing_orders,
    }


def _on_the_ground(state: State) -> dict[str, Any]:
    viewer, flown = context().viewer, state.get(CampaignInfo).sorties
    latest = numbered_sortie(state, flown) if flown else None
    war = situation(state, viewer.side) if may_see_the_war(state, viewer.side) else None
    sides = readiness(state, viewer.side)
    proposed = proposed_for(state, viewer, pilots_of_late(state))
    return {
        "latest": latest,
        "own": own_layout(state, viewer),
        "account": own_account(context().campaign, state, viewer),
        "fates": sortie_layout(state, latest) if latest else (),
        "readiness": readiness_layout(sides, today(state), naming_the_ready=False),
        "war": war,
        "war_in_brief": war_in_brief(war) if war else (),
        "next_step": likeliest(state, next_steps(state)),
        "proposals": proposals_layout(proposed[:_MOST_PROPOSED]),
    }


class _Replay(NamedTuple):
    """Where the slider stands, its ends, and where a step each way leads."""

    at: int
    first: int
    last: int
    back: int | None
    on: int | None


def _replay(state: State, sortie: Sortie | None, at: int) -> _Replay:
    now, (first, last) = context(), _span(state, sortie)
    on = None if state is now.state else step_on(now.campaign, now.state, state)
    return _Replay(at, first, max(last, at), step_back(state), on)


def _span(state: State, sortie: Sortie | None) -> tuple[int, int]:
    """The events that the slider covers: the sortie shown, or else the last one and since."""
    present, flown = context().state, state.get(CampaignInfo).sorties
    if sortie is None:
        return (numbered_sortie(state, flown).id if flown else 1), present.seq
    today = present.find(Sortie, sortie.id)
    followed = today and today.ended and present.get(CampaignInfo).sorties > sortie.number
    return sortie.id, max(today.ended or 0, state.seq) if today and followed else present.seq


class Track(NamedTuple):
    """`gap` is the range as a share of the track's length."""

    attacker: AircraftCard
    defender: AircraftCard
    range: int | None
    gap: float
    note: str


def tracks_of(board: Board, range_unit: str) -> list[Track]:
    cards = {card.pilot: card for card in board.cards}
    length = max([_TRACK.get(range_unit, 1), *(each.range or 0 for each in board.engagements)])
    return [
        Track(hunter, quarry, e.range, 0.5 if e.range is None else e.range / length, e.note)
        for e in board.engagements
        if (hunter := cards.get(e.attacker)) and (quarry := cards.get(e.defender))
    ]
