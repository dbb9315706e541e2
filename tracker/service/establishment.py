"""Changing the strength that replacements keep a side up to."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.core.state import State
from tracker.importers.stock import nation_for, pattern_for
from tracker.service.typed import given
from tracker.squadron.calendar.replacements import Establishment, SetEstablishment, establishment_of
from tracker.squadron.game import Catalogue, default_game
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sides import side_called


def changed_establishment(
    state: State,
    book: Catalogue,
    side: str,
    *,
    pilots: int | None,
    aircraft: int | None,
    rank: str | None,
    squadron: str | None,
    skill: int | None,
    system: str,
    type: str | None,
    figures: Mapping[str, str],
    nation: str | None = None,
) -> SetEstablishment:
    """The command that sets what is given. Whatever is None stays as it was."""
    side = side_called(state, side.strip())
    wanted = establishment_of(state, side) or Establishment(
        side, 0, 0, Profile("Recruit", side), nation_for(book, side, type)
    )
    sheet = given(rank=rank, squadron=squadron, piloting=skill, tactics=skill, gunner=skill)
    places = given(pilots=pilots, aircraft=aircraft)
    wanted = replace(wanted, recruit=replace(wanted.recruit, **sheet), **places)
    if nation:
        wanted = replace(wanted, nation=nation_for(book, side, type, nation))
    if type or figures or system != default_game().name:
        wanted = replace(wanted, pattern=pattern_for(book, system, side, type, figures))
    return SetEstablishment(wanted)
