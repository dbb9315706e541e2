"""Small turns of phrase that the events' sentences share."""

from collections.abc import Iterable
from fractions import Fraction

_MOST_NAMED = 5


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def figure(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{figure(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def spaced(key: str) -> str:
    return key.replace("-", " ").replace("_", " ")


def capitalised(text: str) -> str:
    """With a capital, and the rest as it is."""
    return text[:1].upper() + text[1:]


def titled(purpose: str) -> str:
    return {"ecm": "ECM", "g-force": "G-force"}.get(purpose) or spaced(purpose).capitalize()


def because(reason: str | None) -> str:
    return f" ({reason})" if reason else ""


def tally(victories: Fraction) -> str:
    """A mixed number, such as "2 1/3"."""
    whole, part = divmod(victories, 1)
    return " ".join(str(each) for each in (whole, part) if each) or "0"


def victories_in_words(victories: Fraction) -> str:
    return f"{tally(victories)} {'victory' if victories <= 1 else 'victories'}"


def shown(value: object) -> str:
    """A value of a character sheet."""
    return ("no", "yes")[value] if isinstance(value, bool) else str(value) or "none"


def some(names: Iterable[str]) -> str:
    """A list that stops after a few, and says how many more there are."""
    every = list(names)
    if len(every) <= _MOST_NAMED + 1:
        return listed(every)
    return listed([*every[:_MOST_NAMED], f"{len(every) - _MOST_NAMED:,} more"])
