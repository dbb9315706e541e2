"""What can be corrected about a pilot, in any game system."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, cast, get_args

from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Events
from tracker.core.errors import Refused
from tracker.core.limits import checked
from tracker.core.phrasing import spaced, tally
from tracker.core.state import State
from tracker.squadron.corrections.fields import (
    YES_OR_NO,
    Carries,
    CorrectableField,
    Locator,
    Value,
    Why,
    yes_or_no,
)
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Status
from tracker.squadron.model.pilot_events import (
    PilotHealed,
    PilotStatusChanged,
    PilotWounded,
    ProfileChanged,
)
from tracker.squadron.model.points import Ledger, points_of
from tracker.squadron.model.sortie import Sortie

_WORST_MULTIPLE = 10


class _Status(CorrectableField):
    of = "pilot"
    is_harm = True

    def read(self, spot: Locator) -> Value:
        return spot.pilot.status

    def parse(self, spot: Locator, text: str) -> Value:
        word = str(super().parse(spot, text))
        return {"dead": "killed", "alive": "active"}.get(word, word)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        yield PilotStatusChanged(spot.id, cast(Status, value), why.reason, why.cause)

    def check(self, spot: Locator) -> None:
        if spot.under_way and spot.flight.flying and spot.flight.pilot == spot.id:
            out = spot.ways_out_of_the_air()
            if spot.pilot.status != "active":
                raise Refused(
                    f"{spot.name} would be {spaced(spot.pilot.status)} and still flying",
                    *out,
                    spot.amend("status", "active"),
                )
            if spot.id in spot.flight.unconscious:
                raise Refused(
                    f"{spot.name} would be flying unconscious", *out, spot.amend("conscious", "yes")
                )


class _Health(CorrectableField):
    of = "pilot"
    is_harm = True
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return spot.pilot.hp

    def allowed(self, spot: Locator) -> range:
        return range(-_WORST_MULTIPLE * spot.pilot.profile.hp, spot.pilot.profile.hp + 1)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        hp, before = int(value), spot.pilot.hp
        if hp > before:
            yield PilotHealed(spot.id, hp - before, hp, why.cause)
        else:
            yield PilotWounded(spot.id, "by correction", before - hp, hp, None, why.cause)


class _Wound(CorrectableField):
    """The unhealed injury of one wound, which is named by its event."""

    of = "pilot"
    carries = "derived"

    def parts(self, spot: Locator) -> Iterable[int]:
        return [wound.id for wound in spot.pilot.wounds]

    def read(self, spot: Locator) -> Value:
        return sum(wound.injury for wound in spot.pilot.wounds if wound.id == spot.part)

    def allowed(self, spot: Locator) -> range:
        return range(_WORST_MULTIPLE * spot.pilot.profile.hp + 1)

    def write(self, spot: Locator, value: Value) -> None:
        pilot = spot.pilot
        pilot.wounds = [
            replace(wound, injury=int(value)) if wound.id == spot.part else wound
            for wound in pilot.wounds
        ]
        # Healing nothing sheds a wound of 0, and keeps the lists of the wounded right.
        correction = spot.state.get(CampaignInfo).correction
        PilotHealed(pilot.id, 0, pilot.hp, correction).fold(spot.state)


class _Victories(CorrectableField):
    """A pilot's score.

    It can exceed the sum of the pilot's claims, as with victories from an earlier war.
    """

    of = "pilot"
    carries = "derived"

    def read(self, spot: Locator) -> Value:
        return spot.pilot.record.victories

    def parse(self, spot: Locator, text: str) -> Value:
        if re.fullmatch(
            r"([0-9]{1,6} +)?[0-9]{1,6}/[1-9][0-9]{0,5}|[0-9]{1,6}(\.[0-9]{1,3})?", text
        ):
            return str(sum(map(Fraction, text.split())))
        raise Refused(f"Victories are {self.allowed(spot)}, not {text!r}.")

    def show(self, state: State, value: Value) -> str:
        return tally(Fraction(value))

    def for_scripts(self, state: State, value: Value) -> float:
        count = Fraction(value)
        return int(count) if count.denominator == 1 else float(count)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        state, value = spot.state, self.parse(spot, str(value))
        claims = [claim for claim in state.all(Claim) if claim.share and spot.id in claim.pilots]
        if Fraction(value) < (claimed := sum((claim.share for claim in claims), Fraction())):
            ways = (
                Locator(state, claim.victim).amend(
                    "victors", "none", sortie=state.get(Sortie, claim.sortie).number
                )
                for claim in claims[-3:]
            )
            raise Refused(
                f"{spot.name}'s confirmed claims come to {tally(claimed)}, so take one away", *ways
            )
        yield from super().correct(spot, value, why)

    def write(self, spot: Locator, value: Value) -> None:
        spot.pilot.record.victories = str(value)


class _Count(CorrectableField):
    of = "pilot"
    carries: ClassVar[Carries] = "added"

    def read(self, spot: Locator) -> Value:
        return int(getattr(spot.pilot.record, self.key))

    def write(self, spot: Locator, value: Value) -> None:
        setattr(spot.pilot.record, self.key, int(value))


class _Sorties(_Count):
    """A player's pilot has a character point for each."""

    def write(self, spot: Locator, value: Value) -> None:
        if spot.pilot.profile.player:
            spot.state.get(Ledger, spot.id).pay_for(int(value) - spot.pilot.record.sorties)
        super().write(spot, value)


class _Points(CorrectableField):
    """All the character points that a pilot has earned, spent or not."""

    of = "pilot"
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return points_of(spot.state, spot.id).earned

    def write(self, spot: Locator, value: Value) -> None:
        spot.state.get(Ledger, spot.id).awarded += int(value) - int(self.read(spot))


class _OfFlights(_Count):
    """A pilot's losses or minutes, which follow the `flight` of each aircraft that he was in."""

    carries = "derived"


class _Sheet(CorrectableField):
    of = "pilot"
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return int(getattr(spot.pilot.profile, self.key.removeprefix("full-")))

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        change: dict[str, Any] = {self.key.removeprefix("full-"): value}
        after = checked(replace(spot.pilot.profile, **change), spot.name)
        yield ProfileChanged(spot.id, spot.pilot.profile, after, why.reason)


class _Aboard(CorrectableField):
    """Whether the pilot is on one of a flight's lists, which makes the figure `when_listed`."""

    of = "pilot"
    scope = "flown"

    def __init__(self, key: str, field: str, when_listed: str) -> None:
        super().__init__(key, YES_OR_NO)
        self._field = field
        self._listed = when_listed

    def read(self, spot: Locator) -> Value:
        is_listed = spot.id in getattr(spot.flight, self._field)
        return yes_or_no(is_listed == (self._listed == "yes"))

    def write(self, spot: Locator, value: Value) -> None:
        others = [id for id in getattr(spot.flight, self._field) if id != spot.id]
        setattr(spot.flight, self._field, others + ([spot.id] if value == self._listed else []))


FIELDS = (
    _Status("status", get_args(Status)),
    _Health("hp"),
    _Wound("wound"),
    _Victories("victories", "a number such as 3, 2.5 or 2 1/3"),
    _Sorties("sorties"),
    _Points("points"),
    _OfFlights("minutes"),
    *(_Count(key) for key in ("bursts", "hits")),
    _OfFlights("losses"),
    _Aboard("conscious", "unconscious", "no"),
    _Aboard("bailed-out", "bailed_out", "yes"),
    *(_Sheet(key, range(-5, 41)) for key in ("piloting", "tactics", "gunner", "parachuting")),
    *(_Sheet(key, range(1, 41)) for key in ("dx", "iq", "per", "ht", "full-hp", "full-fp")),
)
