"""A sheet to print: one pilot and his aircraft as they stand, with boxes to play on from there."""

from tracker.core.campaign_info import CampaignInfo
from tracker.core.errors import Refused
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.reports.audience import audience
from tracker.reports.pages import page
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.readings import countdown
from tracker.squadron.secrecy import existing_side, may_see
from tracker.squadron.sorties.line_up import ready_aircraft, usual_aircraft
from tracker.views.pilots import points_in_words, traits_in_words

_AT_ZERO = "At 0 or less, roll HT each round to stay conscious."


def printed_sheet(state: State, id: int, side: str | None, *, gm: bool = False) -> str:
    """As a page of HTML. It is the players' view, unless it is for another `side` or the `gm`."""
    pilot = state.get(Pilot, id)
    if not may_see(state, existing_side(state, audience(state, side, gm=gm)), id):
        raise Refused(
            f"{pilot.name} flies for {pilot.side}, whose sheets are not in this view",
            Give("gm", words="print it with {}"),
        )
    sheet, aircraft = pilot.profile, _aircraft_of(state, pilot)
    game = game_called(aircraft.system) if aircraft else None
    return page(
        "pilot_sheet.html",
        book=None,
        state=state,
        info=state.get(CampaignInfo),
        pilot=pilot,
        traits=traits_in_words(state, pilot),
        honours=[honour.title for honour in state.get(Career, id).distinctions],
        points=points_in_words(state, pilot),
        health=countdown("Pilot HP", sheet.hp, pilot.hp, -sheet.hp, _AT_ZERO),
        aircraft=aircraft,
        game=game,
    )


def _aircraft_of(state: State, pilot: Pilot) -> Aircraft | None:
    """The one that he is in, or else his usual one, or else the soundest that is ready."""
    sortie = current_sortie(state)
    if sortie and (flight := sortie.flight_of(pilot.id)):
        return state.get(Aircraft, flight.aircraft)
    usual = state.find(Aircraft, usual_aircraft(state, pilot) or 0)
    if usual and usual.status == "in-service":
        return usual
    return next(iter(ready_aircraft(state, pilot.side)), None) if pilot.remains else None
