"""The public Python API: create or open a `Campaign`, execute commands, read state and events."""

from tracker.campaign.campaign import Campaign
from tracker.campaign.transaction import Outcome, Transaction, Waiting

__all__ = ["Campaign", "Outcome", "Transaction", "Waiting"]
