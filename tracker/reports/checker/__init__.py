"""The checker: one static page that checks a log in a browser, and shares no code with `verify`."""

import base64
import hashlib
import re
from importlib.resources import files

FILE_NAME = "checker.html"
# Each comes after those that it imports.
_MODULES = ("sha256", "phrase", "lines", "receipts", "chain", "dice", "orders", "check", "page")


def source(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")


def checker_page() -> str:
    """The whole page. Its policy lets the one script run, and forbids every request."""
    modules = "\n".join(source(f"{name}.js") for name in _MODULES)
    script = "\n" + re.sub(r"^(import .*\n+|export )", "", modules, flags=re.MULTILINE)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline';"
        " form-action 'none'; base-uri 'none'"
    )
    return source("page.html").replace("{policy}", policy).replace("{script}", script)
