"""A seeded table at which anything may be tried, through the command line alone.

This file and moves.py also run on released code, so they import nothing else of ours.
"""

import json
import random
import shlex

from click.testing import CliRunner

from tracker.cli.main import tracker

PEOPLE = """
    pilot add "Ann Bell" --side RAF --piloting 13 --gunner 13 --player Alice
    pilot add "Tom Reed" --side RAF --player Carol
    pilot add "Max Keller" --side Luftwaffe
    pilot add "Jan Roth" --side Luftwaffe
"""
# For each game: what `init` is given, and what a new aircraft of each side is.
GAMES = {
    "dogfight": ("--date 1940-07-10", "--type spitfire-1", "--type bf-109e"),
    "war": ("--theatre britain-1940 --player Alice --player Carol", "", "--type bf-109e"),
    "dirtside": ("--date 1940-07-10", *["--system dirtside --set ecm=basic"] * 2),
    "fire-and-dice": (
        "--date 1940-07-10",
        "--system fire-and-dice --set weapons=2d6+1d8 --set duck=d8",
        "--system fire-and-dice --set weapons=2d6 --set duck=d6 --set engines=2",
    ),
}


class Table:
    """The campaign is campaign.db in the current folder. `typed` has each line and its outcome."""

    def __init__(self, seed, game):
        self.chance, self.game = random.Random(f"{seed} {game}"), game
        self.typed = []

    def begin(self):
        self.must(f"init Walk {GAMES[self.game][0]}")
        self.bring_the_people()
        return self

    def bring_the_people(self):
        """Those who are missing, as they are once an undo has reached the beginning."""
        names = [each["name"] for each in self.read("pilot list")]
        if self.game == "war" and not names:
            self.must(f"theatre begin {GAMES['war'][0].removeprefix('--theatre ')}")
        for line in PEOPLE.strip().splitlines() if self.game != "war" else ():
            if shlex.split(line)[2] not in names:
                self.must(line)

    def attempt(self, line):
        """What the line prints as JSON, or None if it is refused. A crash is never caught."""
        self.typed.append(line.strip())
        words = [*shlex.split(line), "--json"]
        result = CliRunner().invoke(tracker, words, catch_exceptions=False)
        if result.exit_code:
            self.typed[-1] += f"  # {result.stderr.strip()[-200:]}"
            return None
        return json.loads(result.stdout)

    def must(self, line):
        value = self.attempt(line)
        assert value is not None, self.typed[-1]
        return value

    def read(self, line):
        value = self.must(line)
        self.typed.pop()
        return value

    def any(self, things):
        things = list(things)
        return self.chance.choice(things) if things else None

    def fresh(self, stem):
        return f"{stem}{self.chance.randrange(10**6)}"

    def pilots(self, side=None):
        serving = (each for each in self.read("pilot list") if each["status"] != "killed")
        return [each for each in serving if side in (None, each["side"])]

    def pilot(self, side=None):
        """The name of one, quoted for a line, and mostly a player's."""
        pilots = self.pilots(side)
        played = [each for each in pilots if each["player"] and self.chance.random() < 0.7]
        return shlex.quote((self.any(played or pilots) or {"name": "nobody"})["name"])

    def faces(self, roll):
        return ",".join(str(self.chance.randint(1, roll["sides"])) for _ in range(roll["dice"]))
