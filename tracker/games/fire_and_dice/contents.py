"""Everything that Fire and Dice adds to a campaign's vocabulary."""

from tracker.core.registry import Contents
from tracker.games.fire_and_dice.rules.corrections import FIELDS

CONTENTS = Contents(
    package="tracker.games.fire_and_dice.rules",
    modules="combat ground_units passes flak turns corrections damage raid rulebook",
    fields=FIELDS,
)
