"""The enemies of paper sorties, of whom no more than a type is known."""

from collections import Counter
from contextlib import suppress
from functools import cached_property

from tracker.core import limits
from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.importers.cells import quoted
from tracker.importers.stock import nation_called
from tracker.squadron.aircraft.roster import NewAircraft
from tracker.squadron.aircraft.type_names import earliest_mark, one_family, type_titles, types_meant
from tracker.squadron.calendar.replacements import Pattern
from tracker.squadron.game import Catalogue, Game
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.pilots.recruits import Nation
from tracker.squadron.sorties.paper.outcome import Stranger

UNIDENTIFIED = "unidentified aircraft"


class Enemies:
    """Makes the strangers of paper sorties. `notes` say what it had to suppose."""

    def __init__(self, state: State, book: Catalogue, side: str | None = None) -> None:
        self._state, self._book, self._side = state, book, side
        self._titles = type_titles(book)
        self._made: dict[tuple[str, str, str], Stranger] = {}
        self.notes: list[str] = []

    def stranger(self, game: Game, home: str, type: str, *, unlisted: bool = False) -> Stranger:
        """An enemy of `home`. Without a `type` it is unidentified."""
        key = (game.name, home, type)
        if key not in self._made:
            self._made[key] = self._make(game, home, type, unlisted)
        return self._made[key]

    def _make(self, game: Game, home: str, type: str, unlisted: bool) -> Stranger:
        key = self._key(type)
        title = self._titles[key] if key else type or UNIDENTIFIED
        nation = nation_called(self._book, self._book["type"][key].get("nation", "") if key else "")
        side = self._side or (nation.side if nation != Nation() else self._usual_side(home))
        if plain(side) == plain(home):
            raise Refused(
                f"That {title} would fly for {home}, the home side",
                Give("enemy_side", words="name its {}"),
            )
        command = None
        with suppress(Refused):
            if key or not game.nation_of(self._book, title):
                command = game.new_aircraft(title, side, title, {}, self._book)
        if command is None and type and not key:
            if not unlisted:
                raise Refused(
                    f"There is no aircraft type {quoted(type)}: choose from {listed(self._titles)},"
                    " or write unlisted after it."
                )
            self.notes.append(f"{title} is not in the catalogue, and is recorded by name alone.")
        command = command or game.paper.nominal(title, side, title)
        if not isinstance(command, NewAircraft):
            raise Refused(f"The {game.name} rules cannot make up a {title}: add it, and fly it.")
        return Stranger(
            side, nation.mark, Pattern.of(title, limits.checked(command, quoted(title)))
        )

    def _key(self, type: str) -> str | None:
        """Of several marks, the one that the campaign met last, or else the first."""
        singular = type.removesuffix("s").rstrip("'’")
        keys = types_meant(type, self._titles) or types_meant(singular, self._titles)
        if len(keys) < 2:
            return next(iter(keys), None)
        if not one_family(keys):
            raise Refused(
                f"The type {quoted(type)} could be {listed(keys, 'or')}: type more of it."
            )
        by_title = {self._titles[key]: key for key in keys}
        met = (by_title.get(each.type) for each in reversed(self._fleet))
        key = next(filter(None, met), earliest_mark(keys))
        self.notes.append(f"{type} is taken to be the {self._titles[key]}.")
        return key

    def _usual_side(self, home: str) -> str:
        """The side that the campaign or this very log has met most."""
        sides = Counter(each.side for each in self._fleet)
        sides.update(each.side for each in self._made.values())
        others = (side for side, _ in sides.most_common() if plain(side) != plain(home))
        return next(others, Nation().side)

    @cached_property
    def _fleet(self) -> list[Aircraft]:
        return self._state.all(Aircraft)
