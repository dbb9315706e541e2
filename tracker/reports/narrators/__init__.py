"""How each game system's sorties are told and drawn. One without a narrator gets the plain one."""

from tracker.reports.dossier import Dossier
from tracker.reports.narrators.dirtside import DirtsideNarrator
from tracker.reports.narrators.dogfight.narrator import DogfightNarrator
from tracker.reports.narrators.fire_and_dice import FireAndDiceNarrator
from tracker.reports.narrators.plain import Narrator

NARRATORS: dict[str, type[Narrator]] = {
    "dogfight": DogfightNarrator,
    "dirtside": DirtsideNarrator,
    "fire-and-dice": FireAndDiceNarrator,
}


def narrator_for(dossier: Dossier, since: int = 0) -> Narrator:
    return NARRATORS.get(dossier.sortie.system, Narrator)(dossier, since)
