"""Claims as people note them, such as "2xbf-109e", "He 111 probable" and "1/2 Ju 88"."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from tracker.core import limits
from tracker.core.errors import Refused
from tracker.importers.cells import check_length, fraction, is_nothing, items_in, quoted
from tracker.squadron.model.claim import Result, Verdict

_RESULTS: dict[Result, str] = {
    "probable": r"probabl[ey]s?(?: destroyed)?|prob",
    "destroyed": r"destroyed|dest|shot down|kills?|victory|victories",
    "damaged": r"damaged|dam|dmg",
}
_VERDICTS: dict[Verdict, str] = {
    "open": r"open|(?:un|not (?:yet )?)conf(?:irmed)?",
    "confirmed": r"confirmed|conf",
    "denied": r"denied|disallowed",
}
_NUMBER = (
    r"(?:[0-9]{1,2}[ +-])?[0-9]{1,2} ?/ ?[0-9]{1,2}|[0-9]{0,2} ?[¼-¾⅐-⅞]|[0-9]{1,2}(?:[.,][0-9]+)?"
)
QUALIFIER = re.compile("|".join((*_RESULTS.values(), *_VERDICTS.values(), "shared?")), re.I)
# Such as "Do 215", which is no stray word.
DESIGNATION = re.compile(r"\b[A-Z][A-Za-z]{0,2}[ .-]?[0-9]{2,3}")
_MAKERS_NUMBER = r"(?i)\b(?:he|ju|do|me|bf|fw|hs|ar|ki)[ .-]?[0-9]{2,3}|\b[bp]-[0-9]{2}"
_COUNTS = {"half": "1/2", "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
# A question mark, a letter such as a D for destroyed or damaged, or a time of day.
_IN_DOUBT = re.compile(
    r"(?i)\w ?\?|\? ?\w|[(:] ?(?:[dpu]|p[dr])\.? ?(?:\)|$)|\b[0-9]{1,2}:[0-9]{2}\b"
)
_KINDS = r" (?:flying b(?:oat|omb)|(?:sea|float|bi)plane|bomber|fighter|transport|trainer|balloon)$"
_OF_THE_FIGHT = re.compile(
    r"(?i)\b(?:no|not|with|maybe|poss\w*|half|hit|seen|sighted|lost|down|missed|chased|attacked"
    r"|engaged|escaped|claimed|crashed|smoking)\b"
)
_UNKNOWN = re.compile(r"unknown|unidentified|\?|e/a|enemy(?: aircraft)?", re.IGNORECASE)


@dataclass(frozen=True)
class NotedClaim:
    """A claim on one aircraft, whose `victim` is a type or a name, or "" if none was noted.

    It is shared `among` so many pilots, or with None among all who say that they shared it. An
    `unlisted` type need not be in the catalogue.
    """

    victim: str = ""
    result: Result = "destroyed"
    verdict: Verdict = "confirmed"
    among: int | None = 1
    unlisted: bool = False

    @property
    def terms(self) -> tuple[Result, Verdict, int | None]:
        return self.result, self.verdict, self.among


def claims_in(text: str, result: Result = "destroyed") -> list[NotedClaim]:
    """A score, or a list of claims. `result` is for those that do not say."""
    wordless = not any(map(str.isalpha, text)) and not re.fullmatch("[0-9]{3}|[?]", text)
    if wordless or re.fullmatch(r"[0-9.]+[eE][+-]?0[0-9]?", text):
        return _counted(fraction(text, "the number of claims"), NotedClaim(result=result))
    claims: list[NotedClaim] = []
    check_length(text)
    # In "He 111, probable" the comma begins no new claim.
    text = re.sub(rf"(?i)(?<=\w), ?(?=(?:{QUALIFIER.pattern})\.?(?:[,;]|$))", " ", text)
    text = re.sub(r"(?<![\w/.-])([0-9]),([0-9]{1,2})\b", r"\1.\2", text)
    for item in (each for part in items_in(text) for each in re.split(" (?:and|&|[+]) ", part)):
        # "Damaged: He 111, Ju 88" is said of both.
        heads = (key for key, said in _RESULTS.items() if re.match(f"(?i)(?:{said})\\.?:", item))
        result = next(heads, result)
        claims += [] if is_nothing(item) else _one(item, result)
        _check_room(len(claims))
    return claims


def known_by_name(claim: NotedClaim) -> NotedClaim:
    """Its type need not be in the catalogue, unless words about the fight have strayed into it."""
    name = re.sub(_KINDS, "", claim.victim)
    is_prose = re.search(r"(?:^| )[a-z]{2,}(?: |$)", name) and not name.islower()
    strays = is_prose or _OF_THE_FIGHT.search(name)
    return claim if strays else replace(claim, unlisted=True)


def _one(item: str, result: Result) -> list[NotedClaim]:
    if _IN_DOUBT.search(item):
        raise Refused(f"{quoted(item)} is in doubt: write it like He 111 damaged, or 2 Ju 88.")
    claim, text = NotedClaim(result=result), item
    results = 0
    for result, pattern in _RESULTS.items():
        said, text = _taken(pattern, text)
        claim, results = replace(claim, result=result) if said else claim, results + said
    for verdict, pattern in _VERDICTS.items():
        said, text = _taken(pattern, text)
        claim = replace(claim, verdict=verdict) if said else claim
    shared, text = _taken("shared?|sh", text)
    unlisted, text = _taken("unlisted", text)
    text = re.sub(rf"(?<=\w) ?(?:\( ?({_NUMBER}) *\)|: ?({_NUMBER})) *$", r" x\1\2", text)
    text = " ".join(re.sub(r"[:(),]", " ", text).split())
    for word, figure in _COUNTS.items():
        text = re.sub(rf"(?i)^{word}\b(?: an?\b)?", str(figure), text)
    text = re.sub(r" (1/[2-9]|[¼-¾⅐-⅞]|0[.][0-9]+)$", r" x\1", text)
    before = re.fullmatch(rf"({_NUMBER})(?: ?[x×*] ?| |$)(.*)", text, re.IGNORECASE)
    after = re.fullmatch(
        rf"(.*?)(?: [xX]| ?[×*]|(?<=[0-9]{{2}})x|(?<=[0-9][A-Z])x) ?({_NUMBER})", text
    )
    number, victim = before.groups() if before else after.groups()[::-1] if after else ("1", text)
    several = len(re.findall(_MAKERS_NUMBER, victim)) > 1 or results > 1 or (before and after)
    if several or re.search(r"[0-9]{2}[A-Z]? (?:- )?[0-9]$|^[0-9] [0-9]", victim):
        raise Refused(f"{quoted(item)} may be several claims: write it like 2 He 111; 1 Ju 88.")
    victim = "" if _UNKNOWN.fullmatch(victim) else victim
    count = fraction(number, "the number of claims")
    among = None if shared and count.denominator == 1 else 1
    return _counted(count, replace(claim, victim=victim, among=among, unlisted=unlisted))


def _taken(pattern: str, text: str) -> tuple[bool, str]:
    rest, found = re.subn(rf"(?<![\w-])(?:{pattern})\b\.?", " ", text, flags=re.IGNORECASE)
    return bool(found), rest


def _counted(score: Fraction, claim: NotedClaim) -> list[NotedClaim]:
    """A score as whole claims and shares: 1 5/6 is one, a half and a third."""
    _check_room(score)
    whole, part = divmod(score, 1)
    claims = [claim] * whole
    while part:
        among = part.denominator if part.denominator == 3 else -(-1 // part)
        if among > 12:
            written = quoted(f"{float(score):g}")
            raise Refused(f"{written} is not made of shares: write it like 0.5 or 1 1/3.")
        claims.append(replace(claim, among=among))
        part -= Fraction(1, among)
    return claims


def _check_room(victims: Fraction | int) -> None:
    if victims > limits.AIRCRAFT_IN_SORTIE:
        raise Refused(f"A sortie takes at most {limits.AIRCRAFT_IN_SORTIE} aircraft.")
