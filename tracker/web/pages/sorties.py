"""The list of sorties, and each one's debrief."""

from bisect import bisect_right

from flask import request

from tracker.reports.tables import TABLES
from tracker.service.lists import SORTIE_SORT_KEYS, list_sorties
from tracker.squadron.model.sortie import numbered_sortie, sortie_numbers
from tracker.views.debrief import debrief_layout, debrief_of
from tracker.views.sorties import sorties_table
from tracker.web.request_context import asked_number, asked_text, context, page, site

_LISTED = 50


@site.get("/sorties")
def sorties() -> str:
    """The latest page is read alone. A search or a sort has to read every sortie."""
    state, shared = context().state, {"csv_tables": TABLES, "sort_keys": ["", *SORTIE_SORT_KEYS]}
    matching, sort = asked_text("match"), request.args.get("sort")
    if matching or sort:
        found = list_sorties(state, matching=matching, sort=sort)
        table = sorties_table((found if sort else found[::-1])[:_LISTED])
        return page(
            "sorties", sorties=table, older=None, more=len(found) - len(table.rows), **shared
        )
    numbers, newest = sortie_numbers(state), asked_number("from")
    end = bisect_right(numbers, newest) if newest else len(numbers)
    start = max(end - _LISTED, 0)
    table = sorties_table(numbered_sortie(state, number) for number in reversed(numbers[start:end]))
    return page("sorties", sorties=table, older=start and numbers[start - 1], more=0, **shared)


@site.get("/sortie/<int:number>")
def debrief(number: int) -> str:
    now = context()
    state, sortie = now.state, numbered_sortie(now.state, number)
    sheet = debrief_of(now.campaign, state, now.viewer, sortie)
    layout = list(debrief_layout(state, sheet, full=True))
    return page("debrief", sortie=sortie, layout=layout)
