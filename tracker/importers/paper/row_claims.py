"""The claims in one row of a log, whose counts, words and victims must all agree."""

import re
from dataclasses import replace
from fractions import Fraction

from tracker.core.errors import Refused
from tracker.importers.cells import is_nothing, quoted
from tracker.importers.paper.claims import DESIGNATION, QUALIFIER, NotedClaim, claims_in
from tracker.importers.plan import blaming
from tracker.importers.spreadsheet import Row
from tracker.squadron.model.claim import Result

_SCORES: dict[str, Result] = {
    "victories": "destroyed",
    "probables": "probable",
    "damaged": "damaged",
}


def claims_of(row: Row) -> list[NotedClaim]:
    """Where nothing counts the claims, the victims do."""
    cells = row.cells
    counts = cells.keys() & {*_SCORES, "claims"}
    for key in sorted(row.merged & (counts or cells.keys() & {"victim"})):
        if claims_in(cells[key]):
            raise Refused(f"one cell of {key} spans several flights: give each its share.")
    claims = _claimed(cells)
    text = cells.get("victim") or cells.get("enemy", "")
    victims = [] if is_nothing(text) else [replace(v, unlisted=True) for v in claims_in(text)]
    if claims and victims:
        return _named(claims, victims, is_count=bool(re.match(r"1 ?[x×* ]|.*[x×*] ?1$", text)))
    if not victims or (counts and "victim" not in cells):
        return claims
    if counts:
        raise Refused(f"the victim is {quoted(text)}, but no claim is counted: correct one.")
    if "victim" not in cells:
        raise Refused(f"{quoted(text)} has no count of claims: head its column Victim, or Met.")
    for heading, cell in row.unread.items():
        if QUALIFIER.fullmatch(cell) and claims_in(cell) != [NotedClaim()]:
            raise Refused(f"{quoted(cell)} under {heading} would be lost: head that column Claims.")
    return victims


def _claimed(cells: dict[str, str]) -> list[NotedClaim]:
    """The columns that count claims, and the one that lists them, must agree where both speak."""
    listed = claims_in(cells.get("claims", "0"))
    for key in (key for key in _SCORES if key in cells):
        said, told = _counted(key, cells[key]), [c for c in listed if c.result == _SCORES[key]]
        if told and _score(told) not in (None, _score(said)):
            raise Refused(f"the claims do not add up to the {key}: correct one of the two.")
        listed += [each for each in said if not told or each.result != _SCORES[key]]
    return [replace(c, unlisted=c.unlisted or bool(DESIGNATION.search(c.victim))) for c in listed]


def _named(claims: list[NotedClaim], victims: list[NotedClaim], is_count: bool) -> list[NotedClaim]:
    """One victim is the type of them all, unless it `is_count` of one. Or else each has a claim."""
    named, bare = [c for c in claims if c.victim], [c for c in claims if not c.victim]
    if len(victims) == 1 and not is_count and victims[0].terms == NotedClaim().terms:
        victims = victims * len(bare)
    for claim in named:
        same = [each for each in victims if each.victim == claim.victim]
        if len(victims) > len(bare):
            victims.remove((same or victims)[0])
    # Those that say how they fell choose first.
    left, paired = dict(enumerate(bare)), {}
    for victim in sorted(victims, key=lambda each: each.terms == NotedClaim().terms):
        if (at := next((at for at, c in left.items() if _fits(victim, c)), None)) is not None:
            paired[at] = replace(left.pop(at), victim=victim.victim, unlisted=True)
    if not len(paired) == len(bare) == len(victims):
        raise Refused("the victims do not match the claims: name one type, or one for each.")
    return named + [paired[at] for at in sorted(paired)]


def _fits(victim: NotedClaim, claim: NotedClaim) -> bool:
    """Whatever the victim's cell says of the claim, the count says too."""
    shares = victim.among in (1, claim.among) or (victim.among is None and claim.among != 1)
    usual = victim.result == "destroyed" and victim.verdict == "confirmed"
    return shares and (usual or victim.terms[:2] == claim.terms[:2])


def _counted(key: str, text: str) -> list[NotedClaim]:
    """In a column of counts, words must be a type's name, which has a capital or a number."""
    with blaming(key):
        claims = claims_in(text, _SCORES[key])
    if any(each.victim.islower() and not re.search("[0-9]{2}|-", each.victim) for each in claims):
        raise Refused(f"{key} is {quoted(text)}: write a number such as 2, 0.5 or 1 1/3.")
    return claims


def _score(claims: list[NotedClaim]) -> Fraction | None:
    """None if it depends on how many others shared."""
    if any(claim.among is None for claim in claims):
        return None
    confirmed = (claim for claim in claims if claim.verdict == "confirmed")
    return sum((Fraction(1, claim.among or 1) for claim in confirmed), Fraction())
