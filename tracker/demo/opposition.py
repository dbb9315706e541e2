"""The demo's enemy, whose survivors and aircraft fly again."""

from collections.abc import Iterator

from tracker.campaign import Transaction
from tracker.core.state import State
from tracker.demo.cast import ENEMY, Mission, Unit
from tracker.games.dogfight.rules.design import design_from
from tracker.games.dogfight.rules.workshop import AddAircraft
from tracker.importers.stock import nation_for
from tracker.squadron.aircraft.condition import is_down_to
from tracker.squadron.calendar.days import today
from tracker.squadron.game import Catalogue
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.pilots.profiles import AddPilot
from tracker.squadron.pilots.recruits import unused_names, unused_serials
from tracker.squadron.sorties.flying import Assignment

# The percentage of its HP at or under which an aircraft stays on the ground.
GROUNDED_AT = 60


def can_fly(state: State, aircraft: Aircraft) -> bool:
    return not (aircraft.is_away_on(today(state)) or is_down_to(state, aircraft, GROUNDED_AT))


class Opposition:
    """The enemy's pilots and aircraft in the sample campaign.

    It remembers who is left, so that a sortie never reads all who have fallen.
    """

    def __init__(self, state: State, book: Catalogue) -> None:
        self._book = book
        self._nation = nation_for(book, ENEMY, None)
        self._pilots = [pilot.id for pilot in state.all(Pilot) if pilot.side == ENEMY]
        self._fleet = [aircraft.id for aircraft in state.all(Aircraft) if aircraft.side == ENEMY]

    def flights(self, table: Transaction, mission: Mission) -> Iterator[Assignment]:
        state = table.state
        left = ("active", "missing")
        self._pilots = [id for id in self._pilots if state.get(Pilot, id).status in left]
        self._fleet = [id for id in self._fleet if state.get(Aircraft, id).status == "in-service"]
        for unit, count in mission.theirs:
            people, fleet = self._people(table, unit), self._aircraft(table, unit)
            for _ in range(count):
                yield Assignment(next(fleet), tuple(next(people) for _ in range(unit.crew)))

    def _people(self, table: Transaction, unit: Unit) -> Iterator[int]:
        for pilot in [table.state.get(Pilot, id) for id in self._pilots]:
            if pilot.profile.squadron == unit.name and pilot.standing == "active":
                yield pilot.id
        while True:
            name, skill = next(unused_names(table.state, self._nation)), unit.skill
            sheet = Profile(name, ENEMY, skill, skill, skill, rank="Leutnant", squadron=unit.name)
            self._pilots.append(table.execute(AddPilot(sheet)).result["id"])
            yield self._pilots[-1]

    def _aircraft(self, table: Transaction, unit: Unit) -> Iterator[int]:
        state, design = table.state, design_from(self._book, unit.type)
        for aircraft in [state.get(Aircraft, id) for id in self._fleet]:
            if aircraft.type == design.title and can_fly(state, aircraft):
                yield aircraft.id
        while True:
            delivery = AddAircraft(next(unused_serials(state, self._nation)), ENEMY, design)
            self._fleet.append(table.execute(delivery).result["id"])
            yield self._fleet[-1]
