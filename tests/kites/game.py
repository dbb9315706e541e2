"""The declaration of Kites."""

from tests.kites import rules
from tests.kites.rules import Kite, Swoop, opponents
from tracker.core.limits import converted
from tracker.core.names import surname_of
from tracker.core.registry import Contents, Lazy
from tracker.squadron.corrections.fields import CorrectableField
from tracker.squadron.game import Game
from tracker.squadron.option import Option
from tracker.squadron.readings import Gauge
from tracker.squadron.sorties.flying import EndSortie


class Ribs(CorrectableField):
    of = "aircraft"
    system = rules.NAME

    def read(self, spot):
        return spot.state.get(Kite, spot.id).ribs

    def allowed(self, spot):
        return range(1, 10)

    def write(self, spot, value):
        spot.state.get(Kite, spot.id).ribs = value


class Kites(Game):
    name = rules.NAME
    title = "Kites"
    contents = Contents(
        package="tests.kites",
        modules="rules",
        presets={"gale": {"high-wind": "on"}},
        fields=(Ribs("ribs"),),
    )
    figures = ("ribs",)
    round_verb = Swoop.verb
    take_off_rolls = (rules.LAUNCH, rules.FUEL)
    landing_rolls = (rules.BOUNCE,)

    narrator = Lazy("tests.kites.story:KitesNarrator")

    def new_aircraft(self, name, side, type, settings, book):
        return converted({"name": name, "side": side, **settings}, rules.AddKite, "The kite")

    def take_off(self, state, dice, flight):
        yield from rules.risk_a_rib(state, dice, flight, rules.LAUNCH)
        dice.roll(flight.pilot, rules.FUEL)

    def land(self, state, dice, flight, *, rearm):
        return rules.risk_a_rib(state, dice, flight, rules.BOUNCE)

    def sheet(self, state, aircraft):
        return {"ribs": state.get(Kite, aircraft.id).ribs}

    def gauges(self, state, aircraft):
        return [Gauge("Ribs", str(state.get(Kite, aircraft.id).ribs))]

    def options(self, state):
        swoops = [
            Option(
                words=f"{surname_of(state, own.pilot)} swoops on {surname_of(state, foe.pilot)}",
                command=Swoop(own.pilot, foe.pilot),
                kind="choice",
                pilot=own.pilot,
                advised=own.camp == "home",
            )
            for own, foe in opponents(state)
        ]
        return [*swoops, Option("End the sortie", EndSortie())]

    def by_standing_orders(self, state):
        return next((option.command for option in self.options(state) if option.advised), None)
