"""Everything that the squadron adds to a campaign's vocabulary."""

from tracker.core.registry import Contents
from tracker.squadron.aircraft import mechanics
from tracker.squadron.corrections import aircraft_fields, campaign_fields, pilot_fields
from tracker.squadron.corrections.ruling_dice import RULING
from tracker.squadron.life import downtime_choice
from tracker.squadron.pilots import prisoners, strain

_OF_THE_WAR = (strain.TIRING.name, downtime_choice.DOWNTIME.name, prisoners.BREAKOUTS.name)

CONTENTS = Contents(
    package="tracker.squadron",
    modules="""
        aircraft.hangar aircraft.mechanics aircraft.roster calendar.advance calendar.house_rules
        calendar.replacements calendar.supply corrections.correcting corrections.dispute
        corrections.dispute_commands corrections.fields corrections.rereading
        corrections.ruled_harm corrections.ruling_dice corrections.ruling_rolls importing
        model.aircraft model.career model.claim model.pilot model.pilot_events model.player
        model.raid model.sides model.sortie model.sortie_events model.strength
        pilots.attendance pilots.successors sorties.stand_ins
        life.downtime life.downtime_choice life.free_roll life.happenings life.interlude life.tables
        pilots.prisoners model.amended model.points model.trait model.turn notes pilots.skills
        pilots.health pilots.honours pilots.luck pilots.postings pilots.profiles pilots.strain
        pilots.survival pilots.thresholds pilots.traits sides sorties.accounts sorties.auto
        sorties.claims sorties.flying sorties.losses sorties.numbering
        sorties.paper.brought_forward sorties.paper.events sorties.paper.recording sorties.raids
        sorties.turn
    """,
    section="The squadron",
    secret_rolls=(mechanics.MECHANIC, RULING),
    private_rolls=(RULING,),
    presets={
        name: dict.fromkeys(_OF_THE_WAR, "on" if name == "war" else "off")
        for name in ("campaign", "prose", "example", "war")
    },
    fields=(
        *aircraft_fields.FIELDS,
        *campaign_fields.FIELDS,
        *pilot_fields.FIELDS,
    ),
)
