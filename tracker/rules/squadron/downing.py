"""An aircraft is brought down, and those who did it get the credit. For every game system."""

from collections.abc import Mapping

from tracker.model.claim import ClaimMade
from tracker.model.sortie import AircraftDowned, Flight, sortie_under_way
from tracker.model.state import State
from tracker.rules.command import Events
from tracker.rules.rulebook import Switch

SHARING = Switch(
    "shared-victories",
    ("fractions", "whole"),
    "H",
    "Shooters share a victory equally, or it goes whole to the one who did the most harm.",
)


def bring_down(
    state: State,
    flight: Flight,
    how: str,
    *,
    harm: Mapping[int, int],
    cause: int | None,
    wrecked: bool = True,
) -> Events:
    """`harm` maps each shooter who caused the loss to how much damage that shooter did."""
    sortie = sortie_under_way(state)
    yield AircraftDowned(flight.aircraft, flight.pilot, how, wrecked, tuple(harm), cause)
    foes = [id for id in harm if (theirs := sortie.flight_of(id)) and theirs.camp != flight.camp]
    if foes:
        if SHARING.of(state) == "whole":
            foes = [max(foes, key=harm.__getitem__)]
        yield ClaimMade(
            tuple(foes), flight.aircraft, sortie.id, "destroyed", "confirmed", state.seq
        )
