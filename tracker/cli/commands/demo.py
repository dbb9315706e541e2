"""demo."""

import secrets
from pathlib import Path

import click

from tracker.cli import board, screen
from tracker.cli.conventions import json_option
from tracker.cli.root import DEFAULT_CAMPAIGN, tracker
from tracker.model.phrasing import spaced, tally
from tracker.model.pilot import Pilot
from tracker.model.sortie import Sortie


@tracker.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default="demo")
@click.option("--sorties", type=click.IntRange(1), default=6, show_default=True, help="How many.")
@click.option("--seed", help="The same seed gives the same dice and outcomes.")
@json_option
def demo(folder: Path, sorties: int, seed: str | None, as_json: bool) -> None:
    """Play a sample campaign into a folder."""
    from tracker.demo.folder import clear, mark_untouched
    from tracker.demo.playing import SIDE, begin, fly_sorties

    path, seed = folder / DEFAULT_CAMPAIGN, seed or str(secrets.randbelow(10**6))
    clear(path)
    (folder / "exports").mkdir(exist_ok=True)
    with begin(path, seed) as campaign:
        try:
            with screen.progress("Flying") as progress:
                for number in fly_sorties(campaign, sorties):
                    progress(number, sorties)
        finally:
            mark_untouched(campaign)
        state = campaign.state()
        if as_json:
            result = {"campaign": str(path), "seed": seed, "sorties": sorties, "seq": state.seq}
            screen.say_json({"events": [], "result": result})
            return
        for sortie in state.all(Sortie)[-6:]:
            board.show_summary(state, sortie)
            screen.say()
        screen.table(
            ["Pilot", "Status", ">Sorties", ">Victories"],
            [
                (p.name, spaced(p.standing), p.record.sorties, tally(p.victories))
                for p in state.all(Pilot)
                if p.side == SIDE
            ],
        )
        screen.say(f"\n{state.seq:,} events are in {path}. The seed was {seed}.")
        screen.say(f"Next: tracker --campaign {path} log --sortie 1", fg="green")
