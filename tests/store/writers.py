"""Real processes that play on one campaign, and the check of what they were told against it."""

import json
import multiprocessing
import random
import time
from collections import Counter
from itertools import count, pairwise

from tests.shell import Shell
from tests.store.campaigns import sql
from tracker.campaign import Campaign
from tracker.core.commands.undoing import Undo
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.stock import AddFlights
from tracker.importers.catalogue import load_catalogue
from tracker.importers.stock import stock_flights
from tracker.squadron.game import game_called
from tracker.squadron.model.sortie import Briefing, current_sortie
from tracker.squadron.sorties.flying import EndSortie, StartSortie
from tracker.store.database import LOCKED

# A forked process has everything imported, so it spends its whole life writing.
PROCESSES = multiprocessing.get_context("fork")
UNKNOWN = "whole or not at all"


class Writers:
    """Each command is given `by` a name of its own. The ledger has the answer that it got."""

    def __init__(self, place, ledger, seed):
        self.place, self._ledger, self._seed = place, ledger, seed
        self._book, self._numbers, self._started = load_catalogue(), count(1), []
        ledger.touch(exist_ok=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            process.kill()
            process.join()

    def start(self, commands, *, through=None, first=lambda: None):
        """Returns once it has the campaign open. Any refusal but for the lock stops it early."""
        ready = PROCESSES.Event()
        arguments = next(self._numbers), commands, through or self.place, first, ready
        self._started.append(process := PROCESSES.Process(target=self._play, args=arguments))
        process.start()
        assert ready.wait(60), "the writer did not open the campaign"
        return process

    def finish(self, *processes):
        for process in processes:
            process.join(900)
            assert process.exitcode == 0, "a writer is stuck, or failed without a refusal"

    def answers(self):
        return [json.loads(line) for line in self._ledger.read_text().split("\n")[:-1]]

    def await_answers(self, number):
        deadline = time.monotonic() + 60
        while len(self.answers()) < number:
            assert time.monotonic() < deadline, "the writers are stuck"
            time.sleep(0.01)

    def refusals(self):
        return [answer["refused"] for answer in self.answers() if "refused" in answer]

    def check(self):
        """Fail unless the campaign is sound. Returns how many commands met with each fate."""
        Shell().run(["--campaign", self.place, "verify"])
        if "://" not in self.place:
            assert sql(self.place, "PRAGMA integrity_check") == [("ok",)]
        rows = sql(self.place, "SELECT seq, hash, command, body FROM events ORDER BY seq")
        given = {seq: json.loads(body)["data"] for seq, _, first, body in rows if seq == first}
        lengths = Counter(command for _, _, command, _ in rows)
        assert lengths == {seq: data["events"] for seq, data in given.items()}, "one is in part"
        for one, following in pairwise([*(data["name"] for data in given.values()), None]):
            assert following == _TOGETHER.get(one, following), "a transaction is in part"
        stored = Counter(data["by"] for data in given.values() if data["by"] != "gm")
        assert max(stored.values()) == 1, "a command is there twice"
        checkpoints, fates = {f"{seq}:{hash}" for seq, hash, *_ in rows}, Counter()
        for answer in self.answers():
            if "checkpoint" in answer:
                assert stored.pop(answer["by"], 0), "an acknowledged command is lost"
                assert answer["checkpoint"] in checkpoints, "an acknowledged command has changed"
                fates["acknowledged"] += 1
            elif UNKNOWN not in answer["refused"]:
                assert answer["by"] not in stored, "a refused command is there"
                fates["refused"] += 1
        return fates + Counter({"stored whole but unacknowledged": len(stored)})

    def _play(self, number, commands, place, first, ready):
        dice = random.Random(f"{self._seed}:{number}")
        with Campaign.open(place) as campaign, self._ledger.open("ab", buffering=0) as ledger:
            ready.set()
            first()
            for turn in range(commands):
                answer = {"by": f"writer {number} turn {turn}"}
                try:
                    with campaign.transaction() as table:
                        table.execute(self._move(table, dice), by=answer["by"])
                    answer["checkpoint"] = str(table.head)
                except Refused as refusal:
                    answer["refused"] = str(refusal)
                ledger.write(f"{json.dumps(answer)}\n".encode())
                if answer.get("refused") not in (None, LOCKED.format(place)):
                    return

    def _move(self, table, dice):
        if not current_sortie(table.state):
            flights = AddFlights(
                stock_flights(table.state, self._book, ["2xspitfire-1", "2xbf-109e"])
            )
            table.execute(flights)
            return StartSortie(Briefing("Patrol"), tuple(flights.assignments(table.state)))
        if dice.random() < 0.1:
            return Undo()
        return game_called("dogfight").by_standing_orders(table.state) or EndSortie()


# Commands that the writers always store in one transaction with the next.
_TOGETHER = {AddFlights.verb: StartSortie.verb, EndSortie.verb: "dice seal"}
