"""What can be corrected about the dogfight under way: counters, ranges and this round's marks."""

from collections.abc import Iterable
from typing import ClassVar, cast

from tracker.core.errors import Refused
from tracker.games.dogfight.rules.airframe import Condition
from tracker.games.dogfight.rules.fight import (
    Flyer,
    Mark,
    MarkKind,
    Pairing,
    live_pairings,
    mark,
    the_fight,
    this_round,
)
from tracker.games.dogfight.rules.home.route import Journey
from tracker.games.dogfight.rules.plane import WORST_SHOCK, AircraftView
from tracker.games.dogfight.rules.rulebook import NAME
from tracker.squadron.corrections.fields import (
    YES_OR_NO,
    CorrectableField,
    Kind,
    Locator,
    Value,
    yes_or_no,
)


def _flyer(spot: Locator) -> Flyer:
    return the_fight(spot.state).flyers.get(spot.id) or Flyer()


class _InTheFight(CorrectableField):
    """A figure of an aircraft, unless it says that it is a pilot's."""

    of: ClassVar[Kind] = "aircraft"
    system = NAME
    scope = "flying"


class _FuelRounds(_InTheFight):
    def parts(self, spot: Locator) -> Iterable[None]:
        return [None] if spot.state.get(Condition, spot.id).having("fuel-leak") else []

    def read(self, spot: Locator) -> Value:
        left = _flyer(spot).fuel_rounds_left
        return "none" if left is None else left

    def write(self, spot: Locator, value: Value) -> None:
        the_fight(spot.state).enter(spot.id).fuel_rounds_left = int(value)

    def check(self, spot: Locator) -> None:
        if spot.flight.flying and _flyer(spot).fuel_rounds_left is None:
            raise Refused(
                f"{spot.name} would leak fuel with no counter, so roll 2d6 for N",
                spot.amend("fuel-rounds", "N"),
            )


class _Switch(_InTheFight):
    def read(self, spot: Locator) -> Value:
        return yes_or_no(getattr(_flyer(spot), self.key))

    def write(self, spot: Locator, value: Value) -> None:
        setattr(the_fight(spot.state).enter(spot.id), self.key, value == "yes")


class _YardsFallen(_InTheFight):
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return _flyer(spot).yards_fallen

    def write(self, spot: Locator, value: Value) -> None:
        the_fight(spot.state).enter(spot.id).yards_fallen = int(value)


class _MilesFlown(_InTheFight):
    """How far an aircraft has got on its way home."""

    def parts(self, spot: Locator) -> Iterable[None]:
        return [None] if _flyer(spot).journey else []

    def read(self, spot: Locator) -> Value:
        return self._journey(spot).flown

    def allowed(self, spot: Locator) -> range:
        return range(self._journey(spot).route.miles + 1)

    def write(self, spot: Locator, value: Value) -> None:
        journey = self._journey(spot)
        journey.flown = int(value)
        journey.diverted &= journey.flown <= journey.route.field

    def _journey(self, spot: Locator) -> Journey:
        return cast(Journey, _flyer(spot).journey)


class _SeatHit(_InTheFight):
    """Whether a crewman who is not on the roster is out of action."""

    def parts(self, spot: Locator) -> Iterable[int]:
        return range(len(spot.flight.crew) + 1, AircraftView(spot.state, spot.id).design.crew + 1)

    def read(self, spot: Locator) -> Value:
        return yes_or_no(spot.part in _flyer(spot).seats_hit)

    def write(self, spot: Locator, value: Value) -> None:
        flyer = the_fight(spot.state).enter(spot.id)
        others = [seat for seat in flyer.seats_hit if seat != spot.part]
        flyer.seats_hit = others + ([spot.part or 0] if value == "yes" else [])


class _Range(_InTheFight):
    """The range from an Attacker to the Defender. `engage` changes who is which."""

    of = "pilot"

    def parts(self, spot: Locator) -> Iterable[None]:
        return [None] if self._attacks(spot) else []

    def read(self, spot: Locator) -> Value:
        return self._attacks(spot)[0].range

    def write(self, spot: Locator, value: Value) -> None:
        pairing = self._attacks(spot)[0]
        pairing.range, pairing.start = int(value), max(pairing.start, int(value))

    def _attacks(self, spot: Locator) -> list[Pairing]:
        return [each for each in live_pairings(spot.state) if each.attacker == spot.id]


class _Fatigue(_InTheFight):
    of = "pilot"
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return the_fight(spot.state).fatigue.get(spot.id, 0)

    def write(self, spot: Locator, value: Value) -> None:
        the_fight(spot.state).fatigue[spot.id] = int(value)


class _Marked(_InTheFight):
    """Something that holds for a pilot in this round, or in the next when `later` is 1."""

    of = "pilot"
    # The round that it was for is usually over.
    carries = "derived"

    def __init__(self, key: str, allowed: range | tuple[str, ...], later: int = 0) -> None:
        super().__init__(key, allowed)
        self._kind = cast(MarkKind, key.removeprefix("next-"))
        self._later = later

    def read(self, spot: Locator) -> Value:
        marks = self._marks(spot)
        if isinstance(self.allowed(spot), range):
            return sum(each.value for each in marks)
        return yes_or_no(marks)

    def write(self, spot: Locator, value: Value) -> None:
        fight, old = the_fight(spot.state), self._marks(spot)
        fight.marks = [each for each in fight.marks if each not in old]
        if value not in (0, "no"):
            amount = value if isinstance(value, int) else 0
            mark(spot.state, spot.id, self._kind, amount, later=self._later)

    def _marks(self, spot: Locator) -> list[Mark]:
        wanted = (spot.id, self._kind, this_round(spot.state) + self._later)
        return [m for m in the_fight(spot.state).marks if (m.pilot, m.kind, m.round) == wanted]


FIELDS = (
    _FuelRounds("fuel-rounds", range(1_001)),
    _Switch("throttled", YES_OR_NO),
    _Switch("unaware", YES_OR_NO),
    _YardsFallen("yards-fallen"),
    _MilesFlown("miles-flown"),
    _SeatHit("seat-hit", YES_OR_NO),
    _Range("range", range(100_001)),
    _Fatigue("fatigue", range(1_001)),
    _Marked("shock", range(WORST_SHOCK + 1)),
    _Marked("next-shock", range(WORST_SHOCK + 1), later=1),
    _Marked("hazard", range(-100, 1)),
    *(_Marked(key, YES_OR_NO) for key in ("fired", "dive", "blackout")),
)
