"""A player's phrase in its one spelling, so that two which look alike give the same dice."""

import re
import unicodedata

# What Unicode says to draw as nothing, beyond the format characters (category Cf).
_UNSEEN = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)
# The last is the empty Braille cell.
_BLANKS = re.compile("[\x00-\x20\x7f-\x9f\u1680\u2028\u2029\u2800]+")
_SIGNS = {
    "-": "\u02d7\u2010\u2012\u2013\u2014\u2015\u2043\u2212",
    "'": "\u02b9\u02bb\u02bc\u2018\u2019\u201a\u201b\u2032",
    '"': "\u02ba\u201c\u201d\u201e\u201f",
    "i": "\u0131",
}
# Small letters of the phonetic, Greek, Cyrillic and Armenian alphabets that pass for Latin ones.
_LETTERS = {
    "a": "\u0251\u03b1\u0430",
    "c": "\u0441\u1d04",
    "d": "\u0501",
    "e": "\u0435",
    "g": "\u0261\u0581",
    "h": "\u04bb\u0570",
    "i": "\u0269\u03b9\u0456",
    "j": "\u03f3\u0458",
    "l": "\u01c0\u04cf",
    "n": "\u0578",
    "o": "\u03bf\u043e\u0585\u1d0f",
    "p": "\u03c1\u0440",
    "q": "\u051b",
    "s": "\u0455\ua731",
    "u": "\u03c5\u057d\u1d1c",
    "v": "\u03bd\u0475\u1d20",
    "w": "\u051d\u1d21",
    "x": "\u0445",
    "y": "\u0443\u04af",
    "z": "\u1d22",
}
_LATIN = "[a-z\u00df-\u024f\u1e00-\u1eff]"
_OTHER = "[\u0370-\u058f\u13a0-\u13ff\u1d00-\u1dbf\u2c80-\u2cff\ua4d0-\ua4ff\uab70-\uabbf]"
_MIXED = f"{_LATIN}{_OTHER}|{_OTHER}{_LATIN}"


def _table(alike: dict[str, str]) -> dict[int, str]:
    return {ord(each): plain for plain, others in alike.items() for each in others}


_PLAIN_SIGNS, _PLAIN_LETTERS = _table(_SIGNS), _table(_LETTERS)


def normalised(phrase: str) -> str:
    """NFKC, case-folded, with single spaces, plain dashes and quotes, and nothing invisible."""
    if phrase.isascii():
        return _BLANKS.sub(" ", phrase.lower()).strip()
    # One step can make work for another, as when a joiner stood between a letter and its accent.
    while (simpler := _simplified(phrase)) != phrase:
        phrase = simpler
    return phrase


def has_one_spelling(phrase: str) -> bool:
    """Whether it is normalised, and no word of it mixes alphabets that resemble each other."""
    return bool(phrase) and phrase == normalised(phrase) and not re.search(_MIXED, phrase)


def _simplified(phrase: str) -> str:
    folded = unicodedata.normalize("NFKC", phrase).casefold()
    text = re.sub(_UNSEEN, "", unicodedata.normalize("NFKC", folded)).translate(_PLAIN_SIGNS)
    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return " ".join(_in_latin(word) for word in _BLANKS.split(text) if word)


def _in_latin(word: str) -> str:
    """A word that only looks Latin becomes so. One that is plainly Russian or Greek is kept."""
    latin = word.translate(_PLAIN_LETTERS)
    return word if re.search(_OTHER, latin) else latin
