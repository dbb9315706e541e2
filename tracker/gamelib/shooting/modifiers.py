"""The table of ranged attack modifiers. Sections A1 to A9 are those of the text."""

from dataclasses import replace

from tracker.gamelib.shooting.entry import ModifierEntry
from tracker.gamelib.shooting.table import aiming, attacker, target

_TABLE = {
    "A1": ("Attacker's manoeuvre", attacker.MANOEUVRE),
    "A2": ("Attacker's situation", attacker.SITUATION),
    "A3": ("From a moving vehicle or mount", attacker.MOVING_VEHICLE),
    "A4": ("Opportunity fire", attacker.OPPORTUNITY_FIRE),
    "A5": ("Aiming and targeting", aiming.TARGETING),
    "A6": ("Other actions", aiming.OTHER_ACTIONS),
    "A7": ("Rapid fire", aiming.RAPID_FIRE),
    "A8": ("Target", target.TARGET),
    "A9": ("Visibility", target.VISIBILITY),
}
SECTIONS = {section: title for section, (title, _) in _TABLE.items()}
ENTRIES = {
    entry.name: replace(entry, section=section)
    for section, (_, entries) in _TABLE.items()
    for entry in entries
}


def search(words: str) -> list[ModifierEntry]:
    """The entries in which every one of the words is found."""
    return [
        entry
        for entry in ENTRIES.values()
        if all(
            word in f"{entry.name} {entry.section} {SECTIONS[entry.section]} {entry.text}".lower()
            for word in words.lower().split()
        )
    ]
