"""play."""

import click

from tracker.cli.root import IN_PLAY, opened, tracker


@tracker.command()
@click.option("--manual", is_flag=True, help="Ask for every pilot's choices, the enemy's too.")
def play(manual: bool) -> None:
    """Play at a prompt that stays open, where Enter takes the next step."""
    from tracker.cli.play.prompt import Prompt

    root = click.get_current_context().find_root()
    root.obj = IN_PLAY
    options = [f"--{name}={value}" for name, value in root.params.items() if value]
    with opened() as campaign:
        Prompt(campaign, options, manual=manual).run()
