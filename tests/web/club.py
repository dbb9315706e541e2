"""Using the pages as a browser without scripts would: reading them and sending their forms."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from html.parser import HTMLParser

from jinja2 import BytecodeCache
from werkzeug.datastructures import MultiDict

from tracker.squadron.lookup import find_pilot
from tracker.web import links
from tracker.web.app import create_app

VOID = {"input", "meta", "link", "br", "path"}


class Compiled(BytecodeCache):
    """Compiling the templates would take most of each test's time."""

    kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.kept[bucket.key] = bucket.code


@dataclass(eq=False)
class Tag:
    name: str
    attributes: dict
    parent: "Tag | None" = None
    children: list = field(default_factory=list)

    def __getitem__(self, name):
        return self.attributes[name]

    def __contains__(self, name):
        return name in self.attributes

    def all(self, *names):
        for child in self.children:
            if isinstance(child, Tag):
                if not names or child.name in names:
                    yield child
                yield from child.all(*names)

    def within(self, name):
        return self if self.name == name else self.parent and self.parent.within(name)

    @property
    def text(self):
        shown = (each for each in self.children if getattr(each, "name", "") != "kbd")
        return " ".join(" ".join(getattr(each, "text", each) for each in shown).split())


class Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self.open = Tag("", {})
        self.feed(html)

    def handle_starttag(self, name, attributes):
        self.open.children.append(tag := Tag(name, dict(attributes), self.open))
        if name not in VOID:
            self.open = tag

    def handle_endtag(self, name):
        if name not in VOID:
            self.open = self.open.within(name).parent

    def handle_data(self, text):
        self.open.children.append(text)


class Page:
    def __init__(self, seat, response):
        self.seat, self.status, self.html = seat, response.status_code, response.text
        self.address = response.request.path

    @cached_property
    def root(self):
        return Reader(self.html).root

    @cached_property
    def text(self):
        return self.root.text

    def part(self, id):
        return next(tag for tag in self.root.all() if tag.attributes.get("id") == id)

    @property
    def buttons(self):
        return [tag.text for tag in self.root.all("button")]

    @property
    def refusal(self):
        return self.part("refusal").text

    def follow(self, label):
        return self.seat.get(self._labelled("a", label)["href"])

    def press(self, label, typed=None):
        """Press a button that must work, and return the page that follows."""
        page = self.attempt(label, typed)
        assert page.status == 200, page.text
        return page

    def attempt(self, label, typed=None, **request):
        action, method, values = self.form(label, typed)
        if method == "post":
            return self.seat.send(action, values, **request)
        return self.seat.get(action, query_string=values)

    def form(self, label, typed=None):
        """What that button would send, with `typed` in the fields that the form really has."""
        button = self._labelled("button", label)
        form = self.part(button["form"]) if "form" in button else button.within("form")
        controls = list(form.all("input", "select", "textarea"))
        values = MultiDict(pair for control in controls for pair in _sent(control))
        if "name" in button:
            values[button["name"]] = button["value"]
        for name, value in (typed or {}).items():
            assert name in [control.attributes.get("name") for control in controls], name
            values.setlist(name, value if isinstance(value, list) else [value])
        action = button.attributes.get("formaction", form["action"])
        return action, form.attributes.get("method", "get"), values

    def _labelled(self, name, label):
        tags = list(self.root.all(name))
        found = [t for t in tags if t.text == label] or [t for t in tags if label in t.text]
        assert found, f"No {label!r} among {[tag.text for tag in tags]}"
        return found[0]


def _sent(control):
    kind = control.attributes.get("type")
    if "name" not in control or kind == "file" or (kind == "checkbox" and "checked" not in control):
        return []
    if control.name == "select":
        options = list(control.all("option"))
        chosen = [option for option in options if "selected" in option] or options
        return [(control["name"], option["value"]) for option in chosen[:1]]
    usual = "on" if kind == "checkbox" else control.text
    return [(control["name"], control.attributes.get("value", usual))]


class Seat:
    """One person's browser, after following a link."""

    def __init__(self, app, link):
        self.link, self.client = link, app.test_client()
        self.client.get(f"/{link.token}/pulse")

    def address(self, path):
        return path if path.startswith("/") else f"/{self.link.seat}/{path}"

    def get(self, path="", **request):
        return Page(self, self.client.get(self.address(path), **request))

    def send(self, path, values, **request):
        sent = self.client.post(self.address(path), data=values, follow_redirects=True, **request)
        return Page(self, sent)

    def post(self, path, values=None):
        """Send a form that no page offers, with this seat's own key and an up-to-date position."""
        stamp = {"form-key": self.link.form_key, "expect": self.get("pulse").text}
        return self.send(path, stamp | (values or {}))


class Club:
    def __init__(self, campaign, shell, player="Alice"):
        self.campaign, self.shell, self.app = campaign, shell, create_app(campaign)
        self.app.testing = True
        self.app.jinja_env.bytecode_cache = Compiled()
        self.gm, self.alice = self.seat("gm"), self.seat(player)

    def seat(self, who):
        return Seat(self.app, links.issue(self.campaign, who))

    def id(self, pilot):
        return find_pilot(self.campaign.state(), pilot).id

    @property
    def seq(self):
        return self.campaign.checkpoint().seq

    def logged(self, type):
        lines = map(json.loads, self.campaign.lines())
        return [line["data"] | {"seq": line["seq"]} for line in lines if line["type"] == type]

    def givers(self, command):
        return [each["by"] for each in self.logged("CommandGiven") if each["name"] == command]
