"""The table of random damage: one row for each kind of defect, with all that is said of it."""

from dataclasses import dataclass
from typing import Literal

WORST_INSTRUMENTS = 5


@dataclass(frozen=True, kw_only=True)
class Component:
    """One result of the component roll."""

    words: str
    # How a story tells of the hit. Each row has verbs of its own, as several can share a sentence.
    told_as: tuple[str, ...]
    # Where a report marks it on the aircraft's plan.
    drawn_at: Literal["body", "wing", "canopy", "engine", "tail", "tank", "radio", "gun"]
    in_a_wing: bool = False
    # Its penalty, in words.
    effect: str | None = None
    # What the enemy sees streaming from the aircraft. With no trail, they learn nothing of it.
    trail: str | None = None
    # How many one part can suffer, and what is said of any more.
    most: int | None = None
    no_worse: str = "it can get no worse"


# In the order of the text's table. The roll's die has one face for each row, so another row
# changes what old rolls meant, and needs a new revision of the rules.
COMPONENTS = {
    "controls": Component(
        words="damaged controls",
        told_as=("damaging the controls", "shooting up the controls"),
        drawn_at="tail",
        in_a_wing=True,
        effect="Handling −1",
    ),
    "fuel-leak": Component(
        words="a fuel leak",
        told_as=("holing a fuel tank", "starting a fuel leak"),
        drawn_at="tank",
        in_a_wing=True,
        trail="fuel",
    ),
    "weapon": Component(
        words="a gun knocked out",
        told_as=("knocking out a gun", "silencing one of the guns"),
        drawn_at="gun",
        in_a_wing=True,
    ),
    "radio": Component(
        words="a dead radio",
        told_as=("wrecking the radio", "disabling the radio"),
        drawn_at="radio",
        most=1,
        no_worse="the radio is already dead",
    ),
    "instruments": Component(
        words="damaged instruments",
        told_as=("shattering some of the instruments", "smashing a few instruments"),
        drawn_at="canopy",
        effect="Piloting −1",
        most=WORST_INSTRUMENTS,
        no_worse="the instruments can get no worse",
    ),
    "oil-leak": Component(
        words="an oil leak",
        told_as=("setting off an oil leak", "causing an oil leak"),
        drawn_at="engine",
        trail="oil",
        most=1,
        no_worse="that engine already leaks",
    ),
}
