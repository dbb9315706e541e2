"""What is posted for a stretch of the log: a round, a debrief, or rulings and a checkpoint."""

from collections.abc import Iterator

from tracker.campaign import Campaign
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.roll import GM
from tracker.core.dice.seal import DiceRevealed
from tracker.core.event import Entry, Event
from tracker.core.replay import by_command
from tracker.core.state import State
from tracker.reports.discord import messages
from tracker.reports.sortie.appendix import IRREGULAR
from tracker.reports.sortie.forum import checkpoint_layout, short_layout
from tracker.reports.sortie.report import Report
from tracker.reports.sortie.round_post import latest_news
from tracker.reports.sortie_data import SortieData
from tracker.service.feed import lines_of
from tracker.service.viewer import Viewer
from tracker.squadron.corrections.dispute import DisputeRuled
from tracker.squadron.model.claim import ClaimJudged, ClaimMade
from tracker.squadron.model.raid import RaidJudged
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.model.sortie_events import RoundBegan, SortieBegan, SortieEnded
from tracker.squadron.pilots.honours import HonourGranted
from tracker.views.blocks import Block, Events, Layout, Paragraph, strong
from tracker.views.markup import Discord
from tracker.views.posts import as_post

_RULINGS = (ClaimJudged, RaidJudged, HonourGranted, DisputeRuled, DiceRevealed)
# In a sortie, its own posts tell of these.
_ON_THE_GROUND = (*IRREGULAR, ClaimMade)
# A whole squadron's log may be imported at once, and is not news.
_MOST_DEBRIEFS = 3


def greeting(campaign: Campaign, state: State, side: str) -> list[str]:
    words = strong(state.get(CampaignInfo).name), f" is posted here from now on, for {side} eyes."
    return _messages(_with_checkpoint(campaign, state, Paragraph(words)))


def next_post(campaign: Campaign, after: int, side: str) -> tuple[list[str], int]:
    """The messages for what follows event `after`, if any, and the last event that they cover.

    They are written as things stood at that event, however late they are sent.
    """
    head = campaign.checkpoint().seq
    entries = list(_stretch(campaign.events(after + 1, head)))
    state = campaign.state(entries[-1].seq)
    ended = [entry.event.number for entry in entries if isinstance(entry.event, SortieEnded)]
    if len(ended) > _MOST_DEBRIEFS:
        words = Paragraph(f"{len(ended):,} sorties were entered in the record.")
        posts = [_with_checkpoint(campaign, state, words)]
    elif ended:
        posts = [short_layout(Report(SortieData(campaign, n, side, state))) for n in ended]
    elif sortie := current_sortie(state):
        data = SortieData(campaign, sortie.number, side, state)
        # A post that is sent late does not ask for choices that have since been made.
        news = latest_news(data, after + 1, asking=state.seq == head)
        posts = [news, _rulings(campaign, state, entries, side)]
    else:
        posts = [_rulings(campaign, state, entries, side)]
    return [message for post in posts for message in _messages(post)], state.seq


def _messages(layout: Layout) -> list[str]:
    post = as_post(layout, Discord()).strip()
    return messages(post) if post else []


def _stretch(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Whole commands, up to the next that begins a round or a sortie. An ending stands alone."""
    for index, command in enumerate(by_command(entries)):
        if index and _holds(command, RoundBegan, SortieBegan, SortieEnded):
            return
        yield from command
        if _holds(command, SortieEnded):
            return


def _holds(command: list[Entry], *types: type[Event]) -> bool:
    return any(isinstance(entry.event, types) for entry in command)


def _rulings(campaign: Campaign, state: State, entries: list[Entry], side: str) -> Layout:
    news = _RULINGS if current_sortie(state) else _RULINGS + _ON_THE_GROUND
    rulings = (entry for entry in entries if isinstance(entry.event, news))
    if lines := list(lines_of(state, Viewer(GM, side), rulings)):
        yield from _with_checkpoint(campaign, state, Events(lines))


def _with_checkpoint(campaign: Campaign, state: State, block: Block) -> Layout:
    yield block
    yield from checkpoint_layout(campaign.checkpoint(state.seq))
