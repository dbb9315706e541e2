"""How each game system's sorties are told and drawn. One without a narrator gets the plain one."""

from tracker.reports.dossier import Dossier
from tracker.reports.narrators.dogfight.narrator import DogfightNarrator
from tracker.reports.narrators.plain import Narrator

NARRATORS: dict[str, type[Narrator]] = {
    "dogfight": DogfightNarrator,
}


def narrator_for(dossier: Dossier, since: int = 0) -> Narrator:
    return NARRATORS.get(dossier.sortie.system, Narrator)(dossier, since)
