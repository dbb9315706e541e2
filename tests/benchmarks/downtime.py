"""What each downtime is worth to five pilots, in wins less losses per 100 fights.

Run it as `python -m tests.benchmarks.downtime [RUNS]`. It gives only ordinary commands.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

from tests.shell import Shell
from tracker.core.dice.odds import success_odds
from tracker.squadron.life.downtime import ACTIVITIES

TIRING = 'tables.night.rows = [{ text = "A sleepless night", strain = 7 }]'
DUEL = "--fly inman:R124 --enemy bf-109e"
# For each pilot: how he stands, what follows his downtime, and the fight.
PILOTS = {
    "At 7 strain": (["house tables night.toml", "roll --table night --for inman"], [], DUEL),
    "His aircraft shot up, with a day to mend it": (
        [*["damage R124 controls --reason flak"] * 3, "hangar queue R124"],
        ["advance 1 " + "--dice gm.mechanic=10 " * 3],
        DUEL,
    ),
    "Leading a novice": (
        [],
        [],
        "--fly inman:R124 --fly jessop:R146 --enemy 2xbf-109e",
    ),
    "IQ 14, alone in cloud": (["pilot set inman --iq 14"], [], f"{DUEL} --weather cloud"),
    "Fresh, and twelve sorties on": ([], [], DUEL),
}


def figures_after(shell, lines, fight):
    """Play the lines in a new campaign, and give all of it that counts in the air."""
    for file in Path().glob("campaign.db*"):
        if file.is_file():
            file.unlink()
    shell.script("\n".join(["init Downtime --theatre britain-1940 --seed 0", *lines]))
    pilots = (shell.json(f"pilot show {name}") for name in ("inman", "jessop") if name in fight)
    forms = [(each["tactics"], each["traits"], each["strain_penalty"]) for each in pilots]
    return str((forms, len(shell.json("aircraft show R124")["defects"])))


def main(runs):
    shell, played = Shell(), {}

    def worth(lines, fight):
        key = figures_after(shell, lines, fight), fight
        if key not in played:
            odds = shell.json(f"odds {fight} --runs {runs} --jobs 1")
            played[key] = 100 * (odds["home"]["wins"]["value"] - odds["enemy"]["wins"]["value"])
        return played[key]

    Path("night.toml").write_text(TIRING, encoding="utf-8")
    print("| Pilot | Nothing |", " | ".join(ACTIVITIES), "|")
    for name, (before, after, fight) in PILOTS.items():
        row = [worth([*before, "mission next", *after], fight)]
        for activity in ACTIVITIES:
            pupil = " --pupil jessop" * (activity == "coach")
            lines = [*before, f"downtime inman {activity}{pupil}", "mission next --dice gm.study=3"]
            if activity == "practise" and "twelve" in name:
                # Twelve practices earn the four points that a level costs.
                lines.append("pilot improve inman tactics")
            figure = worth([*lines, *after], fight)
            if activity == "intelligence":
                made = float(success_odds(shell.json("pilot show inman")["iq"]))
                figure = made * figure + (1 - made) * row[0]
            row.append(figure)
        print(f"| {name} |", " | ".join(f"{each:+.0f}" for each in row), "|", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
