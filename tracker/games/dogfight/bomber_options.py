"""A bomber's choices at the target, with their odds."""

from collections.abc import Iterator

from tracker.core.dice.odds import percent, success_odds
from tracker.core.dice.rollers import standing_bonus
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.bombing import Bomb, carries_bombs, on_the_aim
from tracker.games.dogfight.rules.flak import GUNNERS, on_the_gunners
from tracker.games.dogfight.rules.plane import FlightView
from tracker.games.dogfight.rules.standing_orders import bomb_run, is_at_the_target
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.option import Option


def bombing_choices(state: State, plane: FlightView) -> Iterator[Option]:
    if not (carries_bombs(plane) and is_at_the_target(state)):
        return
    briefing, pilot, advised = sortie_under_way(state).briefing, plane.pilot, bomb_run(state, plane)
    for weave in (False, True) if briefing.flak else (False,):
        aim = pilot.profile.gunner + standing_bonus(state, pilot.id, rulebook.BOMBING)
        aim += sum(term.value for term in on_the_aim(plane, weave=weave))
        odds = f"{percent(success_odds(aim))} to hit"
        if briefing.flak:
            terms = on_the_gunners(briefing, weave=weave)
            flak = GUNNERS[briefing.flak] + sum(term.value for term in terms)
            odds += f", {percent(success_odds(flak))} to be hit by flak"
        command = Bomb(pilot.id, weave)
        yield Option(
            words=f"{plane.name} {'weaves in and bombs' if weave else 'bombs straight and level'}",
            command=command,
            kind="choice",
            pilot=pilot.id,
            advised=command == advised,
            odds=odds,
            odds_are_own=True,
        )
