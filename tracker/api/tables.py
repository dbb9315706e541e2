"""The read tables as SQLModel classes, to query through `Campaign.session`."""

from tracker.store.read_tables.models import (
    Aircraft,
    Claim,
    Crew,
    Defect,
    Engine,
    Flight,
    Pilot,
    Sortie,
)

__all__ = ["Aircraft", "Claim", "Crew", "Defect", "Engine", "Flight", "Pilot", "Sortie"]
