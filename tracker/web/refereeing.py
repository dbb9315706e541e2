"""Keeping the referee's deadline while the server runs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tracker.campaign import Campaign
from tracker.core.errors import Refused
from tracker.service.referee import catch_up

_LOOK_EVERY_SECONDS = 2


@contextmanager
def refereeing_from_a_thread(served: Callable[[], Campaign | None]) -> Iterator[None]:
    """It also plays on after a program that gave its commands straight to the campaign."""
    stopped = threading.Event()

    def watch() -> None:
        while not stopped.wait(_LOOK_EVERY_SECONDS):
            # The campaign may be locked or out of reach for a while.
            with suppress(Refused):
                if campaign := served():
                    catch_up(campaign)

    thread = threading.Thread(target=watch, name="referee", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
