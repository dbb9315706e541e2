"""Everything that the core adds to a campaign's vocabulary."""

from tracker.core.registry import Contents

CONTENTS = Contents(
    package="tracker.core",
    modules="""
        campaign_info commands.beginning commands.declarations commands.seals
        commands.undoing commands.witnessing dice.kept dice.repeated dice.roll dice.seal names
        orders reopening rulebook undo witness
    """,
    section="A sortie",
)
