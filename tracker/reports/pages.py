"""HTML from the templates. Everything that goes into one is escaped."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tracker.core.phrasing import capitalised, counted, figure, listed, signed, spaced, tally
from tracker.reports import prose
from tracker.squadron.calendar.days import duration
from tracker.views.markup import inert


def page(template: str, **values: object) -> str:
    return inert(_environment().get_template(template).render(**values))


def with_links_back(html: str, links: dict[str, str], views: dict[str, str]) -> str:
    """A finished page, headed by links to where it is served from, and to its other `views`.

    Each is an address by its words. The view that is shown has no address.
    """
    link, shown = Markup('<a href="{}">{}</a>'), Markup('<b aria-current="page">{}</b>')
    anchors = [link.format(address, f"← {words}") for words, address in links.items()]
    anchors += [
        link.format(to, words) if to else shown.format(words) for words, to in views.items()
    ]
    nav = Markup('<body><nav class="back" aria-label="Back">{}</nav>').format(
        Markup().join(anchors)
    )
    return html.replace("<body>", nav, 1)


@cache
def stylesheet() -> Markup:
    return Markup(page("report.css"))


def _unbroken(text: str) -> str:
    """A line never ends in the middle of "Bf 109"."""
    return re.sub(r"(?<=\b[A-Z][a-z]) (?=\d)", "\u00a0", text)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tracker.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(
        counted=counted,
        figure=figure,
        signed=signed,
        spaced=spaced,
        tally=tally,
        long_date=prose.long_date,
        short_date=prose.short_date,
        duration=duration,
        listed=listed,
        capitalised=capitalised,
        unbroken=_unbroken,
    )
    environment.globals.update(stylesheet=stylesheet)
    return environment
