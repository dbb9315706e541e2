"""Everything that the GURPS tables add to a campaign's vocabulary."""

from tracker.core.registry import Contents

CONTENTS = Contents(
    package="tracker.gamelib.gurps",
    modules="ranged",
)
