"""The pilots, aircraft and ground units that a field offers, with those in the air first."""

from tracker.core.names import name_of
from tracker.core.state import State
from tracker.service.viewer import Viewer
from tracker.squadron.game import game_in_play
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.present import present_aircraft, present_pilots
from tracker.squadron.secrecy import has_heard_of
from tracker.web.game_pages import Groups, pages_of


def choices_of(state: State, kind: str, viewer: Viewer) -> Groups:
    """Only those whom the viewer has heard of."""
    if kind == "unit":
        game = game_in_play(state)
        units = pages_of(game).ground_units if game else None
        return {name: each for name, each in units(state).items() if each} if units else {}
    aloft = dict(_in_the_air(state, kind))
    everyone: list[Pilot | Aircraft] = [*(state.all(Pilot) if kind == "pilot" else ())]
    everyone += state.all(Aircraft) if kind == "aircraft" else ()
    groups: Groups = {"In the air": []}
    for each in (each for each in everyone if has_heard_of(state, viewer.side, each.id)):
        group = "In the air" if each.id in aloft else each.side
        groups.setdefault(group, []).append((each.id, each.name))
    return {name: members for name, members in groups.items() if members}


def likely_choices(state: State, kind: str, viewer: Viewer) -> list[tuple[int, str]]:
    """Those in the air, or when nobody is, all who are still in the campaign."""
    if aloft := _in_the_air(state, kind):
        return aloft
    if kind == "unit":
        return [each for members in choices_of(state, kind, viewer).values() for each in members]
    present = present_pilots(state) if kind == "pilot" else present_aircraft(state)
    return [(each.id, each.name) for each in present if has_heard_of(state, viewer.side, each.id)]


def _in_the_air(state: State, kind: str) -> list[tuple[int, str]]:
    sortie = current_sortie(state)
    game = game_in_play(state)
    flights = [f for f in sortie.flights if game.is_airborne(state, f)] if sortie and game else []
    ids = (id for f in flights for id in (f.crew if kind == "pilot" else (f.aircraft,)))
    return [(id, name_of(state, id)) for id in ids]
