"""What a player comes back to between evenings: her pilots, their aircraft and her last sortie."""

from typing import NamedTuple

from tracker.campaign import Campaign
from tracker.core.campaign_info import CampaignInfo
from tracker.core.phrasing import spaced
from tracker.core.state import State
from tracker.service.viewer import Viewer
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.life.interlude import tidings_of, under_headings
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flown, Sortie, last_sortie, numbered_sortie
from tracker.squadron.pilots.luck_and_strain import luck_and_strain_in_full
from tracker.squadron.pilots.successors import skills_in_words
from tracker.squadron.sorties.accounts import AccountGiven, Accounts
from tracker.squadron.sorties.line_up import usual_aircraft
from tracker.views.aircraft import condition_of
from tracker.views.blocks import Facts, Layout, Link, Slot, Tag, Text, joined, quiet, section
from tracker.views.pilots import points_in_words, totals


class OwnAccount(NamedTuple):
    """The last sortie that one of her pilots flew, and what he has said of it so far."""

    pilot: int
    sortie: Sortie
    text: str


def own_layout(state: State, viewer: Viewer) -> Layout:
    """Those of her pilots who are not gone for good, or else the last of them."""
    pilots = [state.get(Pilot, id) for id in sorted(viewer.pilots)]
    for pilot in [each for each in pilots if each.remains] or pilots[-1:]:
        name = Link(f"{pilot.profile.rank} {pilot.name}".strip(), "pilot", pilot.id)
        status = Tag(spaced(pilot.standing), pilot.standing != "active")
        part = "Your pilot: " if pilot.profile.player else "Your stand-in: "
        facts = Facts([(label, text) for label, text in _facts(state, pilot) if text])
        yield section(
            (part, name, " ", status),
            [totals(pilot), facts, Slot("own", pilot)],
            name=f"own-{pilot.id}",
        )


def own_account(campaign: Campaign, state: State, viewer: Viewer) -> OwnAccount | None:
    flown = [(seq, id) for id in viewer.pilots if (seq := state.get(Pilot, id).last_flown)]
    if not flown:
        return None
    take_off, pilot = max(flown)
    sortie = state.get(Sortie, state.get(Flown, take_off).sortie)
    latest = last_sortie(state)
    if latest and latest.id != sortie.id and any(f.player == viewer.name for f in latest.flights):
        # She flew it as a stand-in who is no longer hers.
        return None
    filed = (each.event for each in state.get(Accounts, sortie.id).filed if each.pilot == pilot)
    events = (next(campaign.events(seq, seq)).event for seq in filed)
    texts = (event.text for event in events if isinstance(event, AccountGiven))
    return OwnAccount(pilot, sortie, "\n\n".join(texts))


def _facts(state: State, pilot: Pilot) -> list[tuple[str, Text]]:
    sides = readiness(state, pilot.side)
    outlooks = {
        each.id: each.outlook for side in sides for each in (*side.unfit, *side.unserviceable)
    }
    id = usual_aircraft(state, pilot) if pilot.remains else None
    machine: Text = ""
    if aircraft := state.find(Aircraft, id or 0):
        condition = condition_of(state, aircraft, outlooks.get(aircraft.id, ""))
        machine = (
            Link(aircraft.name, "aircraft", aircraft.id),
            quiet(f" {aircraft.type}: "),
            condition,
        )
    # What was done only at take-off is told after the landing, until there is fresher news.
    flown = state.get(CampaignInfo).sorties
    latest = numbered_sortie(state, flown) if flown else None
    news = tidings_of(state, pilot.side) or tidings_of(state, pilot.side, before=latest)
    honours = state.get(Career, pilot.id).distinctions
    return [
        ("Outlook", outlooks.get(pilot.id, "")),
        *under_headings([each for each in news if each.pilot == pilot.id]),
        ("Aircraft", machine),
        ("Skills", skills_in_words(pilot.profile)),
        ("Points", points_in_words(state, pilot)),
        ("Traits", joined(luck_and_strain_in_full(state, pilot), " · ")),
        ("Honours", joined(each.title for each in honours)),
    ]
