"""The figures of a Dirtside craft that `correct` can change."""

from typing import cast, get_args

from tracker.core.command import Events
from tracker.games.dirtside.rules.battle import spent_on
from tracker.games.dirtside.rules.corrections import set_activated, set_damaged, set_ecm
from tracker.games.dirtside.rules.craft import CraftState
from tracker.games.dirtside.rules.rulebook import NAME, Ecm
from tracker.squadron.corrections.fields import (
    YES_OR_NO,
    CorrectableField,
    Locator,
    Value,
    Why,
    yes_or_no,
)


def _craft(spot: Locator) -> CraftState:
    return spot.state.get(CraftState, spot.id)


class _OfACraft(CorrectableField):
    of = "aircraft"
    system = NAME

    def allowed(self, spot: Locator) -> tuple[str, ...]:
        return YES_OR_NO


class _Ecm(_OfACraft):
    def read(self, spot: Locator) -> Value:
        return _craft(spot).ecm

    def allowed(self, spot: Locator) -> tuple[str, ...]:
        return get_args(Ecm)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return set_ecm(_craft(spot), cast(Ecm, value), why.reason)


class _Damaged(_OfACraft):
    def read(self, spot: Locator) -> Value:
        return yes_or_no(_craft(spot).damaged)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return set_damaged(_craft(spot), value == "yes", why.reason, why.cause)


class _Activated(_OfACraft):
    scope = "flying"
    carries = "derived"

    def read(self, spot: Locator) -> Value:
        return yes_or_no(spent_on(spot.state, spot.flight.pilot))

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return set_activated(spot.state, spot.flight.pilot, value == "yes", why.reason)


FIELDS = (_Ecm("ecm"), _Damaged("damaged"), _Activated("activated"))
