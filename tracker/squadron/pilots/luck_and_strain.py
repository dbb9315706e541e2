"""A pilot's Luck, traits and strain, as sheets and screens show them."""

from typing import Any

from tracker.core.phrasing import counted, signed
from tracker.core.state import State
from tracker.squadron.calendar.days import today
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, current_sortie
from tracker.squadron.pilots.luck import CALLS_IN_A_SORTIE, luck_left
from tracker.squadron.pilots.strain import strain_of
from tracker.squadron.pilots.traits import LUCK_TITLES


def luck_and_strain_sheet(state: State, pilot: Pilot) -> dict[str, Any]:
    """For scripts."""
    strain = strain_of(state, pilot)
    return {
        "luck": pilot.luck,
        "luck_left": luck_left(state, pilot, current_sortie(state)),
        "traits": [
            {"name": t.name, "modifier": t.modifier, "rolls": list(t.rolls), "until": t.until}
            for t in pilot.traits_on(today(state))
        ],
        "strain": strain.points,
        "strain_penalty": strain.penalty,
    }


def luck_and_strain_in_full(state: State, pilot: Pilot) -> list[str]:
    """For a page about the one pilot."""
    lines = [str(trait) for trait in pilot.traits_on(today(state))]
    if calls := CALLS_IN_A_SORTIE[pilot.luck]:
        left = luck_left(state, pilot, current_sortie(state))
        spent = f", {left} left" if left < calls else ""
        lines.insert(0, f"{LUCK_TITLES[pilot.luck]} ({counted(calls, 'call')} a sortie{spent})")
    if (strain := strain_of(state, pilot)).points:
        lines.append(str(strain).capitalize())
    return lines


def luck_and_strain_in_brief(state: State, pilot: Pilot, sortie: Sortie) -> list[str]:
    """For a card on the board."""
    lines = [f"{trait.name} {signed(trait.modifier)}" for trait in pilot.traits_on(today(state))]
    if pilot.luck != "none":
        left = luck_left(state, pilot, sortie)
        lines.insert(0, f"Luck ×{left}" if left else "Luck spent")
    if pilot.tiredness and pilot.tiredness.sortie == sortie.id:
        lines.append(f"Tired {signed(pilot.tiredness.penalty)}")
    return lines
