"""Everything that the dogfight adds to a campaign's vocabulary."""

from tracker.core.registry import Contents
from tracker.games.dogfight.corrections import aircraft_fields, fight_fields
from tracker.games.dogfight.rules import rulebook

CONTENTS = Contents(
    package="tracker.games.dogfight.rules",
    modules="""
        rulebook contact.position contact.approach manoeuvring.pairings manoeuvring.intents
        manoeuvring.rounds guns.firing guns.bursts guns.bombing standing.plans damage.leaks
        home.choices home.legs home.journey workshop standing.orders stock airframe fight
        manoeuvring.attacks manoeuvring.contest manoeuvring.hazards damage.hits damage.loss
        damage.occupants damage.wounds
    """,
    section="In the air",
    fields=(*aircraft_fields.FIELDS, *fight_fields.FIELDS),
    presets=rulebook.PRESETS,
    secret_rolls=(
        rulebook.STRAGGLER,
        rulebook.COMPONENT,
        rulebook.OCCUPANT,
        rulebook.CREWMAN,
        rulebook.WOUND_LOCATION,
        rulebook.WOUND,
    ),
    private_rolls=(rulebook.FUEL, rulebook.OIL, rulebook.CRASH),
)
