"""Seeded evenings with players on both sides, in which anything may happen to the turn."""

import random

import pytest

from tests.walk.table import GAMES
from tracker import api
from tracker.api import commands
from tracker.core.commands.witnessing import pledge_of
from tracker.core.orders import Pending
from tracker.core.undo import Latest, TakenBack
from tracker.core.witness import awaiting_phrase, open_call
from tracker.games.dogfight.rules.airframe import Condition
from tracker.service.options import options_for
from tracker.service.turn import turn_for
from tracker.service.viewer import THE_GM, player_viewer
from tracker.squadron.model.pilot import Pilot, Wound
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.sorties.turn import Referee

STEPS = 40
PLAYERS = {"Alice": "RAF", "Bob": "RAF", "Eve": "Luftwaffe"}


class Evening:
    def __init__(self, shell, campaign, game, seed):
        self.shell, self.campaign, self.game = shell, campaign, game
        self.chance = random.Random(f"{game} {seed}")
        self.gm = api.Seat(campaign)
        self.turn = self.gm.turn()
        self.flights = 0
        self.digits = {}

    def seat(self, name):
        return self.gm if name == "gm" else api.Seat(self.campaign, name)

    def take_off(self):
        """Everyone in a new pilot and aircraft, and one more enemy for the GM."""
        lines, flights = [], []
        for player, side in (*PLAYERS.items(), ("", "Luftwaffe")):
            self.flights += 1
            name, kind = f"Pilot{self.flights}", GAMES[self.game][1 + (side != "RAF")]
            dice = "--table-dice" * (self.chance.random() < 0.25)
            lines.append(f"pilot add {name} --side {side} --player '{player}' {dice}")
            lines += [f"pilot luck {name} extraordinary"] * (self.chance.random() < 0.6)
            lines.append(f"aircraft add X{self.flights} --side {side} {kind}")
            flights.append(f"--fly {name}:X{self.flights}")
        lines.append(f"sortie start Patrol {' '.join(flights)} --system {self.game} --declare")
        if self.game == "dogfight":
            # At point-blank range, hits and Luck come soon on both sides.
            alice, bob, eve, other = (f"Pilot{self.flights - back}" for back in (3, 2, 1, 0))
            lines += [f"engage {alice} {eve} --range 50", f"engage {other} {bob} --range 50"]
        self.shell.script("\n".join(lines))

    def step(self):
        state, turn, draw = self.campaign.state(), self.turn, self.chance.random()
        waiting = state.get(Pending).declaration
        if not turn.awaited:
            self.take_off()
        elif draw < 0.05:
            self.gm.submit(commands.SetReferee(not state.get(Referee).on))
        elif draw < 0.09:
            self.shell.invoke(f"dice witness {self.chance.choice(['on', 'off'])}")
        elif draw < 0.15:
            self.take_back(waiting)
        elif draw < 0.45 and not waiting:
            self.any_move(self.seat(self.chance.choice(list(PLAYERS))))
        else:
            self.answer(self.chance.choice(turn.awaited), state)

    def take_back(self, declaration):
        try:
            self.gm.submit(commands.Withdraw(declaration) if declaration else commands.Undo())
        except api.Refused:
            return
        last = next(self.campaign.events(types=[api.events.CommandGiven], reverse=True))
        assert last.event.name in ("undo", "withdraw"), "the referee has played it again"

    def any_move(self, seat):
        if options := seat.options():
            seat.submit(self.chance.choice(options).command)

    def answer(self, awaited, state):
        seat = self.seat(awaited.name)
        if seat is not self.gm and seat.turn().mine:
            first = seat.options()[0]
            assert first.kind == "ready" and isinstance(first.command, api.Command)
        if declaration := awaiting_phrase(state):
            self.witness(declaration, open_call(state), awaited.name)
        elif seat.awaited() and (seat is self.gm or self.chance.random() < 0.7):
            roll = seat.awaited()[0]
            seat.answer(" ".join(str(self.chance.randint(1, roll.sides)) for _ in range(roll.dice)))
        else:
            self.first_option(seat, state)

    def witness(self, declaration, call, name):
        if call:
            self.gm.submit(commands.Attest(declaration, name, self.digits[name]))
        elif self.chance.random() < 0.5:
            self.seat(name).submit(commands.MixPhrase(f"tally {declaration}"))
        else:
            self.digits = {each: f"{self.chance.getrandbits(128):032x}" for each in ("Bob", "Eve")}
            pledges = (api.Pledge(each, pledge_of(digits)) for each, digits in self.digits.items())
            self.gm.submit(commands.CallWitnesses(declaration, tuple(pledges)))

    def first_option(self, seat, before):
        """She is awaited afterwards only if play has moved on."""
        seat.submit(seat.options()[0].command)
        since = self.campaign.events(before.seq + 1, types=[api.events.CommandGiven])
        if seat is not self.gm and {each.event.name for each in since} <= {"ready", "answer"}:
            assert not seat.turn().mine

    def check(self):
        state = self.campaign.state()
        self.turn = whole = turn_for(self.campaign, state, THE_GM)
        assert whole.waiting_for or current_sortie(state) is None
        if whole.referee and state.get(TakenBack).seq < state.get(Latest).command:
            assert "the next move" not in whole.words, "the referee has stopped short"
        for name in PLAYERS:
            turn = turn_for(self.campaign, state, player_viewer(state, name))
            assert turn.mine == (name in whole.waiting_for and not open_call(state))
            assert turn.waiting_for == whole.waiting_for or current_sortie(state) is None
        if not state.get(Pending).declaration:
            twins = [self.as_alice_sees_it(state, fortunate=each) for each in (True, False)]
            assert twins[0] == twins[1]

    def as_alice_sees_it(self, state, *, fortunate):
        """The turn, if the enemy's hidden Luck, wounds and damage were the best or the worst."""
        twin = state.fork()
        for pilot in (each for each in twin.all(Pilot) if each.side != "RAF"):
            pilot = twin.get(Pilot, pilot.id)
            pilot.luck = "ridiculous" if fortunate else "none"
            pilot.wounds = [] if fortunate else [Wound(1, "", "arm", pilot.profile.hp)]
            flight = (sortie := current_sortie(twin)) and sortie.flight_of(pilot.id)
            if flight and self.game == "dogfight":
                twin.get(Condition, flight.aircraft).hp = 60 if fortunate else 0
        alice = player_viewer(twin, "Alice")
        ways = [each for each in options_for(twin, alice, spare_for=()) if each.kind == "ready"]
        return turn_for(self.campaign, twin, alice), ways


def play(shell, game, seed):
    """An evening with an odd seed begins with witnessing on."""
    shell.script(f"init Evening --seed {seed}\nreferee on" + "\ndice witness on" * (seed % 2))
    with shell.campaign() as campaign:
        evening = Evening(shell, campaign, game, seed)
        for _ in range(STEPS):
            evening.step()
            evening.check()
    assert shell.json("verify")["ok"]


@pytest.mark.parametrize(
    ("game", "seed"), [("dogfight", 4), ("dogfight", 5), ("dirtside", 2), ("fire-and-dice", 2)]
)
def test_somebody_is_always_awaited_can_end_her_turn_and_learns_no_secret(shell, game, seed):
    play(shell, game, seed)
