"""Sending posts from a process of their own, so that no command waits for Discord."""

import os
from contextlib import suppress

from tracker.campaign import Campaign
from tracker.campaign.detached import run_detached

# In seconds.
_PATIENCE = 130


def send_from_a_process(location: str) -> None:
    """The process outlives the command, and holds neither its terminal nor its pipes."""
    with suppress(OSError):
        run_detached(__name__, location)


def _main() -> None:
    from tracker.reports.posting.webhook import send_posts

    with Campaign.open(os.environ["TRACKER_CAMPAIGN"]) as campaign:
        # Rate limits may use up the patience while a long backlog is still moving.
        while send_posts(campaign, _PATIENCE):
            pass


if __name__ == "__main__":
    _main()
