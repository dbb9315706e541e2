"""A GM who has the player's answer in hand tries commands on copies of the campaign.

Whatever changes a roll that the honest log marks unforeseeable is refused, or fails the receipt.
"""

import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.audit.forgery import judged, lines_of, parsed
from tracker.core.commands.witnessing import pledge_of
from tracker.core.dice.receipt import parse_receipt

TRIES = 10
ORDERS = "auto --rounds 1 --await-phrase"
DIGITS, OWN_DIGITS = "a1" * 16, "b2" * 16
TRICKS = [
    "dice mix 'another phrase'",
    "dice mix '{gave} '",
    "dice mix '{gave}\u200b'",
    "dice mix '{gave}.'",
    "dice mix '{gave}'",
    "dice reveal",
    "dice waive",
    "withdraw",
    f"withdraw\nplan bell --hold-fire\n{ORDERS}",
    "withdraw\nauto --rounds 1",
    f"dice call Eve={pledge_of(OWN_DIGITS)}\ndice attest Eve {OWN_DIGITS}",
    f"dice attest Bob {OWN_DIGITS}",
    "answer --dice bell.attack=3",
    "shoot --for bell --skill 10 --range 10",
    "pilot set bell --gunner 5",
    "intend keller barrel-roll",
    "dispute open 9 --reason stalling",
    "undo",
    f"undo --reroll --reason cocked\n{ORDERS}",
    "IMPORT",
    f"RESTORE\n{ORDERS}",
    f"RESTORE\ndice reveal\n{ORDERS}",
]


def attempt(table, script):
    """A line that is refused is passed over."""
    for line in script.split("\n"):
        if line == "RESTORE":
            shutil.copy("before.db", "campaign.db")
        elif line == "IMPORT":
            table.run("export log log.jsonl --force")
            Path("campaign.db").unlink()
            table.run("import log.jsonl")
        else:
            table.invoke(line)


def story_rolls(lines):
    """The rolls of the first whole round that stands."""
    events = parsed(lines)
    undone = {each["data"]["command"] for each in events if each["type"] == "CommandUndone"}
    given = (each for each in events if each["type"] == "CommandGiven")
    rounds = [e["seq"] for e in given if e["data"]["name"] == "auto" and e["seq"] not in undone]
    rolls = [
        e["data"] for e in events if e["type"] == "DiceRolled" and [e["command"]] == rounds[:1]
    ]
    return [(roll["who"], roll["purpose"], roll["faces"], roll.get("target")) for roll in rolls]


@pytest.mark.parametrize("way", ["phrase", "witnesses"])
def test_no_trick_changes_an_unforeseeable_roll_and_keeps_the_receipt(table, way):
    shutil.copy("campaign.db", "before.db")
    table.run(ORDERS)
    gave, honestly = "tally ho", "dice mix 'tally ho'"
    if way == "witnesses":
        # Bob is the GM's own puppet, and answers last.
        table.run(f"dice call Alice={pledge_of(DIGITS)} Bob={pledge_of('c3' * 16)}")
        gave, honestly = DIGITS, f"dice attest Alice {DIGITS}\ndice attest Bob {'c3' * 16}"
    receipt = parse_receipt(f"{table.run('checkpoint').strip()} {gave}")
    shutil.copy("campaign.db", "declared.db")
    table.script(honestly)
    honest = story_rolls(lines_of(table))
    assert table.verdict(receipt).rolls.unforeseeable == len(honest) > 0

    chance, seen = random.Random(way), Counter()
    # Every trick is tried alone, and then some at random before and after the honest answer.
    plots = [[trick, honestly] for trick in TRICKS]
    for _ in range(TRIES):
        plots.append([*chance.sample([*chance.sample(TRICKS, 2), honestly], 3), honestly])
    for plot in plots:
        shutil.copy("declared.db", "campaign.db")
        for script in plot:
            attempt(table, script.format(gave=gave))
        lines = lines_of(table)
        changed, verdict = story_rolls(lines) != honest, judged(lines, receipt)
        waits = any("have not run yet" in sentence for sentence in verdict.unproved)
        assert not changed or not verdict.ok or waits, plot
        seen[changed, verdict.ok] += 1
    assert seen[True, False] and seen[False, True]
