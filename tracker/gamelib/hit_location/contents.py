"""Everything that hit location adds to a campaign's vocabulary."""

from tracker.core.registry import Contents

CONTENTS = Contents(
    package="tracker.gamelib.hit_location",
    modules="locating",
)
