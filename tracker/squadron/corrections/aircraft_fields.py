"""What can be corrected about an aircraft, in any game system: its fate, and who caused it."""

from collections.abc import Iterable
from typing import ClassVar, cast, get_args

from tracker.core.command import END_SORTIE, Events
from tracker.core.errors import Refused
from tracker.core.limits import Name, converted
from tracker.core.names import name_of
from tracker.core.phrasing import listed, spaced
from tracker.core.state import State
from tracker.squadron.aircraft.condition import is_bomber
from tracker.squadron.corrections.fields import Carries, CorrectableField, Locator, Value, Why
from tracker.squadron.lookup import find_pilot, holder_of
from tracker.squadron.model.aircraft import AircraftStatusChanged, Status, set_side
from tracker.squadron.model.claim import ClaimJudged, ClaimMade
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.raid import Drop, Raids
from tracker.squadron.model.sides import side_called
from tracker.squadron.model.sortie import current_flight, rewrite_fate
from tracker.squadron.sorties.losses import claim_against
from tracker.squadron.sorties.raids import has_bombed

NOBODY = NO_BOMBS = "none"


class _Status(CorrectableField):
    of = "aircraft"
    is_harm = True

    def read(self, spot: Locator) -> Value:
        return spot.aircraft.status

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        yield AircraftStatusChanged(spot.id, cast(Status, value), why.reason, why.cause)

    def check(self, spot: Locator) -> None:
        if spot.under_way and spot.flight.flying and spot.aircraft.status != "in-service":
            raise Refused(
                f"{spot.name} would be {spaced(spot.aircraft.status)} and still flying",
                *spot.ways_out_of_the_air(),
                spot.amend("status", "in-service"),
            )


class _Side(CorrectableField):
    of = "aircraft"

    def read(self, spot: Locator) -> Value:
        return spot.aircraft.side

    def parse(self, spot: Locator, text: str) -> Value:
        return side_called(spot.state, text)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        converted(value, Name, "The side")
        if current_flight(spot.state, spot.id):
            raise Refused(f"{spot.name} cannot change sides in mid-sortie", END_SORTIE)
        return super().correct(spot, value, why)

    def write(self, spot: Locator, value: Value) -> None:
        set_side(spot.state, spot.id, str(value))


class _Flight(CorrectableField):
    """How its part in a sortie stands or ended. Its crew's count of losses follows."""

    of = "aircraft"
    scope = "flown"

    def read(self, spot: Locator) -> Value:
        return spot.flight.status

    def allowed(self, spot: Locator) -> tuple[str, ...]:
        return ("flying", "left", "downed") if spot.under_way else ("landed", "downed")

    def write(self, spot: Locator, value: Value) -> None:
        rewrite_fate(spot.state, spot.sortie, spot.flight, str(value), "by the GM's correction")
        spot.flight.by_claim = False


class _TimeAloft(CorrectableField):
    """The minutes that it logged in one sortie. Its own hours and its crew's follow."""

    of = "aircraft"
    scope = "flown"
    carries = "derived"

    def parts(self, spot: Locator) -> Iterable[None]:
        return [] if spot.under_way else [None]

    def read(self, spot: Locator) -> Value:
        return spot.flight.minutes

    def write(self, spot: Locator, value: Value) -> None:
        more, spot.flight.minutes = int(value) - spot.flight.minutes, int(value)
        spot.aircraft.minutes = max(spot.aircraft.minutes + more, 0)
        for record in (spot.state.get(Pilot, id).record for id in spot.flight.crew):
            record.minutes = max(record.minutes + more, 0)


class _Bombs(CorrectableField):
    """Where a bomber's bombs fell, if it dropped any. The raid's verdict follows."""

    of = "aircraft"
    scope = "flown"

    def parts(self, spot: Locator) -> Iterable[None]:
        return [None] if is_bomber(spot.state, spot.aircraft) else []

    def read(self, spot: Locator) -> Value:
        if not has_bombed(spot.state, spot.sortie, spot.flight):
            return NO_BOMBS
        drop = spot.state.get(Raids, spot.sortie.id).drops.get(spot.id)
        return "wide" if drop and not drop.hit else "hit"

    def write(self, spot: Locator, value: Value) -> None:
        raids = spot.state.get(Raids, spot.sortie.id)
        raids.ruled[spot.id] = value != NO_BOMBS
        raids.drops.pop(spot.id, None)
        if value != NO_BOMBS:
            raids.drops[spot.id] = Drop(spot.state.seq, spot.sortie.rounds, value == "hit")


class _Victors(CorrectableField):
    """Who has the victory over it. The value holds their ids."""

    of = "aircraft"
    scope = "flown"

    def read(self, spot: Locator) -> Value:
        claim = claim_against(spot.state, spot.sortie, spot.id)
        return ",".join(map(str, claim.pilots)) if claim and claim.share else NOBODY

    def parse(self, spot: Locator, text: str) -> Value:
        if text.lower() in (NOBODY, "nobody"):
            return NOBODY
        names = [text] if holder_of(spot.state, Pilot, text) else text.split(",")
        ids = (find_pilot(spot.state, name).id for name in names)
        return ",".join(map(str, dict.fromkeys(ids)))

    def show(self, state: State, value: Value) -> str:
        return listed(name_of(state, id) for id in _ids(value)) or NOBODY

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        claim, pilots = claim_against(spot.state, spot.sortie, spot.id), _ids(value)
        for id in pilots:
            flight = Locator(spot.state, spot.state.get(Pilot, id).id, spot.sortie_id).flight
            if flight.aircraft == spot.id:
                raise Refused(f"{name_of(spot.state, id)} was aboard {spot.name}: choose another.")
        if claim and pilots:
            yield ClaimJudged(pilots, spot.id, claim.id, "destroyed", "confirmed", *why)
        elif claim:
            yield ClaimJudged(claim.pilots, spot.id, claim.id, claim.result, "denied", *why)
        elif pilots:
            yield ClaimMade(pilots, spot.id, spot.sortie.id, "destroyed", "confirmed", why.cause)


class _Count(CorrectableField):
    of = "aircraft"
    carries: ClassVar[Carries] = "added"

    def read(self, spot: Locator) -> Value:
        return int(getattr(spot.aircraft, self.key))

    def write(self, spot: Locator, value: Value) -> None:
        setattr(spot.aircraft, self.key, int(value))


class _Minutes(_Count):
    """They follow the time `aloft` of each flight."""

    carries = "derived"


def _ids(value: Value) -> tuple[int, ...]:
    parts = [] if value == NOBODY else str(value).split(",")
    if not all(part.isascii() and part.isdecimal() and len(part) < 16 for part in parts):
        raise Refused(f"The victors are pilots' ids or {NOBODY}, not {value!r}.")
    return tuple(dict.fromkeys(map(int, parts)))


FIELDS = (
    _Status("status", get_args(Status)),
    _Side("side", "the name of a side"),
    _Flight("flight"),
    _TimeAloft("aloft"),
    _Bombs("bombs", ("hit", "wide", NO_BOMBS)),
    _Victors("victors", f"pilots with commas between them, or {NOBODY}"),
    _Count("sorties"),
    _Minutes("minutes"),
)
