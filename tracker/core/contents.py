"""Everything that the core adds to a campaign's vocabulary."""

from tracker.core.registry import Contents

CONTENTS = Contents(
    package="tracker.core",
    modules="""
        campaign_info commands.beginning commands.free_roll commands.declarations commands.seals
        commands.undoing commands.witnessing names orders reopening roll rulebook seal undo
        witness
    """,
    section="A sortie",
)
