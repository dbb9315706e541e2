"""One paper sortie, from the short forms that are typed on a command line."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.importers.assemble_flights import own_flights, parse_crew
from tracker.importers.cells import quoted, whole_number
from tracker.importers.paper.claims import claims_in
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.fates import Ending, ending_in
from tracker.importers.paper.worksheet import Worksheet
from tracker.squadron.game import default_game
from tracker.squadron.lookup import UnknownName, find_aircraft, find_pilot
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.sorties.paper.outcome import RecordedRaid
from tracker.squadron.sorties.paper.recording import RecordSortie


def typed_sortie(
    state: State,
    enemies: Enemies,
    briefing: Briefing,
    *,
    fly: Iterable[str],
    enemy: Iterable[str] = (),
    claim: Iterable[str] = (),
    damage: Iterable[str] = (),
    wound: Iterable[str] = (),
    lost: Iterable[str] = (),
    forced_down: Iterable[str] = (),
    fate: Iterable[str] = (),
    raid: str | None = None,
    **more: Any,
) -> RecordSortie:
    """Each text is as its option of the command line takes it. `more` goes to `RecordSortie`."""
    sheet = Worksheet(state, enemies)
    for assignment in own_flights(state, list(fly), default_game().name):
        sheet.fly(assignment)
    aboard = [member for flight in sheet.flights.values() for member in flight.crew]

    def pilot(name: str) -> int:
        return find_pilot(state, name, near=aboard).id

    def flight(name: str) -> int:
        """The aircraft, unless it is off the sortie and someone aboard has the name."""
        try:
            aircraft = find_aircraft(state, name, near=list(sheet.flights)).id
        except UnknownName:
            return pilot(name)
        with suppress(Refused):
            if aircraft not in sheet.flights and pilot(name) in aboard:
                return pilot(name)
        return aircraft

    for met in (each for text in enemy for each in claims_in(text)):
        sheet.meet(met)
    for text in claim:
        who, what = _halves(text, "bell=bf-109e")
        if not (noted := claims_in(what)):
            raise Refused(f"{quoted(text)} claims nothing: write it like bell=bf-109e.")
        for each in noted:
            sheet.claim(list(parse_crew(state, who, aboard)), each)
    for text in damage:
        who, what = _halves(text, "K9942=oil-leak")
        sheet.damage(flight(who), what)
    for text in wound:
        who, what = _halves(text, "bell=2")
        points, _, place = what.partition(":")
        sheet.wound(pilot(who), whole_number(points.strip(), "The wound"), place.strip())
    for texts, usual, recovered in (
        (lost, "shot down", False),
        (forced_down, "forced landing", True),
    ):
        for who, _, how in (text.partition("=") for text in texts):
            sheet.end(flight(who.strip()), Ending(how.strip() or usual, recovered))
    for text in fate:
        who, what = _halves(text, "bell=missing")
        if (ending := ending_in(what)).wounded:
            raise Refused("A wound has its HP", Give("wound", f"{who}=2"))
        sheet.end(pilot(who), ending)
    return sheet.command(briefing, raid=None if raid is None else raid_in(raid), **more)


def raid_in(text: str) -> RecordedRaid:
    """Such as "got-through" or "RAF=beaten-off"."""
    side, _, verdict = text.rpartition("=")
    verdict = plain(verdict).replace(" ", "-")
    if verdict not in ("got-through", "beaten-off"):
        raise Refused(f"{quoted(text)} is no result of a raid: write got-through or beaten-off.")
    return RecordedRaid(verdict == "got-through", side.strip() or None)


def _halves(text: str, example: str) -> tuple[str, str]:
    who, _, what = text.partition("=")
    if not who.strip() or not what.strip():
        raise Refused(f"{quoted(text)} is not WHO=WHAT: write it like {example}.")
    return who.strip(), what.strip()
