"""The dogfight's story, charts and plans."""

from tracker.reports.narrators.plain import Narrator


class DogfightNarrator(Narrator):
    pass
