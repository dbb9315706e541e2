"""New pilots and aircraft for a theatre's sides, with the names and ranks of each."""

from msgspec.structs import replace

from tracker.core.dice.rolling import Dice
from tracker.core.state import State
from tracker.games.dogfight.rules.design import Design, design_from
from tracker.games.dogfight.rules.workshop import AddAircraft
from tracker.squadron.game import Catalogue
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.pilots.profiles import AddPilot
from tracker.squadron.pilots.quality import Quality, with_quality
from tracker.squadron.pilots.recruits import Nation, unused_names, unused_serials
from tracker.war.model import War, design_of, the_theatre
from tracker.war.rulebook import Deciding
from tracker.war.theatre import Side

_RUNG: dict[Quality, int] = {"green": 0, "regular": 0, "veteran": 1, "ace": 2}


def catalogue_design(book: Catalogue, type: str) -> Design:
    """A war is flown by the dogfight rules, so its types are theirs."""
    return design_from(book, type)


def nation_of(side: Side) -> Nation:
    return Nation(side.name, side.mark or Nation().mark, side.given, side.surnames)


def sheet_for(name: str, side: Side, unit: str, quality: Quality) -> Profile:
    """The better a pilot is, the higher his rank."""
    ranks = side.ranks[: _RUNG[quality] + 1]
    sheet = Profile(name, side.name, rank=ranks[-1] if ranks else "", squadron=unit)
    return with_quality(sheet, quality)


def enlist(
    state: State,
    dice: Dice,
    side: Side,
    unit: str,
    quality: Quality,
    *,
    name: str = "",
    player: str = "",
) -> Deciding[int]:
    """Add a pilot, under another name if this one is taken, and give his id."""
    if not name or holder_of(state, Pilot, name):
        name = next(unused_names(state, nation_of(side)))
    id = state.seq + 1
    sheet = replace(sheet_for(name, side, unit, quality), player=player)
    edge = state.get(War).edge if side == the_theatre(state).enemy else 0
    yield from AddPilot(_with_edge(sheet, edge)).decide(state, dice)
    return id


def _with_edge(sheet: Profile, levels: int) -> Profile:
    """They go to Tactics, Gunner and Piloting in turn."""
    return replace(
        sheet,
        tactics=sheet.tactics + (levels + 2) // 3,
        gunner=sheet.gunner + (levels + 1) // 3,
        piloting=sheet.piloting + levels // 3,
    )


def deliver(state: State, dice: Dice, side: Side, type: str) -> Deciding[int]:
    """Add an aircraft of one of the theatre's types, and give its id."""
    serial, id = next(unused_serials(state, nation_of(side))), state.seq + 1
    yield from AddAircraft(serial, side.name, design_of(state, type)).decide(state, dice)
    return id
