"""Everything that the shared rules add to a campaign's vocabulary."""

from tracker.core.registry import Contents
from tracker.gamelib.shooting.modifiers import ENTRIES

CONTENTS = Contents(
    package="tracker.gamelib",
    modules="ranged hit_location.locating shooting.firing shooting.rulebook",
    tabled=tuple(entry.rule for entry in ENTRIES.values()),
)
