"""The `eventsourcing` library, holding a campaign's events in SQLite."""

from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate


class Tally(Aggregate):
    """The least that an aggregate can do with an event."""

    count = 1

    class Happened(Aggregate.Event):
        prev: str
        data: dict[str, Any]

        def apply(self, tally):
            tally.count += 1


def fill(path, batches):
    """The library keeps an event's number, type and time itself, and is given the rest."""
    application, ids = _application(path), []
    for batch in batches:
        tally = Tally()
        for line in batch[1:]:
            tally.trigger_event(Tally.Happened, prev=line["prev"], data=line["data"])
        application.save(tally)
        ids.append(str(tally.id))
    application.close()
    Path(f"{path}.ids").write_text(" ".join(ids))


def replayer(path):
    application = _application(path)
    ids = list(map(UUID, Path(f"{path}.ids").read_text().split()))
    return lambda: sum(application.repository.get(id).count for id in ids)


def _application(path):
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    return Application(env=settings)
