"""The one list of games, and of the shared packages that add commands, events or rules.

Each is named and not imported, so that nothing is loaded until it is needed.
"""

GAMES = (
    "tracker.games.dogfight.game:Dogfight",
    "tracker.games.dirtside.game:Dirtside",
    "tracker.games.fire_and_dice.game:FireAndDice",
)

SHARED = (
    "tracker.core.contents:CONTENTS",
    "tracker.squadron.contents:CONTENTS",
    "tracker.gamelib.contents:CONTENTS",
    "tracker.war.contents:CONTENTS",
)
