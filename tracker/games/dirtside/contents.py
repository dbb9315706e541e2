"""Everything that Dirtside adds to a campaign's vocabulary."""

from tracker.core.registry import Contents
from tracker.games.dirtside.rules.corrections import FIELDS

CONTENTS = Contents(
    package="tracker.games.dirtside.rules",
    modules="drops artillery shots contests turns corrections battle craft units",
    fields=FIELDS,
)
