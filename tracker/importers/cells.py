"""What people write in a cell, and what they mean by it."""

import datetime
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.importers.appearance import UNSAVED

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_PLACEHOLDERS = frozenset({"", "-", "--", "–", "—", "?", "n/a", "na", "#n/a", "null", "nan"})
_YES = frozenset({"yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "ja", "wahr", "oui", "vrai"})
_NO = frozenset({"no", "n", "false", "f", "0", "off", "none", "nein", "falsch", "non", "faux"})
_DECIMAL = re.compile(r"[+-]?[0-9]{1,15}([.,][0-9]{0,20})?(e[+-]?[0-9]{1,2})?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}[., '’][0-9]{3}")
_ERROR = re.compile(r"#(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|#NAME\?|Err:[0-9]{3}|#{4,}")
_HOURS, _MINUTES = r" ?(?:hours?|hrs?|h)\.?", r" ?(?:minutes?|mins?|m)\.?"
_MOST_SHARERS = 12
LONGEST_LIST = 2_000


def text_of(cell: object) -> str:
    """A cell as one tidy line, without the apostrophe that keeps it from being a formula."""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    if isinstance(cell, datetime.timedelta):
        hours, minutes = divmod(round(cell.total_seconds() / 60), 60)
        return f"{hours}:{minutes:02}"
    text = str(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    text = " ".join(text.split())
    if re.match(r"'+ ?[=+\-@]", text):
        return text[1:].lstrip()
    as_text = re.fullmatch(r'="([^"]*)"', text)
    return as_text[1].strip() if as_text else text


def is_blank(text: str) -> bool:
    return text.casefold() in _PLACEHOLDERS


def is_nothing(text: str) -> bool:
    """Whether a cell that could list things lists none."""
    return is_blank(text) or text.casefold() in ("0", "no", "none", "nil", "false", "undamaged")


def error_in(text: str) -> str | None:
    """What is wrong and how to mend it, if the cell holds a spreadsheet's error."""
    if text == UNSAVED:
        return "a formula with no saved value: open the file in a spreadsheet program and save it"
    return f"{text[:40]!r}: mend the cell, or empty it" if _ERROR.fullmatch(text) else None


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:40]}…")


def looks_numeric(text: str) -> bool:
    digits = _digits(text)
    return bool(_DECIMAL.fullmatch(digits) or _GROUPED.fullmatch(digits))


def whole_number(text: str, what: str, *, thousands: bool = False) -> int:
    """12, 12.0, 12,0 and +12 are all 12. With `thousands`, 1,200 is 1200."""
    digits = _digits(text)
    if thousands and _GROUPED.fullmatch(digits):
        grouped = int(re.sub(r"\D", "", digits))
        if digits.endswith((".000", ",000")):
            raise Refused(
                f"{what} is {quoted(text)}, which could be {grouped // 1000} or {grouped}:"
                " write the digits alone."
            )
        # 357.125 is a fraction, and no figure runs to hundreds of thousands.
        if grouped < 10_000:
            return grouped
    if _DECIMAL.fullmatch(digits):
        number = Decimal(digits.replace(",", "."))
        if number == number.to_integral_value() and abs(number) < 10**15:
            return int(number)
    raise Refused(f"{what} is {quoted(text)}: write a whole number, or leave it empty.")


def fraction(text: str, what: str) -> Fraction:
    """A score, such as 2, 2.5, 2,33, 2 1/3, 7/3 or 2½."""
    spelled = re.sub("[¼-¾⅐-⅞]", lambda m: f" {unicodedata.normalize('NFKD', m[0])}", _digits(text))
    spelled = spelled.replace("\u2044", "/").strip()
    if mixed := re.fullmatch(r"(?:([0-9]{1,6})[ +-]+)?([0-9]{1,6}) ?/ ?([1-9][0-9]{0,3})", spelled):
        return int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
    if (amount := _amount(spelled, thousands=False)) is not None:
        exact = Fraction(amount)
        # A third is written 0.33, and is no hundredths. The sum of many shares needs more digits.
        is_fine = (exact * 1000).denominator > 1
        most, slack = (120, 10_000) if is_fine else (_MOST_SHARERS, 140)
        near = exact.limit_denominator(most)
        return near if abs(near - exact) < Fraction(1, slack) else exact.limit_denominator(1000)
    if re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", spelled):
        raise Refused(
            f"{what} is the date {spelled[:10]}, which a spreadsheet may have made of a fraction:"
            " write it like 0.5."
        )
    raise Refused(f"{what} is {quoted(text)}: write a number such as 2, 2.5 or 2 1/3.")


def minutes_in(text: str, what: str, *, unit: int) -> int:
    """A time in the air, such as 1:30, 1h30 or 90 min. A bare number is so many `unit` minutes."""
    spelled = plain(_digits(text))
    both = rf"([0-9]{{1,6}})(?::|{_HOURS} ?)([0-5]?[0-9])(?::[0-5][0-9]|{_MINUTES})?"
    if match := re.fullmatch(both, spelled):
        return 60 * int(match[1]) + int(match[2])
    if match := re.fullmatch(rf"(.*?)(?:({_HOURS})|({_MINUTES}))?", spelled):
        number, each = match[1], 60 if match[2] else 1 if match[3] else unit
        if (amount := _amount(number)) is not None:
            return round(amount * each)
    raise Refused(f"{what} is {quoted(text)}: write it like 1:30, 1.5 h or 90 min.")


def decimal_hours(text: str) -> tuple[str, str]:
    """The digits before and after the point, if it is a number of hours."""
    amount = _amount(re.sub(f"{_HOURS}$", "", plain(_digits(text))))
    whole, _, decimals = f"{amount or 0:f}".partition(".")
    return whole, decimals if decimals.strip("0") else ""


def check_length(text: str) -> None:
    """For a cell that lists things."""
    if len(text) > LONGEST_LIST:
        raise Refused(f"{quoted(text)} is over {LONGEST_LIST:,} characters long: shorten it.")


def items_in(text: str) -> list[str]:
    """The entries of a list in one cell. Semicolons part them if there are any, or else commas."""
    check_length(text)
    parts = re.split(r"[;|]" if re.search("[;|]", text) else r",(?![^(]*\))", text)
    return [item for part in parts if not is_blank(item := part.strip())]


def yes_or_no(text: str, what: str) -> bool:
    word = re.sub(r"[.,]0+$", "", plain(text))
    if word not in _YES | _NO:
        raise Refused(f"{what} is {quoted(text)}: write yes or no.")
    return word in _YES


def _amount(text: str, *, thousands: bool = True) -> Decimal | None:
    """A number of no less than 0, with either mark for its decimals. 1.250 is one and a quarter."""
    grouped = re.fullmatch(r"([1-9][0-9]{0,2})([., '’])([0-9]{3})(?:(?!\2)[.,]([0-9]+))?", text)
    if thousands and grouped and (grouped[4] or grouped[2] != "."):
        text = f"{grouped[1]}{grouped[3]}.{grouped[4] or 0}"
    plain_number = r"\+?([0-9]{1,7}([.,][0-9]{0,20})?|[.,][0-9]{1,20})([eE][+-]?0?[0-5])?"
    return Decimal(text.replace(",", ".")) if re.fullmatch(plain_number, text) else None


def _digits(text: str) -> str:
    wide = re.sub("[\uff01-\uff5e]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return re.sub("^[−–]", "-", wide.removeprefix("'"))
