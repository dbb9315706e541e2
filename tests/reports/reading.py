"""Reading a report back, as a browser or a reader would."""

import csv
import io
import re
from html.parser import HTMLParser

from tracker.reports.sortie.report import Report
from tracker.reports.sortie_data import SortieData


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.ids, self.links, self._text = [], set(), [], [], []
        self.feed(html)
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self._text.append(" " * (tag in ("td", "dd", "dt", "li", "sup", "p", "footer")))
        for name, value in attrs:
            self.attributes.add(name)
            if name == "id":
                self.ids.append(value)
            elif name in ("href", "src"):
                self.links.append(value)

    def handle_data(self, data):
        if self.tags[-1:] != ["style"]:
            self._text.append(data)


def broken_links(files):
    pages = {name: Page(text) for name, text in files.items() if name.endswith(".html")}
    ids = {name: set(page.ids) for name, page in pages.items()}
    assert all(len(ids[name]) == len(page.ids) for name, page in pages.items())
    return [
        (name, link)
        for name, page in pages.items()
        for link in page.links
        for file, _, anchor in [link.partition("#")]
        if (file or name) not in files or (anchor and anchor not in ids[file or name])
    ]


def report_of(shell, number=1, side=None):
    with shell.campaign() as campaign:
        return Report(SortieData(campaign, number, side))


def sentences_of(report):
    return [sentence for chapter in report.story for sentence in chapter.sentences]


def story_of(shell, number=1, side=None):
    return " ".join(sentence.text for sentence in sentences_of(report_of(shell, number, side)))


def sentence_with(shell, pattern, side=None):
    found = [s for s in sentences_of(report_of(shell, 1, side)) if re.search(pattern, s.text)]
    assert len(found) == 1, story_of(shell, 1, side)
    return found[0]


def rows_of(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))
