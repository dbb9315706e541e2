"""Reasons to refuse a command that several games share."""

from tracker.core.command import END_SORTIE
from tracker.core.remedy import Advice


def repairs_wait(aircraft_name: str) -> Advice:
    """No aircraft is repaired in the air."""
    return Advice(f"{aircraft_name} is in the air", END_SORTIE)
