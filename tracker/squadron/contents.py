"""Everything that the squadron adds to a campaign's vocabulary."""

from tracker.core.registry import Contents
from tracker.squadron import (
    mechanics,
    strain,
)
from tracker.squadron.disputes import (
    aircraft_fields,
    campaign_fields,
    pilot_fields,
)

CONTENTS = Contents(
    package="tracker.squadron",
    modules="""
        accounts aircraft auto calendar claims disputes.correcting disputes.dispute
        disputes.dispute_commands disputes.fields disputes.rereading downing hangar honours house
        importing luck mechanics model.aircraft model.career model.claim model.pilot
        model.pilot_events model.raid model.sides model.sortie model.sortie_events model.strength
        model.supply model.trait notes numbering paper.brought_forward paper.events
        paper.recording personnel pilots postings raids replacements sides sorties strain supply
        survival thresholds traits
    """,
    section="The squadron",
    secret_rolls=(mechanics.MECHANIC,),
    presets={
        name: {strain.TIRING.name: "on" if name == "war" else "off"}
        for name in ("campaign", "prose", "example", "war")
    },
    fields=(
        *aircraft_fields.FIELDS,
        *campaign_fields.FIELDS,
        *pilot_fields.FIELDS,
    ),
)
