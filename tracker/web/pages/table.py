"""The table itself: who has a link, whose turn it is, the referee and the rules."""

from urllib.parse import urlsplit

import segno
from flask import request, url_for
from werkzeug import Response

from tracker.core.commands.beginning import SetSwitches
from tracker.core.dice.roll import GM
from tracker.core.names import plain
from tracker.core.rulebook import ORIGINS, SWITCHES
from tracker.importers.tables import parse_tables
from tracker.service.submit import reveal_dice
from tracker.service.turn import Turn, turn_for
from tracker.squadron.calendar.house_rules import (
    MEANINGS,
    SetHouseRules,
    figures_of,
    house_rules,
    read_house_rules,
)
from tracker.squadron.pilots.attendance import all_players
from tracker.squadron.pilots.players import pilots_of
from tracker.squadron.present import present_pilots
from tracker.squadron.sorties.turn import Referee, SetReferee, read_deadline, span_in_words
from tracker.views.rules import tables_in_play, tables_layout
from tracker.web import addresses, links
from tracker.web.guard import is_loopback
from tracker.web.hosting import hosting
from tracker.web.request_context import asked_text, context, gm_only, page, site, uploaded
from tracker.web.submit import done, give, last_seen


@site.get("/table")
@gm_only
def table() -> str:
    now = context()
    issued, pilots = links.all_links(now.campaign), present_pilots(now.state)
    holders = {plain(link.holder) for link in issued}
    served = links.address_of(now.campaign)
    # A server that was told of no other address is reached however the GM has reached it.
    only_here = _is_local(served) and (hosting().shut or not hosting().names)
    address = request.host_url.rstrip("/") if only_here else served
    own = addresses.network_addresses() if hosting().use_address else {}
    return page(
        "table",
        issued=[(link, pilots_of(now.state, link.holder)) for link in issued],
        players=[name for name in all_players(now.state) if plain(name) not in holders],
        unplayed=[p for p in pilots if not p.profile.player and p.status == "active"],
        address=address,
        local=_is_local(address),
        can_let_in=hosting().shut,
        own_addresses={} if list(own) == [urlsplit(address).hostname] else own,
        chosen_address=links.choice_of_address(now.campaign),
        qr_image=qr_image,
        newest=request.args.get("new"),
        switches=SWITCHES.values(),
        origins=ORIGINS,
        tables=tables_layout(tables_in_play(now.state)),
        house=[(k, v, MEANINGS[k]) for k, v in figures_of(house_rules(now.state)).items()],
    )


@site.post("/links/issue")
@gm_only
def issue_link() -> Response:
    link = links.issue(context().campaign, request.form.get("holder", ""))
    return done(
        onward=url_for("site.table", new=link.seat),
        notices=[f"{link.holder} has a link: let them scan its code, or send it privately."],
    )


@site.post("/links/network")
@gm_only
def let_phones_in() -> Response:
    if use_address := hosting().use_address:
        use_address(request.form.get("address", ""))
    connect = f"Phones on this network can now connect to {links.address_of(context().campaign)}."
    return done(notices=[f"{connect} If a firewall asks, allow it."])


@site.post("/links/revoke")
@gm_only
def revoke_link() -> Response:
    """The GM's own link is replaced, or the GM would be locked out."""
    campaign = context().campaign
    link = links.revoke(campaign, request.form.get("holder", ""))
    if link.role != GM:
        return done(notices=[f"The link of {link.holder} no longer works."])
    context().link = fresh = links.issue(campaign, GM)
    onward = url_for("site.table").replace(fresh.seat, fresh.token, 1)
    return done(onward=onward, notices=["Your old link no longer works. Your new one is below."])


@site.post("/rules")
@gm_only
def set_rules() -> Response:
    chosen = {name: request.form[name] for name in SWITCHES if name in request.form}
    return give(SetSwitches(chosen))


@site.post("/house")
@gm_only
def set_house_rules() -> Response:
    typed = {name: request.form[name] for name in MEANINGS if name in request.form}
    return give(lambda state: SetHouseRules(read_house_rules(typed)))


@site.post("/tables")
@gm_only
def copy_in_tables() -> Response:
    file = uploaded()
    return give(parse_tables(file.content, file.name[:100]))


@site.post("/reveal")
@gm_only
def reveal() -> Response:
    outcome = reveal_dice(context().campaign, context().viewer, expect=last_seen())
    return done([outcome], notices=["The secret is revealed, and the dice are sealed anew."])


def _is_local(address: str) -> bool:
    return is_loopback(urlsplit(address).hostname or "")


def qr_image(url: str) -> str:
    """The `src` of an image. It is dark on white in any theme, as scanners expect."""
    return str(segno.make_qr(url, error="m").svg_data_uri(scale=6, light="#fff"))


@site.app_template_global()
def whose_turn() -> Turn:
    now = context()
    return turn_for(now.campaign, now.state, now.viewer)


@site.app_template_global()
def refereeing() -> tuple[bool, str]:
    """Whether the referee is on, and its deadline as it could be typed."""
    referee = context().state.get(Referee)
    return referee.on, span_in_words(referee.deadline) if referee.deadline else ""


@site.post("/referee")
@gm_only
def set_referee() -> Response:
    on, typed = request.form.get("referee") == "on", asked_text("deadline")
    return give(lambda state: SetReferee(on, read_deadline(typed) if on and typed else None))
