"""stats and recap."""

from pathlib import Path

import click

from tracker.campaign.recap import recap
from tracker.cli import screen
from tracker.cli.root import opened, tracker
from tracker.cli.showing import for_a_script, json_option, show_view
from tracker.importers.dates import parse_date
from tracker.reports.audience import audience
from tracker.reports.files import write_atomically
from tracker.reports.stats import gather_stats, stats_page
from tracker.service.typed import event_meant
from tracker.views.recap import recap_layout
from tracker.views.stats import stats_layout

_MOST_LINES = 12

eyes_option = click.option("--side", help="Only this side, without the enemy's figures.")


@tracker.command()
@eyes_option
@click.option("--since", metavar="DATE", help="Only from this day of the campaign on.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="FILE",
    help="Also write them as a page of charts. With -, show only that page.",
)
@click.option("--gm", is_flag=True, help="Put every side on that page, not only the players'.")
@click.option("--war", type=int, metavar="NUMBER", help="Only that war of the campaign, from 1.")
@json_option
def stats(
    side: str | None, since: str | None, output: Path | None, gm: bool, war: int | None
) -> None:
    """Show the best shots, exchange ratios, losses, leaks, serviceability and luck.

    \b
    How each is counted:
    - Best shots: hits for each burst, and those with under five bursts come last.
      Without --since, a record includes what was brought forward.
    - Exchange ratios: a type's confirmed victories, its gunners' included, for
      each time that one was brought down.
    - Losses: by cause, as in `odds`. A miniatures game puts all down to gunfire.
    - Leaks: each once, by the first time that its aircraft came down with it,
      or else by its state today.
    - Serviceability: aircraft with nothing to repair, before each day's first
      take-off and today, at 40 points at most. Stock enemies are left out.
    - Luck: success rolls made, against their exact odds. Undone ones are left out.
    """
    if for_a_script() and output == Path("-"):
        raise click.UsageError("With --json the charts need a file: name one after -o.")
    with opened() as campaign:
        state, day = campaign.state(), None if since is None else parse_date(since)
        found = gather_stats(campaign, side, day, war)
        if output:
            readers = audience(state, side, gm=gm)
            shown = found if readers == side else gather_stats(campaign, readers, day, war)
            page = stats_page(state, shown)
            if output == Path("-"):
                screen.say_document(page)
                return
            write_atomically(output, page)
            screen.notice(f"The charts are written to {output}")
    show_view(found, stats_layout(found))


@tracker.command("recap")
@eyes_option
@click.option("--since", metavar="SEQ|DATE", help="From this event or day, and not the evening.")
@click.option("--all", "everything", is_flag=True, help="Leave nothing out, as with --json.")
@json_option
def show_recap(side: str | None, since: str | None, everything: bool) -> None:
    """Show what changed in the last evening's play, and what waits for the GM.

    An evening ends where six hours pass without a command.
    """
    with opened() as campaign:
        found = recap(campaign, side, None if since is None else event_meant(campaign, since))
        most = None if everything else _MOST_LINES
        show_view(found, recap_layout(found, "Recap", most=most), campaign.state())
