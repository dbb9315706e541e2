"""Answering the pulse of idle pages without the work of a request."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response

from tracker.campaign import Campaign
from tracker.core.errors import Refused
from tracker.store.sqlite import SQLiteDatabase

# Some file systems keep times to two seconds, so a second change that soon may not show.
_SETTLING_SECONDS = 2.5
_MOST_KEPT = 1_000
# All that the answer depends on in a request.
_ASKING = ("REQUEST_METHOD", "PATH_INFO", "HTTP_HOST", "HTTP_COOKIE")
_Answer = tuple[str, list[tuple[str, str]], bytes]


class RepeatedPulses:
    """The pages, except that a pulse is given its last answer again until the campaign changes.

    Only the very same request gets it, so nobody learns what the pages have not told them already.
    """

    def __init__(self, pages: WSGIApplication, campaign: Campaign) -> None:
        self._pages, self._campaign = pages, campaign
        # The campaign's mark, since when it has had it, and the answers that were given under it.
        self._kept: tuple[object, float, dict[tuple[Any, ...], _Answer]] = (None, 0, {})

    def __call__(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].endswith("/pulse"):
            return self._pages(environ, respond)
        answers, asking = self._standing_answers(), tuple(map(environ.get, _ASKING))
        if (answer := answers.get(asking)) is None:
            fresh = Response.from_app(self._pages, environ, buffered=True)
            answer = fresh.status, fresh.headers.to_wsgi_list(), fresh.get_data()
            if fresh.status_code == 200 and len(answers) < _MOST_KEPT:
                answers[asking] = answer
        status, headers, body = answer
        respond(status, headers)
        return [body]

    def _standing_answers(self) -> dict[tuple[Any, ...], _Answer]:
        now, (mark, since, answers) = self._mark(), self._kept
        if now is None or now != mark:
            self._kept = now, time.monotonic(), {}
            return {}
        return answers if time.monotonic() - since >= _SETTLING_SECONDS else {}

    def _mark(self) -> object:
        """What changes with the campaign, whichever program changes or replaces it."""
        with suppress(OSError, Refused):
            if not isinstance(stored := self._campaign.stored, SQLiteDatabase):
                return self._campaign.checkpoint()
            status = stored.path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return None
