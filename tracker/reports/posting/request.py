"""Discord's "Execute Webhook" request, and what each answer to it means.

No word of an error from the network or the server is passed on, since it may quote the address.
"""

import http.client
import json
import math
import urllib.error
import urllib.request
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from tracker import __version__
from tracker.campaign.outbox import ADDRESS
from tracker.core.errors import Refused

TIMEOUT = 10.0
_SUPPRESS_EMBEDS = 1 << 2
_LONGEST_ANSWER = 65_536
# A webhook's address names no version, and without one Discord answers by a deprecated one.
_API = "/api/v10"
# Discord's form has a place for the program's home page. It has none, which ".invalid" says.
_AGENT = f"DiscordBot (https://dogfight-tracker.invalid, {__version__})"
_REFUSALS = {
    401: "Discord does not accept the webhook's token",
    403: "Discord forbids the post",
    404: "Discord does not know the webhook, which may have been deleted",
}
# Discord's code for a forum channel that was given no thread.
_NEEDS_A_THREAD = 220001


class Answer(NamedTuple):
    """Without `trouble` the message was posted. `wait` is what Discord asks for before the next."""

    trouble: str = ""
    wait: float = 0
    lasting: bool = False


def checked_address(typed: str) -> str:
    """Discord's address for a webhook, or that of a relay on this computer."""
    address = typed.strip().strip("<>\"'")
    if not ADDRESS.fullmatch(address):
        raise Refused(
            "That is not a Discord webhook's address",
            "copy it from the channel's settings, under Integrations",
        )
    return address


def post(address: str, message: str, users: Sequence[str] = ()) -> Answer:
    """Whatever the message says, it can ping nobody but the `users`."""
    parts = urlsplit(address)
    webhook = parts.path[parts.path.index("/webhooks/") :].rstrip("/")
    # Unless it is told to wait, Discord reports no error for a message that it drops.
    threads = parse_qs(parts.query).get("thread_id", [])
    query = [("wait", "true"), *(("thread_id", id) for id in threads[:1])]
    allowed = {"parse": [], "users": users} if users else {"parse": []}
    body = {"content": message, "allowed_mentions": allowed, "flags": _SUPPRESS_EMBEDS}
    request = urllib.request.Request(
        parts._replace(path=_API + webhook, query=urlencode(query)).geturl(),
        data=json.dumps(body).encode(),
        headers={"Content-Type": "application/json", "User-Agent": _AGENT},
    )
    try:
        with _opener(direct="discord" not in parts.netloc).open(request, timeout=TIMEOUT) as reply:
            return _read(reply)
    except (OSError, http.client.HTTPException, OverflowError) as error:
        cause = error.reason if isinstance(error, urllib.error.URLError) else error
        late = isinstance(cause, TimeoutError)
        return Answer("Discord did not answer in time" if late else "Discord could not be reached")


def _opener(*, direct: bool) -> urllib.request.OpenerDirector:
    """One that follows no redirect, and returns an error's answer like any other."""
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.ProxyHandler({} if direct else None))
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    return opener


def _read(reply: http.client.HTTPResponse) -> Answer:
    status, headers = reply.status, reply.headers
    if 200 <= status < 300:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return Answer(wait=_seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0)
    said = _object(reply.read(_LONGEST_ANSWER))
    wait = max(_seconds(said.get("retry_after")), _seconds(headers.get("Retry-After")))
    if status == 429:
        return Answer("Discord asks for a pause", wait)
    if status >= 500 or status == 408:
        return Answer(f"Discord has trouble of its own ({status})", wait)
    code = said.get("code")
    if code == _NEEDS_A_THREAD:
        return Answer("A forum's webhook needs ?thread_id=… after its address", lasting=True)
    figures = f"{status}, code {code}" if isinstance(code, int) else status
    refusal = _REFUSALS.get(status, "Discord refused the message")
    return Answer(f"{refusal} ({figures})", lasting=True)


def _object(body: bytes) -> dict[str, Any]:
    try:
        said = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return said if isinstance(said, dict) else {}


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        return 0
    return max(seconds, 0) if math.isfinite(seconds) else 0
