"""What the GM does with the webhook: set it, look at it, send, skip and remove."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct

from tracker.campaign import Campaign, clock
from tracker.campaign.outbox import NoWebhook, Outbox, changing, keep, outbox_of
from tracker.core.errors import NothingToDo, Refused
from tracker.core.state import State
from tracker.reports.audience import players_side
from tracker.reports.posting import request
from tracker.reports.posting.posts import greeting, next_post
from tracker.reports.posting.turn_call import turn_call
from tracker.squadron.secrecy import existing_side

# In seconds.
_LONGEST_BACKOFF = 60
_LONGEST_REQUEST = 4 * request.TIMEOUT
_LOOK_AGAIN = 0.5


class WebhookStatus(Struct, frozen=True):
    """How the posts stand. It never holds the address.

    They are `waiting` while the log has more to post, and `halted` if only the GM can move them.
    """

    side: str
    waiting: bool
    trouble: str | None
    halted: bool

    @property
    def words(self) -> str:
        if self.trouble:
            outlook = "Posts are kept until you act" if self.halted else "They will be sent later"
            return f"Posts are waiting. {self.trouble}. {outlook}."
        standing = "Some are on their way" if self.waiting else "All have been sent"
        return f"Posts go to Discord for {self.side} eyes. {standing}."


def webhook_status(campaign: Campaign) -> WebhookStatus | None:
    """None if no webhook is set."""
    outbox = outbox_of(campaign)
    if outbox is None:
        return None
    waiting = outbox.is_behind(campaign)
    return WebhookStatus(outbox.side, waiting, outbox.trouble or None, outbox.halted)


def set_webhook(campaign: Campaign, address: str, side: str | None) -> None:
    """Post from now on, for the eyes of `side`, or else of the players' side.

    A new address for the same side takes over the posts that are waiting.
    """
    address = request.checked_address(address)
    with campaign.transaction() as transaction:
        state, outbox = transaction.state, outbox_of(campaign)
        eyes = existing_side(state, side) or (outbox.side if outbox else players_side(state))
        if not eyes:
            raise Refused("Posts are written for a side, and there is none yet: add a pilot first.")
        if outbox is None or outbox.side != eyes:
            messages, pause = greeting(campaign, state, eyes), outbox.limited_until if outbox else 0
            outbox = Outbox(address, eyes, state.seq, messages, limited_until=pause)
        elif not outbox.messages and outbox.written >= state.seq:
            outbox.messages = greeting(campaign, state, eyes)
        outbox.address = address
        outbox.forget_trouble()
        keep(campaign, outbox)


def remove_webhook(campaign: Campaign) -> None:
    """Forget the address, and the posts that are waiting."""
    with campaign.transaction():
        if outbox_of(campaign) is None:
            raise NoWebhook
        keep(campaign, None)


def retry_posts(campaign: Campaign) -> None:
    """Let posts that were halted, or put off after a failure, go at once."""
    with changing(campaign) as outbox:
        outbox.forget_trouble()


def skip_message(campaign: Campaign) -> None:
    """Drop the message that has halted the rest."""
    with changing(campaign) as outbox:
        if not outbox.halted:
            raise NothingToDo("No message is holding up the rest.")
        if outbox.messages:
            del outbox.messages[0]
        else:
            outbox.written = outbox.called_at = campaign.checkpoint().seq
        outbox.forget_trouble()


def send_posts(campaign: Campaign, patience: float = 0) -> int:
    """Send what is waiting, in order, and return how many messages went.

    It waits out rate limits and failures for `patience` seconds in all. A failure raises nothing:
    `webhook_status` tells of it.
    """
    sent = 0
    with suppress(NoWebhook):
        while (outbox := outbox_of(campaign)) and not outbox.halted and outbox.is_behind(campaign):
            if (wait := outbox.wait) > 0:
                pause = _LOOK_AGAIN if outbox.busy_until else wait
                if pause > patience:
                    break
                patience -= pause
                time.sleep(pause)
            elif outbox.messages:
                sent += _send_first(campaign, outbox)
            elif outbox.written < (state := campaign.state()).seq:
                _write_next(campaign, outbox)
            else:
                sent += _call_to_the_turn(campaign, state, outbox)
    return sent


def _write_next(campaign: Campaign, seen: Outbox) -> None:
    trouble = ""
    try:
        messages, last = next_post(campaign, seen.written, seen.side)
    except Refused as refusal:
        messages, last, trouble = [], seen.written, f"One cannot be written: {refusal}".rstrip(".")
    with changing(campaign) as outbox:
        if (outbox.written, outbox.side) == (seen.written, seen.side):
            outbox.messages, outbox.written = outbox.messages + messages, last
            outbox.trouble, outbox.halted = trouble, bool(trouble)


def _send_first(campaign: Campaign, seen: Outbox) -> bool:
    def cross_off(outbox: Outbox) -> None:
        if outbox.messages[:1] == seen.messages[:1]:
            del outbox.messages[0]

    return _send(campaign, seen, seen.messages[0], (), cross_off)


def _call_to_the_turn(campaign: Campaign, state: State, seen: Outbox) -> bool:
    """A call is written only as it is sent, so none goes out for a turn that is over."""
    call = turn_call(campaign, state, seen)

    def cross_off(outbox: Outbox) -> None:
        outbox.called, outbox.called_at = call.called, state.seq

    if call.message:
        return _send(campaign, seen, call.message, call.users, cross_off)
    with changing(campaign) as outbox:
        if outbox == seen:
            cross_off(outbox)
            outbox.forget_trouble()
    return False


def _send(
    campaign: Campaign,
    seen: Outbox,
    message: str,
    users: Sequence[str],
    cross_off: Callable[[Outbox], None],
) -> bool:
    """The campaign is not locked during the request, so play goes on however long it hangs."""
    with changing(campaign) as outbox:
        if outbox != seen:
            return False
        outbox.busy_until = clock.seconds() + _LONGEST_REQUEST
    answer = request.post(seen.address, message, users)
    with changing(campaign) as outbox:
        outbox.busy_until = 0
        outbox.limited_until = clock.seconds() + answer.wait if answer.wait else 0
        unchanged = (outbox.address, outbox.side) == (seen.address, seen.side)
        if unchanged and answer.trouble:
            _put_off(outbox, answer)
        elif unchanged:
            cross_off(outbox)
            outbox.forget_trouble()
    return not answer.trouble


def _put_off(outbox: Outbox, answer: request.Answer) -> None:
    outbox.trouble, outbox.halted = answer.trouble, answer.lasting
    if not answer.wait:
        outbox.failures += 1
        outbox.retry_at = clock.seconds() + min(2**outbox.failures, _LONGEST_BACKOFF)
