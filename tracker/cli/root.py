"""The `tracker` group, the groups that several modules add to, and the open campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tracker import __version__
from tracker.cli import screen
from tracker.cli.lazy_group import LazyGroup, help_all_option
from tracker.core.command import Run
from tracker.core.errors import Refused
from tracker.core.remedy import Draft

if TYPE_CHECKING:
    from tracker.campaign import Campaign
    from tracker.squadron.game import Catalogue

DEFAULT_CAMPAIGN = "campaign.db"
IN_PLAY = "in play"


def _in_full(refusal: Refused, campaign_location: str) -> str:
    """A remedy's line may name pilots, who are looked up in the campaign as it now stands."""
    commands = [remedy.command for remedy in refusal.remedies if isinstance(remedy, Run)]
    if all(command == Draft(command.verb) for command in commands):
        return refusal.advice
    from tracker.campaign import Campaign
    from tracker.cli.remedies import in_terminal_words

    try:
        with Campaign.open(campaign_location, upgrade=False) as campaign:
            return in_terminal_words(refusal.advice, campaign.state())
    except Refused:
        return refusal.advice


class Root(LazyGroup):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            screen.complain(_in_full(refusal, ctx.params["campaign"]))
        except click.UsageError as mistake:
            hidden = screen.without_passwords(mistake.format_message())
            if hidden == mistake.format_message():
                raise
            raise click.UsageError(hidden, mistake.ctx) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            screen.complain(f"{error.filename or 'A file'} cannot be used: {error.strerror}.")
        raise click.exceptions.Exit(1)


@click.group(cls=Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--campaign",
    envvar="TRACKER_CAMPAIGN",
    default=DEFAULT_CAMPAIGN,
    metavar="PATH|URL",
    help=f"The campaign. Default: $TRACKER_CAMPAIGN, or else {DEFAULT_CAMPAIGN}.",
)
@click.option(
    "--catalogue",
    envvar="TRACKER_CATALOGUE",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Your own aircraft types, besides any catalogue.toml beside the campaign.",
)
@click.version_option(__version__)
@help_all_option
def tracker(campaign: str, catalogue: Path | None) -> None:
    """Run a tabletop air-combat campaign, with every roll on an immutable log."""


@tracker.group()
def pilot() -> None:
    """Add, show and change pilots."""


@tracker.group()
def aircraft() -> None:
    """Add, show and change aircraft."""


@tracker.group()
def sortie() -> None:
    """Start, join, end and list sorties."""


@tracker.group()
def export() -> None:
    """Write the log or a table to a file."""


def in_play() -> bool:
    """Whether the command was typed at the `play` prompt, which has its own menu of next steps."""
    return bool(click.get_current_context().find_root().obj == IN_PLAY)


def location() -> str:
    return str(click.get_current_context().find_root().params["campaign"])


def has_a_campaign() -> bool:
    """For the commands that also work without one."""
    return "://" in location() or Path(location()).exists()


@contextmanager
def opened(*, upgrade: bool = True, posting: bool = True) -> Iterator["Campaign"]:
    """With `posting`, whatever is due for Discord is sent off afterwards."""
    # Imported here so that `--help` and commands without a campaign never load SQLModel.
    from tracker.campaign import Campaign

    with screen.progress_once_begun("Upgrading the campaign") as progress:
        campaign = Campaign.open(location(), upgrade=upgrade, progress=progress)
    with campaign:
        if backup := campaign.backup_before_upgrade:
            screen.notice(f"The campaign has been upgraded. As it was before, it is in {backup}.")
        yield campaign
        if posting and upgrade:
            _post_what_is_due(campaign)


def _post_what_is_due(campaign: "Campaign") -> None:
    from tracker.campaign.outbox import outbox_of

    outbox = outbox_of(campaign)
    if outbox and outbox.trouble and outbox.written < campaign.checkpoint().seq:
        screen.notice(f"Posts are waiting. {outbox.trouble}: see `tracker discord show`.")
    if outbox and outbox.is_due(campaign):
        from tracker.reports.posting import background

        background.send_from_a_process(location())


def catalogue() -> "Catalogue":
    from tracker.importers.catalogue import load_catalogue, own_catalogue

    named = click.get_current_context().find_root().params["catalogue"]
    return load_catalogue(own_catalogue(location()) + ([named] if named else []))
