"""export log, import, backup, backups, restore and salvage."""

from pathlib import Path

import click

from tracker.audit.log_file import rereadable
from tracker.campaign import Campaign
from tracker.campaign.backups import salvage as salvaging
from tracker.campaign.backups.restoring import restore_backup
from tracker.campaign.backups.salvage import surviving_backups
from tracker.campaign.backups.settings import list_backups, set_backup_folder
from tracker.campaign.transfer import Unverified, export_log, import_log, sound_lines
from tracker.cli import screen
from tracker.cli.lines import quoted
from tracker.cli.options import Texts, checkpoint_option
from tracker.cli.root import export, location, opened, tracker
from tracker.cli.showing import can_ask, for_a_script, json_option, show_view
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import parse_checkpoint
from tracker.core.phrasing import counted
from tracker.core.remedy import Action
from tracker.views.blocks import Layout, Next, Paragraph
from tracker.views.safekeeping import Copy, Imported, backups_layout, with_checkpoint

_file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


@export.command("log")
@_file_argument
@click.option("--force", is_flag=True, help="Replace a file that is not an earlier export.")
@json_option
def export_the_log(file: Path, force: bool) -> None:
    """Write the whole log, for anyone to verify or import.

    It holds no secret that is not yet revealed, and it does show the enemy's figures. FILE may
    be - for standard output.
    """
    if str(file) == "-" and for_a_script():
        raise click.UsageError("The log and --json cannot both go to standard output.")
    with opened(upgrade=False) as campaign:
        if str(file) == "-":
            for body in sound_lines(campaign):
                click.echo(body.encode())
            return
        with screen.progress("Exporting") as progress:
            head = export_log(campaign, file, force=force, progress=progress)
    wrote = f"Wrote {counted(head.seq, 'event')} to {file}. Its checkpoint is {head}"
    show_view(Copy.at(file, head), [wrote])


@tracker.command("import")
@_file_argument
@checkpoint_option
@click.option("--salvage", is_flag=True, help="Keep the whole commands before any damage.")
@json_option
def import_a_log(file: Path, checkpoints: Texts, salvage: bool) -> None:
    """Verify an exported log, and make a new campaign of it."""
    pins = [parse_checkpoint(text) for text in checkpoints]
    with rereadable(file) as path:
        try:
            with screen.progress("Importing") as progress:
                verdict = import_log(path, location(), pins, salvage=salvage, progress=progress)
        except Unverified as damage:
            if not (can_ask() and damage.verdict.head.seq):
                raise
            screen.complain(damage.verdict.words)
            keep = f"Keep the whole commands up to #{damage.verdict.head.seq}, and drop the rest?"
            click.confirm(keep, abort=True)
            verdict = import_log(path, location(), pins, salvage=True)
    head, verb = verdict.head, "Salvaged" if verdict.fault else "Verified and imported"
    if verdict.fault and salvage:
        screen.notice(verdict.words)
    if rolls := verdict.rolls.unrevealed:
        screen.notice(
            f"A log lacks its last secret, so playing on from here leaves {counted(rolls, 'roll')}"
            " unproved for good. To avoid that, export again after `tracker dice reveal`."
        )
    done = f"{verb} {counted(head.seq, 'event')}. The checkpoint is {head}"
    onward = Next(Action("see how things stand", "status"))
    show_view(Imported(head.seq, str(head), verdict.fault), [done, onward])


@tracker.command()
@_file_argument
@json_option
def backup(file: Path) -> None:
    """Copy the campaign, with its secrets, to a new file.

    `tracker restore` goes back to it, and --campaign opens it as a copy to try things on.
    """
    with opened(upgrade=False) as campaign:
        campaign.backup(file)
    with Campaign.open(file, upgrade=False) as copy:
        head = copy.checkpoint()
    made = f"Backed up {counted(head.seq, 'event')} to {file}."
    secret = "It holds the dice's secret: give players `tracker export log` instead."
    show_view(Copy.at(file, head), [made, secret])


@tracker.command()
@click.option("--folder", type=click.Path(path_type=Path), help="Make them here from now on.")
@click.option("--off", is_flag=True, help="Make no more, until a folder is given.")
@json_option
def backups(folder: Path | None, off: bool) -> None:
    """List and place the backups made at each take-off and landing."""
    if folder and off:
        raise click.UsageError("Give --folder or --off, not both.")
    try:
        with opened(upgrade=bool(folder or off), posting=False) as campaign:
            if folder or off:
                set_backup_folder(campaign, folder)
            found = list_backups(campaign)
    except Refused as refusal:
        # The list is needed most when the campaign cannot be opened.
        if folder or off or not (found := surviving_backups(location())).kept:
            raise
        screen.complain(refusal.advice)
    to_have = "" if found.folder else "To have them: tracker backups --folder FOLDER"
    hint = "To go back to one: tracker restore FILE" if found.kept else to_have
    show_view(found, [*backups_layout(found, with_files=True), hint])


@tracker.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@click.option(
    "--before-sortie",
    type=int,
    metavar="N",
    help="Go back to just before this sortie took off. That needs no FILE.",
)
@click.option("--yes", is_flag=True, help="Do not ask before later play is dropped.")
@json_option
def restore(file: Path | None, before_sortie: int | None, yes: bool) -> None:
    """Put a backup in the campaign's place.

    It says what play would be dropped, and asks. The backup is verified, your private notes stay,
    and the campaign as it is now is kept beside it.
    """
    if file is None and before_sortie is None:
        raise click.UsageError("Name a backup, or give --before-sortie.")

    def ask(loss: str) -> None:
        if not can_ask():
            raise Refused(f"{loss} Nothing was restored: to go on, add --yes.")
        screen.say(loss)
        click.confirm("Go back?", abort=True)

    with screen.progress_once_begun("Restoring") as progress:
        restored = restore_backup(
            file or location(),
            location(),
            before_sortie=before_sortie,
            confirm=None if yes else ask,
            progress=progress,
        )
    show_view(with_checkpoint(restored, "seq"), [restored.words])


@tracker.command()
@click.argument("damaged", required=False)
@click.argument("new", required=False)
@click.option(
    "--fill",
    multiple=True,
    metavar="FILE",
    help="A backup or an exported log that may hold what is missing. Repeat it for several.",
)
@json_option
def salvage(damaged: str | None, new: str | None, fill: Texts) -> None:
    """Make a new campaign of what a damaged one still holds.

    DAMAGED, by default the campaign, is never changed. NEW is by default put beside it.
    """
    with screen.progress("Salvaging") as progress:
        saved = salvaging.salvage(damaged or location(), new, fill=fill, progress=progress)

    def layout() -> Layout:
        yield from map(Paragraph, saved.sentences)
        if saved.lost and not fill:
            kept = surviving_backups(damaged or location()).kept
            again = f"salvage again with --fill {quoted(kept[0].path) if kept else 'FILE'}"
            yield Paragraph(f"A backup or an exported log may fill the gap: {again}")
        new = quoted(saved.path)
        yield Paragraph(f"Next: tracker --campaign {new} status", "good")
        if not damaged and Path(location()).is_file():
            yield Paragraph(f"To put it in the damaged one's place: tracker restore {new}")

    show_view(with_checkpoint(saved, "events"), layout())
