"""Everything that the shooting text adds to a campaign's vocabulary."""

from tracker.core.registry import Contents
from tracker.gamelib.shooting.modifiers import ENTRIES

CONTENTS = Contents(
    package="tracker.gamelib.shooting",
    modules="firing rulebook",
    tabled=tuple(entry.rule for entry in ENTRIES.values()),
)
