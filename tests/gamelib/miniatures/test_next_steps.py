"""Whatever is offered can be done, by its command or by its line, and orders come to an end."""

import random

import pytest

from tests.games.tabletop import Tabletop
from tracker.cli.lines import command_line
from tracker.core.command import Order
from tracker.core.decide import Decision, decide
from tracker.core.dice.faces import SimulatedFaces
from tracker.service.options import likeliest, next_steps
from tracker.squadron.game import game_in_play
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.sorties.flying import EndSortie

CREWS = "".join(
    f"pilot add {name} --side {side}\n"
    for name, side in {"Ash": "Blue", "Birch": "Blue", "Cole": "Red", "Dunn": "Red"}.items()
)
FLY = "--fly ash:A1 --fly birch:B1 --fly cole:C1 --fly dunn:D1"
SORTIES = {
    "dirtside": f"""{CREWS}
        aircraft add A1 --system dirtside --side Blue --set ecm=basic
        aircraft add B1 --system dirtside --side Blue
        aircraft add C1 --system dirtside --side Red --set ecm=superior
        aircraft add D1 --system dirtside --side Red
        sortie start Sweep --system dirtside {FLY}
        dirtside troops "Cole's Paras" --side Red
        dirtside troops '2nd Foot' --side Blue
        dirtside battery Guns --side Red
    """,
    "fire-and-dice": f"""{CREWS}
        aircraft add A1 --system fire-and-dice --side Blue --type bf-109f --set engines=6
        aircraft add B1 --system fire-and-dice --side Blue --type wellington-1a --set engines=12
        aircraft add C1 --system fire-and-dice --side Red --type bf-109f --set engines=6
        aircraft add D1 --system fire-and-dice --side Red --type wellington-1a --set weapons=none
        sortie start Raid --system fire-and-dice {FLY}
        fire-and-dice unit "Cole's Flak" --side Red --weapons d8 --reach high
        fire-and-dice unit '2nd Depot' --side Blue
    """,
}


@pytest.mark.parametrize("system", SORTIES)
@pytest.mark.parametrize("seed", range(4))
def test_every_step_is_legal_and_its_line_gives_its_command(system, seed):
    table, chance = Tabletop(SORTIES[system], seed), random.Random(seed)
    for _ in range(25):
        steps = [step for step in next_steps(table.state) if step.command != EndSortie()]
        for step in steps:
            line = command_line(table.state, step.command)
            typed = table.command_for(line.removeprefix("tracker "))
            assert typed.resolved(table.state) == step.command.resolved(table.state), line
            decision = decide(table.state, Order(step.command), SimulatedFaces(seed))
            assert isinstance(decision, Decision)
        staying = [step for step in steps if not step.command.verb.endswith(" leave")]
        table.execute(chance.choice(staying).command)


@pytest.mark.parametrize("system", SORTIES)
@pytest.mark.parametrize("seed", range(8))
def test_the_first_step_is_the_standing_order_and_a_run_of_them_ends(system, seed):
    table, chance = Tabletop(SORTIES[system], seed), random.Random(seed)
    for _ in range(500):
        if not current_sortie(table.state):
            break
        steps, orders = next_steps(table.state), game_in_play(table.state).by_standing_orders
        order = orders(table.state)
        if order is None and likeliest(table.state, steps) is None:
            table.execute(chance.choice(steps).command)
            continue
        assert steps[0].command == (order or EndSortie())
        assert [s for s in steps[1:] if s.kind == "choice" and s.advised] == []
        table.execute(steps[0].command)
    assert current_sortie(table.state) is None


def test_orders_stop_for_aircraft_that_cannot_hurt_each_other():
    card = "--system fire-and-dice --set weapons=d2 --set duck=d256"
    table = Tabletop(
        f"""{CREWS}
        aircraft add A1 --side Blue {card}
        aircraft add C1 --side Red {card}
        sortie start Duel --system fire-and-dice --fly ash:A1 --fly cole:C1
        """
    )
    while order := game_in_play(table.state).by_standing_orders(table.state):
        table.execute(order)
    assert table.status["round"] == 31
