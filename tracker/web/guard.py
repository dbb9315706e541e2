"""What every request must pass: its Host, its link, and for a form its origin and its key."""

import hmac
import ipaddress
from urllib.parse import urlsplit

from flask import Response, abort, request
from werkzeug.exceptions import Forbidden

from tracker.campaign import Campaign
from tracker.core.dice.roll import GM
from tracker.core.errors import Refused
from tracker.web.hosting import hosting
from tracker.web.links import Link, all_links

COOKIE = "tracker-link"
_YEAR = 365 * 24 * 3600
# Bars and charts are sized by inline styles. Scripts come only from our own file.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
    " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_host() -> None:
    """A stranger's domain can be pointed at this machine, so only known names are answered."""
    host, served = _host(), hosting()
    names = [*map(str.lower, served.names), served.public_url and served.public_url.host]
    if not (is_loopback(host) or host in names or (served.any_address and _is_address(host))):
        abort(400, "This server does not answer to that name: serve it with --name.")


def admit(campaign: Campaign, key: str) -> Link:
    """`key` is a link's token, or its seat with the token in a cookie."""
    links, cookie = all_links(campaign), request.cookies.get(COOKIE, "")
    for link in links:
        if _same(key, link.token) or (key == link.seat and _same(cookie, link.token)):
            if request.method == "POST":
                check_form(link, links)
            return link
    raise Forbidden("This page needs a link that is still valid: ask the GM for yours.")


def remember(response: Response, link: Link) -> None:
    """Each seat has its own cookie, so one browser can hold the GM's link and a player's."""
    public = hosting().public_url
    # A proxy need not pass its name on, but only the GM comes any other way.
    by_proxy = public and (_host() == public.host or link.role != GM)
    response.set_cookie(
        COOKIE,
        link.token,
        max_age=_YEAR,
        path=f"{request.script_root}/{link.seat}/",
        secure=bool(by_proxy and public and public.encrypted),
        httponly=True,
        samesite="Lax",
    )


def harden(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.location and response.location.startswith(request.host_url):
        # Behind a proxy, the scheme and the host that we see are not the browser's.
        response.location = "/" + response.location.removeprefix(request.host_url)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response


def check_form(link: Link, links: list[Link]) -> None:
    origin, public = request.headers.get("Origin", "").lower(), hosting().public_url
    direct = origin.partition("://")[2] == request.headers["Host"].lower()
    if origin and not direct and not (public and origin == public.origin):
        abort(403, "That form was sent from another site, so nothing was done.")
    if not _same(request.form.get("form-key", ""), link.form_key):
        abort(403, "That form is not from one of your pages: load the page again.")
    typed = [text.lower() for texts in request.form.listvalues() for text in texts]
    if any(each.token in text for each in links for text in typed):
        raise Refused("That text holds someone's link, which must stay out of the log: remove it.")


def _host() -> str:
    try:
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        return ""


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
