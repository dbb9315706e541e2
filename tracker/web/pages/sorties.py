"""The list of sorties, and each one's debrief."""

from bisect import bisect_right

from flask import request

from tracker.campaign.debrief import debrief as debrief_of
from tracker.reports.tables import TABLES
from tracker.service.board import final_fate
from tracker.service.feed import lines_of
from tracker.service.lists import SORTIE_SORT_KEYS, list_sorties
from tracker.squadron.honours import proposals
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.raid import bombers_in_words
from tracker.squadron.model.sortie import numbered_sortie, sortie_numbers
from tracker.web.request_context import asked_number, context, page, site

_LISTED = 50


@site.get("/sorties")
def sorties() -> str:
    """The latest page is read alone. A search or a sort has to read every sortie."""
    state, shared = context().state, {"csv_tables": TABLES, "sort_keys": ["", *SORTIE_SORT_KEYS]}
    matching, sort = request.args.get("match", "").strip(), request.args.get("sort")
    if matching or sort:
        found = list_sorties(state, matching=matching, sort=sort)
        listed = (found if sort else found[::-1])[:_LISTED]
        return page("sorties", sorties=listed, older=None, more=len(found) - len(listed), **shared)
    numbers, newest = sortie_numbers(state), asked_number("from")
    end = bisect_right(numbers, newest) if newest else len(numbers)
    start = max(end - _LISTED, 0)
    listed = [numbered_sortie(state, number) for number in reversed(numbers[start:end])]
    return page("sorties", sorties=listed, older=start and numbers[start - 1], more=0, **shared)


@site.get("/sortie/<int:number>")
def debrief(number: int) -> str:
    now = context()
    state, sortie = now.state, numbered_sortie(now.state, number)
    held = debrief_of(now.campaign, state, sortie)
    crews = [state.get(Pilot, id) for flight in sortie.flights for id in flight.crew]
    return page(
        "debrief",
        sortie=sortie,
        fates=[(flight, final_fate(state, flight)) for flight in sortie.flights],
        claims=[(each, list(lines_of(state, now.viewer, each.evidence))) for each in held.claims],
        raids=[(raid, bombers_in_words(state, raid)) for raid in held.raids],
        proposals=proposals(state, crews) if now.viewer.is_gm else [],
    )
